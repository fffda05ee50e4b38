#include "collide/polygon.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace carom {

Polygon::Polygon(std::span<const Vec2> points, double radius) : rounding(radius) {
  CAROM_ASSERT(!points.empty() && points.size() <= kMostCorners);
  corners.reserve(points.size());
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Vec2 edge = points[(at + 1) % points.size()] - points[at];
    corners.push_back({points[at], edge == Vec2{} ? edge : perpendicular(edge) / -length(edge)});
    center += points[at] / static_cast<double>(points.size());
  }
  for (const Vec2 point : points) reach = std::max(reach, length(point - center) + radius);
}

}  // namespace carom
