#include "dynamics/contact_sweep.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/runs.hpp"
#include "dynamics/rolling.hpp"

namespace carom {
namespace {

// Over the surfaces of one body. Only friction in a corner takes more than a few.
constexpr int kMostRigidSweeps = 16;

/// The impulses that solve a disc's friction and its rolling resistance at once. `rows` are those
/// two, after their normal.
Grip relaxed_grip(std::span<const Row> rows, const RigidBodies& bodies) {
  const Row& sliding = rows[1];
  const Row& rolling = rows[2];
  const auto& [disc, jacobian] = rolling.all_terms[0];
  const double coupling =
      dot(sliding.all_terms[0].jacobian, bodies.all[disc].response_to(jacobian));
  const auto change_for = [&](const Row& row, const Row& other) {
    return row.shortfall(bodies.velocities) + row.inverse_mass * row.impulse +
           coupling * other.impulse;
  };
  return GripResponse{sliding.inverse_mass, coupling, rolling.inverse_mass}.solve(
      {change_for(sliding, rolling), change_for(rolling, sliding)},
      {bounds_of(rows, 1).most, bounds_of(rows, 2).most});
}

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
  contact.refresh(bodies, bodies.velocities, kick.substep);  // A node of a cloth may have a shape.
  const bool has_turned = contact.locate(bodies);
  if (has_turned) {
    for (const Row& row : contact.own(rows_)) bodies.push(row, -row.impulse, bodies.velocities);
    contact.linearize(bodies, rows_);
    for (const Row& row : contact.own(rows_)) bodies.push(row, row.impulse, bodies.velocities);
  }
  contact.prepare(interval, kick, bodies, bodies.velocities, rows_, struck);
  if (contact.has_static_friction())
    contact.choose_friction(interval, kick, bodies.velocities_before, bodies.accelerations, rows_);
  if (!has_turned) return;
  for (Row& row : contact.own(rows_)) bodies.weigh(row);
}

/// Returns whether it was solved already.
inline bool ContactSweep::relax(const ContactRows& contact, SolverBodies& bodies) {
  bool was_solved = true;
  const auto set = [&](Row& row, double impulse) {
    was_solved = was_solved && row.is_near(impulse);
    bodies.push(row, impulse - std::exchange(row.impulse, impulse), bodies.velocities);
  };
  const std::span<Row> rows = contact.own(rows_);
  set(rows[0], relaxed_impulse(rows, 0, bodies.velocities));
  if (rows.size() == 2) {
    set(rows[1], relaxed_impulse(rows, 1, bodies.velocities));
  } else if (rows.size() == 3) {
    const Grip grip = relaxed_grip(rows, bodies);
    set(rows[1], grip.sliding);
    set(rows[2], grip.rolling);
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
