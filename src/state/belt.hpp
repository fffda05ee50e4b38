#pragma once

#include <cmath>
#include <cstdint>

#include "base/vec2.hpp"

namespace carom {

/// How a piece of the scenery runs along itself.
struct Belt {
  enum class Course : std::uint8_t {
    kOutline,  // Round a body, as positive spin would move it.
    kLine,     // On both sides of a wall, in the direction of `guide`.
    kCircle,   // On both sides of a wall, toward growing angles about the point `guide`.
  };

  double speed = 0;
  Course course = Course::kOutline;
  Vec2 guide{};

  /// Along perpendicular(outward), at a point of the surface where that is its normal.
  [[nodiscard]] double speed_at(Vec2 point, Vec2 outward) const {
    // A sine. At the very tip of a wall its two sides run against each other.
    constexpr double kHeadOn = 1e-6;
    if (course == Course::kOutline) return speed;
    const Vec2 heading = course == Course::kLine ? guide : perpendicular(point - guide);
    const double along = cross(outward, heading);
    if (std::abs(along) <= kHeadOn * largest_component(heading)) return 0;
    return along > 0 ? speed : -speed;
  }
};

}  // namespace carom
