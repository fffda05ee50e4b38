#include "collide/distance.hpp"

#include <algorithm>

#include "collide/time_of_impact.hpp"

namespace carom {
namespace {

double farthest_along(const Convex& shape, Vec2 direction) {
  double farthest = -kNever;
  for (const Corner& corner : shape.corners)
    farthest = std::max(farthest, dot(corner.point, direction));
  return farthest;
}

/// From a corner of b to the nearest one of a.
Vec2 between_nearest_corners(const ConvexPair& pair, const Transform& a, const Transform& b) {
  const Transform seen = b.of(a);
  Vec2 shortest{kNever, 0};
  for (const Corner& of_a : pair.a.corners) {
    const Vec2 point = seen.in_world(of_a.point);
    for (const Corner& of_b : pair.b.corners) {
      if (length_squared(point - of_b.point) < length_squared(shortest))
        shortest = point - of_b.point;
    }
  }
  return b.direction_in_world(shortest);
}

}  // namespace

double gap_along(const ConvexPair& pair, const Transform& a, const Transform& b, Vec2 normal) {
  return dot(a.position - b.position, normal) -
         farthest_along(pair.a, a.direction_in_frame(-normal)) -
         farthest_along(pair.b, b.direction_in_frame(normal)) - pair.rounding();
}

// The distance is the widest gap along any direction, and that is the normal of an edge or the line
// between two corners.
Distance distance_between(const ConvexPair& pair, const Transform& a, const Transform& b) {
  const Vec2 between = between_nearest_corners(pair, a, b);
  const double span = length(between);
  const Vec2 first = span > 0 ? between / span : Vec2{1, 0};
  Distance widest{gap_along(pair, a, b, first), first};
  const auto try_edges = [&](const Convex& shape, const Transform& frame, double sign) {
    if (!shape.has_edges()) return;
    for (const Corner& edge : shape.corners) {
      const Vec2 normal = frame.direction_in_world(edge.normal) * sign;
      if (const double gap = gap_along(pair, a, b, normal); gap > widest.gap)
        widest = {gap, normal};
    }
  };
  try_edges(pair.a, a, -1);
  try_edges(pair.b, b, 1);
  return widest;
}

}  // namespace carom
