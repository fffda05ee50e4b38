#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "broad/adjacency.hpp"
#include "solve/batch.hpp"
#include "solve/contact_memory.hpp"
#include "solve/contact_plan.hpp"
#include "solve/drivers.hpp"
#include "solve/grabs.hpp"
#include "solve/leg.hpp"
#include "solve/links/assemblies.hpp"
#include "solve/links/governor.hpp"
#include "solve/links/inflations.hpp"
#include "solve/links/rod_slicing.hpp"
#include "solve/links/springs.hpp"
#include "solve/links/tangles.hpp"
#include "solve/overlap_repair.hpp"
#include "solve/pulls.hpp"
#include "solve/slicing.hpp"

namespace carom {

/// The half of the solver that carries load. It sets the batches up and winds them down; in
/// between, the impact loop advances them, since the end of a slice is one more event in its time
/// order.
class LastingContacts {
 public:
  /// Before any pair is looked at.
  void survey_links(const Leg& leg);
  void begin(const Leg& leg, const Shortlist& shortlist);
  void finish(const Leg& leg);
  /// For when the settled bodies of a lull have been found anew.
  void forget_settled() { packing_.reset(); }

  /// Whether begin() did, by parting overlaps or by starting a slice.
  [[nodiscard]] bool changed_paths() const {
    return !rungs_.empty() || !plan_.overlapping().empty();
  }
  /// The rungs of the ladder whose batches are in use.
  [[nodiscard]] std::span<const std::uint8_t> rungs() const { return rungs_; }
  [[nodiscard]] Batch& batch(std::uint8_t rung) { return batches_[places_[rung]]; }
  [[nodiscard]] const Batch& batch(std::uint8_t rung) const { return batches_[places_[rung]]; }

  [[nodiscard]] bool has_heap(std::uint8_t rung) const { return batch(rung).has_heap(); }
  [[nodiscard]] const Slicing& slicing() const { return slicing_; }

  /// The time up to which a mover's path holds.
  [[nodiscard]] double horizon(const Leg& leg, const Mover& mover) const {
    return mover.is_sliced() ? batch(mover.batch).slice_end() : leg.duration;
  }

  /// Whether a contact still keeps the mover from this neighbour.
  [[nodiscard]] static bool holds(const Leg& leg, const Mover& mover, const Neighbour& neighbour) {
    return neighbour.held && mover.is_sliced() &&
           (neighbour.is_surface || leg.movers.mover[neighbour.index].is_sliced());
  }

 private:
  /// What the packed form of settled contacts depends on, besides the lull.
  struct Packing {
    std::uint8_t rung;
    bool is_calm;

    friend bool operator==(const Packing&, const Packing&) = default;
  };

  [[nodiscard]] auto forces() {
    return std::to_array<SliceForce*>({&drivers_, &springs_, &inflations_, &grabs_, &pulls_});
  }
  void begin_batches(const Leg& leg);
  void give_out_batches(const Leg& leg);
  void fill_batches(const Leg& leg);
  void hand_settled_to_batch(const Leg& leg);
  void lend_heaps();
  void remember_loads(const Leg& leg);

  Drivers drivers_;
  Springs springs_;
  Inflations inflations_;
  Grabs grabs_;
  Pulls pulls_;
  Assemblies assemblies_;
  Tangles tangles_;
  bool any_tangled_ = false;
  RodSlicing rod_slicing_;
  Governor governor_;

  ContactPlan plan_;
  OverlapRepair repair_;
  Slicing slicing_;
  ArenaList<Batch> batches_;
  std::vector<Heap> heaps_;                                 // Lent to the batches, in their order.
  std::array<std::uint8_t, kSliceLadder.size()> places_{};  // By rung.
  ArenaList<std::uint8_t> rungs_;
  std::optional<Packing> packing_;  // As of the last leg of this lull.
  std::span<Contact> settled_;      // Their loads are those of when they were packed.
  bool has_noted_settled_ = false;  // In State::contacts.
};

}  // namespace carom
