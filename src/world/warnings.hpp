// The words for what a step gave up, and the check on the ledger.
#pragma once

#include "base/budget.hpp"
#include "state/state.hpp"

namespace carom {

/// Before the step is counted.
void warn_of(const Shortfalls& shortfalls, State& state);

/// Whether any moving disc that collides is so far out that rounding blurs a hundredth of it.
bool lacks_digits(const State& state);

}  // namespace carom
