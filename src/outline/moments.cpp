#include "outline/moments.hpp"

#include <cmath>
#include <numbers>
#include <vector>

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "collide/extent.hpp"

namespace carom {
namespace {

/// The integrals of 1, of the place and of its square over an area.
struct Integrals {
  double area = 0;
  Vec2 first;
  double second = 0;

  /// The triangle between the origin and each edge, with the sign of its winding.
  void add_polygon(std::span<const Vec2> points) {
    Vec2 from = points.back();
    for (const Vec2 to : points) {
      const double triangle = cross(from, to - from) / 2;
      area += triangle;
      first += (from + to) * (triangle / 3);
      second += (dot(from, from) + dot(from, to) + dot(to, to)) * (triangle / 6);
      from = to;
    }
  }

  /// Between two directions that are `angle` apart.
  void add_sector(Vec2 apex, double radius, Vec2 from, Vec2 to, double angle) {
    const double sector = angle * square(radius) / 2;
    const Vec2 about_apex = perpendicular(from - to) * (radius * square(radius) / 3);
    area += sector;
    first += apex * sector + about_apex;
    second += sector * (length_squared(apex) + square(radius) / 2) + 2 * dot(apex, about_apex);
  }
};

Vec2 outward_normal(Vec2 from, Vec2 to) { return perpendicular(from - to) / length(to - from); }

/// A rounded outline is a sector at each convex corner, and the polygon that is left without them.
void add_rounded(Integrals& sums, std::span<const Vec2> points, double radius) {
  if (points.size() == 1) {
    sums.add_sector(points[0], radius, {}, {}, 2 * std::numbers::pi);
    return;
  }
  std::vector<Vec2> rest;
  Vec2 before = outward_normal(points.back(), points[0]);
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Vec2 point = points[at];
    const Vec2 after = outward_normal(point, points[(at + 1) % points.size()]);
    const Vec2 turn{dot(before, after), cross(before, after)};
    if (turn.y >= 0) {
      sums.add_sector(point, radius, before, after, std::abs(angle_of(turn)));
      rest.insert(rest.end(), {point + before * radius, point, point + after * radius});
    } else {
      rest.push_back(point + (before + after) * (2 * radius / length_squared(before + after)));
    }
    before = after;
  }
  sums.add_polygon(rest);
}

}  // namespace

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
    std::vector<Vec2> points = outline.points;
    for (Vec2& point : points) point -= middle;
    if (outline.rounding > 0) {
      add_rounded(sums, points, outline.rounding);
    } else {
      sums.add_polygon(points);
    }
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
