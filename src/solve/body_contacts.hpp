#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "solve/contact_kernel.hpp"
#include "solve/contact_plan.hpp"
#include "solve/leg.hpp"
#include "solve/sliced_bodies.hpp"

namespace carom {

/// A batch's contacts between moving bodies, solved one by one in double precision. When there are
/// many, a Heap takes them instead.
class BodyContacts {
 public:
  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Leg& leg, std::span<Contact* const> contacts, double slice, SlicedBodies& bodies);
  ContactTotals solve(ContactPass pass, SlicedBodies& bodies);
  /// What driven bodies gave through their contacts, in the kick just solved.
  double driver_work(double kick, SlicedBodies& bodies) const;
  /// Appends the pairs that were left out, as they are about to be struck.
  void take_struck(const Leg& leg, ArenaList<Pair>& pairs);
  /// Gives the contacts their new loads.
  void store(double slice) const;

 private:
  std::span<Contact* const> contacts_;
  ArenaList<SlotContact> solved_;
  ArenaList<std::uint32_t> struck_;
};

}  // namespace carom
