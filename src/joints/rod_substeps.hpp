#pragma once

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"
#include "joints/articulations.hpp"

namespace carom {

/// Asks for the substeps that each articulation's load and the coming blows need. As a SubstepForce
/// does, it also adds the rods' present forces to their ends' paths.
class RodSubsteps {
 public:
  /// What is near an articulation.
  struct Company {
    /// The most that one may bring, as its speed squared times the ratio of the masses.
    double blow = 0;
    double loads = 0;  // Pairs that it is in with a body that lately bore load.
  };

  void enrol(const Interval& interval, const Articulations& articulations, Islands& islands);

 private:
  void weigh_blows(const Interval& interval, const Articulations& articulations);

  ArenaList<Company> company_;  // By articulation.
};

}  // namespace carom
