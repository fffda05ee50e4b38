#pragma once

#include "solve/hit.hpp"
#include "solve/leg.hpp"

namespace carom {

/// Lets a free body that just came to rest on a surface slide, roll or stand on it, by adding the
/// surface's force to its path. This lasts until its next impact, or until the contact solver takes
/// over in the next step.
void prop_up(const Leg& leg, const Hit& hit, double now);

}  // namespace carom
