#pragma once

#include "draw/bodies.hpp"
#include "draw/frame.hpp"

#include <carom/world.hpp>

#include <vector>

namespace carom::draw {

/// That of a hinge's ring, in the units of the scene. It is smaller on thin bodies.
double mark_radius(const World& world, JointId joint, const Viewport& viewport);

/// A slider's rail. Of any other joint, the line between its two places, which may be one point.
Segment line_of(const World& world, JointId joint, const Viewport& viewport);

/// Gears and sliders lie behind the hinges that share their places.
std::vector<JointId> joints_in_drawing_order(const World& world);

/// A world's joints at one moment, and the marks that tell them apart.
class JointPicture {
 public:
  JointPicture(const World& world, const BodyPicture& bodies, Frame& frame, double blend);

  /// To go behind the bodies: a line from each to any of its joints that lies off it.
  void add_arms();
  /// To go in front of them.
  void add_marks();
  void add_selection(JointId joint);

 private:
  const World& world_;
  const BodyPicture& bodies_;
  Frame& frame_;
  double blend_;
  WorldDef settings_;
  std::vector<JointId> ids_;
};

}  // namespace carom::draw
