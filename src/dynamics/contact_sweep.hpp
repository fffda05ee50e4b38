#pragma once

#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact_rows.hpp"
#include "dynamics/solver_bodies.hpp"

namespace carom {

/// Solves the contacts that discs have with surfaces, where no other rigid row acts on them, one
/// after the other (Gauss-Seidel).
class ContactSweep {
 public:
  /// Those of one body must come in a run. Also adds the remembered forces to the
  /// bodies' accelerations.
  void load(const Interval& interval, std::span<Contact* const> contacts, double substep,
            SolverBodies& bodies);

  void solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
             StruckContacts& struck);
  /// Once the kick's velocities are final.
  void record(const Interval& interval, const Kick& kick, const SolverBodies& bodies);

  /// Applies the present forces for `duration`, of the contacts that pass a test.
  template <typename Test>
  void impel(const Test& test, double duration, SolverBodies& bodies) {
    for (const ContactRows& contact : contacts_) {
      if (!test(contact.contact())) continue;
      contact.guess(duration, rows_);
      for (const Row& row : contact.own(rows_)) bodies.push(row, row.impulse, bodies.velocities);
    }
  }

  /// Calls `visit(contact, energy)` with what each has taken so far, and should not have.
  template <typename Visit>
  void for_each_error(const Visit& visit) const {
    for (std::size_t at = 0; at < contacts_.size(); ++at)
      visit(contacts_[at].contact(), taken_[at]);
  }

 private:
  void prepare(const Interval& interval, const Kick& kick, ContactRows& contact,
               SolverBodies& bodies, StruckContacts& struck);
  bool relax(const ContactRows& contact, SolverBodies& bodies);

  ArenaList<ContactRows> contacts_;
  ArenaList<Row> rows_;
  ArenaList<double> taken_;  // By contact.
};

}  // namespace carom
