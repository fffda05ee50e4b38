// How far apart two convex shapes are, exactly. Unlike in a manifold, a cut through a body counts
// as any other edge, so the distance is continuous in the two frames.
#pragma once

#include "collide/separating_axis.hpp"

namespace carom {

struct Distance {
  double gap = 0;  // If they overlap, minus the shortest move that would part them.
  Vec2 normal;     // Toward a.
};

/// For two polygons.
Distance distance_between(const ConvexPair& pair, const Transform& a, const Transform& b);

/// Between their shadows on a unit vector toward a. It is never above their distance.
double gap_along(const ConvexPair& pair, const Transform& a, const Transform& b, Vec2 normal);

}  // namespace carom
