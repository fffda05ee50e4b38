// When a lull begins and ends. See state/lull.hpp.
#pragma once

#include <span>

#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"

namespace carom {

/// After a leg outside any lull: begins one, if a heap was quiet in it.
void look_for_lull(const Leg& leg, const LastingContacts& contacts);

/// Before a leg: whether there is a lull, and its bodies are all still settled. `accelerations`
/// are by row, or empty if all are gravity.
bool lull_lasts(const Leg& leg, std::span<const Vec2> accelerations);

}  // namespace carom
