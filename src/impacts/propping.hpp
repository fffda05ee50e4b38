#pragma once

#include "dynamics/interval.hpp"
#include "impacts/hit.hpp"

namespace carom {

/// Lets a free body that just came to rest on a surface slide, roll or stand on it, by adding the
/// surface's force to its path. This lasts until its next impact, or until the contact solver takes
/// over in the next step.
void prop_up(const Interval& interval, const Hit& hit, double now);
/// Lets the body fly, if it is propped, and books the heat of its slipping.
void end_prop(const Interval& interval, std::uint32_t index, double now);

}  // namespace carom
