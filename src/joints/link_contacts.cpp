#include "joints/link_contacts.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "joints/link_encounter.hpp"

namespace carom {
namespace {

// The share of an overlap that no force made which is handed back in each step, and the most that
// is, in radii.
constexpr double kRecovery = 0.1;
constexpr double kMostRecovery = 0.01;

}  // namespace

void LinkContacts::Touch::aim(const SolverBodies& bodies) {
  const Vec2 center = grips[0].center_at(bodies.position);
  const std::array arms{Vec2{}, grips[1].arm_at(bodies.position), grips[2].arm_at(bodies.position)};
  const Nearest near = nearest_on(grips[1].center_at(bodies.position) + arms[1] - center,
                                  grips[2].center_at(bodies.position) + arms[2] - center);
  distance = near.distance;
  const std::array shares{1.0, near.share - 1, -near.share};
  for (std::size_t party = 0; party < grips.size(); ++party) {
    normal.linear[party] = near.normal * shares[party];
    tangent.linear[party] = perpendicular(near.normal) * shares[party];
    normal.rim[party] = cross(arms[party], normal.linear[party]) / grips[party].radius;
    tangent.rim[party] = cross(arms[party], tangent.linear[party]) / grips[party].radius;
  }
  tangent.rim[0] = -1;
}

void LinkContacts::Touch::push(FreedomColumn& column, const Line& line, double amount) const {
  for (std::size_t party = 0; party < grips.size(); ++party) {
    grips[party].push(column, line.linear[party], line.rim[party], amount);
  }
}

double LinkContacts::Touch::speed_of(std::size_t party, const auto& velocity,
                                     const Line& line) const {
  return grips[party].speed(velocity, line.linear[party], line.rim[party]);
}

double LinkContacts::Touch::speed(const auto& velocity, const Line& line) const {
  return speed_of(0, velocity, line) + speed_of(1, velocity, line) + speed_of(2, velocity, line);
}

double LinkContacts::Touch::lightness(const Line& line) const {
  double sum = 0;
  for (std::size_t party = 0; party < grips.size(); ++party) {
    sum += grips[party].inverse_mass * length_squared(line.linear[party]) +
           grips[party].inverse_rim_mass * square(line.rim[party]);
  }
  return sum;
}

void LinkContacts::load(const Interval& interval, std::uint8_t rung, SolverBodies& bodies) {
  touches_.restart(interval.arena);
  const double substep = interval.duration / kSubstepLadder[rung];
  const std::span<LinkPair> pairs = interval.link_neighbours.pairs();
  for (std::uint32_t place = 0; place < pairs.size(); ++place) {
    LinkPair& pair = pairs[place];
    if (!pair.held || interval.movers.mover[first_mover(interval, pair)].batch != rung) continue;
    // The solver sees even a pair at rest close by one substep's fall.
    pair.bounce_speed = std::max(pair.bounce_speed, pair.pressing * substep);
    const Strand strand(interval, pair.link, bodies);
    Touch touch{
        .grips = {Grip(interval.movers, pair.disc, bodies), strand.grips[0], strand.grips[1]},
        .pair = place,
        .friction = material_of(interval, pair).friction,
        .bounce_speed = pair.bounce_speed,
        .fall_speed =
            crowd_speed(length(interval.movers.free_acceleration(first_mover(interval, pair))),
                        pair.radius, interval.duration),
        .substep = substep};
    touch.aim(bodies);

    // As between bodies, only overlap that force made may push back.
    const ContactLoad load = ContactMemory::recall(interval.state, memory_key(interval, pair));
    const double compression =
        load.substep > 0 ? load.compression * square(substep / load.substep) : 0;
    const double excess =
        std::max(clearance_of(interval, pair) - touch.distance - compression, 0.0);
    const double recovery =
        std::min(kRecovery * excess, kMostRecovery * pair.radius + pair.pressing * square(substep));
    touch.reach = clearance_of(interval, pair) - excess + recovery;
    touch.parting = interval.state.parting_spawns ? recovery / interval.duration : 0;
    touch.slot = interval.movers.mover[first_mover(interval, pair)].slot;
    touch.normal.force = load.normal_force;
    touch.tangent.force = load.tangent_force;
    touch.push(bodies.acceleration, touch.normal, touch.normal.force);
    touch.push(bodies.acceleration, touch.tangent, touch.tangent.force);
    touches_.push_back(touch);
    interval.budget.plan(std::uint64_t{10} * kSubstepLadder[rung]);
  }
}

void LinkContacts::solve(const Kick& kick, SolverBodies& bodies) {
  for (Touch& touch : touches_) solve(touch, kick, bodies);
}

void LinkContacts::solve(Touch& touch, const Kick& kick, SolverBodies& bodies) {
  const auto add_forces = [&](double share) {
    touch.push(bodies.velocity, touch.normal, touch.normal.force * share * kick.duration);
    touch.push(bodies.velocity, touch.tangent, touch.tangent.force * share * kick.duration);
  };
  const auto set_force = [&](Line& line, double force) {
    touch.push(bodies.velocity, line, (force - line.force) * kick.duration);
    line.force = force;
  };
  // The velocities hold the last kick's forces, which now turn and slide with the contact.
  const double last_distance = touch.distance;
  add_forces(-1);
  touch.aim(bodies);
  add_forces(1);

  const double gap = touch.distance - touch.reach;
  const double opening = touch.speed(bodies.velocity, touch.normal);
  // Beside a pinned end, a link has almost no lightness, and so the contact would be too stiff.
  const double lightness =
      std::max(touch.lightness(touch.normal),
               0.1 * (touch.grips[1].inverse_mass + touch.grips[2].inverse_mass));
  const double excess = opening + std::max(gap, gap * kPushOut) / kick.substep;
  const double wanted = (touch.normal.force - excess / (lightness * kick.substep)) * (1 - kLeak);
  const bool is_struck =
      touch.normal.force == 0 && -opening > 2 * touch.bounce_speed && kick.drift > 0;
  const bool lets_go =
      touch.distance - last_distance > touch.fall_speed * kick.substep && opening > 0;
  set_force(touch.normal, is_struck || lets_go ? 0 : std::max(wanted, 0.0));

  const double limit = touch.friction * touch.normal.force;
  const double slip = touch.speed(bodies.velocity, touch.tangent);
  const double to_stick =
      touch.tangent.force -
      slip / (std::max(touch.lightness(touch.tangent), lightness) * kick.substep);
  set_force(touch.tangent, std::clamp(to_stick, -limit, limit));
}

LinkContacts::Totals LinkContacts::account(const Kick& kick, SolverBodies& bodies) const {
  Totals totals;
  const auto velocity = bodies.mean_velocity();
  for (const Touch& touch : touches_) {
    const double impulse = touch.normal.force * kick.duration;
    const double rubbing = touch.tangent.force * kick.duration;
    totals.friction_heat -= rubbing * touch.speed(velocity, touch.tangent);
    bodies.meter_driver(touch.slot, impulse * touch.parting);
    totals.driver_work += impulse * touch.parting;
    for (std::size_t party = 0; party < touch.grips.size(); ++party) {
      if (!touch.grips[party].is_driven) continue;
      const double work = -impulse * touch.speed_of(party, velocity, touch.normal) -
                          rubbing * touch.speed_of(party, velocity, touch.tangent);
      bodies.meter_driver(touch.grips[party].slot, work);
      totals.driver_work += work;
    }
  }
  return totals;
}

void LinkContacts::store(const Interval& interval, ContactMemory& memory) const {
  for (const Touch& touch : touches_) {
    if (touch.normal.force == 0) continue;
    const LinkPair& pair = interval.link_neighbours.pairs()[touch.pair];
    memory.note(memory_key(interval, pair),
                {touch.normal.force, touch.tangent.force,
                 std::max(touch.reach - touch.distance, 0.0), touch.substep});
    interval.movers.mover[first_mover(interval, pair)].crowding = kCrowded;
  }
}

}  // namespace carom
