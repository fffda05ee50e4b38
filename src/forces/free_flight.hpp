// The forces that stay constant through a step: gravity and the user's pushes.
#pragma once

#include <vector>

#include "forces/drag.hpp"
#include "state/state.hpp"

namespace carom {

/// Gives each row the acceleration that its body has while it touches nothing. Returns whether
/// that is gravity for them all.
bool find_free_accelerations(const State& state, const Drag& drag,
                             std::vector<Vec2>& accelerations);

/// After a step: books the work that the pushes did, and forgets them.
void spend_pushes(State& state);

}  // namespace carom
