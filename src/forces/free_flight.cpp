#include "forces/free_flight.hpp"

#include <cstddef>
#include <utility>

#include "base/room.hpp"

namespace carom {

bool find_free_accelerations(const State& state, const Drag& drag, std::span<const Vec2> fields,
                             std::vector<Vec2>& accelerations) {
  const Bodies& bodies = state.bodies;
  refill(accelerations, bodies.rows(), state.settings.gravity);
  if (fields.empty() && !bodies.any_pushed && !drag.may_hold_against(state.settings.gravity))
    return true;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    Vec2 acceleration = state.settings.gravity;
    if (!fields.empty()) acceleration += fields[row];
    const Vec2 force = bodies.push[row].force;
    if (force != Vec2{}) acceleration += force / bodies.matter[row].mass;
    // Like static friction. Without this a body would creep between the two halves of the drag.
    const bool is_held = bodies.motion[row].velocity == Vec2{} &&
                         drag.law_for(state, row, 0).holds_against(acceleration);
    accelerations[row] = is_held ? Vec2{} : acceleration;
  }
  return false;
}

void spend_pushes(State& state) {
  Bodies& bodies = state.bodies;
  if (!std::exchange(bodies.any_pushed, false)) return;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    Push& push = bodies.push[row];
    if (push.force == Vec2{} && push.torque == 0) continue;
    const Motion& motion = bodies.motion[row];
    state.tally.added_energy += dot(push.force, motion.position - bodies.previous[row].position) +
                                push.torque * (motion.angle - bodies.previous[row].angle);
    push = {};
  }
}

}  // namespace carom
