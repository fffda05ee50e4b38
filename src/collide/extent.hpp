#pragma once

#include <algorithm>
#include <limits>

#include "base/duo.hpp"
#include "base/vec2.hpp"

namespace carom {

/// A bounding box. The default one is empty.
struct Extent {
  static constexpr double kFar = std::numeric_limits<double>::infinity();

  Vec2 low{kFar, kFar};
  Vec2 high{-kFar, -kFar};

  static constexpr Extent around(Vec2 center, double reach) {
    return {center - Vec2{reach, reach}, center + Vec2{reach, reach}};
  }

  constexpr void include(const Extent& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }

  [[nodiscard]] constexpr Extent moved_by(Vec2 shift) const { return {low + shift, high + shift}; }

  [[nodiscard]] constexpr Extent widened_by(double reach) const {
    return {low - Vec2{reach, reach}, high + Vec2{reach, reach}};
  }

  [[nodiscard]] constexpr Extent clipped_to(const Extent& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }

  [[nodiscard]] constexpr bool meets(const Extent& other) const {
    // One comparison, since each of the usual four would be a coin toss for the branch predictor.
    return std::max(std::max(low.x - other.high.x, other.low.x - high.x),
                    std::max(low.y - other.high.y, other.low.y - high.y)) <= 0;
  }

  /// How far a point is from the nearest side. It is negative outside.
  [[nodiscard]] constexpr double depth_of(Vec2 point) const {
    return std::min(std::min(point.x - low.x, high.x - point.x),
                    std::min(point.y - low.y, high.y - point.y));
  }

  [[nodiscard]] constexpr bool surrounds(const Extent& other) const {
    return low.x < other.low.x && other.high.x < high.x && low.y < other.low.y &&
           other.high.y < high.y;
  }
};

inline DuoBox duo_box(const Extent& extent) { return {duo(extent.low), duo(extent.high)}; }
inline Extent extent_of(const DuoBox& box) { return {vec2(box.low), vec2(box.high)}; }

}  // namespace carom
