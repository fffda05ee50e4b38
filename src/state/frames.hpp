// The engine follows a body's centre of mass. Its user speaks of points in its frame, whose origin
// is the body's `position`. These functions go between the two. A null geometry is a disc.
#pragma once

#include <cstddef>

#include "base/trigonometry.hpp"
#include "collide/extent.hpp"
#include "state/bodies.hpp"
#include "state/geometry.hpp"

namespace carom {

/// From the centre of mass to a point of the frame, along the frame's axes.
inline Vec2 from_center(const Geometry* geometry, Vec2 point) {
  return geometry == nullptr ? point : point - geometry->center;
}

/// The same along the world's axes, for a body at this angle.
inline Vec2 arm_to(const Geometry* geometry, Vec2 point, double angle) {
  const Vec2 arm = from_center(geometry, point);
  return arm == Vec2{} ? Vec2{} : rotated(arm, unit(angle));
}

/// Where a point of the frame is, if the centre of mass has this pose.
inline Vec2 place_of(const Geometry* geometry, Vec2 point, const Pose& pose) {
  const Vec2 arm = arm_to(geometry, point, pose.angle);
  return arm == Vec2{} ? pose.position : pose.position + arm;
}

/// Where a point of a body's frame is at present.
inline Vec2 place_of(const Bodies& bodies, std::size_t row, Vec2 point) {
  const Motion& motion = bodies.motion[row];
  return place_of(bodies.geometry[row].get(), point, {motion.position, motion.angle});
}

/// Where the centre of mass is, if the frame has this pose.
inline Vec2 center_of(const Geometry* geometry, const Pose& frame) {
  return frame.position - arm_to(geometry, {}, frame.angle);
}

/// About the centre of mass, of a body at this angle.
inline Extent extent_of(const Geometry& geometry, double angle) {
  const Vec2 turn = unit(angle);
  Extent extent;
  for (const Outline& outline : geometry.outlines) {
    for (const Vec2 point : outline.points) {
      extent.include(Extent::around(rotated(point - geometry.center, turn), outline.rounding));
    }
  }
  return extent;
}

}  // namespace carom
