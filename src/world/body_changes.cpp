// Changing a body: each setter checks first, then changes, then tells the step what it must know.
#include <carom/error.hpp>
#include <carom/world.hpp>

#include "state/frames.hpp"
#include "world/area.hpp"
#include "world/bodies.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/grabs.hpp"
#include "world/joints.hpp"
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
  if ((state.bodies.matter[row].fixed || next.fixed) && state.is_felt(row)) ++state.scenery_version;
  ++state.layout_version;
  change_and_book(state, row, [&](Motion& motion, Matter& matter) {
    matter = next;
    if (matter.fixed) motion.velocity = {};
    if (matter.fixed || !matter.rotates) motion.spin = 0;
    if (!state.bodies.any_pushed) return;
    Push& push = state.bodies.push.edit(row, state.bodies.rows());
    if (!matter.is_free()) push = {};
    if (!matter.rotates) push.torque = 0;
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
  ++state.layout_version;
  if (!state.is_felt(row)) return;
  state.parting_spawns = true;
  if (state.bodies.matter[row].fixed) ++state.scenery_version;
}

/// Under wrapping bounds a body's links and joints follow it the shortest way, which may be across
/// an edge.
void carry(auto& connections, BodyId body, Vec2 tiles) {
  for (const auto id : connections.at(body)) {
    auto& each = connections.all[connections.find(id).value()];
    each.shift += each.from.body == body ? tiles : -tiles;
  }
}

/// `pose` is that of the centre of mass.
void place(State& state, std::uint32_t row, const Pose& pose) {
  const BodyId body = state.bodies.identity[row].id;
  change_and_book(state, row, [&](Motion& motion, Matter&) {
    const Vec2 home = wrap_position(state.settings, pose.position);
    const Vec2 tiles = whole_tiles(state.settings, home - motion.position);
    carry(state.links, body, tiles);
    carry(state.joints, body, tiles);
    motion.position = home;
    motion.angle = pose.angle;
    state.bodies.previous[row] = {home, pose.angle};
    realign_joints(state, body);
  });
  note_placed(state, row);
}

void place_frame(State& state, std::uint32_t row, const Pose& frame) {
  const Geometry* const geometry = state.bodies.geometry[row].get();
  check_inside(state.settings, state.bodies.matter[row], geometry, frame);
  place(state, row, {center_of(geometry, frame), frame.angle});
}

/// Replaces one of the values that a body has of its own.
void set_material(State& state, std::uint32_t row, std::optional<double> OwnMaterial::* field,
                  std::optional<double> value) {
  Identity& identity = state.bodies.identity[row];
  OwnMaterial own = own_material(identity, state.bodies.matter[row].material);
  own.*field = value;
  set_matter(state, row, &Matter::material, own.over(default_material(state.settings)));
  note_own_material(identity, own);
}

/// Makes a body fixed, driven or, with neither, free.
void set_role(State& state, std::uint32_t row, bool fixed, bool driven) {
  Matter next = state.bodies.matter[row];
  next.fixed = fixed;
  next.driven = driven;
  const Geometry* const geometry = state.bodies.geometry[row].get();
  const double angle = state.bodies.motion[row].angle;
  check_fits(state.settings, next, geometry, angle);
  check_inside(state.settings, next, geometry, {place_of(state.bodies, row, {}), angle});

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
  const std::uint32_t row = data_->row(body);
  check_magnitude("position", position);
  place_frame(data_->state, row, {position, angle(body)});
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
  if (const Geometry* const geometry = data_->geometry(body)) {
    const Pose frame{position(body), angle};
    if (data_->matter(body).is_free() && !is_inside(state.settings, center_of(geometry, frame))) {
      refuse("angle", "must leave the centre of mass inside the bounds", angle);
    }
    return place_frame(state, row, frame);
  }
  // A disc takes up the same room at any angle.
  change_and_book(state, row, [&](Motion& motion, Matter&) {
    motion.angle = angle;
    realign_joints(state, body);
  });
  state.bodies.previous[row].angle = angle;
  if (state.bodies.matter[row].fixed && state.is_felt(row)) ++state.scenery_version;
  if (state.is_joined(body)) note_placed(state, row);
}

void World::set_spin(BodyId body, double spin) {
  check_spin(data_->matter(body), spin);
  set_field(data_->state, data_->row(body), &Motion::spin, spin);
}

void World::set_radius(BodyId body, double radius) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  if (state.bodies.geometry[row]) {
    throw Error("radius", "can only be set for a disc; to change a shape, add a new body");
  }
  check_length("radius", radius);
  Matter next = state.bodies.matter[row];
  next.unit_inertia = next.unit_inertia / square(next.radius) * square(radius);
  next.radius = radius;
  check_fits(state.settings, next);
  check_push("radius", next, state.bodies.push[row]);

  set_matter(state, row, next);
  forget_loads(state, row);
  state.parting_spawns |= state.is_felt(row);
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

void World::set_inertia(BodyId body, double inertia) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  Matter next = state.bodies.matter[row];
  check_inertia(inertia, next.mass);
  next.unit_inertia = inertia / next.mass;
  check_push("inertia", next, state.bodies.push[row]);

  set_matter(state, row, next);
  forget_loads(state, row);
}

void World::set_restitution(BodyId body, std::optional<double> restitution) {
  check_restitution(restitution);
  set_material(data_->state, data_->row(body), &OwnMaterial::restitution, restitution);
}

void World::set_friction(BodyId body, std::optional<double> friction) {
  check_friction(friction);
  set_material(data_->state, data_->row(body), &OwnMaterial::friction, friction);
}

void World::set_static_friction(BodyId body, std::optional<double> static_friction) {
  check_friction(static_friction, "static_friction");
  set_material(data_->state, data_->row(body), &OwnMaterial::static_friction, static_friction);
}

void World::set_rolling_resistance(BodyId body, std::optional<double> rolling_resistance) {
  check_friction(rolling_resistance, "rolling_resistance");
  set_material(data_->state, data_->row(body), &OwnMaterial::rolling_resistance,
               rolling_resistance);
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
  place(state, row, {center(body) + (drive.sway(time()) - old_sway), angle(body)});
  state.bodies.motion[row].velocity = drive.drift + drive.sway_velocity(time());
  if (motion.empty()) state.drives.erase(body);
}

void World::set_rotates(BodyId body, bool rotates) {
  set_matter(data_->state, data_->row(body), &Matter::rotates, rotates);
}

void World::set_collides(BodyId body, bool collides) {
  set_matter(data_->state, data_->row(body), &Matter::collides, collides);
  if (!data_->state.links.at(body).empty()) ++data_->state.links.revision;
  if (!data_->state.joints.at(body).empty()) ++data_->state.joints.revision;
  data_->state.parting_spawns = true;
}

void World::set_group(BodyId body, int group) {
  Filter filter = data_->matter(body).filter;
  filter.group_bit = group_bit(group);
  set_matter(data_->state, data_->row(body), &Matter::filter, filter);
  data_->state.parting_spawns |= data_->state.is_felt(data_->row(body));
}

void World::set_ignores(BodyId body, Groups groups) {
  Filter filter = data_->matter(body).filter;
  filter.ignored_bits = groups.bits();
  set_matter(data_->state, data_->row(body), &Matter::filter, filter);
  data_->state.parting_spawns |= data_->state.is_felt(data_->row(body));
}

}  // namespace carom
