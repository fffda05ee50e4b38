// The shapes of things that never move, and how a disc stands to them.
#pragma once

#include <cmath>
#include <cstdint>

#include "collide/arc.hpp"
#include "collide/extent.hpp"
#include "collide/polygon.hpp"
#include "collide/sector.hpp"
#include "collide/time_of_impact.hpp"

namespace carom {

/// A polyline is a face for each segment and a post for each point. So a disc that slides over a
/// seam merely grazes the post there, and every impact is with a line or a circle. An arc is
/// likewise a part of a ring, and a post for each end.
struct Shape {
  enum class Kind : std::uint8_t {
    kPlane,    // Endless, and solid behind its normal.
    kFace,     // Both sides of a segment, without its ends.
    kPost,     // A point.
    kRing,     // Both sides of a circle, or of an arc whose middle is toward `normal`.
    kPolygon,  // A part of a fixed body, whose frame has `normal` as its x axis.
  };

  Kind kind = Kind::kPost;
  Vec2 origin;
  Vec2 normal;         // Of a plane or a face, which runs along perpendicular(normal).
  double size = 0;     // A face's length or a ring's radius.
  double padding = 0;  // Thickness on every side: a fixed disc is a post with padding.
  const Polygon* polygon = nullptr;  // Its rounding is the padding.
  Vec2 half_angle{};                 // Of an arc, as a cosine and a sine.

  [[nodiscard]] Transform frame() const { return {origin, normal}; }

  [[nodiscard]] bool is_arc() const { return kind == Kind::kRing && normal != Vec2{}; }
  [[nodiscard]] Sector sector() const { return {normal, half_angle}; }

  [[nodiscard]] bool is_flat() const { return kind == Kind::kPlane || kind == Kind::kFace; }
};

struct Proximity {
  Vec2 normal;  // Toward the disc.
  double gap = 0;
  /// Of the curve that keeps this gap: above 0 around a post and below 0 inside a ring. Sliding at
  /// speed v opens the gap with an acceleration of curvature·v².
  double curvature = 0;
  /// False beyond the ends of a face, where the gap is to its line, and of an arc, where it is to
  /// the tangent at the nearer end.
  bool facing = true;
};

/// For a post or a ring. `offset` is from its origin, and `clearance` includes its padding.
Proximity circle_proximity(const Shape& shape, Vec2 offset, double clearance);

Proximity polygon_proximity(const Shape& shape, Vec2 center, double clearance);

/// Inline, since passing its vectors through memory takes longer than a flat shape does.
inline Proximity proximity(const Shape& shape, Vec2 center, double radius) {
  const Vec2 offset = center - shape.origin;
  const double clearance = radius + shape.padding;
  const double height = dot(offset, shape.normal);
  if (shape.kind == Shape::Kind::kPlane) return {shape.normal, height - clearance};
  if (shape.kind == Shape::Kind::kPolygon) return polygon_proximity(shape, center, clearance);
  if (shape.kind != Shape::Kind::kFace) return circle_proximity(shape, offset, clearance);

  const double along = dot(offset, perpendicular(shape.normal));
  return {height < 0 ? -shape.normal : shape.normal, std::abs(height) - clearance, 0,
          along >= 0 && along <= shape.size};
}

/// Whether a disc that stands so is beside a straight edge that has ends.
inline bool is_face(const Shape& shape, const Proximity& near) {
  return shape.kind == Shape::Kind::kFace ||
         (shape.kind == Shape::Kind::kPolygon && near.curvature == 0);
}

double time_to_touch(const Shape& shape, const Arc& center, double radius, ToiQuery query);
/// Whether any part of the shape is within `reach` of the point.
bool is_within(const Shape& shape, Vec2 point, double reach);
/// Not for planes.
Extent extent_of(const Shape& shape);

}  // namespace carom
