#include "dynamics/track.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

// The cosine of a hundredth of a radian. A sharper joint is a corner, and so an impact.
constexpr double kTangent = 0.99995;
// Radians. A joint then changes the energy by about the square of this.
constexpr double kTurnPastEnd = 1e-4;
// With this many, the hop off a joint is too slow to count as a bounce.
constexpr double kMostSubstepsPastEnd = 2 * kMostBouncesPerStep;

/// Where the mover sees it, across any wrapping edge.
Shape shape_in(const Interval& interval, const Pair& pair) {
  Shape shape = interval.neighbours.surface(pair.b).shape;
  shape.origin += interval.wrapping.offset(pair.image);
  return shape;
}

/// Of a face or an arc, each with a normal to it there.
std::array<Corner, 2> end_points(const Shape& shape) {
  if (!shape.is_arc()) {
    return {{{shape.origin, shape.normal},
             {shape.origin + perpendicular(shape.normal) * shape.size, shape.normal}}};
  }
  const auto [first, last] = shape.sector().ends();
  return {{{shape.origin + first * shape.size, first}, {shape.origin + last * shape.size, last}}};
}

/// Whether a disc at an end of `ending` also just touches `other`, with the same normal, on the
/// side that `faces(normal)` accepts.
bool ends_on(const Shape& ending, const Shape& other, double radius, const auto& faces) {
  if (ending.kind != Shape::Kind::kFace && !ending.is_arc()) return false;
  const double step = kStillTouching * radius;
  const auto is_smooth = [&](Vec2 point, Vec2 normal) {
    const Vec2 center = point + normal * (ending.padding + radius);
    const Proximity near = proximity(other, center, radius);
    return std::abs(near.gap) <= step && dot(near.normal, normal) >= kTangent &&
           is_within(other, center, radius + step) && faces(normal);
  };
  return std::ranges::any_of(end_points(ending), [&](const Corner& end) {
    return is_smooth(end.point, end.normal) || is_smooth(end.point, -end.normal);
  });
}

/// Whether a disc that follows `from` would pass onto `onto` with no blow.
bool leads_onto(const Shape& from, const Shape& onto, Vec2 center, double radius) {
  if (from.kind == Shape::Kind::kPost) return false;
  if (onto.kind == Shape::Kind::kPost)
    return is_within(from, onto.origin, kStillTouching * radius - onto.padding);
  if (!from.is_arc() && !onto.is_arc()) return false;
  // It must be on the same side of both, unlike one that comes at the back of a ramp.
  const auto faces = [&](Vec2 normal) {
    return dot(proximity(from, center, radius).normal, normal) > kNear &&
           dot(proximity(onto, center, radius).normal, normal) > kNear;
  };
  return ends_on(from, onto, radius, faces) || ends_on(onto, from, radius, faces);
}

bool bears(const Interval& interval, const Pair& pair) {
  if (!pair.held || interval.movers.is_shaped(pair.a)) return pair.held;
  const Shape shape = shape_in(interval, pair);
  const Path& path = interval.movers.path[pair.a];
  const Proximity near = proximity(shape, path.arc.position, path.radius);
  return std::abs(near.gap) <= kNear * path.radius && (near.facing || shape.is_arc()) &&
         shape.kind != Shape::Kind::kPost;
}

}  // namespace

bool Track::find(const Interval& interval, std::span<const Pair> pairs) {
  roles_.clear();
  const auto is_arc = [&](const Pair& pair) {
    return interval.neighbours.surface(pair.b).shape.is_arc();
  };
  if (std::ranges::none_of(pairs, is_arc)) return false;
  for (const Pair& pair : pairs)
    roles_.push_back(bears(interval, pair) ? Role::kBears : Role::kNone);
  while (extend(interval, pairs)) interval.budget.plan(pairs.size());
  return true;
}

bool Track::extend(const Interval& interval, std::span<const Pair> pairs) {
  const Vec2 center = interval.movers.path[pairs[0].a].arc.position;
  const double radius = interval.movers.thickness(pairs[0].a);
  bool has_grown = false;
  for (std::size_t from = 0; from < pairs.size(); ++from) {
    if (roles_[from] == Role::kNone) continue;
    const Shape shape = shape_in(interval, pairs[from]);
    for (std::size_t onto = 0; onto < pairs.size(); ++onto) {
      if (roles_[onto] != Role::kNone ||
          !leads_onto(shape, shape_in(interval, pairs[onto]), center, radius))
        continue;
      roles_[onto] = Role::kContinues;
      has_grown = true;
    }
  }
  return has_grown;
}

double substeps_past_end(const Interval& interval, const Pair& pair) {
  const Shape arc = shape_in(interval, pair);
  const Path& path = interval.movers.path[pair.a];
  const double duration = interval.duration;
  const double travel =
      (length(path.arc.velocity) + length(path.arc.acceleration) * duration / 2) * duration;
  const bool is_shaped = interval.movers.is_shaped(pair.a);
  const auto is_passed = [&](const Corner& end) {
    const Vec2 way = end.point - path.arc.position;
    if (length(way) > travel + path.radius + arc.padding) return false;
    return is_shaped || std::abs(cross(way, end.normal)) <= travel;
  };
  if (std::ranges::none_of(end_points(arc), is_passed)) return 0;
  // A disc that nearly fills the arc turns far more sharply than it.
  const double curvature =
      is_shaped ? 1 / arc.size : std::abs(proximity(arc, path.arc.position, path.radius).curvature);
  return std::min(travel * curvature / kTurnPastEnd, kMostSubstepsPastEnd);
}

}  // namespace carom
