// Changing a body: each setter checks first, then changes, then tells the step what it must know.
#include <carom/world.hpp>

#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/discs.hpp"
#include "world/ledger.hpp"
#include "world/pushes.hpp"

namespace carom {
namespace {

/// Replaces one field of a body's Motion.
template <typename Value>
void set_motion(State& state, std::uint32_t row, Value Motion::* field, Value value) {
  change_and_book(state, row, [&](Motion& motion, Matter&) { motion.*field = value; });
}

/// Replaces a body's Matter, and takes away the motion that it can no longer have.
void set_matter(State& state, std::uint32_t row, const Matter& next) {
  if (state.bodies.matter[row].fixed || next.fixed) ++state.scenery_version;
  change_and_book(state, row, [&](Motion& motion, Matter& matter) {
    matter = next;
    Push& push = state.bodies.push[row];
    if (matter.fixed) motion.velocity = push.force = {};
    if (matter.fixed || !matter.rotates) motion.spin = push.torque = 0;
  });
}

/// Replaces one field of a body's Matter.
template <typename Value>
void set_matter(State& state, std::uint32_t row, Value Matter::* field, Value value) {
  Matter next = state.bodies.matter[row];
  next.*field = value;
  set_matter(state, row, next);
}

/// The loads that the body bore in the last step no longer say anything about the next.
void forget_loads(State& state, std::uint32_t row) { state.bodies.history[row] = {}; }

}  // namespace

void World::set_name(BodyId body, std::string_view name) {
  data_->names.check_free(name, data_->identity(body).id);
  data_->names.set(body, name);
}

void World::set_color(BodyId body, std::optional<Color> color) {
  data_->identity(body).color = color;
}

void World::set_position(BodyId body, Vec2 position) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_magnitude("position", position);
  check_inside(state.settings, state.bodies.matter[row], position);

  set_motion(state, row, &Motion::position, wrap_position(state.settings, position));
  const Motion& motion = state.bodies.motion[row];
  state.bodies.previous[row] = {motion.position, motion.angle};
  forget_loads(state, row);
  state.parting_spawns = true;
  if (state.bodies.matter[row].fixed) ++state.scenery_version;
}

void World::set_velocity(BodyId body, Vec2 velocity) {
  check_velocity(data_->matter(body), velocity);
  set_motion(data_->state, data_->row(body), &Motion::velocity, velocity);
}

void World::set_angle(BodyId body, double angle) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_magnitude("angle", angle);
  state.bodies.motion[row].angle = state.bodies.previous[row].angle = angle;
  if (state.bodies.matter[row].fixed) ++state.scenery_version;
}

void World::set_spin(BodyId body, double spin) {
  check_spin(data_->matter(body), spin);
  set_motion(data_->state, data_->row(body), &Motion::spin, spin);
}

void World::set_radius(BodyId body, double radius) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_length("radius", radius);
  Matter next = state.bodies.matter[row];
  next.radius = radius;
  check_fits(state.settings, next);
  check_push("radius", next, state.bodies.push[row]);

  set_matter(state, row, next);
  forget_loads(state, row);
  state.parting_spawns = true;
}

void World::set_mass(BodyId body, double mass) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_mass(mass);
  Matter next = state.bodies.matter[row];
  next.mass = mass;
  check_push("mass", next, state.bodies.push[row]);

  set_matter(state, row, next);
  forget_loads(state, row);
}

void World::set_restitution(BodyId body, std::optional<double> restitution) {
  check_restitution(restitution);
  const Material material{restitution.value_or(data_->state.settings.restitution), friction(body)};
  set_matter(data_->state, data_->row(body), &Matter::material, material);
  data_->identity(body).has_own_restitution = restitution.has_value();
}

void World::set_friction(BodyId body, std::optional<double> friction) {
  check_friction(friction);
  const Material material{restitution(body), friction.value_or(data_->state.settings.friction)};
  set_matter(data_->state, data_->row(body), &Matter::material, material);
  data_->identity(body).has_own_friction = friction.has_value();
}

void World::set_fixed(BodyId body, bool fixed) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  Matter next = state.bodies.matter[row];
  if (next.fixed == fixed) return;
  next.fixed = fixed;
  check_fits(state.settings, next);
  check_inside(state.settings, next, state.bodies.motion[row].position);

  set_matter(state, row, next);
  forget_loads(state, row);
  // While it was fixed, it was free to overlap walls and other fixed bodies.
  state.parting_spawns = true;
}

void World::set_rotates(BodyId body, bool rotates) {
  set_matter(data_->state, data_->row(body), &Matter::rotates, rotates);
}

void World::set_collides(BodyId body, bool collides) {
  set_matter(data_->state, data_->row(body), &Matter::collides, collides);
  data_->state.parting_spawns = true;
}

void World::set_group(BodyId body, int group) {
  const Filter filter{group_bit(group), data_->matter(body).filter.ignored_bits};
  set_matter(data_->state, data_->row(body), &Matter::filter, filter);
  data_->state.parting_spawns = true;
}

void World::set_ignores(BodyId body, Groups groups) {
  const Filter filter{data_->matter(body).filter.group_bit, groups.bits()};
  set_matter(data_->state, data_->row(body), &Matter::filter, filter);
  data_->state.parting_spawns = true;
}

}  // namespace carom
