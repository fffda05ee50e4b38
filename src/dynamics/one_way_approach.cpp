#include "dynamics/one_way_approach.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "dynamics/participants.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

struct NearestParts {
  ConvexPair shapes;
  Manifold manifold;
};

/// At a seam between two parts, one that they brush sideways gives way to the one that they lie on.
std::optional<NearestParts> nearest_parts(const ShapePair& pair, double margin, Grazing grazing) {
  std::optional<NearestParts> nearest;
  double least = kNever;
  pair.for_each_near(margin, [&](const PartPair& parts) {
    const Manifold manifold = collide(parts.shapes, pair.a, pair.b, grazing);
    const double rank = manifold.separation + (manifold.is_grazing() ? grazing.slack : 0);
    if (manifold.count == 0 || rank >= least) return;
    least = rank;
    nearest = {parts.shapes, manifold};
  });
  return nearest;
}

/// Of the visitor's point from the platform's.
Vec2 relative_velocity(const ShapePair& pair, const ManifoldPoint& point) {
  return pair.a.velocity_at(point.arm_a) - pair.b.velocity_at(point.arm_b);
}

/// How far a shape reaches below a point. `up` and the point are in its frame.
double depth_below(const Convex& shape, Vec2 point, Vec2 up) {
  double depth = -kNever;
  for (const Corner& corner : shape.corners) depth = std::max(depth, dot(point - corner.point, up));
  return depth + shape.rounding;
}

/// Whether a normal is as good as that of one of its upper edges. Both are in its frame.
bool is_normal_of_top(const Convex& platform, Vec2 normal, Vec2 up) {
  // The cosine at which a disc on a corner is a tolerance below the edge.
  constexpr double kParallel = 1 - kNear;
  return platform.has_edges() && std::ranges::any_of(platform.corners, [&](const Corner& edge) {
           return !edge.is_inner && faces(edge.normal, up) && dot(edge.normal, normal) > kParallel;
         });
}

/// Whether the top of a body goes no farther than one of its corners.
bool ends_at(const Convex& platform, Vec2 corner, Vec2 up) {
  if (!platform.has_edges()) return true;
  const auto falls_away = [&](const Corner& edge) {
    return !edge.is_inner && !faces(edge.normal, up);
  };
  const Corner* before = &platform.corners.back();
  for (const Corner& after : platform.corners) {
    if (after.point == corner) return falls_away(*before) || falls_away(after);
    before = &after;
  }
  return false;
}

/// The same for a point that a wall is drawn through. A ring's is its centre, unless it is an end
/// of an arc.
bool ends_at(const WallDef& wall, Vec2 point, double tolerance) {
  if (wall.center) return length(point - *wall.center) > tolerance;
  return wall.points.front() != wall.points.back() &&
         std::min(length(point - wall.points.front()), length(point - wall.points.back())) <=
             tolerance;
}

/// Whether it closes on a corner chiefly by falling, and from a height at which all of it was
/// above.
bool has_fallen_onto(const ShapePair& pair, const ManifoldPoint& point, Vec2 up, double depth) {
  const Vec2 velocity = relative_velocity(pair, point);
  const double descent = -dot(velocity, up);
  const double pull = -dot(pair.a.acceleration - pair.b.acceleration, up);
  return descent > 0 && 2 * descent * dot(point.normal, up) > -dot(velocity, point.normal) &&
         square(descent) >= 2 * pull * depth;
}

}  // namespace

double OneWayApproach::tolerance() const { return kNear * thickness; }

OneWayApproach::OneWayApproach(const Interval& interval, const Pair& pair, bool is_surface,
                               double time) {
  const ShapePair both(interval, pair, is_surface, time);
  thickness = both.thickness;
  const std::optional<NearestParts> nearest =
      nearest_parts(both, interval.movers.thickness(pair.a), {tolerance(), interval.duration});
  if (!nearest) return;

  const auto& [shapes, manifold] = *nearest;
  Features features;
  ManifoldPoint touch{.normal = {}, .gap = kNever, .arm_a = {}, .arm_b = {}};
  is_leaving = manifold.separation < -kToleratedRounding * both.tolerance;
  for (const Features& each : manifold.points()) {
    const ManifoldPoint located = each.locate(shapes, both.a, both.b);
    const double opening = dot(relative_velocity(both, located), located.normal);
    if (located.gap + opening * interval.duration <= 0) is_leaving = false;
    if (located.gap < touch.gap) std::tie(features, touch) = std::pair(each, located);
  }
  gap = manifold.separation;
  point = both.a.position + touch.arm_a - touch.normal * touch.gap;
  const Participant platform = Participants(interval, contact_kind(is_surface), pair).second;
  const Vec2 up = platform.one_way(interval, time);
  is_above = faces(touch.normal, up);

  const Vec2 top = point + (up - touch.normal) * std::max(shapes.b.rounding, 0.0);  // Of a corner.
  const double depth = depth_below(shapes.a, both.a.in_frame(top), both.a.direction_in_frame(up));
  is_at_corner = depth > tolerance() && (features.kind == Features::Kind::kCorners ||
                                         features.kind == Features::Kind::kEdgeOfA);
  const Vec2 own_up = both.b.direction_in_frame(up);
  if (!is_at_corner || is_normal_of_top(shapes.b, both.b.direction_in_frame(touch.normal), own_up))
    return;
  const WallDef* const wall =
      is_surface ? interval.state.walls.find(platform.surface->target.wall) : nullptr;
  const bool is_at_end =
      wall != nullptr ? ends_at(*wall, both.b.in_world(features.on_b) - platform.tiles, tolerance())
                      : ends_at(shapes.b, features.on_b, own_up);
  is_beside_end = is_at_end && !has_fallen_onto(both, touch, up, depth);
}

}  // namespace carom
