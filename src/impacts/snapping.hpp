// A rope that comes taut, or a joint that reaches a limit, is an impact if it is fast enough to
// bounce. Its row takes the rest.
#pragma once

#include <algorithm>

#include "dynamics/interval.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {

/// `pull` is the acceleration toward the limit, and `size` as in rattle.hpp.
inline double snapping_speed(const Interval& interval, double restitution, double size, double pull,
                             double substep) {
  // The last term is what rounding and the solver's own errors may look like.
  return std::max({rest_speed(restitution, pull, interval.duration), 2 * pull * substep,
                   1e-6 * size / interval.duration});
}

inline double snapping_speed(const Interval& interval, const Link& rope, double pull,
                             double substep) {
  if (rope.material.restitution == 0) return kNever;
  return snapping_speed(interval, rope.material.restitution, rope.length, pull, substep);
}

}  // namespace carom
