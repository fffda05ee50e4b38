#include "dynamics/shape_pair.hpp"

#include <cmath>

#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

// A polygon that fits in a ring lies within this many of its radii from the mean of its corners.
constexpr double kFitsInRing = 1.5;

// Bodies are interlocked if they overlap by this share of their thickness, and their parts push
// them so many ways that only this share of the push is left.
constexpr double kInterlockedDepth = 0.1;
constexpr double kInterlockedPush = 0.7;

Transform frame_of(const Surface& surface) {
  return surface.shape.normal == Vec2{} ? Transform{surface.shape.origin} : surface.shape.frame();
}

/// The farthest that turning takes a point at `radius`.
double swing_of(const MovingFrame& frame, double radius, double duration) {
  const double turn =
      (std::abs(frame.spin) + std::abs(frame.angular_acceleration) * duration / 2) * duration;
  return std::min(turn, 2.0) * radius;
}

}  // namespace

ShapePair::ShapePair(const Interval& interval, const Pair& pair, bool is_surface, double time)
    : a(interval.movers.transform_at(pair.a, time)),
      thickness(interval.movers.thickness(pair.a)),
      a_(interval.movers, pair.a),
      tiles_(interval.wrapping.offset(pair.image)) {
  if (is_surface) {
    surface_ = &interval.neighbours.surface(pair.b);
    b = {frame_of(*surface_)};
    b_.material = surface_->material;
  } else {
    b = interval.movers.transform_at(pair.b, time);
    b_ = {interval.movers, pair.b};
    thickness = std::min(thickness, interval.movers.thickness(pair.b));
  }
  b.position += tiles_;
  material = combined(a_.material, b_.material);

  // The rounding of a time tells as much as that of a place.
  const double far = largest_component(a.position) + largest_component(a.position - b.position) +
                     largest_component(a.velocity - b.velocity) * interval.duration +
                     (1 + std::abs(a.spin - b.spin) * interval.duration) * (a_.radius + b_.radius);
  tolerance = touch_tolerance(thickness, {far, 0});
}

ShapePair::ShapePair(const Collider& first, const MovingFrame& of_first, const Collider& second,
                     const MovingFrame& of_second, Vec2 tiles)
    : a(of_first),
      b(of_second),
      thickness(std::min(first.thickness(), second.thickness())),
      tolerance(touch_tolerance(thickness,
                                {largest_component(a.position) + first.radius + second.radius, 0})),
      a_(first),
      b_(second),
      tiles_(tiles) {
  b.position += tiles;
}

ShapePair::ShapePair(const Collider& first, const MovingFrame& of_first, const Surface& surface,
                     Vec2 tiles)
    : ShapePair(first, of_first, {}, {frame_of(surface)}, tiles) {
  thickness = first.thickness();
  surface_ = &surface;
}

double ShapePair::travel(double duration) const {
  return (length(a.velocity - b.velocity) +
          length(a.acceleration - b.acceleration) * duration / 2) *
             duration +
         swing_of(a, a_.radius, duration) + swing_of(b, b_.radius, duration);
}

PartPair ShapePair::parts(std::uint32_t part_a, std::uint32_t part_b) const {
  const auto of_surface = [&] {
    return surface_->shape.is_arc() ? part_of_arc(part_b) : surface_for(part_a);
  };
  return {{a_.convex(part_a), surface_ != nullptr ? of_surface() : b_.convex(part_b)},
          combined(a_.material_of(part_a), b_.material_of(part_b)),
          part_a,
          part_b};
}

/// The line between their centres is one axis, and spares most parts the test of all the others.
bool ShapePair::are_farther(const PartPair& near, double margin) const {
  if (surface_ != nullptr) return false;
  const Vec2 between = a.position - b.position;
  const Vec2 axis = between + a.direction_in_world(a_.bound(near.part_a).center) -
                    b.direction_in_world(b_.bound(near.part_b).center);
  const auto reach = [](const Convex& shape, Vec2 direction) {
    double farthest = -kNever;
    for (const Corner& corner : shape.corners)
      farthest = std::max(farthest, dot(corner.point, direction));
    return farthest;
  };
  const double gap = dot(between, axis) - reach(near.shapes.a, a.direction_in_frame(-axis)) -
                     reach(near.shapes.b, b.direction_in_frame(axis));
  return gap > 0 && square(gap) > square(margin + near.shapes.rounding()) * length_squared(axis);
}

Convex ShapePair::surface_for(std::uint32_t part) const {
  const Shape& shape = surface_->shape;
  if (shape.kind == Shape::Kind::kPlane) return Convex::half_plane();
  if (shape.kind == Shape::Kind::kFace) return {surface_->ends, shape.padding};
  if (shape.kind == Shape::Kind::kPolygon) return Convex::of(*shape.polygon);

  const Envelope bound = a_.bound(part);
  const double room = shape.size - shape.padding;
  const bool is_inside =
      length_squared(a.in_world(bound.center) - b.position) < square(shape.size) &&
      bound.reach < kFitsInRing * room;
  return is_inside ? Convex::hollow(room) : Convex::disc(shape.size + shape.padding);
}

Convex ShapePair::part_of_arc(std::uint32_t part) const {
  const Shape& shape = surface_->shape;
  const std::span<const Corner> ends = surface_->ends;
  if (part == 0) return {ends, shape.padding - shape.size, Convex::Kind::kInsideArc};
  if (part == 1) return {ends, shape.padding + shape.size, Convex::Kind::kOutsideArc};
  return {ends.subspan(part - 2, 1), shape.padding};
}

Proximity ShapePair::overlap(double margin) const {
  Proximity deepest{.normal = {}, .gap = kNever};
  Vec2 push;
  double total = 0;
  for_each_near(margin, [&](const PartPair& near) {
    const Manifold manifold = collide(near.shapes, a, b, {kNear * thickness});
    if (near.shapes.b.is_arc() && manifold.count == 0) return;
    if (manifold.is_grazing() && manifold.separation > -kNear * thickness) return;
    if (manifold.separation < deepest.gap) deepest = {manifold.normal, manifold.separation};
    if (manifold.separation >= 0) return;
    push -= manifold.normal * manifold.separation;
    total -= manifold.separation;
  });

  // No part knows the way out then, but away from the other's centre is one.
  const Vec2 away = a.position - b.position;
  if (-deepest.gap > kInterlockedDepth * thickness && length(push) < kInterlockedPush * total &&
      away != Vec2{} && surface_ == nullptr) {
    deepest.normal = away / length(away);
  }
  if (deepest.normal == Vec2{}) deepest.normal = {0, -1};
  return deepest;
}

}  // namespace carom
