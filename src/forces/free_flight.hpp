// The forces that stay constant through a step: gravity and the user's pushes.
#pragma once

#include <span>
#include <vector>

#include "state/state.hpp"

namespace carom {

/// Gives each row the acceleration that its body has while it touches nothing, with that of the
/// `fields`, if any.
void find_free_accelerations(const State& state, std::span<const Vec2> fields,
                             std::vector<Vec2>& accelerations);

/// After a step: books the work that the pushes did, and forgets them.
void spend_pushes(State& state);

}  // namespace carom
