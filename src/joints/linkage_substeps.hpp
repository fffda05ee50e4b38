#pragma once

#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"
#include "joints/articulations.hpp"

namespace carom {

/// Asks for the substeps that each articulation's load and the coming blows need. As a SubstepForce
/// does, it also adds the present forces of rods and joints to their ends' paths.
void enrol_linkages(const Interval& interval, Articulations& articulations, Islands& islands);

}  // namespace carom
