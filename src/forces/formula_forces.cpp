#include "forces/formula_forces.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "forces/formula_field.hpp"
#include "forces/kick_scope.hpp"
#include "forces/passes.hpp"

namespace carom {
namespace {

// A first trial has a sample for each radius of the way, up to these: for a body, and for them all.
constexpr double kMostFirstSamples = 64;
constexpr double kFirstSamplesInAll = 4096;

}  // namespace

void FormulaForces::enrol(const Interval& interval, Islands& islands) {
  const State& state = interval.state;
  restart_all(interval.arena, movers_, bodies_);
  if (state.forces.formulas.entries().empty()) return;
  const auto field_of = [&](std::uint32_t mover) {
    return FormulaField(state, interval.movers.mover[mover].row);
  };
  for (std::uint32_t mover = 0; mover < interval.movers.count(); ++mover) {
    if (field_of(mover).acts()) movers_.push_back(mover);
  }
  if (movers_.empty()) return;

  bodies_.resize(interval.movers.count(), {});
  const PaceLimits limits{
      turn_in_field(movers_.size()), most_pass_substeps(state.bodies),
      std::min(kFirstSamplesInAll / static_cast<double>(movers_.size()), kMostFirstSamples)};
  interval.workers.for_items(movers_.size(), [&](std::uint32_t place) {
    const std::uint32_t mover = movers_[place];
    const FormulaField field = field_of(mover);
    Path& path = interval.movers.path[mover];
    Arc& arc = path.arc;
    bodies_[mover].pace =
        find_pace(field, {arc, path.radius, interval.start_time, interval.duration}, limits);
    if (interval.wrapping.is_on())
      bodies_[mover].way_home = interval.wrapping.way_home(arc.position);
    arc.acceleration += field.pull_at(arc.position, arc.velocity, interval.start_time).all;
  });
  for (const std::uint32_t mover : movers_) {
    const double radians = bodies_[mover].pace.top * interval.duration;
    islands.tether(interval, mover, std::min(radians / limits.turn, limits.most_substeps));
    islands.require(mover, std::min(radians / kMostTurn, limits.most_substeps));
  }
}

bool FormulaForces::load(const Interval& interval, std::uint8_t rung) {
  by_rung_[rung].restart(interval.arena);
  for (const std::uint32_t mover : movers_) {
    if (interval.movers.mover[mover].batch != rung) continue;
    by_rung_[rung].push_back(mover);
    interval.budget.garbled_a_field |=
        bodies_[mover].pace.top * interval.duration > kMostTurn * kSubstepLadder[rung];
  }
  for (const auto& [key, def] : interval.state.forces.formulas.entries())
    interval.budget.plan(def.compiled->work() * by_rung_[rung].size() * kSubstepLadder[rung]);
  return !by_rung_[rung].empty();
}

void FormulaForces::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (const std::uint32_t mover : by_rung_[kick.rung]) {
    const Mover& body = interval.movers.mover[mover];
    const FormulaField::Pull pull =
        FormulaField(interval.state, body.row)
            .pull_at(bodies.all[body.slot].position,
                     bodies.velocities_after(kick.lag)[body.slot].linear,
                     interval.start_time + kick.time, sweep_in(interval, kick, bodies, mover));
    const double share = bodies_[mover].pace.stable_share(kick.substep);
    bodies.applied[body.slot].linear += pull.all * share;
    bodies_[mover].working = pull.working * share;
    if (pull.broken != 0) interval.budget.broken_formula = pull.broken;
    if (interval.state.free_bodies.any()) {
      interval.state.free_bodies.add(body.row, BodyForceType::kFormula,
                                     pull.all * (share * body.mass() * kick.duration));
    }
  }
}

void FormulaForces::account(const Interval& interval, const Kick& kick,
                            const SolverBodies& bodies) {
  for (const std::uint32_t mover : by_rung_[kick.rung]) {
    const Mover& body = interval.movers.mover[mover];
    account_detour(interval, mover, bodies.mean_velocities()[body.slot] * kick.duration);
    if (interval.wrapping.is_on())
      book_wrapping(interval, body.row, bodies.all[body.slot].position, bodies_[mover]);
  }
}

void FormulaForces::account_detour(const Interval& interval, std::uint32_t mover,
                                   const Twist& detour) {
  const Mover& body = interval.movers.mover[mover];
  if (!body.is_driven())
    interval.state.tally.added_energy += body.mass() * dot(bodies_[mover].working, detour.linear);
}

/// A potential may differ between the edge that a body leaves by, and the one that it comes in at.
void FormulaForces::book_wrapping(const Interval& interval, std::uint32_t row, Vec2 position,
                                  Body& body) {
  const Vec2 way_home = interval.wrapping.way_home(position);
  const Vec2 way_before = std::exchange(body.way_home, way_home);
  if (way_home == way_before) return;
  const auto within_area = [&](Vec2 point) {
    const Vec2 tile = interval.wrapping.tile();
    return Vec2{std::clamp(point.x, 0.0, tile.x), std::clamp(point.y, 0.0, tile.y)};
  };
  const Vec2 exit = within_area(position + way_before);
  const Vec2 entry = within_area(exit + (way_home - way_before));
  const FormulaField field(interval.state, row);
  interval.state.tally.added_energy += field.potential_at(entry) - field.potential_at(exit);
}

}  // namespace carom
