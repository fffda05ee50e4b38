#pragma once

#include <carom/values.hpp>

#include <algorithm>
#include <limits>
#include <optional>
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

  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  [[nodiscard]] Vec2 size() const { return high - low; }
  [[nodiscard]] Vec2 middle() const { return (low + high) / 2; }
  [[nodiscard]] bool contains(Vec2 point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
  }

  /// As much of a line as is inside.
  [[nodiscard]] std::optional<Segment> part_of(const Segment& line) const {
    if (contains(line.from) && contains(line.to)) return line;
    const Vec2 span = line.to - line.from;
    Range shares{0, 1};
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const Range gaps{low.*axis - line.from.*axis, high.*axis - line.from.*axis};
      if (span.*axis == 0) {
        if (gaps.low > 0 || gaps.high < 0) return std::nullopt;
        continue;
      }
      const auto [enters, leaves] = std::minmax({gaps.low / span.*axis, gaps.high / span.*axis});
      shares = {std::max(shares.low, enters), std::min(shares.high, leaves)};
    }
    if (shares.low > shares.high) return std::nullopt;
    return Segment{line.from + span * shares.low, line.from + span * shares.high};
  }
};

inline Extent extent_of(std::span<const Vec2> points) {
  Extent extent;
  extent.hold(points);
  return extent;
}

}  // namespace carom::draw
