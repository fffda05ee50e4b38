// The one shape that bodies are made of.
#pragma once

#include <carom/values.hpp>

#include <cstddef>
#include <span>
#include <vector>

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"

namespace carom {

/// Where a frame is.
struct Transform {
  Vec2 position;
  Vec2 turn{1, 0};  // The cosine and the sine of its angle.

  [[nodiscard]] constexpr Vec2 direction_in_world(Vec2 local) const { return rotated(local, turn); }
  [[nodiscard]] constexpr Vec2 direction_in_frame(Vec2 direction) const {
    return rotated(direction, {turn.x, -turn.y});
  }
  [[nodiscard]] constexpr Vec2 in_world(Vec2 local) const {
    return position + direction_in_world(local);
  }
  [[nodiscard]] constexpr Vec2 in_frame(Vec2 point) const {
    return direction_in_frame(point - position);
  }
  /// Another frame, as seen from this one.
  [[nodiscard]] constexpr Transform of(const Transform& other) const {
    return {in_frame(other.position), direction_in_frame(other.turn)};
  }
};

inline Vec2 turned(Vec2 turn, double angle) {
  return angle == 0 ? turn : rotated(turn, unit(angle));
}

struct Corner {
  Vec2 point;
  Vec2 normal;            // Outward, of the edge from here to the next corner. A disc has none.
  bool is_inner = false;  // That edge is a cut through the body.
};

/// A convex polygon, and all that is within `rounding` of it. A disc has one corner and a capsule
/// two.
struct Polygon {
  /// Two polygons are tested corner against edge, so larger ones are cut up.
  static constexpr std::size_t kMostCorners = 16;

  std::vector<Corner> corners;  // In the positive sense.
  double rounding = 0;
  // A circle that holds it, about a point inside it.
  Vec2 center;
  double reach = 0;

  /// `points` are distinct, convex and in the positive sense.
  Polygon(std::span<const Vec2> points, double radius);
};

}  // namespace carom
