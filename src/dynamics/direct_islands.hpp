#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/direct_island.hpp"

namespace carom {

/// Sorts a batch's rigid parts into the smallest islands that can be solved apart.
class DirectIslands {
 public:
  /// Shared by the batches, one after the other.
  struct Scratch {
    DisjointSets sets;
    BodyGatherer gatherer;
  };

  /// It takes the supports of the bodies that it solves for out of `parts`, and leaves the others.
  void load(const Interval& interval, DirectIsland::Parts& parts, double substep,
            SolverBodies& slots, Scratch& scratch);

  [[nodiscard]] std::span<DirectIsland> all() { return islands_; }
  /// Null if the body is in none.
  [[nodiscard]] DirectIsland* island_of(const Mover& body) {
    const bool has_one = body.slot < by_slot_.size() && by_slot_[body.slot] != kNoIsland;
    return has_one ? &islands_[by_slot_[body.slot]] : nullptr;
  }

 private:
  static constexpr std::uint32_t kNoIsland = ~0U;

  std::uint32_t number_islands(const Interval& interval, const DirectIsland::Parts& parts,
                               DisjointSets& sets);

  ArenaList<DirectIsland> islands_;
  ArenaList<std::uint32_t> by_slot_;
};

}  // namespace carom
