#include "measure/cut_step.hpp"

#include "world/internals.hpp"

namespace carom {
namespace {

World solved_for(const World& world, double share) {
  World next = world;
  State& state = Internals::state(next);
  const double rate = state.settings.rate;
  state.epoch = {state.steps, world.time()};
  state.settings.rate = rate / share;
  next.step();
  state.settings.rate = rate;
  state.epoch = {state.steps, time_after(world, share)};
  return next;
}

/// Takes a smooth step of `duration` back to a share of its length, along parabolas.
void take_back(const State& before, State& after, double duration, double share) {
  const double back = 1 - share;
  for (std::size_t row = 0; row < after.bodies.rows(); ++row) {
    const auto earlier = before.bodies.find(after.bodies.identity[row].id);
    if (!earlier) continue;
    const Motion& first = before.bodies.motion[*earlier];
    Motion& motion = after.bodies.motion[row];
    const Vec2 gain = (motion.velocity - first.velocity) * back;
    const double spin_gain = (motion.spin - first.spin) * back;
    motion.position -= (motion.velocity - gain / 2) * (duration * back);
    motion.angle -= (motion.spin - spin_gain / 2) * (duration * back);
    motion.velocity -= gain;
    motion.spin -= spin_gain;
  }
  const auto undo = [&](double& total, double first) { total -= (total - first) * back; };
  Tally& tally = after.tally;
  undo(tally.added_energy, before.tally.added_energy);
  undo(tally.bounds_impulse, before.tally.bounds_impulse);
  undo(tally.virial, before.tally.virial);
  for (const auto cause : {&Energy::Lost::impacts, &Energy::Lost::friction, &Energy::Lost::drag,
                           &Energy::Lost::damping})
    undo(tally.lost.*cause, before.tally.lost.*cause);
}

}  // namespace

double time_after(const World& world, double share) {
  return world.time() + share / world.settings().rate;
}

World after_cut_step(const World& world, double share) {
  if (share >= kShortestCut) return solved_for(world, share);
  const State& before = Internals::state(world);
  World next = solved_for(world, kShortestCut);
  if (next.impacts().empty() && next.breaks().empty() && next.events().empty()) {
    State& after = Internals::state(next);
    take_back(before, after, kShortestCut / before.settings.rate, share / kShortestCut);
    after.epoch.time = time_after(world, share);
    return next;
  }
  const bool flies_free = !before.any_joined() && Internals::state(next).contacts.empty();
  return flies_free ? solved_for(world, share) : next;
}

}  // namespace carom
