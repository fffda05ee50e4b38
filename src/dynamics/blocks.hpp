#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/block.hpp"

namespace carom {

/// Sorts a batch's rigid contacts and rods into the smallest blocks that can be solved apart.
class Blocks {
 public:
  /// Shared by the batches, one after the other.
  struct Scratch {
    DisjointSets sets;
    BodyGatherer gatherer;
  };

  /// Leaves in `contacts` those with surfaces that a sweep will do for.
  void load(const Interval& interval, ArenaList<Contact*>& contacts,
            std::span<const Articulation* const> articulations, double substep, SolverBodies& slots,
            Scratch& scratch);

  [[nodiscard]] std::span<Block> all() { return blocks_; }
  /// Null if the body is in none.
  [[nodiscard]] Block* block_of(const Mover& body) {
    const bool has_one = body.slot < by_slot_.size() && by_slot_[body.slot] != kNoBlock;
    return has_one ? &blocks_[by_slot_[body.slot]] : nullptr;
  }

 private:
  static constexpr std::uint32_t kNoBlock = ~0U;

  void join(const Interval& interval, std::span<Contact* const> contacts,
            std::span<const Articulation* const> articulations, DisjointSets& sets);

  ArenaList<Block> blocks_;
  ArenaList<std::uint32_t> by_slot_;
};

}  // namespace carom
