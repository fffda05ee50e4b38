// From the definition of a body to a row of the state, and out again.
#pragma once

#include <carom/definitions.hpp>

#include <cstddef>
#include <string_view>

#include "state/state.hpp"
#include "world/names.hpp"
#include "world/solids.hpp"

namespace carom {

/// With the fields that a DiscDef, a ScatterDef and an EmitterDef all have just as a BodyDef does.
/// That leaves out the shape, and what may be drawn at random.
BodyDef common_to(const auto& def) {
  return {.velocity = def.velocity,
          .mass = def.mass,
          .density = def.density,
          .inertia = def.inertia,
          .restitution = def.restitution,
          .friction = def.friction,
          .static_friction = def.static_friction,
          .color = def.color,
          .fixed = def.fixed,
          .rotates = def.rotates,
          .collides = def.collides,
          .group = def.group,
          .ignores = def.ignores,
          .driven = def.driven,
          .motion = def.motion,
          .pulse = def.pulse,
          .rolling_resistance = def.rolling_resistance,
          .surface_speed = def.surface_speed,
          .one_way = def.one_way,
          .sensor = def.sensor,
          .gravity_scale = def.gravity_scale,
          .linear_drag = def.linear_drag,
          .spin_drag = def.spin_drag,
          .charge = def.charge};
}

/// Throws if the group does not exist.
Filter filter_of(int group, Groups ignores);

/// Throws for a bad shape, and names the body if it can.
Solid solid_of(const BodyDef& def);

// Where these take a Solid, it stands in for the shape keys of the definition, so that many bodies
// can share one.

Matter matter_of(const BodyDef& def, const Solid& solid, const WorldDef& world);

/// Checks all but the name and the position, which depend on what else is there.
void check_body(const BodyDef& def, const Solid& solid, const WorldDef& world);
/// Checks those two as well.
void check_new_body(const BodyDef& def, const Solid& solid, const WorldDef& world,
                    const Names& names);
void check_velocity(const Matter& matter, Vec2 velocity);
void check_spin(const Matter& matter, double spin);
void check_motion(const std::vector<Harmonic>& motion);
void check_pulse(const std::optional<Pulse>& pulse, const Geometry* geometry);
/// For a mass that `field` gives only when multiplied by the body's size.
void check_derived_mass(std::string_view field, double mass);
/// Throws if `more` bodies would be too many.
void check_room(std::string_view field, const Bodies& bodies, std::uint64_t more);
/// Throws if `count` more bodies like this would have too many corners.
void check_corners(std::string_view field, const Bodies& bodies, const Solid& solid,
                   std::uint64_t count = 1);
/// Throws if `count` copies of the motion would be too many terms.
void check_bulk_motion(std::size_t count, const std::vector<Harmonic>& motion);

/// Makes the row of a body, with its drive and its pulse. It books nothing.
std::uint32_t add_row(State& state, const BodyDef& def, const Solid& solid, const Motion& motion,
                      Vec2 drift);
/// Adds a body that has passed the checks, leaving its name to the caller.
BodyId insert_body(State& state, const BodyDef& def, const Solid& solid);
/// Removes a body with all that hangs on it, and books the energy that goes.
void erase_body(State& state, Names& names, std::uint32_t row);

/// What a body or a link has of its own, out of the material that it has in all.
OwnMaterial own_material(const auto& identity, Material material) {
  OwnMaterial own;
  if (identity.has_own_restitution) own.restitution = material.restitution;
  if (identity.has_own_friction) own.friction = material.friction;
  if constexpr (requires { identity.has_own_static_friction; }) {
    if (identity.has_own_static_friction) own.static_friction = material.static_friction;
    if (identity.has_own_rolling_resistance) own.rolling_resistance = material.rolling_resistance;
  }
  return own;
}

inline void note_own_material(Identity& identity, const OwnMaterial& own) {
  identity.has_own_restitution = own.restitution.has_value();
  identity.has_own_friction = own.friction.has_value();
  identity.has_own_static_friction = own.static_friction.has_value();
  identity.has_own_rolling_resistance = own.rolling_resistance.has_value();
}

}  // namespace carom
