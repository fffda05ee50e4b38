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
/// it books their gravitation for them all at once: one at a time, each looks at every other body.
template <typename Change>
void change_in_bulk(State& state, double count, GravitationMeter& meter, const Change& change) {
  // The tree takes about as long as this many bodies do.
  constexpr double kMany = 256;
  auto& laws = state.forces.gravitations;
  if (count < kMany || state.steps == 0 || laws.entries().empty()) return change();
  const double before = attraction_energy(state, ForceType::kGravitation, meter);
  auto set_aside = std::exchange(laws, {});
  try {
    change();
  } catch (...) {
    laws = std::move(set_aside);
    throw;
  }
  laws = std::move(set_aside);
  book(state, attraction_energy(state, ForceType::kGravitation, meter) - before);
}

}  // namespace carom
