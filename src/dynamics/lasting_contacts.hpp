#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "broad/adjacency.hpp"
#include "dynamics/batch.hpp"
#include "dynamics/contact_memory.hpp"
#include "dynamics/contact_plan.hpp"
#include "dynamics/drivers.hpp"
#include "dynamics/grabs.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/overlap_repair.hpp"
#include "dynamics/pulls.hpp"
#include "dynamics/resistances.hpp"
#include "joints/articulations.hpp"
#include "joints/inflations.hpp"
#include "joints/overlap_filter.hpp"
#include "joints/rod_substeps.hpp"
#include "joints/springs.hpp"

namespace carom {

/// The half of the solver that carries load. It sets the batches up and winds them down; in
/// between, the impact loop advances them, since the end of a substep is one more event in its time
/// order.
class LastingContacts {
 public:
  /// Before the pairs with links are listed.
  void find_snags(const Interval& interval) { snags_.find(interval); }
  /// Before any pair is looked at.
  void survey_links(const Interval& interval);
  void begin(const Interval& interval, const CandidatePairs& candidates);
  void finish(const Interval& interval);
  /// For when the settled bodies of a cached island have been found anew.
  void forget_settled() { packing_.reset(); }

  /// Whether begin() did, by parting overlaps or by starting a substep.
  [[nodiscard]] bool changed_paths() const {
    return !rungs_.empty() || !plan_.overlapping().empty();
  }
  /// The rungs of the ladder whose batches are in use.
  [[nodiscard]] std::span<const std::uint8_t> rungs() const { return rungs_; }
  [[nodiscard]] Batch& batch(std::uint8_t rung) { return batches_[places_[rung]]; }
  [[nodiscard]] const Batch& batch(std::uint8_t rung) const { return batches_[places_[rung]]; }

  [[nodiscard]] bool has_wide(std::uint8_t rung) const { return batch(rung).has_wide(); }
  [[nodiscard]] const Articulations& articulations() const { return articulations_; }
  [[nodiscard]] const IslandBuilder& island_builder() const { return island_builder_; }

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
  struct Packing {
    std::uint8_t rung;
    bool is_calm;

    friend bool operator==(const Packing&, const Packing&) = default;
  };

  [[nodiscard]] auto forces() {
    return std::to_array<SubstepForce*>(
        {&drivers_, &springs_, &inflations_, &grabs_, &pulls_, &resistances_});
  }
  void begin_batches(const Interval& interval);
  void give_out_batches(const Interval& interval);
  void fill_batches(const Interval& interval);
  void hand_settled_to_batch(const Interval& interval);
  void lend_wide_solvers();
  void remember_loads(const Interval& interval);

  Drivers drivers_;
  Springs springs_;
  Inflations inflations_;
  Grabs grabs_;
  Pulls pulls_;
  Resistances resistances_;
  Articulations articulations_;
  OverlapFilter overlap_filter_;
  bool any_tangled_ = false;
  RodSubsteps rod_substeps_;

  ContactPlan plan_;
  Snags snags_;
  OverlapRepair repair_;
  IslandBuilder island_builder_;
  ArenaList<Batch> batches_;
  DirectIslands::Scratch direct_scratch_;
  std::vector<WideSolver> wide_solvers_;  // Lent to the batches, in their order.
  std::array<std::uint8_t, kSubstepLadder.size()> places_{};  // By rung.
  ArenaList<std::uint8_t> rungs_;
  std::optional<Packing> packing_;  // As of the last interval of this cached island.
  std::span<Contact> settled_;      // Their loads are those of when they were packed.
  bool has_noted_settled_ = false;  // In State::contacts.
};

}  // namespace carom
