#pragma once

#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"
#include "joints/articulations.hpp"

namespace carom {

/// Ragdolls and loose chains come in heaps, and a wide solver takes them for a small part of what
/// blocks would cost. If there are many, this marks them and their bodies as *hinged*, and makes
/// those piled. Such an articulation is a free tree of plain hinges between dull bodies.
void find_hinged(const Interval& interval, Articulations& articulations);

/// Joins and tethers its bodies. `blow` is the square of the speed that one may be given.
void enrol_hinged(const Interval& interval, const Articulation& articulation, double blow,
                  Islands& islands);

}  // namespace carom
