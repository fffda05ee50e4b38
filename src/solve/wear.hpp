// How the impact loop tells impacts that would never end from impacts that are merely many.
//
// An impact wears its lighter body by 1 - restitution, so nearly elastic ones may be many. Wear
// heals as time passes, so only impacts that pile up at one instant wear a body out.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solve/hit.hpp"
#include "solve/ladder.hpp"
#include "solve/leg.hpp"

namespace carom {

// With this much wear a body that could get away would have lost all but e^-40 of its speed.
constexpr float kMostWear = 40;
// In one leg. It exceeds the most slices of a heap, since each kick may push a body back into its
// neighbour.
constexpr double kHealing = 2048;
// The same in each slice, for a tethered body, whose links may throw it at something in every kick.
constexpr double kHealingPerSlice = 8;
// Once the step's budget is spent, every event wears.
constexpr double kWearOverBudget = 8;

/// Mover::wear runs ahead of this by the body's wear.
inline float healed_by(const Leg& leg, const Mover& mover, double now) {
  const double healing =
      mover.tethered ? std::max(kHealing, kHealingPerSlice * kSliceLadder[mover.batch]) : kHealing;
  return static_cast<float>(healing * now / leg.duration);
}

inline void add_wear(const Leg& leg, Mover& mover, double now, double amount) {
  mover.wear = std::max(mover.wear, healed_by(leg, mover, now)) + static_cast<float>(amount);
}

inline bool is_worn_out(const Leg& leg, const Mover& mover, double now) {
  return (mover.wear > kMostWear && mover.wear > healed_by(leg, mover, now) + kMostWear) ||
         leg.budget.is_spent();
}

/// Counts an event against the step's budget. Returns whether the mover may have it.
inline bool spend_event(const Leg& leg, Mover& mover, double now) {
  if (--leg.budget.events_left >= 0 && !leg.budget.is_spent()) return true;
  add_wear(leg, mover, now, kWearOverBudget);
  return !is_worn_out(leg, mover, now);
}

inline Mover& lighter_of(const Leg& leg, const Hit& hit) {
  Mover* lightest = &leg.movers.mover[hit.movers()[0]];
  for (const std::uint32_t mover : hit.movers().subspan(1)) {
    Mover& other = leg.movers.mover[mover];
    if (other.inverse_mass > lightest->inverse_mass) lightest = &other;
  }
  return *lightest;
}

inline void wear_down(const Leg& leg, const Hit& hit, double now) {
  Mover& lighter = lighter_of(leg, hit);
  if (hit.restitution() < 1) add_wear(leg, lighter, now, 1 - hit.restitution());
  spend_event(leg, lighter, now);
}

/// A body that runs into a stalled one stalls too, since bouncing off it would lose momentum.
inline bool must_stall(const Leg& leg, const Hit& hit, double now) {
  const bool meets_stalled =
      !hit.is_with_surface() &&
      std::any_of(hit.movers().begin(), hit.movers().end(),
                  [&](std::uint32_t mover) { return leg.movers.mover[mover].stalled; });
  return meets_stalled || is_worn_out(leg, lighter_of(leg, hit), now);
}

}  // namespace carom
