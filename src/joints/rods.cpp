#include "joints/rods.hpp"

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

void Rods::load(const Interval& interval, std::span<const Articulation* const> articulations,
                BodyGatherer& gatherer, DirectSolver& solver) {
  restart_all(interval.arena, rods_, debt_.motion, changes_);
  first_row_ = solver.rows.size();
  are_compliant_ = first_row_ > 0;  // Contacts close loops too.
  bool rings = false;
  for (const Articulation* articulation : articulations) {
    debt_.restitution = std::min(debt_.restitution, articulation->restitution);
    are_compliant_ |= articulation->loops() > 0;
    debt_.is_anchored |= articulation->anchors > 0;
    rods_.reserve(rods_.size() + articulation->ordered.size());
    for (const std::uint32_t link : articulation->ordered) {
      const Rod& rod =
          rods_.emplace_back(interval, link, articulation->triangles, gatherer, solver.bodies);
      reeled_ += rod.reeled();
      is_adjusted_ |= rod.is_adjusted();
      // Islands form anew in each interval, so between intervals their links hold these.
      LinkLoad& load = interval.state.links.load[link];
      debt_.taken += std::exchange(load.debt, 0);
      rings |= std::exchange(load.rings, false);
    }
  }
  solver.rows.resize(first_row_ + rods_.size(), {});
  unpaid_ = debt_.taken;
  is_set_going_ = !rings && any_set_going(interval, solver.bodies);
}

bool Rods::any_set_going(const Interval& interval, const RigidBodies& bodies) const {
  return std::ranges::any_of(rods_,
                             [&](const Rod& rod) { return rod.is_set_going(interval, bodies); });
}

void Rods::linearize(DirectSolver& solver, double duration) {
  for (std::size_t at = 0; at < rods_.size(); ++at)
    rods_[at].linearize(solver.bodies, was_jerked_ ? 0 : duration, solver.rows[first_row_ + at]);
  was_jerked_ = false;
}

void Rods::prepare(const Interval& interval, const Kick& kick, const KickColumns& columns,
                   DirectSolver& solver) {
  for (std::size_t at = 0; at < rods_.size(); ++at)
    rods_[at].prepare(interval, kick, are_compliant_, solver, columns.last,
                      solver.rows[first_row_ + at]);
}

void Rods::aim(const Kick& kick, Rod::Aim aim, int iteration, DirectSolver& solver) {
  was_jerked_ = aim == Rod::Aim::kSpeed;
  for (std::size_t at = 0; at < rods_.size(); ++at)
    rods_[at].aim(solver.bodies, kick, aim, iteration, solver.rows[first_row_ + at]);
}

bool Rods::are_stable(const Kick& kick, const DirectSolver& solver) const {
  const Row* row = solver.rows.data() + first_row_;
  return std::all_of(rods_.begin(), rods_.end(),
                     [&](const Rod& rod) { return rod.is_stable(kick, row[&rod - rods_.data()]); });
}

bool Rods::hold(const Kick& kick, const DirectSolver& solver) const {
  const Row* row = solver.rows.data() + first_row_;
  return std::all_of(rods_.begin(), rods_.end(), [&](const Rod& rod) {
    return rod.holds(solver, kick, row[&rod - rods_.data()]);
  });
}

double Rods::advance_springs(const Interval& interval, const Kick& kick,
                             const DirectSolver& solver) {
  double sum = 0;
  for (std::size_t at = 0; at < rods_.size(); ++at)
    sum += rods_[at].advance_spring(kick, solver.rows[first_row_ + at],
                                    interval.state.tally.lost.damping);
  return sum;
}

// A small debt is paid by scaling the motion that the rows allow. What a jerk takes is too much
// for that, and often leaves no such motion, so the rods give it back as a rebound along them.
bool Rods::pay(const Interval& interval, const Kick& kick, const KickColumns& columns, double work,
               DirectSolver& solver) {
  is_scaled_ = false;
  if (rods_.empty() || is_users_kick(kick)) return false;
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
  // An older debt has no jerk to rebound from, and a reel must leave its bodies no speed.
  const double rebound = std::clamp(owed - older, std::min(unpaid_, 0.0), std::max(unpaid_, 0.0));
  if (rebound < -debt_.tolerated || (rebound > debt_.tolerated && reeled_ == 0))
    unpaid_ -= pay_by_rebound(columns, rebound, solver);
  solver.solve(kMostIterationsAfterPaying);
  return true;
}

/// Takes out of the debt's motion all that would change the speed of an active row.
void Rods::keep_to_rows(DirectSolver& solver) {
  changes_.resize(solver.rows.size());
  for (std::size_t at = 0; at < solver.rows.size(); ++at)
    changes_[at] = -solver.rows[at].speed(debt_.motion);
  const std::span<const Twist> response = solver.respond(changes_);
  for (std::size_t at = 0; at < debt_.motion.size(); ++at) debt_.motion[at] += response[at];
}

/// Changes the targets so that the rods pull a multiple more than they did (Poisson's restitution).
/// Returns what that pays.
double Rods::pay_by_rebound(const KickColumns& columns, double amount, DirectSolver& solver) {
  const auto change_in = [&](std::size_t at) {
    const Row& row = solver.rows[at];
    return at < first_row_ || row.impulse == 0 ? 0
                                               : solver.speed(row) + row.compliance * row.impulse -
                                                     row.speed(columns.unconstrained);
  };
  for (std::size_t at = 0; at < solver.rows.size(); ++at) changes_[at] = change_in(at);
  const std::span<const Twist> response = solver.respond(changes_);

  EnergyParabola energy;
  for (std::size_t at = 0; at < solver.rows.size(); ++at) {
    energy.slope += changes_[at] * solver.speed(solver.rows[at]);
    energy.curvature += changes_[at] * solver.rows[at].speed(response);
  }
  if (!(energy.curvature > 0)) return 0;
  const double multiple = amount > 0 || energy.slope > 0 ? energy.multiple_for(amount) : 0;
  for (std::size_t at = first_row_; at < solver.rows.size(); ++at)
    solver.rows[at].target += multiple * change_in(at);
  was_jerked_ = true;
  return energy.at(multiple);
}

void Rods::record(const Interval& interval, const Kick& kick, const KickColumns& columns,
                  double work, const DirectSolver& solver) {
  if (rods_.empty()) {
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
  for (std::size_t at = 0; at < rods_.size(); ++at)
    rods_[at].record(interval, kick, solver, solver.rows[first_row_ + at]);

  Tally& tally = interval.state.tally;
  if (is_users_kick(kick)) {
    const double lost = is_adjusted_ ? 0 : std::max(-work, 0.0) * (1 - square(debt_.restitution));
    tally.lost.impacts += lost;
    tally.added_energy += work + lost;
  } else {
    debt_.taken -= work + by_scaling;
  }
  if (kick.drift == 0) {
    LinkLoad& keeper = interval.state.links.load[rods_[0].link()];
    // A gain beyond what they still have is not worth freezing them for later.
    keeper.debt = std::max(debt_.taken, -kinetic_energy(solver.bodies));
    if (keeper.debt < 0) keeper.debt *= square(debt_.restitution);
    keeper.rings = any_set_going(interval, solver.bodies);
  }
}

}  // namespace carom
