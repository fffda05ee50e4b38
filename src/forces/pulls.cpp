#include "forces/pulls.hpp"

#include <utility>

#include "forces/fields.hpp"
#include "forces/kepler.hpp"
#include "forces/scope.hpp"

namespace carom {
namespace {

std::uint32_t mover_of(const Interval& interval, std::uint32_t row) {
  return interval.neighbours.movers_by_row()[row];
}

bool is_in_core(const InverseSquare& law, double strength, Vec2 offset, double substep) {
  return law.coarsened(substep).is_in_core(strength, length_squared(law.nearest(offset)));
}

/// Where a centre is `time` into the interval, and how it moves there.
Motion motion_of(const Interval& interval, const Center& center, double time) {
  const Bodies& bodies = interval.state.bodies;
  if (!center.row || !bodies.matter[*center.row].driven) return {center.def.position, {}};
  const auto found = interval.state.drives.find(bodies.identity[*center.row].id);
  if (found == interval.state.drives.end()) {
    const Vec2 velocity = bodies.motion[*center.row].velocity;
    return {center.def.position + velocity * time, velocity};
  }
  const Drive& drive = found->second;
  const double now = interval.start_time + time;
  return {center.def.position + drive.drift * time +
              (drive.sway(now) - drive.sway(interval.start_time)),
          drive.drift + drive.sway_velocity(now)};
}

/// The mean pull in a kick that sends a pair along the chord of its Kepler orbit, so that the drift
/// ends on it (as in Wisdom and Holman's map). `surplus` carries from one kick to the next how much
/// faster the orbit then is than its chord, and `others` is the acceleration from all else.
Vec2 kepler_pull(const Orbit& now, double strength, Vec2 others, const Kick& kick, Vec2& surplus) {
  if (kick.drift == 0) return surplus / kick.duration;
  const Vec2 unpulled = now.velocity + others * kick.duration;
  const Orbit next = orbit_after({now.offset, unpulled + surplus}, strength, kick.drift);
  const Vec2 chord = (next.offset - now.offset) / kick.drift;
  surplus = next.velocity - chord;
  return (chord - unpulled) / kick.duration;
}

}  // namespace

void Pulls::enrol(const Interval& interval, Islands& islands) {
  interval.budget.garbled_a_pass |= interval.fields.attraction().left_out_a_pass();
  for (const CenterPass& pass : interval.fields.attraction().center_passes()) {
    islands.tether(interval, mover_of(interval, pass.row), pass.following.substeps);
  }
  for (const PairPass& pass : interval.fields.attraction().pair_passes()) {
    islands.join(mover_of(interval, pass.a), mover_of(interval, pass.b));
    islands.tether(interval, mover_of(interval, pass.a), pass.following.substeps);
    islands.tether(interval, mover_of(interval, pass.b), pass.following.substeps);
  }
}

bool Pulls::load(const Interval& interval, std::uint8_t rung) {
  const std::vector<Mover>& movers = interval.movers.mover;
  by_centers_[rung].restart(interval.arena);
  for (const CenterPass& pass : interval.fields.attraction().center_passes()) {
    const std::uint32_t mover = mover_of(interval, pass.row);
    if (movers[mover].batch != rung) continue;
    const Center& center = interval.fields.attraction().centers()[pass.center];
    by_centers_[rung].push_back({&pass, &center, mover});
  }
  by_bodies_[rung].restart(interval.arena);
  for (const PairPass& pass : interval.fields.attraction().pair_passes()) {
    const Mover& a = movers[mover_of(interval, pass.a)];
    if (a.batch != rung) continue;
    by_bodies_[rung].push_back({pass, a.slot, movers[mover_of(interval, pass.b)].slot});
  }
  interval.budget.plan(std::uint64_t{3} * (by_centers_[rung].size() + by_bodies_[rung].size()) *
                       kSubstepLadder[rung]);
  return !by_centers_[rung].empty() || !by_bodies_[rung].empty();
}

void Pulls::pull(const Interval& interval, const Kick& kick, ByCenter& by, SolverBodies& bodies) {
  const auto& [def, law, row, type] = *by.center;
  const double strength = by.pass->strength;
  const std::uint32_t slot = interval.movers.mover[by.mover].slot;
  const Vec2 position = bodies.all[slot].position;
  const Motion center = motion_of(interval, *by.center, kick.time);
  const Vec2 offset = position - center.position;
  by.center_velocity = center.velocity;
  if (by.pass->following.is_keplerian) {
    by.pull = kepler_pull({law.nearest(offset), bodies.velocities[slot].linear}, strength,
                          bodies.applied[slot].linear - by.pass->start, kick, by.surplus);
  } else {
    const std::uint32_t own_row = interval.movers.mover[by.mover].row;
    const Sweep sweep{position, interval.movers.path[by.mover].radius,
                      bodies.velocities_after(kick.lag)[slot].linear * kick.substep,
                      interval.state.bodies.geometry[own_row].get(),
                      interval.state.bodies.motion[own_row].angle + bodies.all[slot].angle};
    const double share = def.region ? share_inside(*def.region, sweep, interval.wrapping) : 1;
    by.pull = by.center->pull_at(strength, offset, kick.substep) * share;
    if (share > 0 && is_in_core(law, strength, offset, kick.substep))
      interval.budget.garbled_a_pass = true;
  }
  bodies.applied[slot].linear += by.pull - by.pass->start;
  const Mover& body = interval.movers.mover[by.mover];
  if (interval.state.free_bodies.any()) {
    interval.state.free_bodies.add(body.row, body_force_type(type),
                                   by.pull * (body.mass() * kick.duration));
  }
}

void Pulls::pull(const Interval& interval, const Kick& kick, ByBody& by, SolverBodies& bodies) {
  const PairPass& pass = by.pass;
  const auto of_b = [&](const ArenaList<Twist>& column) {
    return column[by.slot_b].linear - column[by.slot_a].linear;
  };
  const double strength = pass.strength_a + pass.strength_b;
  const Vec2 offset = bodies.all[by.slot_b].position - bodies.all[by.slot_a].position;
  Vec2 change = -pass.start;
  if (pass.following.is_keplerian) {
    change -= kepler_pull({pass.law->nearest(offset), of_b(bodies.velocities)}, strength,
                          of_b(bodies.applied) + pass.start * strength, kick, by.surplus) /
              strength;
  } else {
    change += pass.pull_at(offset, kick.substep);
    if (is_in_core(*pass.law, strength, offset, kick.substep))
      interval.budget.garbled_a_pass = true;
  }
  bodies.applied[by.slot_a].linear += change * pass.strength_b;
  bodies.applied[by.slot_b].linear += change * -pass.strength_a;
  State& state = interval.state;
  if (!state.free_bodies.any()) return;
  const Vec2 whole = (change + pass.start) * kick.duration;
  for (const auto& [row, other] :
       {std::pair(pass.a, pass.strength_b), {pass.b, -pass.strength_a}}) {
    state.free_bodies.add(row, body_force_type(pass.type),
                          whole * (other * state.bodies.matter[row].mass));
  }
}

/// Orbits come last, as they build on every other pull.
void Pulls::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  for (const bool orbits : {false, true}) {
    for (ByCenter& by : by_centers_[kick.rung]) {
      if (by.pass->following.is_keplerian == orbits) pull(interval, kick, by, bodies);
    }
    for (ByBody& by : by_bodies_[kick.rung]) {
      if (by.pass.following.is_keplerian == orbits) pull(interval, kick, by, bodies);
    }
  }
}

/// A pull in a region has no potential, and a centre that moves changes its own.
void Pulls::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const ByCenter& pass : by_centers_[kick.rung]) {
    const Mover& body = interval.movers.mover[pass.mover];
    const Vec2 velocity =
        pass.center->def.region ? bodies.mean_velocities()[body.slot].linear : pass.center_velocity;
    interval.state.tally.added_energy += body.mass() * kick.duration * dot(pass.pull, velocity);
  }
}

}  // namespace carom
