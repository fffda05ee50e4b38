#include "world/traits.hpp"

#include <carom/error.hpp>
#include <carom/world.hpp>

#include <cstdint>

#include "world/data.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

/// Replaces one field. Games set these in every frame, so the same value again wakes nothing.
template <typename Value>
void set_trait(State& state, std::uint32_t row, Value Traits::* field, Value value) {
  Bodies& bodies = state.bodies;
  const Traits old = bodies.traits[row];
  Traits next = old;
  next.*field = value;
  check_traits(next);
  if (next == old) return;

  change_and_book(state, row,
                  [&](Motion&, Matter&) { bodies.traits.edit(row, bodies.rows()) = next; });
  if (bodies.matter[row].fixed) ++state.scenery_version;
  ++state.layout_version;
  state.cached_island.end();
  // What it let through may overlap it.
  if (next.sensor != old.sensor || next.one_way != old.one_way) state.parting_spawns = true;
}

}  // namespace

void check_traits(const Traits& traits) {
  check_magnitude("surface_speed", traits.surface_speed);
  check_magnitude("gravity_scale", traits.gravity_scale);
  check_not_negative("linear_drag", traits.linear_drag);
  check_not_negative("spin_drag", traits.spin_drag);
  check_magnitude("charge", traits.charge);
}

std::optional<Vec2> World::one_way(BodyId body) const {
  return one_way_of(data_->state.bodies.traits[data_->row(body)]);
}

void World::set_one_way(BodyId body, std::optional<Vec2> direction) {
  set_trait(data_->state, data_->row(body), &Traits::one_way,
            direction ? direction_of("one_way", *direction) : Vec2{});
}

double World::surface_speed(BodyId body) const {
  return data_->state.bodies.traits[data_->row(body)].surface_speed;
}

void World::set_surface_speed(BodyId body, double speed) {
  set_trait(data_->state, data_->row(body), &Traits::surface_speed, speed);
}

bool World::sensor(BodyId body) const {
  return data_->state.bodies.traits[data_->row(body)].sensor;
}

void World::set_sensor(BodyId body, bool sensor) {
  if (const Geometry* geometry = data_->geometry(body);
      !sensor && geometry && geometry->is_all_sensor())
    throw Error("sensor", "must be true for a body whose shapes are all sensors");
  set_trait(data_->state, data_->row(body), &Traits::sensor, sensor);
}

double World::gravity_scale(BodyId body) const {
  return data_->state.bodies.traits[data_->row(body)].gravity_scale;
}

void World::set_gravity_scale(BodyId body, double scale) {
  set_trait(data_->state, data_->row(body), &Traits::gravity_scale, scale);
}

double World::linear_drag(BodyId body) const {
  return data_->state.bodies.traits[data_->row(body)].linear_drag;
}

void World::set_linear_drag(BodyId body, double drag) {
  set_trait(data_->state, data_->row(body), &Traits::linear_drag, drag);
}

double World::spin_drag(BodyId body) const {
  return data_->state.bodies.traits[data_->row(body)].spin_drag;
}

void World::set_spin_drag(BodyId body, double drag) {
  set_trait(data_->state, data_->row(body), &Traits::spin_drag, drag);
}

double World::charge(BodyId body) const {
  return data_->state.bodies.traits[data_->row(body)].charge;
}

void World::set_charge(BodyId body, double charge) {
  set_trait(data_->state, data_->row(body), &Traits::charge, charge);
}

}  // namespace carom
