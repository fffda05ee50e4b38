#include "measure/cut_step.hpp"

#include <algorithm>
#include <cstddef>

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

/// Whether no impact, break, birth or death came between the two.
bool is_smooth(const World& first, const World& second) {
  return second.impacts().empty() && second.breaks().empty() &&
         second.body_count() == first.body_count() &&
         Internals::state(second).bodies.ever_made() == Internals::state(first).bodies.ever_made();
}

/// Takes a world back along parabolas to an earlier time, with no impact between. They bend as its
/// paths do from `first` to `second`, which are two states that are a shortest cut apart.
void take_back(const State& first, const State& second, double time, State& state) {
  const double elapsed = time_of(state) - time;
  const double back = elapsed * state.settings.rate / kShortestCut;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    const auto earlier = first.bodies.find(state.bodies.identity[row].id);
    const auto later = second.bodies.find(state.bodies.identity[row].id);
    if (!earlier || !later) continue;
    const Motion& from = first.bodies.motion[*earlier];
    const Motion& to = second.bodies.motion[*later];
    const Vec2 gain = (to.velocity - from.velocity) * back;
    const double spin_gain = (to.spin - from.spin) * back;
    Motion& motion = state.bodies.motion[row];
    motion.position -= (motion.velocity - gain / 2) * elapsed;
    motion.angle -= (motion.spin - spin_gain / 2) * elapsed;
    motion.velocity -= gain;
    motion.spin -= spin_gain;
  }
  for (const auto sum : {&Tally::added_energy, &Tally::bounds_impulse, &Tally::virial})
    state.tally.*sum -= (second.tally.*sum - first.tally.*sum) * back;
  for (const auto cause : {&Energy::Lost::impacts, &Energy::Lost::friction, &Energy::Lost::drag,
                           &Energy::Lost::damping})
    state.tally.lost.*cause -= (second.tally.lost.*cause - first.tally.lost.*cause) * back;
  state.epoch.time = time;
}

}  // namespace

double time_after(const World& world, double share) {
  return world.time() + share / world.settings().rate;
}

World after_cut_step(const World& world, double share) {
  if (share >= kShortestCut) return solved_for(world, share);
  World next = solved_for(world, kShortestCut);
  State& state = Internals::state(next);
  const double time = time_after(world, share);
  if (is_smooth(world, next)) {
    take_back(Internals::state(world), State(state), time, state);
  } else if (!state.any_joined() && state.contacts.empty()) {
    return solved_for(world, share);
  } else if (const World further = solved_for(next, kShortestCut); is_smooth(next, further)) {
    const double last_impact = next.impacts().empty() ? 0 : next.impacts().back().time;
    take_back(State(state), Internals::state(further), std::max(time, last_impact), state);
  }
  return next;
}

}  // namespace carom
