#include "state/joint_geometry.hpp"

#include <cmath>

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "state/link_geometry.hpp"

namespace carom {
namespace {

double angle_at(const Bodies& bodies, const LinkEnd& end) {
  const auto row = bodies.find(end.body);
  return row ? bodies.motion[*row].angle : 0;
}

}  // namespace

double angle_of(const State& state, const Joint& joint) {
  return angle_at(state.bodies, joint.to) - joint.ratio * angle_at(state.bodies, joint.from) -
         joint.rest_angle;
}

Vec2 axis_of(const State& state, const Joint& joint) {
  return joint.slides() ? rotated(joint.axis, unit(angle_at(state.bodies, joint.from))) : Vec2{};
}

double offset_of(const State& state, const Joint& joint) {
  if (!joint.slides()) return 0;
  return dot(axis_of(state, joint),
             position_of(state, joint.to) + joint.shift - position_of(state, joint.from));
}

double stretch_of(const State& state, const Joint& joint) {
  return joint.slides() ? offset_of(state, joint) : angle_of(state, joint);
}

double stored_in_joint(const State& state, std::size_t joint_row) {
  const Joint& joint = state.joints.all[joint_row];
  if (joint.stiffness == 0) return 0;
  const JointLoad& load = state.joints.load[joint_row];
  return joint.stiffness * square(load.is_implicit ? load.stretch : stretch_of(state, joint)) / 2;
}

double load_on(const Joint& joint, const JointLoad& load) {
  return joint.type == JointType::kGear ? std::abs(load.torque) : length(load.force);
}

}  // namespace carom
