// From the definition of a disc to a body.
#pragma once

#include <carom/definitions.hpp>

#include <cstddef>
#include <numbers>
#include <string_view>

#include "state/state.hpp"
#include "world/names.hpp"

namespace carom {

constexpr double disc_area(double radius) { return std::numbers::pi * square(radius); }

/// Throws if the group does not exist.
Filter filter_of(int group, Groups ignores);
Matter matter_of(const DiscDef& def, const WorldDef& world);

/// Checks all but the name and the position, which depend on what else is there.
void check_disc(const DiscDef& def, const WorldDef& world);
/// Checks those two as well.
void check_new_disc(const DiscDef& def, const WorldDef& world, const Names& names);
void check_velocity(const Matter& matter, Vec2 velocity);
void check_spin(const Matter& matter, double spin);
void check_motion(const std::vector<Harmonic>& motion);
void check_pulse(const std::optional<Pulse>& pulse);
/// For a mass that `field` gives only when multiplied by the disc's size.
void check_derived_mass(std::string_view field, double mass);
/// Throws if `more` bodies would be too many.
void check_room(std::string_view field, const Bodies& bodies, std::uint64_t more);
/// Throws if `count` copies of the motion would be too many terms.
void check_bulk_motion(std::size_t count, const std::vector<Harmonic>& motion);

/// Makes the row of a disc, with its drive and its pulse. It books nothing.
std::uint32_t add_row(State& state, const DiscDef& def, const Motion& motion, Vec2 drift);
/// Adds a disc that has passed the checks, leaving its name to the caller.
BodyId insert_disc(State& state, const DiscDef& def);
/// Removes a body with all that hangs on it, and books the energy that goes.
void erase_body(State& state, Names& names, std::uint32_t row);

}  // namespace carom
