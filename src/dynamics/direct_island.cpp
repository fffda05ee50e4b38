#include "dynamics/direct_island.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace carom {
namespace {

// In a kick. Most take one or two.
constexpr int kMostIterations = 10;
// Bodies may have no room to part. This share of compliance then keeps the answer finite, and they
// move by at most this many radii in an interval.
constexpr double kRecoveryCompliance = 1e-6;
constexpr double kFarthestRecovery = 0.1;

}  // namespace

DirectIsland::DirectIsland(Arena& arena) {
  solver_.restart(arena);
  parts.restart(arena);
  restart_all(arena, members_, contacts_);
}

void DirectIsland::load(const Interval& interval, double substep, BodyGatherer& gatherer,
                        SolverBodies& slots) {
  // Surfaces come first, and so have the last word: no load presses a body through a wall.
  gatherer.begin(interval.movers, solver_.bodies);
  contacts_.reserve(parts.with_surfaces.size() + parts.between_bodies.size() +
                    parts.on_links.size());
  for (Contact* const contact : parts.with_surfaces)
    contacts_.emplace_back(interval, ContactShape::Kind::kSurface, *contact, substep, gatherer,
                           solver_);
  for (Contact* const contact : parts.between_bodies)
    contacts_.emplace_back(interval, ContactShape::Kind::kBodies, *contact, substep, gatherer,
                           solver_);
  for (LinkPair* const pair : parts.on_links)
    contacts_.emplace_back(interval, *pair, substep, gatherer, solver_);
  rods_.load(interval, parts.articulations, gatherer, solver_);
  // A support couples no rows that its body did not.
  solver_.is_ordered = parts.between_bodies.empty() && parts.on_links.empty();

  members_.push_back({kGround});
  for (const std::uint32_t mover : gatherer.movers()) {
    members_.push_back({interval.movers.mover[mover].slot, interval.movers.path[mover].radius});
    if (interval.movers.mover[mover].in_cloth) cloth_node_ = mover;
  }
  for (ArenaList<Twist>* const column :
       {&columns_.incoming, &columns_.unconstrained, &columns_.applied, &columns_.last, &mean_}) {
    column->restart(interval.arena, members_.size(), {});
  }

  // The velocities that a second of the remembered forces gives are their accelerations.
  std::ranges::fill(solver_.bodies.velocities, Twist{});
  linearize(1);
  solver_.warm_start();
  for (std::size_t body = 1; body < members_.size(); ++body) {
    Member& member = members_[body];
    member.acceleration = solver_.bodies.velocities[body];
    slots.accelerations[member.slot] += member.acceleration;
  }
  recovers_ = std::ranges::any_of(contacts_, [](const auto& each) { return each.recovery() > 0; });
  if (recovers_) plan_recovery(interval);
}

void DirectIsland::linearize(double duration) {
  for (RigidContact& contact : contacts_) contact.linearize(solver_, duration);
  rods_.linearize(solver_, duration);
}

/// Solves the same rows for displacements (split impulses), so that undoing an overlap gives no
/// speed.
void DirectIsland::plan_recovery(const Interval& interval) {
  ArenaList<Row> kept;
  kept.restart(interval.arena);
  for (Row& row : solver_.rows) {
    kept.push_back(row);
    row.compliance = kRecoveryCompliance * solver_.inverse_mass(row);
    row.tolerance = kRecoveryCompliance * members_[row.all_terms[0].body].radius;
    row.impulse = 0;
    if (std::exchange(row.friction, 0) > 0) row.bound(0, 0);
  }
  for (const RigidContact& contact : contacts_)
    solver_.rows[contact.normal_row()].target = contact.recovery();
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

void DirectIsland::recover(const Interval& interval, const Kick& kick, SolverBodies& slots) const {
  double lifted = 0;
  for (const auto& [slot, radius, acceleration, recovery] : std::span(members_).subspan(1)) {
    const Twist move = recovery * kick.drift;
    slots.all[slot].move_by(move);
    lifted -= dot(slots.all[slot].momentum_at(slots.applied[slot]).linear, move.linear);
  }
  // Unless the user made the overlaps, this gives back what was lost by sinking into them.
  Tally& tally = interval.state.tally;
  if (interval.state.parting_spawns) {
    tally.added_energy += lifted;
  } else if (std::ranges::any_of(contacts_, &RigidContact::damps)) {
    tally.lost.impacts -= lifted;
  }
}

double DirectIsland::solve(const Interval& interval, const Kick& kick, SolverBodies& slots,
                           StruckPairs& struck) {
  if (recovers_) recover(interval, kick, slots);
  read(kick, slots);
  linearize(kick.duration);
  for (RigidContact& contact : contacts_)
    contact.prepare(interval, kick, columns_.incoming, solver_, struck);
  rods_.prepare(interval, kick, columns_, solver_);
  solver_.warm_start();

  if (!converge(kick, Rod::Aim::kLength)) {
    std::ranges::copy(columns_.unconstrained, solver_.bodies.velocities.begin());
    for (Row& row : solver_.rows) row.impulse = 0;
    converge(kick, Rod::Aim::kSpeed);
  }
  Work work = measure_work(kick);
  if (rods_.pay(interval, kick, columns_, work.lossless, solver_)) work = measure_work(kick);

  for (RigidContact& contact : contacts_) contact.record(interval, kick, solver_);
  work.on_slots += rods_.record(interval, kick, columns_, work.lossless, solver_);
  Tally& tally = interval.state.tally;
  tally.added_energy += work.by_drivers;
  tally.lost.impacts += work.lost.impacts;
  tally.lost.friction += work.lost.friction;
  tally.lost.breaks += work.lost.breaks;
  interval.budget.plan(solver_.take_work());
  write(kick, slots);
  return work.on_slots;
}

void DirectIsland::read(const Kick& kick, const SolverBodies& slots) {
  for (std::size_t body = 1; body < members_.size(); ++body) {
    const auto& [slot, radius, acceleration, recovery] = members_[body];
    solver_.bodies.all[body].position = slots.all[slot].position;
    solver_.bodies.all[body].angle = slots.all[slot].angle;
    columns_.incoming[body] = slots.velocities_before[slot];
    columns_.applied[body] = slots.applied[slot];
    columns_.last[body] = slots.accelerations[slot];
    // The slot's velocity holds the guess that the rows will do as they did in the last kick.
    solver_.bodies.velocities[body] = columns_.unconstrained[body] =
        slots.velocities[slot] - acceleration * kick.duration;
  }
}

/// Newton's method, with the Jacobians of the present positions. Returns false if a jerk is too
/// sharp for the rods to keep their lengths through this substep.
bool DirectIsland::converge(const Kick& kick, Rod::Aim aim) {
  const bool must_hold = aim == Rod::Aim::kLength && kick.drift > 0;
  for (int iteration = 0;; ++iteration) {
    for (const RigidContact& contact : contacts_) contact.aim(kick, iteration, solver_);
    rods_.aim(kick, aim, iteration, solver_);
    if (solver_.is_solved()) return true;
    if (iteration == kMostIterations) break;
    solver_.iterate();
    if (must_hold && !rods_.are_stable(kick, solver_)) return false;
  }
  if (must_hold && !rods_.hold(kick, solver_)) return false;
  solver_.sweep();
  return true;
}

// The work of an impulse is the impulse times the mean velocity over the kick. But potential energy
// follows the velocity in the middle of a substep, which for the half kick at either end of the
// interval is not that mean. The difference counts as part of what the rows did.
DirectIsland::Work DirectIsland::measure_work(const Kick& kick) {
  for (std::size_t body = 1; body < members_.size(); ++body)
    mean_[body] = (columns_.incoming[body] + solver_.bodies.velocities[body]) * 0.5;
  const double lead = (kick.lag - kick.drift / 2) / 2;

  Work work;
  for (std::uint32_t body = 1; lead != 0 && !rods_.all().empty() && body < members_.size();
       ++body) {
    const Twist& applied = columns_.applied[body];
    work.lossless +=
        dot(solver_.bodies.all[body].momentum_at(applied), applied) * kick.duration * lead;
  }
  const auto work_of = [&](const Row& row) {
    if (row.impulse == 0) return 0.0;
    const double relative = row.impulse * row.speed(mean_);
    const double by_drivers = -row.impulse * solver_.bodies.driven_speed(row, mean_);
    work.by_drivers += by_drivers;
    work.on_slots += relative + by_drivers;
    return lead == 0 ? relative : relative + row.impulse * row.speed(columns_.applied) * lead;
  };
  for (const RigidContact& contact : contacts_) {
    const double normal = work_of(solver_.rows[contact.normal_row()]);
    if (contact.damps()) {
      work.lost.impacts -= normal;
    } else {
      work.lossless += normal;
    }
    if (contact.has_friction())
      work.lost.friction -= work_of(solver_.rows[contact.normal_row() + 1]);
  }
  for (const Row& row : std::span(solver_.rows).subspan(rods_.first_row())) {
    if (row.impulse == row.most) {
      work.lost.breaks -= work_of(row);
    } else {
      work.lossless += work_of(row);
    }
  }
  return work;
}

void DirectIsland::write(const Kick& kick, SolverBodies& slots) {
  for (std::size_t body = 1; body < members_.size(); ++body) {
    Member& member = members_[body];
    const Twist acceleration =
        (solver_.bodies.velocities[body] - columns_.unconstrained[body]) * (1 / kick.duration);
    slots.velocities[member.slot] += (acceleration - member.acceleration) * kick.duration;
    member.acceleration = acceleration;
  }
}

void DirectIsland::store(const Interval& interval, ContactMemory& memory) const {
  for (const RigidContact& contact : contacts_) contact.store(interval, memory);
}

}  // namespace carom
