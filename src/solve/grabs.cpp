#include "solve/grabs.hpp"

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
// The share of the body's speed that the damper takes in one slice.
constexpr double kDampingPerSlice = 0.25;

}  // namespace

void Grabs::enrol(const Leg& leg, Slicing& slicing) {
  all_.restart(leg.arena);
  if (leg.state.grabs.empty()) return;
  linked_.reset(leg.movers.count());
  for (std::uint32_t link = 0; link < leg.rigging.count(); ++link) {
    const auto& [from, to] = leg.rigging[link];
    if (from.moves() && to.moves()) linked_.join(from.mover, to.mover);
  }

  for (const Grab& grab : leg.state.grabs) {
    const auto row = leg.state.bodies.find(grab.body);
    if (!row || !leg.state.bodies.matter[*row].is_free()) continue;
    const std::uint32_t mover = leg.neighbours.movers_by_row()[*row];
    Arc& arc = leg.movers.path[mover].arc;
    Vec2 target = grab.pointer + grab.offset;
    if (leg.wrapping.is_on()) {
      target += leg.wrapping.way_home(target - arc.position + leg.wrapping.tile() / 2);
    }
    // One light node has to haul a whole cloth, without the force to rip it.
    const double burden = linked_mass(leg, mover) * leg.movers.mover[mover].inverse_mass;
    const Hold hold{
        mover, target, leg.state.settings.rate, std::min(std::sqrt(burden), kMostFirmness), {}};
    arc.acceleration += pull(leg, hold, arc.position, arc.velocity);
    slicing.tether(leg, mover, 2 * hold.omega * hold.firmness * leg.duration / kDampingPerSlice);
    all_.push_back(hold);
  }
}

double Grabs::linked_mass(const Leg& leg, std::uint32_t mover) {
  double mass = 0;
  for (std::uint32_t other = 0; other < leg.movers.count(); ++other) {
    if (linked_.root(other) == linked_.root(mover)) mass += leg.movers.mover[other].mass();
  }
  return mass;
}

Vec2 Grabs::pull(const Leg& leg, const Hold& hold, Vec2 position, Vec2 velocity) {
  const double distance = length(hold.target - position);
  const Vec2 toward = distance > 0 ? (hold.target - position) / distance : Vec2{};
  const double closing = std::max(dot(velocity, toward), 0.0);
  // Only the pull is limited. The damper must still quell a body that bounces on a wall in the way.
  const double most = kReach * leg.movers.path[hold.mover].radius * hold.omega;
  const Vec2 wanted = toward * std::min(distance * hold.omega - 2 * closing, most) -
                      (velocity - toward * closing) * 2;
  // The hand also bears the body's weight.
  return wanted * (hold.omega * hold.firmness) - leg.movers.free_acceleration(hold.mover);
}

bool Grabs::load(const Leg& leg, std::uint8_t rung, const SlicedBodies& /*bodies*/) {
  holds_[rung].restart(leg.arena);
  const double firmest = kDampingPerSlice * kSliceLadder[rung] / leg.duration;
  for (Hold hold : all_) {
    if (leg.movers.mover[hold.mover].batch != rung) continue;
    hold.firmness = std::min(hold.firmness, firmest / (2 * hold.omega));
    holds_[rung].push_back(hold);
  }
  return !holds_[rung].empty();
}

void Grabs::accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  for (Hold& hold : holds_[kick.rung]) {
    const std::uint32_t slot = leg.movers.mover[hold.mover].slot;
    hold.acceleration =
        pull(leg, hold, bodies.position.linear(slot), bodies.velocity_after(kick.lag).linear(slot));
    bodies.applied.add(slot, hold.acceleration, 0);
  }
}

void Grabs::account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies) {
  for (const Hold& hold : holds_[kick.rung]) {
    const Mover& body = leg.movers.mover[hold.mover];
    // A frame books a half kick as if every force had a potential: see Frame::work_at_end_of_leg().
    const bool follows_slice = kick.duration < kick.slice && body.rigged && !body.limp;
    const FreedomColumn& in_slice = kick.drift > 0 ? bodies.velocity : bodies.velocity_before;
    const Vec2 velocity =
        follows_slice ? in_slice.linear(body.slot) : bodies.mean_velocity().linear(body.slot);
    leg.state.tally.added_energy += body.mass() * kick.duration * dot(hold.acceleration, velocity);
  }
}

void Grabs::account_detour(const Leg& leg, std::uint32_t mover, Vec2 detour) {
  const Mover& body = leg.movers.mover[mover];
  for (const Hold& hold : holds_[body.batch]) {
    if (hold.mover == mover)
      leg.state.tally.added_energy += body.mass() * dot(hold.acceleration, detour);
  }
}

}  // namespace carom
