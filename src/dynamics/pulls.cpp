#include "dynamics/pulls.hpp"

#include "forces/fields.hpp"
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

}  // namespace

void Pulls::enrol(const Interval& interval, IslandBuilder& island_builder) {
  interval.budget.garbled_a_pass |= interval.fields.attraction().left_out_a_pass();
  for (const CenterPass& pass : interval.fields.attraction().center_passes()) {
    island_builder.tether(interval, mover_of(interval, pass.row), pass.substeps);
  }
  for (const PairPass& pass : interval.fields.attraction().pair_passes()) {
    island_builder.join(mover_of(interval, pass.a), mover_of(interval, pass.b));
    island_builder.tether(interval, mover_of(interval, pass.a), pass.substeps);
    island_builder.tether(interval, mover_of(interval, pass.b), pass.substeps);
  }
}

bool Pulls::load(const Interval& interval, std::uint8_t rung, const SolverBodies& /*bodies*/) {
  const std::vector<Mover>& movers = interval.movers.mover;
  by_centers_[rung].restart(interval.arena);
  for (const CenterPass& pass : interval.fields.attraction().center_passes()) {
    const std::uint32_t mover = mover_of(interval, pass.row);
    if (movers[mover].batch != rung) continue;
    const Center& center = interval.fields.attraction().centers()[pass.center];
    by_centers_[rung].push_back({&center, mover, pass.start});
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

void Pulls::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  bool is_garbled = false;
  for (ByCenter& pass : by_centers_[kick.rung]) {
    const AttractorDef& def = pass.center->def;
    const std::uint32_t slot = interval.movers.mover[pass.mover].slot;
    const Vec2 position = bodies.position.linear(slot);
    const Motion center = motion_of(interval, *pass.center, kick.time);
    const Sweep sweep{position, interval.movers.path[pass.mover].radius,
                      bodies.velocity_after(kick.lag).linear(slot) * kick.substep};
    const double share = def.region ? share_inside(*def.region, sweep, interval.wrapping) : 1;
    const Vec2 offset = position - center.position;
    pass.pull = pass.center->pull_at(offset, kick.substep) * share;
    pass.center_velocity = center.velocity;
    bodies.applied.add(slot, pass.pull - pass.start, 0);
    is_garbled |= share > 0 && is_in_core(pass.center->law, def.strength, offset, kick.substep);
  }
  for (const auto& [pass, slot_a, slot_b] : by_bodies_[kick.rung]) {
    const Vec2 offset = bodies.position.linear(slot_b) - bodies.position.linear(slot_a);
    const Vec2 change = pass.pull_at(offset, kick.substep) - pass.start;
    bodies.applied.add(slot_a, change * pass.strength_b, 0);
    bodies.applied.add(slot_b, change * -pass.strength_a, 0);
    is_garbled |= is_in_core(*pass.law, pass.strength_a + pass.strength_b, offset, kick.substep);
  }
  interval.budget.garbled_a_pass |= is_garbled;
}

/// A pull in a region has no potential, and a centre that moves changes its own.
void Pulls::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const ByCenter& pass : by_centers_[kick.rung]) {
    const Mover& body = interval.movers.mover[pass.mover];
    const Vec2 velocity =
        pass.center->def.region ? bodies.mean_velocity().linear(body.slot) : pass.center_velocity;
    interval.state.tally.added_energy += body.mass() * kick.duration * dot(pass.pull, velocity);
  }
}

}  // namespace carom
