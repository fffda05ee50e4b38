// The separating axis test: two convex shapes are apart if one is wholly beyond a line that bounds
// the other.
#pragma once

#include <cstdint>
#include <optional>

#include "collide/convex.hpp"

namespace carom {

struct ConvexPair {
  Convex a;
  Convex b;

  [[nodiscard]] double rounding() const { return a.rounding + b.rounding; }
};

/// The normal of an edge.
struct Axis {
  bool is_of_a = false;
  std::uint32_t edge = 0;
  double separation = 0;  // Negative if they overlap along it.
  /// One across it separates them too, so that at most a corner brushes a corner.
  bool is_grazing = false;
};

/// Tells a blow from a slide past a corner, as at the seam between two tiles.
struct Grazing {
  double slack = 0;        // An axis with no more overlap than this still separates.
  double lookahead = 0;    // Seconds.
  bool from_afar = false;  // It looks ahead for shapes that are not yet within the slack, too.
};

/// The axis of greatest separation. If they are about to close along that, but not along another
/// that separates them, it is the other. A cut through a body only counts while it separates.
/// There is none if neither has edges.
std::optional<Axis> separating_axis(const ConvexPair& pair, const MovingFrame& a,
                                    const MovingFrame& b, Grazing grazing);

}  // namespace carom
