#include "outline/moments.hpp"

#include <numbers>

#include "base/vec2.hpp"
#include "collide/extent.hpp"
#include "outline/integrals.hpp"

namespace carom {

void Moments::add(const Moments& other) {
  const double share = other.mass / (mass + other.mass);
  const Vec2 offset = other.center - center;
  inertia += other.inertia + mass * share * length_squared(offset);
  center += offset * share;
  mass += other.mass;
}

Moments moments_of(std::span<const Outline> outlines) {
  // Sums about a distant origin would cancel.
  Extent extent;
  for (const Outline& outline : outlines) {
    for (const Vec2 point : outline.points) extent.include(Extent::around(point, 0));
  }
  const Vec2 middle = (extent.low + extent.high) / 2;

  Integrals sums;
  for (const Outline& outline : outlines) {
    add_outline(sums, outline, [&](Vec2 point) { return point - middle; });
  }
  const Vec2 center = sums.first / sums.area;
  return {sums.area, middle + center, sums.second - sums.area * length_squared(center)};
}

double perimeter_of(const Outline& outline) {
  double sum = (outline.is_hole ? -2 : 2) * std::numbers::pi * outline.rounding;
  Vec2 from = outline.points.back();
  for (const Vec2 to : outline.points) {
    sum += length(to - from);
    from = to;
  }
  return sum;
}

}  // namespace carom
