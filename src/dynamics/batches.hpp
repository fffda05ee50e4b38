#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_list.hpp"
#include "broad/adjacency.hpp"
#include "dynamics/batch.hpp"
#include "dynamics/contact_table.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"
#include "joints/articulations.hpp"

namespace carom {

/// Deals the islands out to batches, sets those up and winds them down. In between, the impact loop
/// advances them, since the end of a substep is one more event in its time order.
class Batches {
 public:
  /// Leaves each in its first substep. The articulations must last for the interval.
  void begin(const Interval& interval, const Islands& islands, ContactTable& contacts,
             const Articulations& articulations, std::span<SubstepForce* const> forces);
  void finish(const Interval& interval, ContactTable& contacts);
  /// For when the settled bodies of a cached island have been found anew.
  void forget_settled() { packed_for_.reset(); }

  /// Whether any has changed since the pairs were found, by a first kick or by parting overlaps.
  [[nodiscard]] bool changed_paths() const { return changed_paths_; }
  /// Whether a block is undoing an overlap.
  [[nodiscard]] bool any_recover();

  /// The rungs of the ladder whose batches are in use.
  [[nodiscard]] std::span<const std::uint8_t> rungs() const { return rungs_; }
  [[nodiscard]] Batch& batch(std::uint8_t rung) { return batches_[places_[rung]]; }
  [[nodiscard]] const Batch& batch(std::uint8_t rung) const { return batches_[places_[rung]]; }

  [[nodiscard]] const Articulations& articulations() const { return *articulations_; }

  /// The time up to which a mover's path holds.
  [[nodiscard]] double horizon(const Interval& interval, const Mover& mover) const {
    return mover.is_substepped() ? batch(mover.batch).substep_end() : interval.duration;
  }

  /// Whether a contact still keeps the mover from this neighbour.
  [[nodiscard]] static bool holds(const Interval& interval, const Mover& mover,
                                  const Neighbour& neighbour) {
    return neighbour.held && mover.is_substepped() &&
           (neighbour.is_surface || interval.movers.mover[neighbour.index].is_substepped());
  }

 private:
  /// What the packed form of settled contacts depends on, besides the cached island.
  struct Stiffness {
    std::uint8_t rung;
    bool is_calm;

    friend bool operator==(const Stiffness&, const Stiffness&) = default;
  };

  void give_out(const Interval& interval, std::span<const Island> islands);
  void fill(const Interval& interval, ContactTable& contacts);
  void hand_settled_to_batch(const Interval& interval, ContactTable& contacts);
  void lend_wide_solvers(Arena& arena);

  const Articulations* articulations_ = nullptr;
  bool changed_paths_ = false;
  ArenaList<Batch> batches_;
  Blocks::Scratch scratch_;
  // These two keep the packed contacts of a cached island.
  WideSolver wide_for_settled_;
  Arena settled_arena_;
  std::array<std::uint8_t, kSubstepLadder.size()> places_{};  // By rung.
  ArenaList<std::uint8_t> rungs_;
  std::optional<Stiffness> packed_for_;  // As of the last interval of this cached island.
  SettledContacts settled_;              // Their loads are those of when they were packed.
};

}  // namespace carom
