// Changing a joint.
#include <carom/world.hpp>

#include "state/joint_geometry.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/joints.hpp"
#include "world/ledger.hpp"
#include "world/links.hpp"

namespace carom {
namespace {

void check_coefficient(std::string_view field, JointType type, double value) {
  check_belongs(field, type, type != JointType::kGear);
  check_between(field, value, 0, kMostForce);
}

void set_coefficient(State& state, std::uint32_t row, double Joint::* coefficient, double value) {
  const double before = stored_in_joint(state, row);
  state.joints.all[row].*coefficient = value;
  book(state, stored_in_joint(state, row) - before);
  state.joints.load[row].was_adjusted = true;
}

}  // namespace

void World::set_name(JointId joint, std::string_view name) {
  check_name(name);
  data_->names.joints.check_free(name, data_->identity(joint).id);
  data_->names.joints.set(joint, name);
}

void World::set_limits(JointId joint, std::optional<Range> limits) {
  naming_in_errors("joint", name(joint), [&] { check_limits(type(joint), limits); });
  data_->joint(joint).limits = limits;
  data_->state.joints.load[data_->row(joint)].was_adjusted = true;
}

void World::set_motor(JointId joint, const std::optional<Motor>& motor) {
  naming_in_errors("joint", name(joint), [&] { check_motor(type(joint), motor); });
  data_->joint(joint).motor = motor;
}

void World::set_stiffness(JointId joint, double stiffness) {
  naming_in_errors("joint", name(joint),
                   [&] { check_coefficient("stiffness", type(joint), stiffness); });
  set_coefficient(data_->state, data_->row(joint), &Joint::stiffness, stiffness);
}

void World::set_damping(JointId joint, double damping) {
  naming_in_errors("joint", name(joint),
                   [&] { check_coefficient("damping", type(joint), damping); });
  set_coefficient(data_->state, data_->row(joint), &Joint::damping, damping);
}

void World::set_ratio(JointId joint, double ratio) {
  naming_in_errors("joint", name(joint), [&] { check_ratio(type(joint), ratio); });
  Joint& gears = data_->joint(joint);
  gears.ratio = ratio;
  gears.rest_angle += angle_of(data_->state, gears);
}

void World::set_strength(JointId joint, std::optional<double> strength) {
  naming_in_errors("joint", name(joint), [&] { check_strength(strength); });
  data_->joint(joint).strength = strength.value_or(Joint{}.strength);
  data_->state.joints.any_breakable |= strength.has_value();
}

void World::set_restitution(JointId joint, std::optional<double> restitution) {
  naming_in_errors("joint", name(joint), [&] { check_restitution(restitution); });
  data_->joint(joint).restitution = restitution.value_or(data_->state.settings.restitution);
  data_->identity(joint).has_own_restitution = restitution.has_value();
}

void World::set_collides(JointId joint, bool collides) {
  data_->joint(joint).collides = collides;
  ++data_->state.joints.revision;
  data_->state.parting_spawns = true;
}

void World::set_color(JointId joint, std::optional<Color> color) {
  data_->identity(joint).color = color;
}

}  // namespace carom
