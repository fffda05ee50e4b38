// The potential energy of attractors and gravitation. It is zero at an infinite distance.
#pragma once

#include <carom/forces.hpp>

#include <cstddef>

#include "forces/gravitation.hpp"
#include "state/state.hpp"

namespace carom {

/// Of the forces of one type, which is 0 for those that have no potential.
double attraction_energy(const State& state, ForceType type, GravitationMeter& meter);
double attraction_energy(const State& state, GravitationMeter& meter);
/// What would go with one body. Under gravitation this looks at every other body.
double attraction_energy(const State& state, std::size_t row);

}  // namespace carom
