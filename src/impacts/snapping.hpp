// A rope that comes taut fast enough to bounce is an impact. The frame solver takes the rest.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dynamics/thresholds.hpp"
#include "joints/rod.hpp"

namespace carom {

/// `pull` is the acceleration that draws the rope's ends apart.
inline double snapping_speed(const Interval& interval, std::uint32_t rope, double pull,
                             double substep) {
  const Link& link = interval.state.links.link[rope];
  if (link.material.restitution == 0) return kNever;
  // The last term is what rounding and the solver's own errors may look like.
  return std::max({rest_speed(link.material.restitution, pull, interval.duration),
                   2 * pull * substep, 1e-6 * link.length / interval.duration});
}

/// For a slack rope that this substep would stretch.
inline bool is_about_to_snap(const Interval& interval, const Rod& rope, const Kick& kick,
                             const SolverBodies& bodies) {
  // Stretched by more than this share, it has missed its impact.
  constexpr double kOverdue = 1e-3;
  const auto relative = [&](const FreedomColumn& column) {
    return column.linear(rope.strand.grips[1].slot) - column.linear(rope.strand.grips[0].slot);
  };
  const double pull = length(relative(bodies.acceleration)) +
                      square(cross(rope.axis.direction, relative(bodies.velocity))) / rope.reel.end;
  // Twice what the impact loop asks for, so that it is sure to take the rope.
  return rope.axis.distance < rope.reel.end * (1 + kOverdue) &&
         rope.strand.opening(bodies.velocity, rope.axis) >
             2 * snapping_speed(interval, rope.link, pull, kick.substep);
}

}  // namespace carom
