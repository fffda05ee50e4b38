// The potential energy of attractors, the pair laws, Lennard-Jones and formulas.
#pragma once

#include <carom/forces.hpp>

#include <cstddef>

#include "forces/lennard_jones.hpp"
#include "forces/pair_field.hpp"
#include "state/state.hpp"

namespace carom {

/// Scratch memory.
struct PotentialMeter {
  PairMeter pairs;
  Atoms atoms;
};

/// Of the forces of one type, which is 0 for any but those.
double field_energy(const State& state, ForceType type, PotentialMeter& meter);
double field_energy(const State& state, PotentialMeter& meter);
/// What would go with one body. Under a force between pairs this looks at every other body.
double field_energy(const State& state, std::size_t row);

}  // namespace carom
