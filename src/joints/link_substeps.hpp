// What springs and rods share in asking for substeps.
#pragma once

#include <algorithm>

#include "dynamics/ladder.hpp"

namespace carom {

/// The most that an impulse of 1 can change an end's speed.
inline double inverse_mass_of(const Movers& movers, const End& end) {
  if (!end.moves()) return 0;
  const Mover& body = movers.mover[end.mover];
  return body.inverse_mass + length_squared(end.arm) * body.inverse_inertia;
}

/// Adds a link's tension to its ends' paths, so that the contact table knows what presses on what.
inline void add_to_paths(Movers& movers, const Tie& tie, Vec2 span, double tension) {
  if (span == Vec2{}) return;
  Vec2 force = span * (tension / length(span));
  for (const End& end : tie) {
    if (end.moves())
      movers.path[end.mover].arc.acceleration += force * movers.mover[end.mover].inverse_mass;
    force = -force;
  }
}

/// The substeps that some links would like.
struct SubstepWish {
  double exact = 0;  // To be followed exactly.
  double sound = 0;  // To be stable, and near their lengths.
  // Links × substeps that each may cost in a step.
  double exact_work = 0;
  double sound_work = 0;
};

/// What `size` joined links get. The fastest motions of a large network hardly show, so it gives up
/// exactness long before soundness.
inline double afford(const Interval& interval, const SubstepWish& wish, double size) {
  const double finest = most_substeps(interval);
  const double steps = finest / kFinestInStep;
  const double cheap = steps * wish.exact_work / size;
  const double dear = std::clamp(steps * wish.sound_work / size, steps * kAlwaysAffordable, finest);
  return std::max(std::min({wish.exact, cheap, finest}),
                  std::min(wish.sound, std::max(cheap, dear)));
}

}  // namespace carom
