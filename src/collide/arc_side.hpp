#pragma once

#include "collide/manifold.hpp"
#include "collide/sector.hpp"

namespace carom {

/// A polygon and one side of an arc, without its ends. They touch as the polygon would touch a
/// whole hollow or disc, but only at points that are in the sector and on that side.
class ArcSide {
 public:
  ArcSide(const ConvexPair& pair, const MovingFrame& a, const MovingFrame& b, Grazing grazing);

  /// Where it has no point, its separation is the least that they must move to get one.
  [[nodiscard]] Manifold collide() const;

  /// With the whole hollow or disc in place of the arc.
  [[nodiscard]] ConvexPair whole() const;
  // For a corner of the polygon, in its own frame.
  [[nodiscard]] bool is_in_sector(Vec2 corner) const;
  [[nodiscard]] bool may_touch_inside(Vec2 corner) const;

 private:
  [[nodiscard]] Manifold collide_inside() const;
  [[nodiscard]] Manifold collide_outside() const;

  const ConvexPair& pair_;
  const MovingFrame& a_;
  const MovingFrame& b_;
  Grazing grazing_;
  // The rest are in the arc's frame.
  Transform polygon_;
  Sector sector_;
  double radius_;
  Vec2 center_;               // Of the polygon.
  bool is_near_end_ = false;  // If not, its centre tells which side it is on, as with a ring.
  double deepest_ = 0;        // A core that is farther across the arc came round an end.
};

}  // namespace carom
