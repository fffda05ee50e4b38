#pragma once

#include "state/state.hpp"

namespace carom {

/// Ends the grab on a body, if there is one.
void let_go(State& state, BodyId body);

}  // namespace carom
