// What a wrapping world needs once its bodies have moved.
#pragma once

#include "base/budget.hpp"
#include "state/state.hpp"

namespace carom {

/// Brings bodies back into the world, with their links.
void bring_home(State& state, Shortfalls& shortfalls);
/// Tallies the pressure that the flight of bodies makes.
void tally_flight(State& state, double duration);

}  // namespace carom
