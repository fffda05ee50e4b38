#include "collide/manifold.hpp"

#include <algorithm>
#include <utility>

#include "collide/arc_side.hpp"

namespace carom {
namespace {

// An edge whose normal has a smaller cosine than this with the axis is seen end on.
constexpr double kFacing = 0.25;
// A sine. Rounding may put what lies straight off the end of a capsule behind both of its sides.
constexpr double kEndOn = 1e-9;

/// The reference edge, whose normal is the axis, and the incident one, which faces it most.
/// Everything is worked out in the frame of the first.
class EdgePair {
 public:
  EdgePair(const ConvexPair& pair, const Transform& a, const Transform& b, const Axis& axis)
      : is_of_a_(axis.is_of_a),
        is_rounded_(pair.rounding() > 0),
        relative_(is_of_a_ ? a.of(b) : b.of(a)) {
    const Convex& owner = is_of_a_ ? pair.a : pair.b;
    const Convex& other = is_of_a_ ? pair.b : pair.a;
    reference_ = {&owner.corners[axis.edge], &owner.corners[owner.after(axis.edge)]};
    is_endless_ = owner.kind == Convex::Kind::kHalfPlane;

    const Vec2 direction = relative_.direction_in_frame(reference_[0]->normal);
    const std::uint32_t edge = incident_edge(other, direction);
    // It runs against the reference edge, so its ends are taken in reverse.
    incident_ = {&other.corners[other.after(edge)], &other.corners[edge]};
    faces_ = other.has_edges() && -dot(other.corners[edge].normal, direction) > kFacing;
  }

  void add_points(Manifold& manifold) const {
    const double size = length(reference_[1]->point - reference_[0]->point);
    const std::array places{along(0), along(1)};
    const auto add = [&](const std::optional<Features>& features) {
      if (features) manifold.all[manifold.count++] = *features;
    };
    if (!is_endless_ && (places[1] < 0 || places[0] > size)) {
      add(at_reference_corner(places[1] < 0 ? 0 : 1));
      return;
    }
    add(is_endless_ || places[0] >= 0 ? on_reference_edge(0) : at_reference_corner(0));
    if (incident_[0] == incident_[1]) return;
    add(is_endless_ || places[1] <= size ? on_reference_edge(1) : at_reference_corner(1));
    if (manifold.count == 2 && is_of_a_) std::swap(manifold.all[0], manifold.all[1]);
  }

 private:
  /// Of the two edges at the deepest corner, the one that faces the direction more.
  static std::uint32_t incident_edge(const Convex& shape, Vec2 direction) {
    const auto deepest = std::ranges::min_element(
        shape.corners, {}, [&](const Corner& corner) { return dot(corner.point, direction); });
    const auto edge = static_cast<std::uint32_t>(deepest - shape.corners.begin());
    const auto before = static_cast<std::uint32_t>((edge == 0 ? shape.corners.size() : edge) - 1);
    return dot(shape.corners[before].normal, direction) < dot(deepest->normal, direction) ? before
                                                                                          : edge;
  }

  /// How far an end of the incident edge is along the reference edge.
  [[nodiscard]] double along(std::size_t end) const {
    return cross(reference_[0]->normal,
                 relative_.in_world(incident_[end]->point) - reference_[0]->point);
  }

  [[nodiscard]] Features features(Features::Kind kind, Vec2 on_owner, Vec2 on_other,
                                  Vec2 normal) const {
    return is_of_a_ ? Features{kind, on_owner, on_other, normal}
                    : Features{kind, on_other, on_owner, normal};
  }

  [[nodiscard]] Features on_reference_edge(std::size_t end) const {
    return features(is_of_a_ ? Features::Kind::kEdgeOfA : Features::Kind::kEdgeOfB,
                    reference_[0]->point, incident_[end]->point, reference_[0]->normal);
  }

  /// Against whatever of the incident edge is nearest to that corner.
  [[nodiscard]] std::optional<Features> at_reference_corner(std::size_t end) const {
    const Vec2 corner = reference_[end]->point;
    const Vec2 seen = relative_.in_frame(corner);
    const Corner& edge = *incident_[1];
    const Vec2 span = incident_[0]->point - edge.point;
    const double reach = dot(seen - edge.point, span);
    if (faces_ && reach > 0 && reach < length_squared(span)) {
      if (edge.is_inner) return std::nullopt;
      return features(is_of_a_ ? Features::Kind::kEdgeOfB : Features::Kind::kEdgeOfA, corner,
                      edge.point, edge.normal);
    }
    const std::size_t nearer = 2 * reach < length_squared(span) ? 1 : 0;
    const Vec2 other = incident_[nearer]->point;
    // Sharp corners, and rounded ones that have sunk in whole, have no direction between them.
    const Vec2 between = relative_.in_world(other) - corner;
    const bool is_clear =
        dot(between, reference_[0]->normal) >= -kEndOn * largest_component(between);
    if (!is_rounded_ || !is_clear) return on_reference_edge(nearer);
    return features(Features::Kind::kCorners, corner, other, {});
  }

  bool is_of_a_;
  bool is_rounded_;
  bool is_endless_ = false;
  bool faces_ = false;
  Transform relative_;
  std::array<const Corner*, 2> reference_{};
  std::array<const Corner*, 2> incident_{};
};

/// The two corners that are farthest out.
Manifold collide_with_hollow(const ConvexPair& pair, const Transform& a, const Transform& b) {
  const Vec2 center = a.in_frame(b.position);
  const std::span<const Corner> corners = pair.a.corners;
  std::array<const Corner*, 2> farthest{};
  const auto distance = [&](const Corner* corner) {
    return corner != nullptr ? length_squared(corner->point - center) : -1;
  };
  for (const Corner& corner : corners) {
    if (distance(&corner) > distance(farthest[1])) farthest[1] = &corner;
    if (distance(farthest[1]) > distance(farthest[0])) std::swap(farthest[0], farthest[1]);
  }

  Manifold manifold;

  if (farthest[1] != nullptr && cross(farthest[0]->point - center, farthest[1]->point - center) > 0)
    std::swap(farthest[0], farthest[1]);
  for (const Corner* corner : farthest) {
    if (corner != nullptr)
      manifold.all[manifold.count++] = {Features::Kind::kHollowB, corner->point};
  }
  return manifold;
}

Manifold collide_edges(const ConvexPair& pair, const Transform& a, const Transform& b,
                       const Axis& axis) {
  const Corner& edge = (axis.is_of_a ? pair.a : pair.b).corners[axis.edge];
  Manifold manifold{.axis = axis,
                    .separation = axis.separation,
                    .normal = axis.is_of_a ? -a.direction_in_world(edge.normal)
                                           : b.direction_in_world(edge.normal)};
  EdgePair(pair, a, b, axis).add_points(manifold);
  if (edge.is_inner) {  // What is left is the rounded corner at its end.
    const Features::Kind cut = axis.is_of_a ? Features::Kind::kEdgeOfA : Features::Kind::kEdgeOfB;
    const auto dropped =
        std::ranges::remove(std::span(manifold.all).first(manifold.count), cut, &Features::kind);
    manifold.count -= static_cast<std::uint32_t>(dropped.size());
  }
  return manifold;
}

/// Around a curve, shapes are farther apart than any edge can tell.
void measure_around_curve(const ConvexPair& pair, const Transform& a, const Transform& b,
                          Manifold& manifold) {
  ManifoldPoint nearest{.normal = {}, .gap = kNever, .arm_a = {}, .arm_b = {}};
  for (const Features& features : manifold.points()) {
    const ManifoldPoint point = features.locate(pair, a, b);
    if (point.gap < nearest.gap) nearest = point;
  }
  if (manifold.count == 0 || (manifold.axis && nearest.gap <= manifold.separation)) return;
  manifold.separation = nearest.gap;
  manifold.normal = nearest.normal;
}

}  // namespace

Quadratic Features::gap(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b) const {
  const ManifoldPoint point = locate(pair, a, b);
  const Vec2 between = a.position - b.position;
  // An edge's frame is followed at the corner, where its turning adds a Coriolis term.
  const Vec2 arm_a =
      kind == Kind::kEdgeOfA ? b.direction_in_world(on_b) - between : a.direction_in_world(on_a);
  const Vec2 arm_b = kind == Kind::kEdgeOfB ? arm_a + between : b.direction_in_world(on_b);
  const Vec2 velocity = a.velocity_at(arm_a) - b.velocity_at(arm_b);
  const double sliding = cross(point.normal, velocity);

  double bend = dot(a.acceleration_at(arm_a) - b.acceleration_at(arm_b), point.normal);
  if (kind == Kind::kEdgeOfA || kind == Kind::kEdgeOfB) {
    bend += 2 * (kind == Kind::kEdgeOfA ? a : b).spin * sliding;
  } else if (sliding != 0) {
    bend += square(sliding) / (point.gap + pair.rounding());
  }
  return {point.gap, dot(velocity, point.normal), bend / 2};
}

Manifold collide(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b,
                 Grazing grazing) {
  if (pair.b.is_arc()) return ArcSide(pair, a, b, grazing).collide();
  Manifold manifold;
  if (pair.b.kind == Convex::Kind::kHollow) {
    manifold = collide_with_hollow(pair, a, b);
  } else if (const auto axis = separating_axis(pair, a, b, grazing)) {
    manifold = collide_edges(pair, a, b, *axis);
  } else {
    manifold.all[manifold.count++] = {Features::Kind::kCorners, pair.a.corners[0].point,
                                      pair.b.corners[0].point};
  }
  if (pair.rounding() != 0) measure_around_curve(pair, a, b, manifold);
  return manifold;
}

double separation(const Polygon& a, const Transform& of_a, const Polygon& b,
                  const Transform& of_b) {
  return collide({Convex::of(a), Convex::of(b)}, {of_a}, {of_b}, {}).separation;
}

}  // namespace carom
