// Reading joints.
#include <carom/world.hpp>

#include "base/trigonometry.hpp"
#include "state/frames.hpp"
#include "state/joint_geometry.hpp"
#include "world/check.hpp"
#include "world/data.hpp"

namespace carom {
namespace {

/// Of the centre of mass of an end's body, that far through the last step. The ground's is zero.
Pose pose_at(const Bodies& bodies, const LinkEnd& end, double blend) {
  check_between("blend", blend, 0, 1);
  const auto row = bodies.find(end.body);
  if (!row) return {};
  const Motion& now = bodies.motion[*row];
  const Pose& before = bodies.previous[*row];
  return {now.position - (now.position - before.position) * (1 - blend),
          now.angle - (now.angle - before.angle) * (1 - blend)};
}

}  // namespace

std::size_t World::joint_count() const { return data_->state.joints.count(); }

std::vector<JointId> World::joints() const {
  std::vector<JointId> ids;
  ids.reserve(joint_count());
  for (const JointIdentity& identity : data_->state.joints.identity) {
    if (identity.id) ids.push_back(identity.id);
  }
  return ids;
}

std::vector<JointId> World::joints(BodyId body) const {
  const std::span<const JointId> ids = data_->state.joints.at(data_->identity(body).id);
  return {ids.begin(), ids.end()};
}

bool World::contains(JointId joint) const { return data_->state.joints.find(joint).has_value(); }

std::optional<JointId> World::find_joint(std::string_view name) const {
  return data_->names.joints.find(name);
}

std::string World::name(JointId joint) const {
  return data_->names.joints.of(data_->identity(joint).id);
}
std::uint64_t World::number(JointId joint) const { return data_->identity(joint).number; }
JointType World::type(JointId joint) const { return data_->joint(joint).type; }
LinkEnds World::ends(JointId joint) const {
  return {data_->joint(joint).from, data_->joint(joint).to};
}

Segment World::segment(JointId joint, double blend) const {
  const auto place = [&](const LinkEnd& end) {
    return place_of(end.body ? data_->geometry(end.body) : nullptr, end.at,
                    pose_at(data_->state.bodies, end, blend));
  };
  const Joint& its = data_->joint(joint);
  return {place(its.from) - its.shift, place(its.to)};
}

Vec2 World::axis(JointId joint, double blend) const {
  const Joint& its = data_->joint(joint);
  return rotated(its.axis, unit(pose_at(data_->state.bodies, its.from, blend).angle));
}

double World::angle(JointId joint) const {
  const Joint& its = data_->joint(joint);
  return its.type == JointType::kGear ? angle(its.to.body) - its.first_angle
                                      : angle_of(data_->state, its);
}

double World::offset(JointId joint) const { return offset_of(data_->state, data_->joint(joint)); }
Vec2 World::force(JointId joint) const { return data_->state.joints.load[data_->row(joint)].force; }
double World::torque(JointId joint) const {
  return data_->state.joints.load[data_->row(joint)].torque;
}
std::optional<Range> World::limits(JointId joint) const { return data_->joint(joint).limits; }
std::optional<Motor> World::motor(JointId joint) const { return data_->joint(joint).motor; }
double World::stiffness(JointId joint) const { return data_->joint(joint).stiffness; }
double World::damping(JointId joint) const { return data_->joint(joint).damping; }
double World::ratio(JointId joint) const { return data_->joint(joint).ratio; }
double World::restitution(JointId joint) const { return data_->joint(joint).restitution; }
bool World::collides(JointId joint) const { return data_->joint(joint).collides; }
std::optional<Color> World::color(JointId joint) const { return data_->identity(joint).color; }

std::optional<double> World::strength(JointId joint) const {
  const double strength = data_->joint(joint).strength;
  return strength == Joint{}.strength ? std::nullopt : std::optional(strength);
}

}  // namespace carom
