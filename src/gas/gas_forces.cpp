#include "gas/gas_forces.hpp"

#include <carom/limits.hpp>

#include <algorithm>

#include "base/room.hpp"
#include "forces/free_flight.hpp"

namespace carom {
namespace {

bool all_fall_alike(const State& state) {
  return !state.bodies.any_pushed && !state.forces.has_fields() &&
         std::ranges::all_of(state.bodies.traits.values, [&](const Traits& traits) {
           return state.settings.gravity * traits.gravity_scale == state.settings.gravity;
         });
}

bool any_torque(const Bodies& bodies) {
  return bodies.any_pushed &&
         std::ranges::any_of(bodies.push.values, [](const Push& push) { return push.torque != 0; });
}

}  // namespace

bool GasForces::begin(State& state, Workers& workers, Budget& budget) {
  const Bodies& bodies = state.bodies;
  const double duration = 1 / state.settings.rate;
  state.impacts.clear();
  checkpoint_.emplace(state);
  before_drag_.clear();
  if (any_torque(bodies)) return false;
  if (!state.forces.drags.entries().empty() ||
      std::ranges::any_of(bodies.traits.values, has_drag)) {
    make_room(before_drag_, bodies.rows());
    before_drag_.assign(bodies.motion.begin(), bodies.motion.end());
  }

  fields_.begin(state, time_of(state), duration, workers, budget);
  if (fields_.needs_substeps()) return false;
  accelerations_.clear();
  if (!all_fall_alike(state))
    find_free_accelerations(state, fields_.accelerations(), accelerations_);
  const double most = limits::kMaxMagnitude / 2 / std::max(duration, square(duration));
  const auto is_in_range = [&](Vec2 each) { return largest_component(each) <= most; };
  return is_in_range(state.settings.gravity) && std::ranges::all_of(accelerations_, is_in_range);
}

void GasForces::undo(State& state) const {
  std::ranges::copy(before_drag_, state.bodies.motion.begin());
  checkpoint_->restore(state);
}

void GasForces::finish(State& state, Workers& workers, Shortfalls& shortfalls) {
  fields_.finish(state, workers);
  if (!accelerations_.empty()) stop_runaways(state, *checkpoint_, workers, shortfalls);
}

}  // namespace carom
