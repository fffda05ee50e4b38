#include "forces/lorentz_force.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/trigonometry.hpp"
#include "forces/kick_scope.hpp"
#include "forces/passes.hpp"

namespace carom {
namespace {

// For a body that may cross the edge of a region.
constexpr double kSubstepsAtEdge = 16;
constexpr std::uint64_t kWorkOfLorentzKick = 3;

bool is_in_a_field(const State& state, std::uint32_t row) {
  const Matter& matter = state.bodies.matter[row];
  if (state.bodies.traits[row].charge == 0 || !matter.is_free()) return false;
  return std::ranges::any_of(state.forces.magnetics.entries(),
                             [&](const auto& each) { return is_among(each.def.groups, matter); }) ||
         std::ranges::any_of(state.forces.electrics.entries(), [&](const auto& each) {
           return each.def.region && is_among(each.def.groups, matter);
         });
}

double charge_per_mass(const Bodies& bodies, std::uint32_t row) {
  return bodies.traits[row].charge / bodies.matter[row].mass;
}

/// The acceleration that turns the velocity which a body has at the moment of a kick.
Vec2 deflection_in(const Kick& kick, Vec2 turn, Vec2 velocity_before, Vec2 by_all_else) {
  const Vec2 velocity = velocity_before + by_all_else * kick.lag;
  return (rotated(velocity, turn) - velocity) / kick.duration;
}

}  // namespace

LorentzForce::Felt LorentzForce::felt_by(const Interval& interval, std::uint32_t row,
                                         const Sweep& sweep) {
  const State& state = interval.state;
  const auto share_of = [&](const auto& def) {
    return exposure(def, state.bodies.matter[row], sweep, interval.wrapping);
  };
  Vec2 electric;
  for (const auto& [key, def] : state.forces.electrics.entries()) {
    if (def.region) electric += def.field * share_of(def);
  }
  double magnetic = 0;
  for (const auto& [key, def] : state.forces.magnetics.entries())
    magnetic += def.field * share_of(def);
  const double response = charge_per_mass(state.bodies, row);
  return {electric * response, -magnetic * response};
}

void LorentzForce::enrol(const Interval& interval, Islands& islands) {
  const State& state = interval.state;
  restart_all(interval.arena, movers_, charges_);
  if (state.forces.magnetics.entries().empty() && state.forces.electrics.entries().empty()) return;
  for (std::uint32_t mover = 0; mover < interval.movers.count(); ++mover) {
    if (is_in_a_field(state, interval.movers.mover[mover].row)) movers_.push_back(mover);
  }
  if (movers_.empty()) return;

  charges_.resize(interval.movers.count(), {});
  const double turn = turn_in_field(movers_.size());
  const double most = most_pass_substeps(state.bodies);
  for (const std::uint32_t mover : movers_) {
    const std::uint32_t row = interval.movers.mover[mover].row;
    Arc& arc = interval.movers.path[mover].arc;
    const Felt felt = felt_by(interval, row, sweep_of(state.bodies, row, 0));
    arc.acceleration += felt.electric;
    Charge& charge = charges_[mover];
    islands.tether(interval, mover, std::min(substeps_for(interval, mover, turn, charge), most));
    islands.require(mover, std::min(charge.top_gyration * interval.duration / kMostTurn, most));
    arc.acceleration += perpendicular(arc.velocity) * felt.gyration;
  }
}

/// A field counts if the body can reach it, whichever way it turns.
double LorentzForce::substeps_for(const Interval& interval, std::uint32_t mover, double turn,
                                  Charge& charge) {
  const State& state = interval.state;
  const std::uint32_t row = interval.movers.mover[mover].row;
  const Path& path = interval.movers.path[mover];
  const double duration = interval.duration;
  const double response = std::abs(charge_per_mass(state.bodies, row));
  const double speed = length(path.arc.velocity);
  const Sweep reach{path.arc.position,
                    path.radius + (speed + length(path.arc.acceleration) * duration) * duration};
  const auto share_of = [&](const auto& def) {
    return exposure(def, state.bodies.matter[row], reach, interval.wrapping);
  };

  double at_edges = 0;
  for (const auto& [key, def] : state.forces.magnetics.entries()) {
    const double share = share_of(def);
    if (share > 0) charge.top_gyration += response * std::abs(def.field);
    if (share > 0 && share < 1) at_edges = kSubstepsAtEdge;
  }
  for (const auto& [key, def] : state.forces.electrics.entries()) {
    const double share = def.region ? share_of(def) : 0;
    const double acceleration = response * length(def.field);
    if (share == 0 || share == 1 || acceleration == 0) continue;
    // At an edge it is like a spring: one as long as the region, or as the way in which it stops.
    const double across = std::min(def.region->width, def.region->height) + path.radius;
    const double pace_squared = std::max(
        acceleration / across, square(acceleration) / (square(speed) + acceleration * path.radius));
    at_edges = std::max({at_edges, kSubstepsAtEdge, std::sqrt(pace_squared) * duration / turn});
  }
  return std::max(at_edges, charge.top_gyration * duration / turn);
}

bool LorentzForce::load(const Interval& interval, std::uint8_t rung) {
  by_rung_[rung].restart(interval.arena);
  for (const std::uint32_t mover : movers_) {
    if (interval.movers.mover[mover].batch != rung) continue;
    by_rung_[rung].push_back(mover);
    interval.budget.garbled_a_field |=
        charges_[mover].top_gyration * interval.duration > kMostTurn * kSubstepLadder[rung];
  }
  interval.budget.plan(kWorkOfLorentzKick * by_rung_[rung].size() * kSubstepLadder[rung]);
  return !by_rung_[rung].empty();
}

/// Contacts and rods have yet to answer, so it takes all else to be as in the last kick.
void LorentzForce::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (const std::uint32_t mover : by_rung_[kick.rung]) {
    const Mover& body = interval.movers.mover[mover];
    Charge& charge = charges_[mover];
    const Felt felt = felt_by(interval, body.row, sweep_in(interval, kick, bodies, mover));
    const double angle = felt.gyration * kick.duration;
    if (std::exchange(charge.angle, angle) != angle) charge.turn = unit(angle);
    charge.electric = felt.electric;
    charge.deflection = deflection_in(kick, charge.turn, bodies.velocities[body.slot].linear,
                                      bodies.accelerations[body.slot].linear - charge.deflection);
    bodies.applied[body.slot].linear += charge.electric + charge.deflection;
  }
}

/// Now that all else is known, it mends that guess.
void LorentzForce::hold(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (const std::uint32_t mover : by_rung_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[mover].slot;
    Charge& charge = charges_[mover];
    const Vec2 before = bodies.velocities_before[slot].linear;
    const Vec2 by_all_else =
        (bodies.velocities[slot].linear - before) / kick.duration - charge.deflection;
    const Vec2 change = deflection_in(kick, charge.turn, before, by_all_else) - charge.deflection;
    charge.deflection += change;
    bodies.applied[slot].linear += change;
    bodies.velocities[slot].linear += change * kick.duration;
  }
}

/// A field in a region has no potential.
void LorentzForce::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const std::uint32_t mover : by_rung_[kick.rung]) {
    const Mover& body = interval.movers.mover[mover];
    const Charge& charge = charges_[mover];
    // In the first and last kicks, the turn is not half way.
    const Vec2 travel = bodies.mean_velocities()[body.slot].linear * kick.duration +
                        charge.deflection * (kick.duration * (kick.duration / 2 - kick.lag));
    interval.state.tally.added_energy += body.mass() * dot(charge.electric, travel);
    FreeBodies& free_bodies = interval.state.free_bodies;
    if (!free_bodies.measures(body.row)) continue;
    const double per_acceleration = body.mass() * kick.duration;
    free_bodies.add(body.row, BodyForceType::kElectric, charge.electric * per_acceleration);
    free_bodies.add(body.row, BodyForceType::kMagnetic, charge.deflection * per_acceleration);
  }
}

void LorentzForce::account_detour(const Interval& interval, std::uint32_t mover,
                                  const Twist& detour) {
  const Mover& body = interval.movers.mover[mover];
  if (!body.is_driven())
    interval.state.tally.added_energy += body.mass() * dot(charges_[mover].electric, detour.linear);
}

Vec2 LorentzForce::deflection_of(std::uint32_t mover) const { return charges_[mover].deflection; }

}  // namespace carom
