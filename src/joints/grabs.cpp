#include "joints/grabs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/trigonometry.hpp"
#include "dynamics/ladder.hpp"
#include "state/geometry.hpp"

namespace carom {
namespace {

// The spring's angular frequency is the step rate. So the body trails a steady pointer by about two
// steps, which evens out the pointer's jerks before a throw.
//
// Its force stops growing at this many radii from the pointer, of a disc with the body's area.
constexpr double kReach = 4;
constexpr double kMostFirmness = 16;
// The share of the body's speed that the damper takes in one substep.
constexpr double kDampingPerSubstep = 0.25;
// The radians that a body may turn about the held point in one substep.
constexpr double kTurnPerSubstep = 0.1;
// A body that hangs from the hand swings through a few times, and then is still.
constexpr double kSwingDampingRatio = 0.3;
// Where no weight sets the pace of a swing, its spin falls by this share in each step.
constexpr double kLeastSwingDamping = 1.0 / 30;

}  // namespace

void Grabs::enrol(const Interval& interval, Islands& islands) {
  all_.restart(interval.arena);
  if (interval.state.grabs.empty()) return;
  linked_.reset(interval.movers.count());
  for (std::uint32_t link = 0; link < interval.graph.count(); ++link) {
    const auto& [from, to] = interval.graph[link];
    if (from.moves() && to.moves()) linked_.join(from.mover, to.mover);
  }

  for (const Grab& grab : interval.state.grabs) {
    const auto row = interval.state.bodies.find(grab.body);
    if (!row || !interval.state.bodies.matter[*row].is_free()) continue;
    const Hold hold = hold_of(interval, grab, *row);
    const Twist velocity = velocity_of(interval.movers, hold.mover);
    interval.movers.path[hold.mover].arc.acceleration +=
        pull(interval, hold, rigid_body_of(interval.movers, hold.mover), velocity).linear;
    const double swing = hold.arm != Vec2{} ? std::abs(velocity.angular) : 0;
    islands.tether(
        interval, hold.mover,
        std::max(2 * hold.omega * hold.firmness * interval.duration / kDampingPerSubstep,
                 std::min(swing * interval.duration / kTurnPerSubstep, most_substeps(interval))));
    all_.push_back(hold);
  }
}

Grabs::Hold Grabs::hold_of(const Interval& interval, const Grab& grab, std::uint32_t row) {
  const State& state = interval.state;
  const std::uint32_t mover = interval.neighbours.movers_by_row()[row];
  const Path& path = interval.movers.path[mover];
  Vec2 target = grab.pointer + grab.offset;
  if (interval.wrapping.is_on()) {
    target += interval.wrapping.way_home(target - path.arc.position + interval.wrapping.tile() / 2);
  }
  // One light node has to haul a whole cloth, without the force to rip it.
  const double burden = linked_mass(interval, mover) * interval.movers.mover[mover].inverse_mass;
  Hold hold{mover, target, state.settings.rate, std::min(std::sqrt(burden), kMostFirmness),
            kReach * path.radius};
  const Geometry* const geometry = state.bodies.geometry[row].get();
  if (geometry == nullptr && grab.arm == Vec2{}) return hold;

  if (geometry != nullptr) hold.reach = kReach * std::sqrt(geometry->area / std::numbers::pi);
  hold.arm = rotated(grab.arm, unit(state.bodies.motion[row].angle));
  const double swing_frequency =
      std::sqrt(length(interval.movers.free_acceleration(mover)) * length(hold.arm) /
                (state.bodies.matter[row].unit_inertia + length_squared(hold.arm)));
  hold.spin_damping = std::clamp(2 * kSwingDampingRatio * swing_frequency,
                                 kLeastSwingDamping * hold.omega, hold.omega);
  return hold;
}

double Grabs::linked_mass(const Interval& interval, std::uint32_t mover) {
  double mass = 0;
  for (std::uint32_t other = 0; other < interval.movers.count(); ++other) {
    if (linked_.root(other) == linked_.root(mover)) mass += interval.movers.mover[other].mass();
  }
  return mass;
}

Twist Grabs::pull(const Interval& interval, const Hold& hold, const RigidBody& body,
                  const Twist& velocity) {
  const Vec2 arm = rotated(hold.arm, unit(body.angle));
  const Vec2 sideways = perpendicular(arm);
  const Vec2 offset = hold.target - body.position - arm;
  const Vec2 moving = velocity.linear + sideways * velocity.angular;
  const double distance = length(offset);
  const Vec2 toward = distance > 0 ? offset / distance : Vec2{};
  const double closing = std::max(dot(moving, toward), 0.0);
  // Only the pull is limited. The damper must still quell a body that bounces on a wall in the way.
  const Vec2 wanted =
      toward * std::min(distance * hold.omega - 2 * closing, hold.reach * hold.omega) -
      (moving - toward * closing) * 2;
  // The hand also bears the body's weight,
  Vec2 of_point =
      wanted * (hold.omega * hold.firmness) - interval.movers.free_acceleration(hold.mover);
  // and the pull of its swing, so that the point stays under the pointer. To follow a spin that is
  // quicker than the spring would pump it.
  of_point += arm * square(std::min(std::abs(velocity.angular), hold.omega));

  // The force that gives the point this acceleration, while a torque damps the swing about it.
  const double per_unit_inertia = body.inverse_inertia / body.inverse_mass;
  const double inertia_ratio = 1 + length_squared(arm) * per_unit_inertia;  // About the point.
  const double angular = cross(arm, of_point) * (per_unit_inertia / inertia_ratio) -
                         hold.spin_damping * velocity.angular;
  return {of_point - sideways * angular, angular};
}

double Grabs::work_of(const Interval& interval, const Hold& hold, const Twist& way) {
  return dot(rigid_body_of(interval.movers, hold.mover).momentum_at(hold.acceleration), way);
}

bool Grabs::load(const Interval& interval, std::uint8_t rung) {
  holds_[rung].restart(interval.arena);
  const double firmest = kDampingPerSubstep * kSubstepLadder[rung] / interval.duration;
  for (Hold hold : all_) {
    if (interval.movers.mover[hold.mover].batch != rung) continue;
    hold.firmness = std::min(hold.firmness, firmest / (2 * hold.omega));
    holds_[rung].push_back(hold);
  }
  return !holds_[rung].empty();
}

void Grabs::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (Hold& hold : holds_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[hold.mover].slot;
    hold.acceleration =
        pull(interval, hold, bodies.all[slot], bodies.velocities_after(kick.lag)[slot]);
    bodies.applied[slot] += hold.acceleration;
  }
}

void Grabs::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const Hold& hold : holds_[kick.rung]) {
    const Mover& body = interval.movers.mover[hold.mover];
    // Rods book a half kick as if every force had a potential: see Block::measure_work().
    const bool follows_substep = kick.duration < kick.substep && body.articulated && !body.in_cloth;
    const ArenaList<Twist>& in_substep =
        kick.drift > 0 ? bodies.velocities : bodies.velocities_before;
    const Twist velocity =
        follows_substep ? in_substep[body.slot] : bodies.mean_velocities()[body.slot];
    interval.state.tally.added_energy += work_of(interval, hold, velocity * kick.duration);
    // It is a source apart from apply_force().
    interval.state.free_bodies.add(body.row, BodyForceType::kApplied,
                                   hold.acceleration.linear * (body.mass() * kick.duration),
                                   rotated(hold.arm, unit(bodies.all[body.slot].angle)), 1);
  }
}

void Grabs::account_detour(const Interval& interval, std::uint32_t mover, const Twist& detour) {
  const Mover& body = interval.movers.mover[mover];
  for (const Hold& hold : holds_[body.batch]) {
    if (hold.mover == mover) interval.state.tally.added_energy += work_of(interval, hold, detour);
  }
}

}  // namespace carom
