#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/contact_kernel.hpp"
#include "solve/contact_memory.hpp"
#include "solve/contact_plan.hpp"
#include "solve/leg.hpp"
#include "solve/sliced_bodies.hpp"

namespace carom {

/// A batch's contacts between moving bodies, packed into blocks for the kernel.
///
/// There is a group of blocks for the contacts within each tile, which may be solved side by side,
/// and a last group for the contacts between tiles.
class BodyContacts {
 public:
  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Leg& leg, std::span<const Contact* const> contacts, double slice,
            SlicedBodies& bodies);
  /// With `may_bounce`, contacts that are about to be struck are left out.
  ContactTotals solve(std::size_t group, double kick, bool may_bounce, SlicedBodies& bodies);
  /// What driven bodies gave through their contacts, in the kick just solved.
  [[nodiscard]] double driver_power(const SlicedBodies& bodies) const;
  /// Appends the pairs that were left out. Those in a collapsing crowd never will be again.
  void take_struck(const Leg& leg, std::vector<Pair>& pairs);
  /// Notes the loads, and marks the bodies that bore one as crowded.
  void store(const Leg& leg, const SlicedBodies& bodies, ContactMemory& memory) const;

 private:
  struct Group {
    std::vector<const Contact*> contacts;
    std::vector<std::uint32_t> seats;  // For each contact: block × kLanes + lane.
    std::vector<ContactBlock> blocks;
    std::vector<const Contact*> contact_by_seat;
    std::vector<std::uint32_t> struck;  // Seats.
    std::vector<std::uint32_t> driven;  // The same.
  };

  void seat(const Leg& leg, Group& group, std::uint32_t spare_slot);
  void fill(const Leg& leg, Group& group, SlicedBodies& bodies) const;

  std::vector<Group> groups_;  // Those past group_count_ are spare.
  std::size_t group_count_ = 0;
  std::vector<std::uint64_t> colors_used_;  // For each slot.
  double slice_ = 0;
  double slow_release_ = 0;
  int passes_ = 1;
  bool has_friction_ = false;
  bool wraps_ = false;
};

}  // namespace carom
