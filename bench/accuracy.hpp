// Measured from the discs' states, in the same way for every engine.
#pragma once

#include <carom/definitions.hpp>

#include <vector>

#include "engine.hpp"

namespace carom::bench {

/// Kinetic, plus potential above the floor.
double energy(const std::vector<DiscState>& discs, const WorldDef& world);
/// The deepest overlap of two discs, as a share of the smaller radius.
double worst_overlap(std::vector<DiscState> discs);
double rms_speed(const std::vector<DiscState>& discs);

}  // namespace carom::bench
