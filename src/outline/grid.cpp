#include "outline/grid.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/vec2.hpp"

namespace carom {
namespace {

/// A whole number, modulo 2^64.
std::uint64_t residue(double whole) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
}

}  // namespace

Grid::Grid(std::span<const Ring> rings) {
  double largest = limits::kMinLength;
  for (const Ring& ring : rings) {
    for (const Vec2 point : ring) largest = std::max(largest, largest_component(point));
  }
  cell_ = std::ldexp(2 / kReach, std::ilogb(largest));
}

Vec2 Grid::snap(Vec2 point) const {
  return {std::floor(point.x / cell_ + 0.5), std::floor(point.y / cell_ + 0.5)};
}

double orientation(Vec2 a, Vec2 b, Vec2 c) {
  const Vec2 u = b - a;
  const Vec2 v = c - a;
  // The products are below 2^96, so this is off by less than 2^44.
  const double rounded = cross(u, v);
  if (std::abs(rounded) > 0x1p60) return rounded;
  // The answer fits into 64 bits, so it does not matter that the products overflow them.
  return static_cast<double>(
      static_cast<std::int64_t>(residue(u.x) * residue(v.y) - residue(u.y) * residue(v.x)));
}

bool is_in_circle(Vec2 point, Vec2 a, Vec2 b, Vec2 c) {
  constexpr double kDoubt = 0x1p-49;  // 16 roundings. Each term has been through at most 10.
  double determinant = 0;
  double magnitude = 0;
  const auto add = [&](Vec2 u, Vec2 v, Vec2 w) {
    determinant += length_squared(u) * cross(v, w);
    magnitude += length_squared(u) * (std::abs(v.x * w.y) + std::abs(v.y * w.x));
  };
  add(a - point, b - point, c - point);
  add(b - point, c - point, a - point);
  add(c - point, a - point, b - point);
  return determinant > kDoubt * magnitude;
}

bool is_on_segment(Vec2 point, Vec2 from, Vec2 to) {
  return dot(from - point, to - point) < 0 &&
         std::abs(orientation(from, to, point)) <= Grid::kTouching * length(to - from);
}

bool is_before_in_z_order(Vec2 a, Vec2 b) {
  const std::uint64_t in_x = residue(a.x + Grid::kReach) ^ residue(b.x + Grid::kReach);
  const std::uint64_t in_y = residue(a.y + Grid::kReach) ^ residue(b.y + Grid::kReach);
  const bool y_has_highest_bit = in_x < in_y && in_x < (in_x ^ in_y);
  return y_has_highest_bit ? a.y < b.y : a.x < b.x;
}

}  // namespace carom
