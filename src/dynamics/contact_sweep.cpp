#include "dynamics/contact_sweep.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/runs.hpp"

namespace carom {
namespace {

// Over the surfaces of one body. Only friction in a corner takes more than a few.
constexpr int kMostRigidSweeps = 16;

}  // namespace

void ContactSweep::load(const Interval& interval, std::span<Contact* const> contacts,
                        double substep, SolverBodies& bodies) {
  restart_all(interval.arena, contacts_, rows_);
  taken_.restart(interval.arena, contacts.size(), 0);
  contacts_.reserve(contacts.size());
  rows_.reserve(2 * contacts.size());
  for (Contact* const contact : contacts) {
    const ContactShape shape(interval, *contact, Slots{interval.movers});
    contacts_.emplace_back(interval, *contact, shape, substep, bodies, rows_);
  }
  for (Row& row : rows_) {
    bodies.weigh(row);
    bodies.push(row, row.impulse, bodies.accelerations);
  }
}

/// The velocities hold the guess that its force stays the same, which now turns with its normal.
inline void ContactSweep::prepare(const Interval& interval, const Kick& kick, ContactRows& contact,
                                  SolverBodies& bodies, StruckContacts& struck) {
  contact.guess(kick.duration, rows_);
  const bool has_turned = contact.locate(bodies, bodies.velocities, kick.substep);
  if (has_turned) {
    for (const Row& row : contact.own(rows_)) bodies.push(row, -row.impulse, bodies.velocities);
    contact.linearize(bodies, rows_);
    for (const Row& row : contact.own(rows_)) bodies.push(row, row.impulse, bodies.velocities);
  }
  contact.prepare(interval, kick, bodies.velocities, rows_, struck);
  if (!has_turned) return;
  for (Row& row : contact.own(rows_)) bodies.weigh(row);
}

/// Returns whether it was solved already.
inline bool ContactSweep::relax(const ContactRows& contact, SolverBodies& bodies) {
  bool was_solved = true;
  for (Row& row : contact.own(rows_)) {
    const double impulse = relaxed_impulse(rows_, &row - rows_.data(), bodies.velocities);
    was_solved = was_solved && row.is_near(impulse);
    bodies.push(row, impulse - std::exchange(row.impulse, impulse), bodies.velocities);
  }
  return was_solved;
}

void ContactSweep::solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
                         StruckContacts& struck) {
  const auto mover_of = [](const ContactRows& each) { return each.contact().pair.a; };
  for_each_run(std::span(contacts_), mover_of, [&](std::span<ContactRows> of_one_body) {
    for (ContactRows& contact : of_one_body) prepare(interval, kick, contact, bodies, struck);
    for (int sweep = 0; sweep < kMostRigidSweeps; ++sweep) {
      bool was_solved = true;
      for (const ContactRows& contact : of_one_body) {
        contact.aim(kick, sweep, bodies, rows_);
        was_solved &= relax(contact, bodies);
      }
      if (was_solved || (of_one_body.size() == 1 && of_one_body[0].is_linear())) break;
      interval.budget.plan(of_one_body.size());
    }
  });
}

void ContactSweep::record(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  const Blend velocities = bodies.mean_velocities();
  Work work;
  for (std::size_t at = 0; at < contacts_.size(); ++at) {
    contacts_[at].add_work(bodies, velocities, rows_, work);
    taken_[at] -= std::exchange(work.lossless, 0);
    contacts_[at].record(interval, kick, rows_);
  }
  work.book(interval.state.tally);
}

}  // namespace carom
