#pragma once

#include <carom/values.hpp>

#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"

namespace carom {

/// The directions from its centre in which an arc lies.
struct Sector {
  Vec2 middle;
  Vec2 half;  // The cosine and the sine of half of its angle.

  /// For growing angles. There is none if they make no arc, or a whole turn.
  static std::optional<Sector> between(Range angles) {
    const double span = angles.high - angles.low;
    if (span <= 0 || angles.high >= angles.low + 2 * std::numbers::pi) return std::nullopt;
    return Sector{unit(angles.low + span / 2), unit(span / 2)};
  }

  /// Their directions, in order of angle.
  [[nodiscard]] constexpr std::array<Vec2, 2> ends() const {
    return {rotated(middle, {half.x, -half.y}), rotated(middle, half)};
  }
  [[nodiscard]] constexpr Vec2 end_nearer(Vec2 offset) const {
    return ends()[cross(middle, offset) < 0 ? 0 : 1];
  }

  /// Whether an offset from the centre is in it, or no more than `slack` past an end.
  [[nodiscard]] bool covers(Vec2 offset, double slack = 0) const {
    const Vec2 folded{dot(middle, offset), std::abs(cross(middle, offset))};
    const double past_end = cross(half, folded);
    return past_end <= (dot(half, folded) > 0 ? slack : 0);
  }

  /// From its arc of this radius.
  [[nodiscard]] double distance(double radius, Vec2 offset) const {
    return covers(offset) ? std::abs(length(offset) - radius)
                          : length(offset - end_nearer(offset) * radius);
  }
};

}  // namespace carom
