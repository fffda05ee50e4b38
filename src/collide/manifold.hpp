// Where two convex shapes touch, or are about to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "collide/convex.hpp"
#include "collide/separating_axis.hpp"
#include "collide/time_of_impact.hpp"

namespace carom {

/// A point of contact as it stands at one moment, along the world's axes.
struct ManifoldPoint {
  Vec2 normal;  // Toward a.
  double gap = 0;
  // From the origin of each frame to the one point, which is on the surface of a.
  Vec2 arm_a;
  Vec2 arm_b;
};

/// A corner of one shape, and an edge or a corner of the other. Its gap is a smooth function of the
/// two frames, so a push along its normal does exactly the work that the gap says.
struct Features {
  enum class Kind : std::uint8_t { kCorners, kEdgeOfA, kEdgeOfB, kHollowB };

  Kind kind = Kind::kCorners;
  // Each in its own frame, and inside the rounding.
  Vec2 on_a{};
  Vec2 on_b{};
  Vec2 normal{};  // Of the edge.

  [[nodiscard]] ManifoldPoint locate(const ConvexPair& pair, const Transform& a,
                                     const Transform& b) const {
    Vec2 arm = a.direction_in_world(on_a);
    const Vec2 between = a.position - b.position;
    const Vec2 offset = between + (arm - b.direction_in_world(on_b));
    Vec2 toward_a;
    if (kind == Kind::kEdgeOfB) {
      toward_a = b.direction_in_world(normal);
    } else if (kind == Kind::kEdgeOfA) {
      toward_a = -a.direction_in_world(normal);
      arm += toward_a * dot(offset, toward_a) - offset;  // Along the edge, to the corner.
    } else if (const double distance = length(offset); distance > 0) {
      toward_a = offset / (kind == Kind::kHollowB ? -distance : distance);
    }
    arm -= toward_a * pair.a.rounding;
    return {toward_a, dot(offset, toward_a) - pair.rounding(), arm, arm + between};
  }

  /// The gap, to second order in time.
  [[nodiscard]] Quadratic gap(const ConvexPair& pair, const MovingFrame& a,
                              const MovingFrame& b) const;
};

/// Two faces that lie on each other touch at the two ends of what they share.
struct Manifold {
  std::array<Features, 2> all{};  // In order along perpendicular(normal).
  std::uint32_t count = 0;
  std::optional<Axis> axis;  // The one that it was made along.
  double separation = 0;     // They are no nearer than this,
  Vec2 normal{};             // along this direction, toward a.

  [[nodiscard]] bool is_grazing() const { return axis && axis->is_grazing; }
  [[nodiscard]] std::span<const Features> points() const { return {all.data(), count}; }
};

/// At any distance. A cut through a body has no points. Only b may be other than a polygon.
Manifold collide(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b,
                 Grazing grazing);

/// Negative if they overlap. If not, it is at most their distance.
double separation(const Polygon& a, const Transform& of_a, const Polygon& b, const Transform& of_b);

}  // namespace carom
