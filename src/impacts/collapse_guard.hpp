// How the impact loop tells impacts that would never end from impacts that are merely many.
//
// An impact wears its lighter body by 1 - restitution, so nearly elastic ones may be many. Wear
// heals as time passes, so only impacts that pile up at one instant wear a body out.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dynamics/interval.hpp"
#include "dynamics/ladder.hpp"
#include "impacts/hit.hpp"

namespace carom {

// With this much wear a body that could get away would have lost all but e^-40 of its speed.
constexpr float kMostWear = 40;
// In one interval. It exceeds the most substeps of a heap, since each kick may push a body back
// into its neighbour.
constexpr double kHealing = 2048;
// The same in each substep, for a tethered body, whose links may throw it at something in every
// kick.
constexpr double kHealingPerSubstep = 8;
// Once the step's budget is spent, every event wears.
constexpr double kWearOverBudget = 8;

/// Mover::wear runs ahead of this by the body's wear.
inline float healed_by(const Interval& interval, const Mover& mover, double now) {
  const double healing = mover.tethered
                             ? std::max(kHealing, kHealingPerSubstep * kSubstepLadder[mover.batch])
                             : kHealing;
  return static_cast<float>(healing * now / interval.duration);
}

inline void add_wear(const Interval& interval, Mover& mover, double now, double amount) {
  mover.wear = std::max(mover.wear, healed_by(interval, mover, now)) + static_cast<float>(amount);
}

inline bool is_worn_out(const Interval& interval, const Mover& mover, double now) {
  return (mover.wear > kMostWear && mover.wear > healed_by(interval, mover, now) + kMostWear) ||
         interval.budget.is_spent();
}

/// Counts an event against the step's budget. Returns whether the mover may have it.
inline bool spend_event(const Interval& interval, Mover& mover, double now) {
  if (--interval.budget.events_left >= 0 && !interval.budget.is_spent()) return true;
  add_wear(interval, mover, now, kWearOverBudget);
  return !is_worn_out(interval, mover, now);
}

inline Mover& lighter_of(const Interval& interval, const Hit& hit) {
  Mover* lightest = &interval.movers.mover[hit.movers()[0]];
  for (const std::uint32_t mover : hit.movers().subspan(1)) {
    Mover& other = interval.movers.mover[mover];
    if (other.inverse_mass > lightest->inverse_mass) lightest = &other;
  }
  return *lightest;
}

inline void wear_down(const Interval& interval, const Hit& hit, double now) {
  Mover& lighter = lighter_of(interval, hit);
  if (hit.restitution() < 1) add_wear(interval, lighter, now, 1 - hit.restitution());
  spend_event(interval, lighter, now);
}

/// A body that runs into a stalled one stalls too, since bouncing off it would lose momentum.
inline bool must_stall(const Interval& interval, const Hit& hit, double now) {
  const bool meets_stalled =
      !hit.is_with_surface() &&
      std::any_of(hit.movers().begin(), hit.movers().end(),
                  [&](std::uint32_t mover) { return interval.movers.mover[mover].stalled; });
  return meets_stalled || is_worn_out(interval, lighter_of(interval, hit), now);
}

}  // namespace carom
