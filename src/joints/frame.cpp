#include "joints/frame.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "impacts/snapping.hpp"

namespace carom {
namespace {

// Rods in a loop may say the same thing twice, or be asked for an infinite force, as a level
// tightrope is. So they give by this share of what their force would move their ends in a substep.
constexpr double kGiveInLoops = 2e-4;
// Shares of the shortest rod: the error to aim for, and the most to accept.
constexpr double kExact = 1e-11;
constexpr double kAcceptable = 1e7 * kExact;
constexpr int kMostIterations = 10;
constexpr int kMostRopeRounds = 12;
// Beyond this strain, as in rod_substeps.cpp, a substep is too long for the tension and gains
// energy.
constexpr double kUnstableStrain = 0.2;
// Beyond this one, elastic impacts on the frame would gain it.
constexpr double kRoughStrain = 0.01;
// A rod that is set going along itself by this share of its length in an interval stops with a
// jolt.
constexpr double kJolting = 1e-3;
// In each interval.
constexpr double kLoopSlackKept = 0.9;

double stretch_of(const Interval& interval, const Rod& rod, const Kick& kick) {
  const double stretch = rod.axis.distance - rod.reel.at(kick.time / interval.duration) - rod.slack;
  return rod.is_rope ? std::max(stretch, 0.0) : stretch;
}

/// The length that a rod should have after the kick's drift.
double aim_of(const Interval& interval, const Rod& rod, const Kick& kick) {
  return rod.target(interval, kick) + rod.slack +
         stretch_of(interval, rod, kick) * (1 - Frame::kMending);
}

}  // namespace

void Frame::load(const Interval& interval, const Articulation& articulation, SolverBodies& bodies,
                 ArenaLists<std::uint32_t>& ends_by_slot) {
  articulation_ = &articulation;
  restart_all(interval.arena, rods_, joints_, rows_);
  rods_.reserve(articulation.links.size());
  give_ = articulation.loops() > 0 ? kGiveInLoops : 0;

  double shortest = kNever;
  bool is_set_going = false;
  std::uint32_t entries = 0;
  for (const std::uint32_t link : articulation.links) {
    const auto row = static_cast<std::uint32_t>(rods_.size());
    Rod& rod = rods_.emplace_back(interval, link, bodies);
    const bool is_placed = was_placed(interval, link);
    rod.set_reel(interval, plan_reel(interval, link, rod.axis.distance, is_placed), bodies);
    if (is_placed) interval.state.links.load[link].slack = 0;
    is_adjusted_ |=
        is_users_work(interval, interval.state.links.load[link], is_placed, rod.reel.turns());
    std::uint32_t first = row;
    for (std::uint8_t end = 0; end < 2; ++end) {
      const Grip& grip = rod.strand.grips[end];
      if (grip.inverse_mass == 0) continue;
      ends_by_slot.for_each(grip.slot, [&](std::uint32_t other) {
        joints_.push_back({{row, other / 2}, {end, static_cast<std::uint8_t>(other % 2)}});
        first = std::min(first, other / 2);
      });
      ends_by_slot.add(grip.slot, 2 * row + end);
    }
    entries += row - first + 1;
    rows_.push_back({first, entries - 1});

    shortest = std::min(shortest, rod.reel.end);
    has_ropes_ |= rod.is_rope;
    reels_ |= rod.reel.turns();
    const double travel = rod.strand.opening(bodies.velocity, rod.axis) * interval.duration;
    is_set_going |= (!rod.is_rope || rod.force > 0) && std::abs(travel) > kJolting * rod.reel.end;
  }
  entries_.restart(interval.arena, entries, 0);
  axes_.restart(interval.arena, rods_.size(), {});
  unknowns_.restart(interval.arena, rods_.size(), 0);
  tolerance_ =
      kExact * shortest +
      0x1p-49 * largest_component(interval.movers.path[articulation.members[0]].arc.position);
  is_jolted_ = is_set_going;
}

/// Entry (i, j) is how much an impulse in link j slows the opening of link i.
void Frame::factor(double give, bool with_ropes) {
  const auto takes_part = [&](std::size_t row) {
    return !rods_[row].is_rope || (with_ropes && rods_[row].is_taut);
  };
  std::fill(entries_.begin(), entries_.end(), 0);
  const Skyline matrix(rows_, entries_);
  for (std::size_t row = 0; row < rods_.size(); ++row) {
    if (takes_part(row)) matrix.at(row, row) = rods_[row].strand.lightness(axes_[row]) * (1 + give);
  }
  for (const auto& [rods, ends] : joints_) {
    if (!takes_part(rods[0]) || !takes_part(rods[1])) continue;
    const Grip& grip = rods_[rods[0]].strand.grips[ends[0]];
    const Axis& first = axes_[rods[0]];
    const Axis& second = axes_[rods[1]];
    const double shared = grip.inverse_mass * dot(first.direction, second.direction) +
                          grip.inverse_rim_mass * first.levers[ends[0]] * second.levers[ends[1]];
    matrix.at(rods[0], rods[1]) += ends[0] == ends[1] ? shared : -shared;
  }
  matrix.factor();
}

/// Finer substeps make the give stiffer, which would fling a loop that is under load. So the
/// stretch that they no longer stand behind becomes slack, as in a cloth.
void Frame::plan_slack(const Interval& interval, const Kick& kick) {
  for (Rod& rod : rods_) {
    LinkLoad& load = interval.state.links.load[rod.link];
    if (!reels_ && std::abs(load.slack) > tolerance_) rod.slack = load.slack * kLoopSlackKept;
    if (!reels_ && kick.substep < load.substep) {
      rod.slack += stretch_of(interval, rod, kick) * (1 - square(kick.substep / load.substep));
    }
    load.slack = rod.slack;
    load.substep = kick.substep;
  }
}

void Frame::solve(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  if (give_ > 0 && kick.time == 0) plan_slack(interval, kick);
  // The velocities hold the last kick's forces, which now turn with their rods.
  for (std::size_t row = 0; row < rods_.size(); ++row) {
    Rod& rod = rods_[row];
    rod.strand.pull(bodies.velocity, rod.axis, -rod.force * kick.duration);
    axes_[row] = rod.axis = rod.strand.axis(bodies.position);
    rod.impulse = 0;
    rod.add_impulse(bodies, rod.force * kick.duration);
    rod.is_taut = !rod.is_rope || rod.force > 0;
  }

  if (!settle(interval, kick, bodies) && kick.drift > 0) {
    // Stopping every rod from opening is always possible, and can only take energy.
    is_jolted_ = true;
    interval.budget.deadened_rods |= !reels_ && kick.time > 0;
    interval.budget.strained_rods |= std::any_of(rods_.begin(), rods_.end(), [&](const Rod& rod) {
      return rod.reel.end != interval.state.links.link[rod.link].length && !rod.is_rope;
    });
    for (Rod& rod : rods_) rod.add_impulse(bodies, -rod.impulse);
    // The lengths will stray. Have them reeled back in, which is gentler than mending.
    for (const std::uint32_t mover : members())
      interval.state.bodies.history[interval.movers.mover[mover].row].was_placed = true;
    Kick without_drift = kick;
    without_drift.drift = 0;
    settle(interval, without_drift, bodies);
  }
  for (Rod& rod : rods_) rod.force = rod.impulse / kick.duration;
  note_strain(interval, kick, bodies);
}

void Frame::note_strain(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  const bool is_strained = std::any_of(rods_.begin(), rods_.end(), [&](const Rod& rod) {
    const Vec2 travel = (bodies.velocity.linear(rod.strand.grips[1].slot) -
                         bodies.velocity.linear(rod.strand.grips[0].slot)) *
                        kick.substep;
    const double pull = std::abs(rod.force) * rod.strand.lightness(rod.axis) * square(kick.substep);
    return std::max(pull * rod.reel.end, length_squared(travel)) >
           kRoughStrain * square(rod.reel.end);
  });
  if (is_strained == std::exchange(is_strained_, is_strained)) return;
  for (const std::uint32_t mover : members()) interval.movers.mover[mover].strained = is_strained;
}

bool Frame::settle(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (int round = 0; round < kMostRopeRounds; ++round) {
    factor(give_ * kick.substep / kick.duration, true);
    interval.budget.plan(std::uint64_t{entries_.size()} * entries_.size() / rods_.size());
    if (kick.drift == 0) {
      stop_opening(bodies);
    } else if (!converge(interval, kick, bodies)) {
      return false;
    }
    if (has_ropes_ && revise_ropes(interval, kick, bodies)) continue;
    return std::all_of(rods_.begin(), rods_.end(), [&](const Rod& rod) {
      return std::abs(rod.impulse) * rod.strand.lightness(rod.axis) * kick.drift <=
             kUnstableStrain * rod.reel.end;
    });
  }
  return false;
}

void Frame::stop_opening(SolverBodies& bodies) {
  for (std::size_t row = 0; row < rods_.size(); ++row) {
    unknowns_[row] = rods_[row].strand.opening(bodies.velocity, rods_[row].axis);
  }
  add_solution(bodies);
}

/// Newton's method, with the matrix of the present positions.
bool Frame::converge(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  const double give = give_ * kick.substep / kick.duration;
  double last_error = kNever;
  for (int iteration = 0;; ++iteration) {
    interval.budget.plan(4 * rods_.size() + entries_.size());
    double error = 0;
    for (std::size_t row = 0; row < rods_.size(); ++row) {
      const Rod& rod = rods_[row];
      unknowns_[row] = 0;
      if (!rod.is_taut) continue;
      const double stretch =
          length(rod.strand.span(bodies.position_after(kick.drift))) - aim_of(interval, rod, kick);
      unknowns_[row] = stretch / kick.drift - give * rod.strand.lightness(rod.axis) * rod.impulse;
      error = std::max(error, std::abs(unknowns_[row]) * kick.drift);
    }
    if (error <= tolerance_) return true;
    if (iteration == kMostIterations || (iteration > 1 && error >= last_error)) {
      return error <= tolerance_ * (kAcceptable / kExact);
    }
    last_error = error;
    add_solution(bodies);
  }
}

void Frame::add_solution(SolverBodies& bodies) {
  Skyline(rows_, entries_).solve(unknowns_);
  for (std::size_t row = 0; row < rods_.size(); ++row)
    rods_[row].add_impulse(bodies, unknowns_[row]);
}

/// Slackens the ropes that push, and tightens those that would stretch. Returns whether it did.
bool Frame::revise_ropes(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  bool is_revised = false;
  for (Rod& rod : rods_) {
    if (!rod.is_rope || (rod.is_taut && rod.impulse >= 0)) continue;
    if (rod.is_taut) {
      rod.add_impulse(bodies, -rod.impulse);
      rod.is_taut = false;
      is_revised = true;
    } else if (kick.drift > 0 && length(rod.strand.span(bodies.position_after(kick.drift))) >
                                     aim_of(interval, rod, kick) + 2 * tolerance_) {
      const bool will_snap = shares_impacts() && rod.force == 0 && !rod.reel.turns() &&
                             is_about_to_snap(interval, rod, kick, bodies);
      if (will_snap) continue;
      rod.is_taut = is_revised = is_jolted_ = true;
    }
  }
  return is_revised;
}

/// Potential energy follows the velocity in the middle of a substep, and the work of a half kick
/// its mean. Where rods change a velocity abruptly, the difference is part of what they did.
double Frame::work_at_end_of_interval(const Interval& interval, const Kick& kick,
                                      const SolverBodies& bodies) const {
  double work = 0;
  for (const std::uint32_t mover : members()) {
    const Mover& body = interval.movers.mover[mover];
    work += body.mass() *
            dot(bodies.applied.linear(body.slot),
                bodies.velocity.linear(body.slot) - bodies.velocity_before.linear(body.slot));
  }
  return work * (kick.drift > 0 ? kick.substep : -kick.substep) / 4;
}

double Frame::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  double by_rods = 0;
  double by_drivers = 0;
  for (Rod& rod : rods_) {
    by_rods -= rod.impulse * rod.strand.opening(bodies.mean_velocity(), rod.axis);
    by_drivers += rod.impulse * rod.strand.driven_opening(bodies.mean_velocity(), rod.axis);
    rod.total_impulse += rod.impulse;
  }
  Tally& tally = interval.state.tally;
  tally.added_energy += by_drivers;
  work_ += by_rods;
  if (kick.duration < kick.substep) work_ -= work_at_end_of_interval(interval, kick, bodies);
  totals_.on_slots += by_rods + by_drivers;
  totals_.added += by_drivers;
  if (kick.drift > 0) return by_rods + by_drivers;

  for (const Rod& rod : rods_) store_load(interval, rod.link, rod.total_impulse, rod.force);
  if (is_adjusted_) {
    tally.added_energy += work_;
    totals_.added += work_;
  } else if (is_jolted_ || reels_ || give_ > 0) {
    totals_.lost = -work_;
    book_loss(tally, -work_, is_jolted_ || reels_);
  }
  return by_rods + by_drivers;
}

void Frame::brace(const SolverBodies& bodies, double ahead) {
  for (std::size_t row = 0; row < rods_.size(); ++row) {
    axes_[row] = rods_[row].strand.axis(bodies.position_after(ahead));
  }
  factor(square(give_), false);
}

std::span<const double> Frame::share_out(FreedomColumn& change) {
  for (std::size_t row = 0; row < rods_.size(); ++row) {
    unknowns_[row] = rods_[row].strand.opening(change, axes_[row]);
  }
  Skyline(rows_, entries_).solve(unknowns_);
  for (std::size_t row = 0; row < rods_.size(); ++row) {
    rods_[row].strand.pull(change, axes_[row], unknowns_[row]);
  }
  return unknowns_;
}

}  // namespace carom
