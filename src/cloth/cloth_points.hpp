// Points as the cloth kernels take them. See SimdLayout for the places.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/vec2.hpp"

namespace carom {

constexpr std::uint32_t kStrips = 4;
using ByStrip = std::array<double, kStrips>;

/// The points at kStrips places in a row.
struct alignas(64) PointGroup {
  ByStrip x, y;
};

/// Where a place's x is, in doubles from the first group.
constexpr std::uint32_t offset_of(std::uint32_t place) {
  return place / kStrips * 2 * kStrips + place % kStrips;
}
constexpr std::uint32_t place_at(std::uint32_t offset) {
  return offset / (2 * kStrips) * kStrips + offset % kStrips;
}

/// A point for each place.
struct Points {
  std::vector<PointGroup> groups;

  [[nodiscard]] Vec2 at(std::size_t place) const {
    const PointGroup& group = groups[place / kStrips];
    return {group.x[place % kStrips], group.y[place % kStrips]};
  }
  void set(std::size_t place, Vec2 point) {
    PointGroup& group = groups[place / kStrips];
    group.x[place % kStrips] = point.x;
    group.y[place % kStrips] = point.y;
  }
  void subtract_from(const Points& others) {
    for (std::size_t at = 0; at < groups.size(); ++at) {
      const PointGroup other = others.groups[at];
      for (std::size_t lane = 0; lane < kStrips; ++lane) {
        groups[at].x[lane] = other.x[lane] - groups[at].x[lane];
        groups[at].y[lane] = other.y[lane] - groups[at].y[lane];
      }
    }
  }
  /// For the kernels. Its y is kStrips further on.
  [[nodiscard]] double* x_of(std::uint32_t place) { return data() + offset_of(place); }
  [[nodiscard]] const double* x_of(std::uint32_t place) const { return data() + offset_of(place); }
  [[nodiscard]] double* data() { return reinterpret_cast<double*>(groups.data()); }
  [[nodiscard]] const double* data() const {
    return reinterpret_cast<const double*>(groups.data());
  }
};

}  // namespace carom
