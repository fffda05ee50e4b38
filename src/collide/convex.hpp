// What the narrow phase sees of a body's part, a disc or a surface.
#pragma once

#include <cstdint>
#include <span>

#include "collide/arc.hpp"
#include "collide/polygon.hpp"

namespace carom {

/// A view of a shape in its own frame.
struct Convex {
  enum class Kind : std::uint8_t {
    kPolygon,
    kHalfPlane,  // All that is behind the edge of its one corner.
    kHollow,     // All that is outside a circle about the origin, whose radius is -`rounding`.
    // One side of an arc about the origin, whose middle is on the x axis. The corners are its ends,
    // with outward normals, and the rounding is that of a hollow or of a disc with that side.
    kInsideArc,
    kOutsideArc,
  };

  std::span<const Corner> corners;
  double rounding = 0;
  Kind kind = Kind::kPolygon;

  static Convex of(const Polygon& polygon, double clearance = 0) {
    return {polygon.corners, polygon.rounding - clearance};
  }
  static Convex disc(double radius) { return {kOrigin, radius}; }
  static Convex hollow(double radius) { return {kOrigin, -radius, Kind::kHollow}; }
  /// It faces along x.
  static Convex half_plane() { return {kOrigin, 0, Kind::kHalfPlane}; }

  [[nodiscard]] bool is_arc() const {
    return kind == Kind::kInsideArc || kind == Kind::kOutsideArc;
  }
  [[nodiscard]] bool has_edges() const { return corners.size() > 1 || kind == Kind::kHalfPlane; }
  [[nodiscard]] std::uint32_t after(std::uint32_t corner) const {
    return corner + 1 == corners.size() ? 0 : corner + 1;
  }

 private:
  static constexpr Corner kOrigin[] = {{{0, 0}, {1, 0}}};
};

/// A frame at one moment.
struct MovingFrame : Transform {
  Vec2 velocity{};
  double spin = 0;
  Vec2 acceleration{};
  double angular_acceleration = 0;

  // Of its point at `arm` from its origin, along the world's axes.
  [[nodiscard]] constexpr Vec2 velocity_at(Vec2 arm) const {
    return velocity + perpendicular(arm) * spin;
  }
  [[nodiscard]] constexpr Vec2 acceleration_at(Vec2 arm) const {
    return acceleration + perpendicular(arm) * angular_acceleration - arm * square(spin);
  }

  /// Where its accelerations take it.
  [[nodiscard]] MovingFrame after(double time) const {
    const Arc arc = Arc{position, velocity, acceleration}.from(time);
    const Rotation rotation = Rotation{0, spin, angular_acceleration}.from(time);
    return {{arc.position, turned(turn, rotation.angle)},
            arc.velocity,
            rotation.spin,
            acceleration,
            angular_acceleration};
  }
};

}  // namespace carom
