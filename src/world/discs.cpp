#include "world/discs.hpp"

#include <carom/error.hpp>

#include <string>

#include "base/numbers.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"

namespace carom {

Filter filter_of(int group, Groups ignores) { return {group_bit(group), ignores.bits()}; }

Matter matter_of(const DiscDef& def, const WorldDef& world) {
  return {
      .radius = def.radius,
      .mass = def.mass.value_or(def.density.value_or(1) * disc_area(def.radius)),
      .material = {def.restitution.value_or(world.restitution),
                   def.friction.value_or(world.friction)},
      .filter = filter_of(def.group, def.ignores),
      .fixed = def.fixed,
      .rotates = def.rotates,
      .collides = def.collides,
  };
}

void check_disc(const DiscDef& def, const WorldDef& world) {
  check_length("radius", def.radius);
  if (def.mass && def.density) throw Error("density", "cannot be given together with mass");
  if (def.mass) check_mass(*def.mass);
  if (def.density) check_positive("density", *def.density, kLeastMass, kMostMass);
  check_restitution(def.restitution);
  check_friction(def.friction);
  check_magnitude("angle", def.angle);

  const Matter matter = matter_of(def, world);
  check_fits(world, matter);
  check_derived_mass(def.density ? "density" : "radius", matter.mass);
  check_velocity(matter, def.velocity);
  check_spin(matter, def.spin);
}

void check_velocity(const Matter& matter, Vec2 velocity) {
  check_magnitude("velocity", velocity);
  if (matter.fixed && velocity != Vec2{}) {
    refuse("velocity", "must be 0 for a fixed body", velocity);
  }
}

void check_spin(const Matter& matter, double spin) {
  check_magnitude("spin", spin);
  if (spin == 0) return;
  if (matter.fixed) refuse("spin", "must be 0 for a fixed body", spin);
  if (!matter.rotates) refuse("spin", "must be 0 for a body that does not rotate", spin);
}

void check_derived_mass(std::string_view field, double mass) {
  if (mass < kLeastMass || mass > kMostMass) {
    refuse(field, "must give a mass from " + to_text(kLeastMass) + " to " + to_text(kMostMass),
           mass);
  }
}

void check_room(std::string_view field, const Bodies& bodies, std::size_t more) {
  if (more <= kMostBodies - bodies.count()) return;
  refuse(field, "must keep the world within " + std::to_string(kMostBodies) + " bodies",
         static_cast<double>(bodies.count()) + static_cast<double>(more));
}

BodyId insert_disc(State& state, const DiscDef& def) {
  const Motion motion{wrap_position(state.settings, def.position), def.velocity, def.angle,
                      def.spin};
  const std::uint32_t row = state.bodies.add(motion, matter_of(def, state.settings));
  Identity& identity = state.bodies.identity[row];
  identity.color = def.color;
  identity.has_own_restitution = def.restitution.has_value();
  identity.has_own_friction = def.friction.has_value();

  book(state, held_energy(state, row));
  state.parting_spawns = true;
  if (def.fixed) ++state.scenery_version;
  return identity.id;
}

BodyId World::add_disc(const DiscDef& def) {
  State& state = data_->state;
  check_room("bodies", state.bodies, 1);
  data_->names.check_free(def.name);
  check_disc(def, state.settings);
  check_magnitude("position", def.position);
  check_inside(state.settings, matter_of(def, state.settings), def.position);

  const BodyId body = insert_disc(state, def);
  data_->names.set(body, def.name);
  return body;
}

void World::remove(BodyId body) {
  State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  book(state, -held_energy(state, row));
  if (state.bodies.matter[row].fixed) ++state.scenery_version;
  data_->names.set(body, "");
  state.bodies.remove(row);
}

}  // namespace carom
