// A rope that comes taut fast enough to bounce is an impact. Its row takes the rest.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dynamics/interval.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {

/// `pull` is the acceleration that draws the rope's ends apart.
inline double snapping_speed(const Interval& interval, std::uint32_t rope, double pull,
                             double substep) {
  const Link& link = interval.state.links.all[rope];
  if (link.material.restitution == 0) return kNever;
  // The last term is what rounding and the solver's own errors may look like.
  return std::max({rest_speed(link.material.restitution, pull, interval.duration),
                   2 * pull * substep, 1e-6 * link.length / interval.duration});
}

}  // namespace carom
