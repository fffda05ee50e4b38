#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact_kernel.hpp"
#include "dynamics/contact_plan.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/solver_bodies.hpp"

namespace carom {

/// A batch's contacts between moving bodies, solved one by one in double precision. When there are
/// many, a WideSolver takes them instead.
class BodyContacts {
 public:
  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Interval& interval, std::span<Contact* const> contacts, double substep,
            SolverBodies& bodies);
  ContactTotals solve(ContactPass pass, SolverBodies& bodies);
  /// What driven bodies gave through their contacts, in the kick just solved.
  double driver_work(double kick, const SolverBodies& bodies) const;
  /// Appends the pairs that were left out, as they are about to be struck.
  void take_struck(const Interval& interval, ArenaList<Pair>& pairs);
  /// Gives the contacts their new loads.
  void store(double substep) const;

 private:
  std::span<Contact* const> contacts_;
  ArenaList<SlotContact> solved_;
  ArenaList<std::uint32_t> struck_;
};

}  // namespace carom
