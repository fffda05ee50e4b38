#pragma once

#include "dynamics/shape_pair.hpp"

namespace carom {

/// How a *visitor* stands to a one-way *platform* at one moment, where they are nearest. The pair's
/// first mover is the visitor. "Above" is the side that the platform blocks.
class OneWayApproach {
 public:
  OneWayApproach(const Interval& interval, const Pair& pair, bool is_surface, double time);

  double gap =
      kNever;        // It may stay so beyond the visitor's thickness, and then all else is false.
  double thickness;  // Of the thinner of the two.
  Vec2 point;        // On the platform.
  bool is_above = false;       // A push there would be toward the side that is blocked.
  bool is_leaving = false;     // It overlaps, and will be out within the interval.
  bool is_at_corner = false;   // Of the platform, and it reaches below that corner.
  bool is_beside_end = false;  // The platform ends at that corner, and it did not fall onto it.

  /// What is no nearer or deeper than this touches.
  [[nodiscard]] double tolerance() const;
  [[nodiscard]] bool touches() const { return gap <= tolerance(); }
  [[nodiscard]] bool is_partly_through() const { return gap < -tolerance(); }
};

}  // namespace carom
