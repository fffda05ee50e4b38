// Changing a body: each setter checks first, then changes, then tells the step what it must know.
#include <carom/world.hpp>

#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/discs.hpp"
#include "world/grabs.hpp"
#include "world/ledger.hpp"
#include "world/pushes.hpp"

namespace carom {
namespace {

/// Replaces one field of a body's Motion.
template <typename Value>
void set_field(State& state, std::uint32_t row, Value Motion::* field, Value value) {
  change_and_book(state, row, [&](Motion& motion, Matter&) { motion.*field = value; });
}

/// Replaces a body's Matter, and takes away the motion that it can no longer have.
void set_matter(State& state, std::uint32_t row, const Matter& next) {
  if (state.bodies.matter[row].fixed || next.fixed) ++state.scenery_version;
  ++state.layout_version;
  change_and_book(state, row, [&](Motion& motion, Matter& matter) {
    matter = next;
    Push& push = state.bodies.push[row];
    if (!matter.is_free()) push = {};
    if (matter.fixed) motion.velocity = {};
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

/// Tells the step that the user has put the body where it is.
void note_placed(State& state, std::uint32_t row) {
  forget_loads(state, row);
  state.parting_spawns = true;
  ++state.layout_version;
  if (state.bodies.matter[row].fixed) ++state.scenery_version;
}

/// Under wrapping bounds a body's links follow it the shortest way, which may be across an edge.
void carry_links(State& state, BodyId body, Vec2 jump) {
  const Vec2 tiles = whole_tiles(state.settings, jump);
  for (const LinkId id : state.links.at(body)) {
    Link& link = state.links.link[state.links.find(id).value()];
    link.shift += link.from.body == body ? tiles : -tiles;
  }
}

void place(State& state, std::uint32_t row, Vec2 position) {
  change_and_book(state, row, [&](Motion& motion, Matter&) {
    const Vec2 home = wrap_position(state.settings, position);
    carry_links(state, state.bodies.identity[row].id, home - motion.position);
    motion.position = home;
    state.bodies.previous[row] = {home, motion.angle};
  });
  note_placed(state, row);
}

/// Makes a body fixed, driven or, with neither, free.
void set_role(State& state, std::uint32_t row, bool fixed, bool driven) {
  Matter next = state.bodies.matter[row];
  next.fixed = fixed;
  next.driven = driven;
  check_fits(state.settings, next);
  check_inside(state.settings, next, state.bodies.motion[row].position);

  set_matter(state, row, next);
  const BodyId body = state.bodies.identity[row].id;
  state.drives.erase(body);
  let_go(state, body);
  // Unless it was free, it may overlap walls and other bodies that are not.
  note_placed(state, row);
}

}  // namespace

void World::set_name(BodyId body, std::string_view name) {
  check_name(name);
  data_->names.bodies.check_free(name, data_->identity(body).id);
  data_->names.bodies.set(body, name);
}

void World::set_color(BodyId body, std::optional<Color> color) {
  data_->identity(body).color = color;
}

void World::set_position(BodyId body, Vec2 position) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_magnitude("position", position);
  check_inside(state.settings, state.bodies.matter[row], position);

  place(state, row, position);
}

void World::set_velocity(BodyId body, Vec2 velocity) {
  State& state = data_->state;
  check_velocity(data_->matter(body), velocity);
  set_field(state, data_->row(body), &Motion::velocity, velocity);
  if (const auto drive = state.drives.find(body); drive != state.drives.end()) {
    drive->second.drift = velocity - drive->second.sway_velocity(time());
  }
}

void World::set_angle(BodyId body, double angle) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_magnitude("angle", angle);
  set_field(state, row, &Motion::angle, angle);
  state.bodies.previous[row].angle = angle;
  if (state.bodies.matter[row].fixed) ++state.scenery_version;
  if (!state.links.at(body).empty()) note_placed(state, row);
}

void World::set_spin(BodyId body, double spin) {
  check_spin(data_->matter(body), spin);
  set_field(data_->state, data_->row(body), &Motion::spin, spin);
}

void World::set_radius(BodyId body, double radius) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_length("radius", radius);
  Matter next = state.bodies.matter[row];
  next.unit_inertia = next.unit_inertia / square(next.radius) * square(radius);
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
  if (data_->matter(body).fixed != fixed) set_role(data_->state, data_->row(body), fixed, false);
}

void World::set_driven(BodyId body, bool driven) {
  if (data_->matter(body).driven != driven) set_role(data_->state, data_->row(body), false, driven);
}

void World::set_motion(BodyId body, const std::vector<Harmonic>& motion) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  check_motion(motion);
  set_driven(body, true);

  Drive& drive = state.drives.try_emplace(body, Drive{velocity(body), {}}).first->second;
  const Vec2 old_sway = drive.sway(time());
  drive.motion = motion;
  place(state, row, position(body) + (drive.sway(time()) - old_sway));
  state.bodies.motion[row].velocity = drive.drift + drive.sway_velocity(time());
  if (motion.empty()) state.drives.erase(body);
}

void World::set_rotates(BodyId body, bool rotates) {
  set_matter(data_->state, data_->row(body), &Matter::rotates, rotates);
}

void World::set_collides(BodyId body, bool collides) {
  set_matter(data_->state, data_->row(body), &Matter::collides, collides);
  if (!data_->state.links.at(body).empty()) ++data_->state.links.revision;
  data_->state.parting_spawns = true;
}

void World::set_group(BodyId body, int group) {
  Filter filter = data_->matter(body).filter;
  filter.group_bit = group_bit(group);
  set_matter(data_->state, data_->row(body), &Matter::filter, filter);
  data_->state.parting_spawns = true;
}

void World::set_ignores(BodyId body, Groups groups) {
  Filter filter = data_->matter(body).filter;
  filter.ignored_bits = groups.bits();
  set_matter(data_->state, data_->row(body), &Matter::filter, filter);
  data_->state.parting_spawns = true;
}

}  // namespace carom
