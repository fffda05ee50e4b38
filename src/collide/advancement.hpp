// When two convex shapes that fall and turn meet.
#pragma once

#include <algorithm>

#include "base/budget.hpp"
#include "collide/manifold.hpp"

namespace carom {

/// What counts as an impact. Things that touch while they are *still* have none until they have
/// sunk a little, since it would only repeat at once.
struct TouchRule {
  double tolerance = 0;    // A gap below this is a touch.
  double travel = kNever;  // The most that the gap can close by within the horizon.
  Grazing grazing;
  double still_speed = 0;  // Closing more slowly than this is being still,
  double still_time = 0;   // and so is a speed that what presses them gives in this time.
  double sink = 0;         // A length.

  [[nodiscard]] double slow(const Quadratic& gap) const {
    return std::max(still_speed, -2 * gap.curve * still_time);
  }
};

/// The first time within the horizon, or kNever. It is never late. If they tumble past each other
/// for very long it may be early, so the caller must look whether they touch then, and ask again.
double time_to_touch(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b,
                     double horizon, const TouchRule& rule, Budget& budget);

}  // namespace carom
