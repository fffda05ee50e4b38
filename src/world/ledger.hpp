// The energy that a world holds, and the booking of what the user does to it.
#pragma once

#include <cstddef>
#include <utility>

#include "forces/potential.hpp"
#include "state/link_geometry.hpp"
#include "state/state.hpp"

namespace carom {

double kinetic_energy(const State& state, std::size_t row);
/// Kinetic plus potential.
double held_energy(const State& state, std::size_t row);
double held_energy(const State& state);
/// Of the forces of one type, which is 0 for those that have no potential.
double potential_energy(const State& state, ForceType type, PotentialMeter& meter);

/// Enters energy that came from outside. Until the first step, it is all part of the start.
inline void book(State& state, double energy) {
  if (state.steps > 0) state.tally.added_energy += energy;
}

/// Calls `change(motion, matter)` on one body, and books the difference that it makes.
template <typename Change>
void change_and_book(State& state, std::size_t row, const Change& change) {
  const double before = held_energy(state, row) + stored_energy_at(state, row);
  change(state.bodies.motion[row], state.bodies.matter[row]);
  book(state, held_energy(state, row) + stored_energy_at(state, row) - before);
}

/// Likewise `change(link)`.
template <typename Change>
void change_link_and_book(State& state, std::size_t row, const Change& change) {
  const double before = stored_in_link(state, row);
  change(state.links.all[row]);
  book(state, stored_in_link(state, row) - before);
}

/// Calls `change()`, which adds or removes about `count` bodies and books each. If they are many,
/// it books their pairs' energy for them all at once: one at a time, each looks at every other
/// body.
template <typename Change>
void change_in_bulk(State& state, double count, PotentialMeter& meter, const Change& change) {
  // The tree takes about as long as this many bodies do.
  constexpr double kMany = 256;
  Forces& forces = state.forces;
  if (count < kMany || state.steps == 0 ||
      (!forces.has_pair_laws() && forces.lennard_jones.entries().empty()))
    return change();
  const auto of_pairs = [&] {
    return field_energy(state, ForceType::kGravitation, meter) +
           field_energy(state, ForceType::kCoulomb, meter) +
           field_energy(state, ForceType::kLennardJones, meter);
  };
  Forces set_aside;
  const auto swap_laws = [&] {
    std::swap(forces.gravitations, set_aside.gravitations);
    std::swap(forces.coulombs, set_aside.coulombs);
    std::swap(forces.lennard_jones, set_aside.lennard_jones);
  };
  const double before = of_pairs();
  swap_laws();
  try {
    change();
  } catch (...) {
    swap_laws();
    throw;
  }
  swap_laws();
  book(state, of_pairs() - before);
}

}  // namespace carom
