#pragma once

#include <carom/values.hpp>

#include <algorithm>
#include <limits>
#include <span>

namespace carom::draw {

/// The least upright box that holds what it was given.
struct Extent {
  Vec2 low{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  Vec2 high = -low;

  void hold(Vec2 point, double radius = 0) {
    low = {std::min(low.x, point.x - radius), std::min(low.y, point.y - radius)};
    high = {std::max(high.x, point.x + radius), std::max(high.y, point.y + radius)};
  }

  void hold(std::span<const Vec2> points) {
    for (const Vec2 point : points) hold(point);
  }
};

inline Extent extent_of(std::span<const Vec2> points) {
  Extent extent;
  extent.hold(points);
  return extent;
}

}  // namespace carom::draw
