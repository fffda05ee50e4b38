#include "dynamics/block.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "forces/fields.hpp"

namespace carom {
namespace {

// In a kick. Most take one or two.
constexpr int kMostIterations = 10;
// In radii or radians a substep: all that a damped articulation needs, and the same for the
// velocities that it ends an interval with.
constexpr double kDampedError = 1e-5;
constexpr double kLastDampedError = 1e-7;
// Joints that break in one kick, each of which may relieve the next. Any more break as the step
// ends.
constexpr int kMostSnaps = 16;
// In kinetic energies. Stopping the bodies dead takes one.
constexpr double kMostWorkOfKick = 4;
constexpr double kMostWorkOfContacts = 1e-3;
// Bodies may have no room to part. This share of compliance then keeps the answer finite, and they
// move by at most this many radii in an interval.
constexpr double kRecoveryCompliance = 1e-6;
constexpr double kFarthestRecovery = 0.1;

}  // namespace

Block::Block(Arena& arena) {
  solver_.restart(arena);
  restart_all(arena, contacts, articulations, members_, contacts_);
}

void Block::load(const Interval& interval, double substep, BodyGatherer& gatherer,
                 SolverBodies& slots) {
  gatherer.begin(interval.movers, solver_.bodies);
  contacts_.reserve(contacts.size());
  for (Contact* const contact : contacts) {
    const ContactShape shape(interval, *contact, gatherer);
    contacts_.emplace_back(interval, *contact, shape, substep, solver_.bodies, solver_.rows);
  }
  linkage_.load(interval, articulations, gatherer, solver_);
  // A surface couples no rows that its body did not.
  solver_.is_ordered = contacts.empty() || contacts.back()->kind == Contact::Kind::kSurface;

  members_.push_back({kGround});
  for (const std::uint32_t mover : gatherer.movers()) {
    const Mover& body = interval.movers.mover[mover];
    members_.push_back({.slot = body.slot,
                        .mover = mover,
                        .radius = interval.movers.path[mover].radius,
                        .is_resisted = interval.fields.stiffness().includes(body.row),
                        .in_cloth = body.in_cloth});
    if (body.in_cloth) cloth_node_ = mover;
  }
  for (ArenaList<Twist>* const column :
       {&columns_.incoming, &columns_.unconstrained, &columns_.applied, &columns_.last, &mean_}) {
    column->restart(interval.arena, members_.size(), {});
  }

  // The velocities that a second of the remembered forces gives are their accelerations.
  std::ranges::fill(solver_.bodies.velocities, Twist{});
  linkage_.linearize(solver_, 1);
  solver_.warm_start();
  for (std::size_t body = 1; body < members_.size(); ++body) {
    Member& member = members_[body];
    member.acceleration = solver_.bodies.velocities[body];
    slots.accelerations[member.slot] += member.acceleration;
  }
  linkage_.weigh_servos(interval, solver_);
  recovers_ = std::ranges::any_of(
      contacts_, [&](const ContactRows& each) { return each.recovery(interval) > 0; });
  if (recovers_) plan_recovery(interval);
}

/// Solves the same rows for displacements (split impulses), so that undoing an overlap gives no
/// speed.
void Block::plan_recovery(const Interval& interval) {
  ArenaList<Row> kept;
  kept.restart(interval.arena);
  for (Row& row : solver_.rows) {
    kept.push_back(row);
    row.compliance = kRecoveryCompliance * solver_.inverse_mass(row);
    const std::uint32_t body = row.all_terms[row.all_terms[0].body == kGround ? 1 : 0].body;
    row.tolerance = kRecoveryCompliance * members_[body].radius;
    row.impulse = 0;
    if (std::exchange(row.friction, 0) > 0) row.bound(0, 0);
  }
  for (const ContactRows& contact : contacts_)
    solver_.rows[contact.normal_row()].target = contact.recovery(interval);
  std::ranges::fill(solver_.bodies.velocities, Twist{});
  solver_.warm_start();
  solver_.solve(kMostIterations);
  std::ranges::copy(kept, solver_.rows.begin());

  double farthest = kFarthestRecovery;
  for (std::size_t body = 1; body < members_.size(); ++body)
    farthest =
        std::max(farthest, length(solver_.bodies.velocities[body].linear) / members_[body].radius);
  for (std::size_t body = 1; body < members_.size(); ++body) {
    members_[body].recovery =
        solver_.bodies.velocities[body] * (kFarthestRecovery / (farthest * interval.duration));
  }
}

void Block::recover(const Interval& interval, const Kick& kick, SolverBodies& slots) const {
  double lifted = 0;
  for (const Member& member : std::span(members_).subspan(1)) {
    const std::uint32_t slot = member.slot;
    const Twist move = member.recovery * kick.drift;
    slots.all[slot].move_by(move);
    // A hand that presses it has no potential.
    const auto holds_it = [&](const Grab& grab) {
      return grab.body == interval.movers.id[member.mover];
    };
    const Vec2 pull = std::ranges::any_of(interval.state.grabs, holds_it)
                          ? interval.movers.free_acceleration(member.mover)
                          : slots.applied[slot].linear;
    lifted -= dot(slots.all[slot].momentum_at({pull}).linear, move.linear);
  }
  // Unless the user made the overlaps, this gives back what was lost by sinking into them.
  Tally& tally = interval.state.tally;
  if (interval.state.parting_spawns) {
    tally.added_energy += lifted;
  } else if (std::ranges::any_of(contacts_, &ContactRows::damps)) {
    tally.lost.impacts -= lifted;
  }
}

void Block::solve(const Interval& interval, const Kick& kick, SolverBodies& slots,
                  StruckContacts& struck) {
  if (recovers_) recover(interval, kick, slots);
  read(kick, slots);
  for (ContactRows& contact : contacts_) {
    contact.refresh(solver_.bodies, columns_.incoming, kick.substep);
    if (contact.locate(solver_.bodies)) contact.linearize(solver_.bodies, solver_.rows);
    const bool is_held =
        contact.prepare(interval, kick, solver_.bodies, columns_.incoming, solver_.rows, struck);
    if (contact.has_static_friction())
      contact.choose_friction(interval, kick, columns_.incoming, columns_.last, solver_.rows);
    contact.guess(is_held ? kick.duration : 0, solver_.rows);
  }
  linkage_.linearize(solver_, kick.duration);
  linkage_.prepare(interval, kick, columns_, solver_);
  solver_.warm_start();

  settle(kick);
  for (int snaps = 0; snaps < kMostSnaps && linkage_.snap_weakest(interval, solver_); ++snaps)
    settle(kick);
  Work work = measure_work(kick);
  if (explodes(interval, work)) {
    sweep_only(kick);
    work = measure_work(kick);
  }
  const double by_springs = linkage_.advance_springs(interval, kick, solver_);
  if (linkage_.pay(interval, kick, columns_, work.lossless + by_springs, solver_))
    work = measure_work(kick);

  for (ContactRows& contact : contacts_) contact.record(interval, kick, solver_.rows);
  linkage_.record(interval, kick, columns_, work.lossless + by_springs, solver_);
  work.book(interval.state.tally);
  interval.budget.plan(solver_.take_work());
  write(kick, slots);
}

void Block::impel_cloth(double duration, SolverBodies& slots) const {
  if (cloth_node_ == Movers::kNone || linkage_.joints().empty()) return;
  for (const Member& member : members_) {
    if (member.in_cloth) slots.velocities[member.slot] += member.acceleration * duration;
  }
}

void Block::read(const Kick& kick, const SolverBodies& slots) {
  for (std::size_t body = 1; body < members_.size(); ++body) {
    const std::uint32_t slot = members_[body].slot;
    solver_.bodies.all[body].position = slots.all[slot].position;
    solver_.bodies.all[body].angle = slots.all[slot].angle;
    columns_.incoming[body] = slots.velocities_before[slot];
    columns_.applied[body] = slots.applied[slot];
    columns_.last[body] = slots.accelerations[slot];
    // The slot's velocity holds the guess that the rows will do as they did in the last kick.
    solver_.bodies.velocities[body] = columns_.unconstrained[body] =
        slots.velocities[slot] - members_[body].acceleration * kick.duration;
  }
}

void Block::settle(const Kick& kick) {
  if (converge(kick, Aim::kPosition)) return;
  solver_.take_back(columns_.unconstrained);
  converge(kick, Aim::kSpeed);
}

/// Newton's method, with the Jacobians of the present positions. Returns false if a jerk is too
/// sharp for the rods to keep their lengths through this substep.
bool Block::converge(const Kick& kick, Aim aim) {
  const bool must_hold = aim == Aim::kPosition && kick.drift > 0;
  for (int iteration = 0;; ++iteration) {
    for (const ContactRows& contact : contacts_)
      contact.aim(kick, iteration, solver_.bodies, solver_.rows);
    linkage_.aim(kick, aim, iteration, solver_);
    if (iteration > 0 && linkage_.is_damped()) loosen_tolerances(kick);
    if (iteration == 0 && solver_.drop_bad_guess(columns_.unconstrained))
      return converge(kick, aim);
    if (solver_.is_solved()) return true;
    if (iteration == kMostIterations) break;
    solver_.iterate();
    if (must_hold && !linkage_.are_stable(kick, solver_)) return false;
  }
  if (must_hold && !linkage_.hold(kick, solver_)) return false;
  solver_.sweep();
  return true;
}

/// The next kick starts from these impulses, so a steady load is still solved in full.
void Block::loosen_tolerances(const Kick& kick) {
  if (std::ranges::any_of(contacts_, &ContactRows::needs_exact_load)) return;
  const double speed = (kick.drift > 0 ? kDampedError : kLastDampedError) / kick.substep;
  for (Row& row : solver_.rows) {
    double radius = kNever;  // Of the smallest body that it pushes.
    for (const auto& [body, jacobian] : row.terms()) {
      if (body != kGround && jacobian.linear != Vec2{})
        radius = std::min(radius, members_[body].radius);
    }
    row.tolerance += speed * (radius == kNever ? 1 : radius);
  }
}

/// Rows that contradict each other, as those of two solid rods that cross do, have no solution. The
/// factors may then give impulses of any size.
bool Block::explodes(const Interval& interval, const Work& work) const {
  // The kinetic energy that there is, that motors give, or that could be made without harm.
  double most = linkage_.joints().empty() ? 0 : std::abs(work.by_drivers);
  for (std::uint32_t at = 1; at < members_.size(); ++at) {
    const RigidBody& body = solver_.bodies.all[at];
    if (!body.is_free()) return false;  // A driven body may give any amount.
    const Twist& velocity = columns_.unconstrained[at];
    const double brisk = (members_[at].radius + linkage_.reeled()) / interval.duration;
    most += (dot(body.momentum_at(velocity), velocity) + square(brisk) / body.inverse_mass) / 2;
  }
  // A reel that squeezes contacts makes them do work, which they never should.
  if (linkage_.reeled() > 0 && -work.lost.impacts > kMostWorkOfContacts * most) return true;
  return std::abs(work.lossless) + std::abs(work.lost.impacts) + std::abs(work.lost.friction) >
         kMostWorkOfKick * most;
}

/// Sweeps come nowhere near a solution, but make no energy.
void Block::sweep_only(const Kick& kick) {
  solver_.take_back(columns_.unconstrained);
  for (const ContactRows& contact : contacts_) {
    contact.aim(kick, 0, solver_.bodies, solver_.rows);
    double& target = solver_.rows[contact.normal_row()].target;
    target = std::min(target, 0.0);
  }
  linkage_.aim(kick, Aim::kSpeed, 0, solver_);
  for (int sweep = 0; sweep < kMostIterations; ++sweep) solver_.sweep(true);
}

// Potential energy follows the velocity in the middle of a substep, which for the half kick at
// either end of the interval is not the mean over that kick. Rods pay back what they take, so they
// must count the difference, except where Resistances::account() has.
Work Block::measure_work(const Kick& kick) {
  const RigidBodies& bodies = solver_.bodies;
  const double lead = linkage_.empty() ? 0 : (kick.lag - kick.drift / 2) / 2;
  Work work;
  for (std::uint32_t body = 1; body < bodies.count(); ++body) {
    mean_[body] = (columns_.incoming[body] + bodies.velocities[body]) * 0.5;
    if (lead == 0 || members_[body].is_resisted) continue;
    const Twist& applied = columns_.applied[body];
    mean_[body] += applied * lead;
    work.lossless += dot(bodies.all[body].momentum_at(applied), applied) * kick.duration * lead;
  }
  for (const ContactRows& contact : contacts_) contact.add_work(bodies, mean_, solver_.rows, work);
  linkage_.add_work(solver_, mean_, work);
  return work;
}

void Block::write(const Kick& kick, SolverBodies& slots) {
  for (std::size_t body = 1; body < members_.size(); ++body) {
    Member& member = members_[body];
    const Twist acceleration =
        (solver_.bodies.velocities[body] - columns_.unconstrained[body]) * (1 / kick.duration);
    slots.velocities[member.slot] += (acceleration - member.acceleration) * kick.duration;
    member.acceleration = acceleration;
  }
}

}  // namespace carom
