#include "solve/pulls.hpp"

#include "forces/fields.hpp"
#include "forces/scope.hpp"

namespace carom {
namespace {

std::uint32_t mover_of(const Leg& leg, std::uint32_t row) {
  return leg.neighbours.movers_by_row()[row];
}

bool is_in_core(const InverseSquare& law, double strength, Vec2 offset, double slice) {
  return law.coarsened(slice).is_in_core(strength, length_squared(law.nearest(offset)));
}

/// Where a centre is `time` into the leg, and how it moves there.
Motion motion_of(const Leg& leg, const Center& center, double time) {
  const Bodies& bodies = leg.state.bodies;
  if (!center.row || !bodies.matter[*center.row].driven) return {center.def.position, {}};
  const auto found = leg.state.drives.find(bodies.identity[*center.row].id);
  if (found == leg.state.drives.end()) {
    const Vec2 velocity = bodies.motion[*center.row].velocity;
    return {center.def.position + velocity * time, velocity};
  }
  const Drive& drive = found->second;
  const double now = leg.start_time + time;
  return {center.def.position + drive.drift * time + (drive.sway(now) - drive.sway(leg.start_time)),
          drive.drift + drive.sway_velocity(now)};
}

}  // namespace

void Pulls::enrol(const Leg& leg, Slicing& slicing) {
  leg.budget.garbled_a_pass |= leg.fields.attraction().left_out_a_pass();
  for (const CenterPass& pass : leg.fields.attraction().center_passes()) {
    slicing.tether(leg, mover_of(leg, pass.row), pass.slices);
  }
  for (const PairPass& pass : leg.fields.attraction().pair_passes()) {
    slicing.join(mover_of(leg, pass.a), mover_of(leg, pass.b));
    slicing.tether(leg, mover_of(leg, pass.a), pass.slices);
    slicing.tether(leg, mover_of(leg, pass.b), pass.slices);
  }
}

bool Pulls::load(const Leg& leg, std::uint8_t rung, const SlicedBodies& /*bodies*/) {
  const std::vector<Mover>& movers = leg.movers.mover;
  by_centers_[rung].restart(leg.arena);
  for (const CenterPass& pass : leg.fields.attraction().center_passes()) {
    const std::uint32_t mover = mover_of(leg, pass.row);
    if (movers[mover].batch != rung) continue;
    const Center& center = leg.fields.attraction().centers()[pass.center];
    by_centers_[rung].push_back({&center, mover, pass.start});
  }
  by_bodies_[rung].restart(leg.arena);
  for (const PairPass& pass : leg.fields.attraction().pair_passes()) {
    const Mover& a = movers[mover_of(leg, pass.a)];
    if (a.batch != rung) continue;
    by_bodies_[rung].push_back({pass, a.slot, movers[mover_of(leg, pass.b)].slot});
  }
  leg.budget.plan(std::uint64_t{3} * (by_centers_[rung].size() + by_bodies_[rung].size()) *
                  kSliceLadder[rung]);
  return !by_centers_[rung].empty() || !by_bodies_[rung].empty();
}

void Pulls::accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  bool is_garbled = false;
  for (ByCenter& pass : by_centers_[kick.rung]) {
    const AttractorDef& def = pass.center->def;
    const std::uint32_t slot = leg.movers.mover[pass.mover].slot;
    const Vec2 position = bodies.position.linear(slot);
    const Motion center = motion_of(leg, *pass.center, kick.time);
    const Sweep sweep{position, leg.movers.path[pass.mover].radius,
                      bodies.velocity_after(kick.lag).linear(slot) * kick.slice};
    const double share = def.region ? share_inside(*def.region, sweep, leg.wrapping) : 1;
    const Vec2 offset = position - center.position;
    pass.pull = pass.center->pull_at(offset, kick.slice) * share;
    pass.center_velocity = center.velocity;
    bodies.applied.add(slot, pass.pull - pass.start, 0);
    is_garbled |= share > 0 && is_in_core(pass.center->law, def.strength, offset, kick.slice);
  }
  for (const auto& [pass, slot_a, slot_b] : by_bodies_[kick.rung]) {
    const Vec2 offset = bodies.position.linear(slot_b) - bodies.position.linear(slot_a);
    const Vec2 change = pass.pull_at(offset, kick.slice) - pass.start;
    bodies.applied.add(slot_a, change * pass.strength_b, 0);
    bodies.applied.add(slot_b, change * -pass.strength_a, 0);
    is_garbled |= is_in_core(*pass.law, pass.strength_a + pass.strength_b, offset, kick.slice);
  }
  leg.budget.garbled_a_pass |= is_garbled;
}

/// A pull in a region has no potential, and a centre that moves changes its own.
void Pulls::account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies) {
  for (const ByCenter& pass : by_centers_[kick.rung]) {
    const Mover& body = leg.movers.mover[pass.mover];
    const Vec2 velocity =
        pass.center->def.region ? bodies.mean_velocity().linear(body.slot) : pass.center_velocity;
    leg.state.tally.added_energy += body.mass() * kick.duration * dot(pass.pull, velocity);
  }
}

}  // namespace carom
