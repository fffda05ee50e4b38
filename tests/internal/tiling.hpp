// What must hold for the parts of any body.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "outline/solid.hpp"

namespace carom::tiling {

/// By the shoelace formulas.
struct Sums {
  double area = 0;
  Vec2 first;
  double second = 0;
  double perimeter = 0;

  void add_edge(Vec2 a, Vec2 b) {
    perimeter += length(b - a);
    area += cross(a, b) / 2;
    first += (a + b) * (cross(a, b) / 6);
    second += (dot(a, a) + dot(a, b) + dot(b, b)) * cross(a, b) / 12;
  }
  void add_ring(std::span<const Vec2> ring) {
    for (std::size_t at = 0; at < ring.size(); ++at)
      add_edge(ring[at], ring[(at + 1) % ring.size()]);
  }
};

/// How many of the parts hold a point of the body's frame, without their rounding.
inline int parts_over(const Geometry& geometry, Vec2 point) {
  return static_cast<int>(std::ranges::count_if(geometry.parts, [&](const Part& part) {
    return std::ranges::all_of(part.polygon.corners, [&](const Corner& corner) {
      return dot(point - geometry.center - corner.point, corner.normal) < 0;
    });
  }));
}

inline bool is_convex(const Polygon& polygon) {
  const std::vector<Corner>& corners = polygon.corners;
  if (corners.size() < 3 || corners.size() > Polygon::kMostCorners) return false;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    if (!(cross(corners[at].normal, corners[(at + 1) % corners.size()].normal) > 0)) return false;
  }
  return true;
}

/// The first law that one shape with no rounding breaks, or nothing.
inline std::string_view breach_of(const Solid& solid) {
  const Geometry& geometry = *solid.geometry;
  Sums parts;
  for (const Part& part : geometry.parts) {
    if (!is_convex(part.polygon)) return "a part is not convex";
    const std::vector<Corner>& corners = part.polygon.corners;
    for (std::size_t at = 0; at < corners.size(); ++at) {
      parts.add_edge(corners[at].point, corners[(at + 1) % corners.size()].point);
    }
  }
  // Lines that are closer than about 1e-12 of the largest coordinate are one.
  const double perimeter = 2 * geometry.area / geometry.thickness;
  const double blur = 1e-11 * (geometry.radius + length(geometry.center));
  const double area = blur * perimeter;
  if (!(std::abs(parts.area - geometry.area) <= area)) return "the parts have another area";
  if (!(length(parts.first) <= area * geometry.radius)) return "the parts have another centre";
  if (!(std::abs(parts.second - solid.unit_inertia * geometry.area) <=
        area * square(geometry.radius))) {
    return "the parts have another inertia";
  }
  return {};
}

/// The length of the edges that are not cuts.
inline double outer_length(const Geometry& geometry) {
  double sum = 0;
  for (const Part& part : geometry.parts) {
    const std::vector<Corner>& corners = part.polygon.corners;
    for (std::size_t at = 0; at < corners.size(); ++at) {
      if (corners[at].is_inner) continue;
      sum += length(corners[(at + 1) % corners.size()].point - corners[at].point);
    }
  }
  return sum;
}

}  // namespace carom::tiling
