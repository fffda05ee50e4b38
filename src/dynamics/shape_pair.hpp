#pragma once

#include <algorithm>
#include <cstdint>

#include "collide/manifold.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// A convex part of each of two things.
struct PartPair {
  ConvexPair shapes;
  Material material;
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
};

/// Whether the pair meets through manifolds. Two discs, or a disc and a surface, have closed forms.
inline bool has_shapes(const Interval& interval, const Pair& pair, bool is_surface) {
  return interval.movers.is_shaped(pair.a) || (!is_surface && interval.movers.is_shaped(pair.b));
}

/// Such a pair at one moment.
class ShapePair {
 public:
  ShapePair(const Interval& interval, const Pair& pair, bool is_surface, double time);
  // Between steps, and with no materials. `tiles` lead to the copy of the second that is meant.
  ShapePair(const Collider& first, const MovingFrame& of_first, const Collider& second,
            const MovingFrame& of_second, Vec2 tiles);
  ShapePair(const Collider& first, const MovingFrame& of_first, const Surface& surface, Vec2 tiles);

  MovingFrame a;
  MovingFrame b;
  Material material;  // Of the two as wholes.
  double thickness;   // Of the thinner mover.
  double tolerance;   // For touching.

  [[nodiscard]] Collider collider_a() const { return {a_.geometry, a_.radius}; }
  [[nodiscard]] Collider collider_b() const { return {b_.geometry, b_.radius}; }

  /// The most that any point of one moves relative to the other in this time.
  [[nodiscard]] double travel(double duration) const;

  /// Calls `visit(parts)` for each two that may be within `margin` of each other.
  template <typename Visit>
  void for_each_near(double margin, const Visit& visit) const {
    const auto visit_parts = [&](std::uint32_t part_a, std::uint32_t part_b) {
      const PartPair near = parts(part_a, part_b);
      if (!are_farther(near, margin)) visit(near);
      if (!near.shapes.b.is_arc()) return;
      for (std::uint32_t other = 1; other < kPartsOfArc; ++other) visit(parts(part_a, other));
    };
    if (a_.count() * b_.count() == 1) return visit_parts(0, 0);
    if (a_.count() < b_.count() || (a_.count() == b_.count() && a_.radius < b_.radius)) {
      search(a_, b.of(a), b_, margin, visit_parts);
    } else if (surface_ == nullptr) {
      search(b_, a.of(b), a_, margin,
             [&](auto part_b, auto part_a) { visit_parts(part_a, part_b); });
    } else {
      for (std::uint32_t part = 0; part < a_.count(); ++part) {
        const Polygon& polygon = a_.geometry->parts[part].polygon;
        if (is_within(surface_->shape, a.in_world(polygon.center) - tiles_, polygon.reach + margin))
          visit_parts(part, 0);
      }
    }
  }

  /// The way out of their overlap, and minus its depth. If they are not within `margin`, the gap
  /// may be kNever.
  [[nodiscard]] Proximity overlap(double margin = 0) const;

 private:
  static constexpr std::uint32_t kPartsOfArc = 4;  // Its two sides, and then its two ends.

  struct Side {
    const Geometry* geometry = nullptr;  // Null for a disc or a surface.
    double radius = 0;
    double clearance = 0;
    Material material;

    Side() = default;
    explicit Side(const Collider& collider)
        : geometry(collider.geometry), radius(collider.radius) {}
    Side(const Movers& movers, std::uint32_t mover)
        : geometry(movers.geometry_of(mover)),
          radius(movers.path[mover].radius),
          clearance(movers.clearance(mover)),
          material(movers.mover[mover].material) {}

    [[nodiscard]] std::size_t count() const {
      return geometry != nullptr ? geometry->parts.size() : 1;
    }
    [[nodiscard]] Convex convex(std::uint32_t part) const {
      return geometry != nullptr ? Convex::of(geometry->parts[part].polygon, clearance)
                                 : Convex::disc(radius);
    }
    [[nodiscard]] Envelope bound(std::uint32_t part) const {
      if (geometry == nullptr) return {{}, radius};
      return {geometry->parts[part].polygon.center, geometry->parts[part].polygon.reach};
    }
    [[nodiscard]] Material material_of(std::uint32_t part) const {
      return geometry != nullptr ? geometry->material_of(part, material) : material;
    }
  };

  /// Looks each part of one side up in the tree of the other, in whose frame it stands as `seen`.
  template <typename Visit>
  static void search(const Side& few, const Transform& seen, const Side& many, double margin,
                     const Visit& visit) {
    for (std::uint32_t part = 0; part < few.count(); ++part) {
      const Envelope bound{seen.in_world(few.bound(part).center), few.bound(part).reach + margin};
      many.geometry->tree.search(bound.extent(), {},
                                 [&](std::uint32_t other, const Extent&, Image) {
                                   if (bound.meets(many.bound(other))) visit(part, other);
                                 });
    }
  }

  [[nodiscard]] PartPair parts(std::uint32_t part_a, std::uint32_t part_b) const;
  [[nodiscard]] bool are_farther(const PartPair& near, double margin) const;
  [[nodiscard]] Convex surface_for(std::uint32_t part) const;
  [[nodiscard]] Convex part_of_arc(std::uint32_t part) const;

  Side a_;
  Side b_;
  const Surface* surface_ = nullptr;
  Vec2 tiles_;
};

/// How a mover of any shape stands to a surface. For a shaped one it is ShapePair::overlap().
inline Proximity proximity(const Interval& interval, const Pair& pair, double time) {
  if (interval.movers.is_shaped(pair.a))
    return ShapePair(interval, pair, true, time).overlap(interval.movers.thickness(pair.a));
  return proximity(interval.neighbours.surface(pair.b).shape,
                   interval.arc_by_surface(pair, time).position,
                   interval.movers.path[pair.a].radius);
}

}  // namespace carom
