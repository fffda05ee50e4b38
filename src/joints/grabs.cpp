#include "joints/grabs.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// The spring's angular frequency is the step rate. So the body trails a steady pointer by about two
// steps, which evens out the pointer's jerks before a throw.
//
// Its force stops growing at this many radii from the pointer.
constexpr double kReach = 4;
constexpr double kMostFirmness = 16;
// The share of the body's speed that the damper takes in one substep.
constexpr double kDampingPerSubstep = 0.25;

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
    const std::uint32_t mover = interval.neighbours.movers_by_row()[*row];
    Arc& arc = interval.movers.path[mover].arc;
    Vec2 target = grab.pointer + grab.offset;
    if (interval.wrapping.is_on()) {
      target += interval.wrapping.way_home(target - arc.position + interval.wrapping.tile() / 2);
    }
    // One light node has to haul a whole cloth, without the force to rip it.
    const double burden = linked_mass(interval, mover) * interval.movers.mover[mover].inverse_mass;
    const Hold hold{mover,
                    target,
                    interval.state.settings.rate,
                    std::min(std::sqrt(burden), kMostFirmness),
                    {}};
    arc.acceleration += pull(interval, hold, arc.position, arc.velocity);
    islands.tether(interval, mover,
                   2 * hold.omega * hold.firmness * interval.duration / kDampingPerSubstep);
    all_.push_back(hold);
  }
}

double Grabs::linked_mass(const Interval& interval, std::uint32_t mover) {
  double mass = 0;
  for (std::uint32_t other = 0; other < interval.movers.count(); ++other) {
    if (linked_.root(other) == linked_.root(mover)) mass += interval.movers.mover[other].mass();
  }
  return mass;
}

Vec2 Grabs::pull(const Interval& interval, const Hold& hold, Vec2 position, Vec2 velocity) {
  const double distance = length(hold.target - position);
  const Vec2 toward = distance > 0 ? (hold.target - position) / distance : Vec2{};
  const double closing = std::max(dot(velocity, toward), 0.0);
  // Only the pull is limited. The damper must still quell a body that bounces on a wall in the way.
  const double most = kReach * interval.movers.path[hold.mover].radius * hold.omega;
  const Vec2 wanted = toward * std::min(distance * hold.omega - 2 * closing, most) -
                      (velocity - toward * closing) * 2;
  // The hand also bears the body's weight.
  return wanted * (hold.omega * hold.firmness) - interval.movers.free_acceleration(hold.mover);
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
    hold.acceleration = pull(interval, hold, bodies.all[slot].position,
                             bodies.velocities_after(kick.lag)[slot].linear);
    bodies.applied[slot].linear += hold.acceleration;
  }
}

void Grabs::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const Hold& hold : holds_[kick.rung]) {
    const Mover& body = interval.movers.mover[hold.mover];
    // Rods book a half kick as if every force had a potential: see Block::measure_work().
    const bool follows_substep = kick.duration < kick.substep && body.articulated && !body.in_cloth;
    const ArenaList<Twist>& in_substep =
        kick.drift > 0 ? bodies.velocities : bodies.velocities_before;
    const Vec2 velocity =
        follows_substep ? in_substep[body.slot].linear : bodies.mean_velocities()[body.slot].linear;
    interval.state.tally.added_energy +=
        body.mass() * kick.duration * dot(hold.acceleration, velocity);
  }
}

void Grabs::account_detour(const Interval& interval, std::uint32_t mover, Vec2 detour) {
  const Mover& body = interval.movers.mover[mover];
  for (const Hold& hold : holds_[body.batch]) {
    if (hold.mover == mover)
      interval.state.tally.added_energy += body.mass() * dot(hold.acceleration, detour);
  }
}

}  // namespace carom
