#pragma once

#include "base/budget.hpp"
#include "forces/drag.hpp"
#include "state/state.hpp"

namespace carom {

/// How many equal intervals to cut the next step into. It is 1 unless drag is stiff, or a whole
/// crowd is so fast that everyone would be everyone's neighbour.
int count_intervals(const State& state, const Drag& drag, Shortfalls& shortfalls);

}  // namespace carom
