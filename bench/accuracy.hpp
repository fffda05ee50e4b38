// Measured from the discs' states, in the same way for every engine.
#pragma once

#include <carom/definitions.hpp>

#include <vector>

#include "engine.hpp"

namespace carom::bench {

/// Kinetic, plus potential above the floor and that of gravitation.
double energy(const std::vector<DiscState>& discs, const Workload& workload);
/// The deepest overlap of two discs, as a share of the smaller radius.
double worst_overlap(std::vector<DiscState> discs);
double rms_speed(const std::vector<DiscState>& discs);
/// The root mean square of each disc's error under gravitation, as a share of its own acceleration.
double force_error(const Engine& engine, Workload workload);

}  // namespace carom::bench
