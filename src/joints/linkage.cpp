#include "joints/linkage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom {
namespace {

// After a payment, which seldom changes which rows are active.
constexpr int kMostIterationsAfterPaying = 4;

double kinetic_energy(const RigidBodies& bodies) {
  double twice = 0;
  for (std::uint32_t at = 0; at < bodies.count(); ++at)
    twice += dot(bodies.all[at].momentum_at(bodies.velocities[at]), bodies.velocities[at]);
  return twice / 2;
}

}  // namespace

void Linkage::take_up_debt(auto& load, bool& rings) {
  debt_.taken += std::exchange(load.debt, 0);
  rings |= std::exchange(load.rings, false);
}

void Linkage::leave_debt(auto& load, const Interval& interval, const RigidBodies& bodies) const {
  // A gain beyond what they still have is not worth freezing them for later.
  load.debt = std::max(debt_.taken, -kinetic_energy(bodies));
  if (load.debt < 0) load.debt *= square(debt_.restitution);
  load.rings = any_set_going(interval, bodies);
}

void Linkage::load(const Interval& interval, std::span<const Articulation* const> articulations,
                   BodyGatherer& gatherer, DirectSolver& solver) {
  restart_all(interval.arena, rods_, joints_, debt_.motion, changes_, impulses_);
  first_row_ = solver.rows.size();
  are_compliant_ = first_row_ > 0;  // Contacts close loops too.
  bool rings = false;
  is_damped_ =
      !articulations.empty() && std::ranges::all_of(articulations, &Articulation::is_damped);
  const auto take_up = [&](const auto& rows, auto& load) {
    reeled_ += rows.reeled();
    is_adjusted_ |= rows.is_adjusted();
    take_up_debt(load, rings);
  };
  for (const Articulation* articulation : articulations) {
    debt_.restitution = std::min(debt_.restitution, articulation->restitution);
    are_compliant_ |= articulation->loops() > 0;
    debt_.is_anchored |= articulation->anchors > 0;
    rods_.reserve(rods_.size() + articulation->links.size());
    joints_.reserve(joints_.size() + articulation->joints.size());
    solver.rows.reserve(solver.rows.size() + articulation->links.size() +
                        JointLoad::kMostRows * articulation->joints.size());
    for (const std::uint32_t tie : articulation->ordered) {
      if (interval.graph.is_joint(tie)) {
        take_up(joints_.emplace_back(interval, tie, articulation->is_damped, gatherer, solver),
                joint_load_at(interval, tie));
      } else {
        take_up(rods_.emplace_back(interval, tie, articulation->triangles, gatherer, solver),
                interval.state.links.load[tie]);
      }
    }
  }
  unpaid_ = debt_.taken;
  is_set_going_ = !rings && any_set_going(interval, solver.bodies);
}

// Whatever only pushes or only pulls may be gone by the time that a servo brakes.
void Linkage::weigh_servos(const Interval& interval, DirectSolver& solver) {
  if (std::ranges::none_of(joints_, &JointRows::plans_braking)) return;
  ArenaList<Row> kept;
  kept.restart(interval.arena);
  for (Row& row : solver.rows) {
    kept.push_back(row);
    if (kept.size() > first_row_ && row.least < 0) continue;
    row.friction = 0;
    row.bound(0, 0);
  }
  changes_.resize(solver.rows.size());
  for (JointRows& joint : joints_) {
    if (joint.plans_braking()) joint.weigh_servo(solver, changes_);
  }
  std::ranges::copy(kept, solver.rows.begin());
}

bool Linkage::any_set_going(const Interval& interval, const RigidBodies& bodies) const {
  const auto is_set_going = [&](const auto& each) { return each.is_set_going(interval, bodies); };
  return std::ranges::any_of(rods_, is_set_going) || std::ranges::any_of(joints_, is_set_going);
}

void Linkage::linearize(DirectSolver& solver, double duration) {
  if (std::exchange(was_jerked_, false)) duration = 0;
  for (Rod& rod : rods_) rod.linearize(solver.bodies, duration, solver.rows[rod.row()]);
  for (JointRows& joint : joints_) joint.linearize(solver, duration);
}

void Linkage::prepare(const Interval& interval, const Kick& kick, const KickColumns& columns,
                      DirectSolver& solver) {
  for (Rod& rod : rods_)
    rod.prepare(interval, kick, are_compliant_, solver, columns.last, solver.rows[rod.row()]);
  for (JointRows& joint : joints_) joint.prepare(interval, kick, are_compliant_, columns, solver);
}

void Linkage::aim(const Kick& kick, Aim aim, int iteration, DirectSolver& solver) {
  was_jerked_ = aim == Aim::kSpeed;
  for (const Rod& rod : rods_) rod.aim(solver.bodies, kick, aim, iteration, solver.rows[rod.row()]);
  for (const JointRows& joint : joints_) joint.aim(kick, aim, iteration, solver);
}

bool Linkage::are_stable(const Kick& kick, const DirectSolver& solver) const {
  return std::ranges::all_of(
             rods_, [&](const Rod& rod) { return rod.is_stable(kick, solver.rows[rod.row()]); }) &&
         std::ranges::all_of(joints_,
                             [&](const JointRows& joint) { return joint.is_stable(kick, solver); });
}

bool Linkage::hold(const Kick& kick, const DirectSolver& solver) const {
  return std::ranges::all_of(
             rods_,
             [&](const Rod& rod) { return rod.holds(solver, kick, solver.rows[rod.row()]); }) &&
         std::ranges::all_of(joints_,
                             [&](const JointRows& joint) { return joint.holds(kick, solver); });
}

bool Linkage::snap_weakest(const Interval& interval, DirectSolver& solver) {
  if (!interval.state.joints.any_breakable || joints_.empty()) return false;
  const auto strain = [&](const JointRows& joint) { return joint.strain(interval, solver); };
  JointRows& weakest = *std::ranges::max_element(joints_, {}, strain);
  if (!(strain(weakest) > 1)) return false;
  weakest.snap(interval, solver);
  return true;
}

void Linkage::add_work(const DirectSolver& solver, std::span<const Twist> velocities,
                       Work& work) const {
  for (const Rod& rod : rods_) {
    const Row& row = solver.rows[rod.row()];
    const double done = work.of(row, solver.bodies, velocities);
    if (row.impulse == row.most && !rod.is_adjusted()) {
      work.lost.breaks -= done;
    } else {
      work.lossless += done;
    }
  }
  for (const JointRows& joint : joints_) joint.add_work(solver, velocities, work);
}

double Linkage::advance_springs(const Interval& interval, const Kick& kick,
                                const DirectSolver& solver) {
  double& heat = interval.state.tally.lost.damping;
  double sum = 0;
  for (Rod& rod : rods_) sum += rod.advance_spring(kick, solver.rows[rod.row()], heat);
  for (JointRows& joint : joints_) sum += joint.advance_spring(kick, solver, heat);
  return sum;
}

// A small debt is paid by scaling the motion that the rows allow. What a jerk takes is too much
// for that, and often leaves no such motion, so the rods give it back as a rebound along them.
bool Linkage::pay(const Interval& interval, const Kick& kick, const KickColumns& columns,
                  double work, DirectSolver& solver) {
  is_scaled_ = false;
  if (empty() || is_users_kick(kick)) return false;
  const double older = std::exchange(unpaid_, 0);
  const double owed = debt_.assess(solver.bodies, columns.applied, kick.substep, debt_.taken - work,
                                   interval.state.tally.lost.impacts);
  if (owed == 0) return false;

  keep_to_rows(solver);
  unpaid_ = owed - debt_.pay(solver.bodies, owed, kMostScaling);
  is_scaled_ = true;
  // The rods stay as they are now, even where that is not quite what they aimed for.
  for (Row& row : std::span(solver.rows).subspan(first_row_)) {
    if (row.least < row.impulse && row.impulse < row.most) row.target -= solver.shortfall(row);
  }
  // A motor would undo a payment, or owe it anew, so the debt is part of its work.
  if (std::ranges::any_of(joints_,
                          [&](const JointRows& joint) { return joint.is_powered(solver); })) {
    interval.state.tally.added_energy -= unpaid_;
    debt_.taken -= std::exchange(unpaid_, 0);
  }
  // An older debt has no jerk to rebound from, and a reel must leave its bodies no speed.
  const double rebound = std::clamp(owed - older, std::min(unpaid_, 0.0), std::max(unpaid_, 0.0));
  if (rebound < -debt_.tolerated || (rebound > debt_.tolerated && reeled_ == 0))
    unpaid_ -= pay_by_rebound(columns, rebound, solver);
  solver.solve(kMostIterationsAfterPaying);
  return true;
}

/// Takes out of the debt's motion all that would change the speed of an active row.
void Linkage::keep_to_rows(DirectSolver& solver) {
  changes_.resize(solver.rows.size());
  for (std::size_t at = 0; at < solver.rows.size(); ++at)
    changes_[at] = -solver.rows[at].speed(debt_.motion);
  const std::span<const Twist> response = solver.respond(changes_);
  for (std::size_t at = 0; at < debt_.motion.size(); ++at) debt_.motion[at] += response[at];
}

/// Changes the targets so that the rods pull a multiple more than they did (Poisson's restitution).
/// Returns what that pays.
double Linkage::pay_by_rebound(const KickColumns& columns, double amount, DirectSolver& solver) {
  std::ranges::fill(changes_, 0);
  for (std::size_t at = first_row_; at < solver.rows.size(); ++at) {
    const Row& row = solver.rows[at];
    if (row.impulse != 0)
      changes_[at] =
          solver.speed(row) + row.compliance * row.impulse - row.speed(columns.unconstrained);
  }
  for (const JointRows& joint : joints_) joint.leave_out_lossy(changes_);
  impulses_.resize(changes_.size());
  std::ranges::copy(changes_, impulses_.begin());
  const std::span<const Twist> response = solver.respond(impulses_);

  EnergyParabola energy;
  for (std::size_t at = 0; at < solver.rows.size(); ++at) {
    energy.slope += impulses_[at] * solver.speed(solver.rows[at]);
    energy.curvature += impulses_[at] * solver.rows[at].speed(response);
  }
  if (!(energy.curvature > 0)) return 0;
  const double multiple = amount > 0 || energy.slope > 0 ? energy.multiple_for(amount) : 0;
  for (std::size_t at = first_row_; at < solver.rows.size(); ++at)
    solver.rows[at].target += multiple * changes_[at];
  was_jerked_ = true;
  return energy.at(multiple);
}

void Linkage::record(const Interval& interval, const Kick& kick, const KickColumns& columns,
                     double work, const DirectSolver& solver) {
  if (empty()) {
    debt_.taken -= work;
    return;
  }
  const RigidBodies& bodies = solver.bodies;
  double by_scaling = 0;
  for (std::uint32_t body = 1; is_scaled_ && body < bodies.count(); ++body) {
    by_scaling += dot(bodies.all[body].momentum_at(debt_.motion[body]),
                      columns.incoming[body] + bodies.velocities[body]) /
                  2;
  }
  for (Rod& rod : rods_) rod.record(interval, kick, solver, solver.rows[rod.row()]);
  for (JointRows& joint : joints_) joint.record(interval, kick, solver);

  Tally& tally = interval.state.tally;
  if (is_users_kick(kick)) {
    const double lost = is_adjusted_ ? 0 : std::max(-work, 0.0) * (1 - square(debt_.restitution));
    tally.lost.impacts += lost;
    tally.added_energy += work + lost;
  } else {
    debt_.taken -= work + by_scaling;
  }
  if (kick.drift > 0) return;
  if (rods_.empty()) {
    leave_debt(joints_[0].load(), interval, bodies);
  } else {
    leave_debt(interval.state.links.load[rods_[0].link()], interval, bodies);
  }
}

}  // namespace carom
