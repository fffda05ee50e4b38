#pragma once

#include "dynamics/contact_table.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/overlap_repair.hpp"
#include "dynamics/snags.hpp"
#include "joints/overlap_filter.hpp"

namespace carom {

/// Deals with overlaps that no force made, as when bodies are born inside each other. An interval
/// calls these in order.
class Overlaps {
 public:
  // These two take the pairs that no move would part out of the neighbours.
  /// Before the pairs with links are listed.
  void filter_surfaces(const Interval& interval) { snags_.find(interval); }
  void filter_nets(const Interval& interval, const Articulations& articulations) {
    any_in_nets_ = interval.state.parting_spawns && nets_.find(interval, articulations);
  }

  void enrol(const Interval& interval, Islands& islands) const {
    for (const Snags::Move& move : snags_.moves()) islands.tether(interval, move.mover, 1);
  }

  void part(const Interval& interval, const ContactTable& contacts) {
    repair_.run(interval, contacts, snags_);
  }

  /// Whether it found any.
  [[nodiscard]] bool any(const ContactTable& contacts) const {
    return any_in_nets_ || snags_.any() || !contacts.overlapping().empty() ||
           contacts.any_overlap_links();
  }

 private:
  Snags snags_;
  OverlapFilter nets_;
  bool any_in_nets_ = false;
  OverlapRepair repair_;
};

}  // namespace carom
