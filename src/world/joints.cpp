#include "world/joints.hpp"

#include <carom/error.hpp>
#include <carom/limits.hpp>
#include <carom/world.hpp>

#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "base/vec2.hpp"
#include "state/frames.hpp"
#include "state/joint_geometry.hpp"
#include "state/link_geometry.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"
#include "world/links.hpp"
#include "world/springs.hpp"

namespace carom {
namespace {

constexpr auto kJointNouns =
    std::to_array<std::string_view>({"a hinge", "a slider", "a weld", "a wheel", "gears"});

bool can_move(JointType type) { return type != JointType::kWeld && type != JointType::kGear; }

void check_bodies(const State& state, JointType type, const JointDef& def) {
  if (!def.to) throw Error("to", "must be a body");
  if (!def.from && type == JointType::kGear)
    throw Error("from", "must be a body, since gears join two");
  check_end(state, "from", def.from);
  check_end(state, "to", def.to);
  if (def.from == def.to) throw Error("to", "must not be the same body as from");
}

/// The point of a body's frame that is at this place, or at the nearest copy of it.
LinkEnd end_at(const State& state, BodyId body, Vec2 place) {
  const auto row = state.bodies.find(body);
  if (!row) return place;
  const Vec2 offset = place - position_of(state, body);
  return {body, rotated(offset - whole_tiles(state.settings, offset),
                        unit(-state.bodies.motion[*row].angle))};
}

Vec2 axis_in_frame(const State& state, JointType type, const JointDef& def) {
  const Vec2 given = def.axis.value_or(type == JointType::kSlider ? Vec2{1, 0} : Vec2{0, 1});
  const auto row = state.bodies.find(def.from);
  const Vec2 turn = unit(row ? -state.bodies.motion[*row].angle : 0);
  // Turning rounds its length, and a saved axis must come back as it is.
  return direction_of("axis", rotated(direction_of("axis", given), turn));
}

/// What the joint's spring moves, if it were all that held the two bodies.
double inverse_mass_on_spring(const State& state, const Joint& joint) {
  double sum = 0;
  for (const LinkEnd& end : {joint.from, joint.to}) {
    const auto row = state.bodies.find(end.body);
    if (!row || !state.bodies.matter[*row].is_free()) continue;
    const Matter& matter = state.bodies.matter[*row];
    if (joint.slides()) {
      sum += 1 / matter.mass;
    } else if (matter.rotates) {
      sum += 1 / (inertia(matter) + matter.mass * length_squared(arm_of(state.bodies, end)));
    }
  }
  return sum;
}

void add_spring_to(Joint& joint, const JointDef& def, const State& state) {
  Springiness wanted = springiness_of(def);
  if (!wanted.stiffness && !wanted.frequency && !wanted.damping && !wanted.damping_ratio) return;
  const char* const spring_key = wanted.frequency ? "frequency" : "stiffness";
  const char* const damper_key = wanted.damping ? "damping" : "damping_ratio";
  check_belongs(wanted.stiffness || wanted.frequency ? spring_key : damper_key, joint.type,
                joint.type != JointType::kGear);
  if (!wanted.stiffness && !wanted.frequency) {
    if (wanted.damping_ratio) throw Error("damping_ratio", "needs a stiffness or a frequency");
    wanted.stiffness = 0;  // A damper may be alone.
  }
  Link spring;
  tune(spring, wanted, inverse_mass_on_spring(state, joint));
  joint.stiffness = spring.stiffness;
  joint.damping = spring.damping;
}

Joint joint_of(const State& state, JointType type, const JointDef& def) {
  Joint joint = joint_like(state, type, def);
  if (def.axis) check_belongs("axis", type, joint.slides());
  if (def.at) {
    check_belongs("at", type, type != JointType::kGear);
    check_magnitude("at", *def.at);
  }

  const Vec2 place = def.at.value_or(position_of(state, def.to));
  joint.from = type == JointType::kGear ? def.from : end_at(state, def.from, place);
  joint.to = type == JointType::kGear ? def.to : end_at(state, def.to, place);
  joint.shift =
      whole_tiles(state.settings, position_of(state, joint.from) - position_of(state, joint.to));
  if (joint.slides()) joint.axis = axis_in_frame(state, type, def);
  joint.rest_angle = angle_of(state, joint);
  if (type == JointType::kGear)
    joint.first_angle = state.bodies.motion[state.bodies.find(def.to).value()].angle;
  add_spring_to(joint, def, state);
  return joint;
}

}  // namespace

void check_belongs(std::string_view field, JointType type, bool belongs) {
  if (!belongs)
    throw Error(field,
                "does not apply to " + std::string(kJointNouns.at(static_cast<std::size_t>(type))));
}

void check_limits(JointType type, std::optional<Range> limits) {
  if (!limits) return;
  check_belongs("limits", type, can_move(type));
  check_magnitude("limits", {limits->low, limits->high});
  check_order("limits", *limits);
}

void check_motor(JointType type, const std::optional<Motor>& motor) {
  if (!motor) return;
  check_belongs("motor", type, can_move(type));
  const bool pushes = type == JointType::kSlider;
  if (pushes && motor->torque)
    throw Error("motor.torque", "does not apply to a slider, which takes a force");
  if (!pushes && motor->force)
    throw Error("motor.force", "does not apply to a motor that turns, which takes a torque");
  check_between("motor.torque", motor->torque.value_or(0), 0, kMostForce);
  check_between("motor.force", motor->force.value_or(0), 0, kMostForce);
  check_magnitude("motor.speed", motor->speed.value_or(0));
  check_magnitude("motor.target", motor->target.value_or(0));
  if (motor->target && motor->speed.value_or(0) < 0)
    refuse("motor.speed", "must not be negative for a servo", motor->speed.value_or(0));
}

void check_ratio(JointType type, double ratio) {
  check_belongs("ratio", type, type == JointType::kGear);
  check_magnitude("ratio", ratio);
  if (ratio == 0) throw Error("ratio", "must not be 0");
}

void check_room(std::string_view field, const Joints& joints, std::uint64_t more) {
  check_room(field, joints.count(), more, limits::kMaxJoints, "joints");
}

Joint joint_like(const State& state, JointType type, const JointDef& def) {
  if (type > JointType::kGear) refuse("type", "must be a type of joint", static_cast<double>(type));
  check_bodies(state, type, def);
  check_limits(type, def.limits);
  check_motor(type, def.motor);
  check_strength(def.strength);
  check_restitution(def.restitution);
  if (def.ratio) check_ratio(type, *def.ratio);
  if (!def.ratio && type == JointType::kGear) throw Error("ratio", "must be given for gears");
  Joint joint;
  joint.type = type;
  joint.ratio = def.ratio.value_or(1);
  joint.limits = def.limits;
  joint.motor = def.motor;
  joint.strength = def.strength.value_or(joint.strength);
  joint.restitution = def.restitution.value_or(state.settings.restitution);
  joint.collides = def.collides;
  return joint;
}

JointId insert_joint(State& state, Names& names, const Joint& joint, const JointDef& def) {
  const std::uint32_t row = state.joints.add(joint);
  JointIdentity& identity = state.joints.identity[row];
  identity.color = def.color;
  identity.has_own_restitution = def.restitution.has_value();
  names.joints.set(identity.id, def.name);
  return identity.id;
}

double erase_joint(State& state, Names& names, std::uint32_t row) {
  const double energy = stored_in_joint(state, row);
  // What it kept from colliding may overlap.
  const Joint& joint = state.joints.all[row];
  if (!joint.collides && joint.from.body) state.parting_spawns = true;
  names.joints.set(state.joints.identity[row].id, "");
  state.joints.remove(row);
  return energy;
}

void break_overloaded_joints(State& state, Names& names) {
  Joints& joints = state.joints;
  for (std::uint32_t row = 0; joints.any_breakable && row < joints.rows(); ++row) {
    const Joint& joint = joints.all[row];
    const double load = load_on(joint, joints.load[row]);
    if (joints.is_hole(row) || (load <= joint.strength && !joints.load[row].has_snapped)) continue;
    state.breaks.push_back({.from = joint.from,
                            .to = joint.to,
                            .time = time_of(state),
                            .point = wrap_position(state.settings, position_of(state, joint.to)),
                            .tension = load,
                            .joint = joints.identity[row].id});
    state.tally.lost.breaks += erase_joint(state, names, row);
  }
}

void realign_joints(State& state, BodyId body) {
  constexpr double kTurn = 2 * std::numbers::pi;
  for (const JointId id : state.joints.at(body)) {
    Joint& joint = state.joints.all[state.joints.find(id).value()];
    const double angle = angle_of(state, joint);
    if (joint.type == JointType::kGear) {
      joint.rest_angle += angle;
    } else if (joint.type == JointType::kWeld || joint.type == JointType::kSlider) {
      joint.rest_angle += std::round(angle / kTurn) * kTurn;
    }
  }
}

JointId World::add_joint(JointType type, const JointDef& def) {
  State& state = data_->state;
  check_room("joints", state.joints, 1);
  check_name(def.name);
  data_->names.joints.check_free(def.name);
  const Joint joint =
      naming_in_errors("joint", def.name, [&] { return joint_of(state, type, def); });
  return insert_joint(state, data_->names, joint, def);
}

JointId World::add_hinge(const JointDef& def) { return add_joint(JointType::kHinge, def); }
JointId World::add_slider(const JointDef& def) { return add_joint(JointType::kSlider, def); }
JointId World::add_weld(const JointDef& def) { return add_joint(JointType::kWeld, def); }
JointId World::add_wheel(const JointDef& def) { return add_joint(JointType::kWheel, def); }
JointId World::add_gear(const JointDef& def) { return add_joint(JointType::kGear, def); }

void World::remove(JointId joint) {
  book(data_->state, -erase_joint(data_->state, data_->names, data_->row(joint)));
}

}  // namespace carom
