#pragma once

#include "base/arena_list.hpp"
#include "solve/leg.hpp"
#include "solve/links/assemblies.hpp"
#include "solve/slicing.hpp"

namespace carom {

/// Asks for the slices that each assembly's load and the coming blows need. As a SliceForce does,
/// it also adds the rods' present forces to their ends' paths.
class RodSlicing {
 public:
  void enrol(const Leg& leg, const Assemblies& assemblies, Slicing& slicing);

 private:
  void weigh_blows(const Leg& leg, const Assemblies& assemblies);

  // By assembly: the most that a blow may bring, as its speed squared times the ratio of the
  // masses.
  ArenaList<double> blows_;
};

}  // namespace carom
