// How the impact loop tells impacts that would never end from impacts that are merely many.
//
// Each body has a leaky bucket. An impact adds 1 - restitution to that of its lighter body, so
// nearly elastic ones may be many. It drains as time passes, so only impacts that pile up at one
// instant fill it. The body then *stalls*: see ImpactLoop.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "dynamics/interval.hpp"
#include "dynamics/ladder.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/hit.hpp"

namespace carom {

// With this much, a body that could get away would have lost all but e^-40 of its speed.
constexpr float kFullBucket = 40;
// In one interval. It exceeds the most substeps of a pile, since each kick may push a body back
// into its neighbour.
constexpr double kDrain = 2048;
// The same in each substep, for a tethered body, whose links may throw it at something in every
// kick.
constexpr double kDrainPerSubstep = 8;
// Once the step's budget is spent, every event adds this much.
constexpr double kFillOverBudget = 8;

// A search that stopped early. Those of a fast spin are spread out in time, and drain.
constexpr double kFillByMiss = 0.1;

/// Mover::bucket runs ahead of this by what the bucket holds.
inline float drained_by(const Interval& interval, const Mover& mover, double now) {
  const double drain =
      mover.tethered ? std::max(kDrain, kDrainPerSubstep * kSubstepLadder[mover.batch]) : kDrain;
  return static_cast<float>(drain * now / interval.duration);
}

inline void fill_bucket(const Interval& interval, Mover& mover, double now, double amount) {
  mover.bucket =
      std::max(mover.bucket, drained_by(interval, mover, now)) + static_cast<float>(amount);
}

inline bool has_had_too_many(const Interval& interval, const Mover& mover, double now) {
  return (mover.bucket > kFullBucket &&
          mover.bucket > drained_by(interval, mover, now) + kFullBucket) ||
         interval.budget.is_spent();
}

/// Counts an event against the step's budget. Returns whether the mover may have it.
inline bool spend_event(const Interval& interval, Mover& mover, double now) {
  if (--interval.budget.events_left >= 0 && !interval.budget.is_spent()) return true;
  fill_bucket(interval, mover, now, kFillOverBudget);
  return !has_had_too_many(interval, mover, now);
}

inline Mover& lighter_of(const Interval& interval, const Hit& hit) {
  Mover* lightest = &interval.movers.mover[hit.movers()[0]];
  for (const std::uint32_t mover : hit.movers().subspan(1)) {
    Mover& other = interval.movers.mover[mover];
    if (other.inverse_mass > lightest->inverse_mass) lightest = &other;
  }
  return *lightest;
}

inline void count_impact(const Interval& interval, const Hit& hit, double now) {
  Mover& lighter = lighter_of(interval, hit);
  if (hit.restitution() < 1)
    fill_bucket(interval, lighter, now, hit.is_miss() ? kFillByMiss : 1 - hit.restitution());
  spend_event(interval, lighter, now);
}

/// A body that runs into a stalled one stalls too, since bouncing off it would lose momentum.
inline bool must_stall(const Interval& interval, const Hit& hit, double now) {
  const bool meets_stalled =
      !hit.is_with_surface() &&
      std::any_of(hit.movers().begin(), hit.movers().end(),
                  [&](std::uint32_t mover) { return interval.movers.mover[mover].stalled; });
  return meets_stalled || has_had_too_many(interval, lighter_of(interval, hit), now);
}

/// Elastic bodies that fit their room exactly would rattle at one instant for ever. This tells that
/// from a blow that passes through them, and then gives them clearance: see Movers::shrink().
class RattleGuard {
 public:
  /// After each round of simultaneous impacts, before its bodies are predicted for.
  void note(const Interval& interval, std::span<const Hit> hits, double now) {
    // Beyond the one round for each body that a cradle takes.
    constexpr std::uint32_t kSpareRounds = 500;
    // In radii for each interval. Its clearance would cost a faster disc over 5,000 impacts in
    // each.
    constexpr double kFastest = 20;
    if (now - instant_ > kSameTime * interval.duration) {
      instant_ = now;
      rounds_ = 0;
    }
    const bool is_endless = ++rounds_ > kSpareRounds + interval.movers.count();
    for (const Hit& hit : hits) {
      const bool rattles =
          is_endless && hit.restitution() == 1 && hit.event.kind != Event::Kind::kLimit;
      for (const std::uint32_t mover : hit.movers()) {
        interval.movers.mover[mover].was_struck = true;
        if (rattles &&
            hit.meeting.closing * interval.duration < kFastest * interval.movers.thickness(mover))
          interval.movers.shrink(mover);
      }
    }
  }

 private:
  double instant_ = 0;
  std::uint32_t rounds_ = 0;
};

}  // namespace carom
