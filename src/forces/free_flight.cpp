#include "forces/free_flight.hpp"

#include <cstddef>
#include <utility>

#include "base/room.hpp"

namespace carom {

void find_free_accelerations(const State& state, std::span<const Vec2> fields,
                             std::vector<Vec2>& accelerations) {
  const Bodies& bodies = state.bodies;
  refill(accelerations, bodies.rows(), state.settings.gravity);
  if (fields.empty() && !bodies.any_pushed && bodies.traits.values.empty()) return;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    Vec2 acceleration = state.gravity_on(row);
    if (!fields.empty()) acceleration += fields[row];
    const Vec2 force = bodies.push[row].force;
    if (force != Vec2{}) acceleration += force / bodies.matter[row].mass;
    accelerations[row] = acceleration;
  }
}

void spend_pushes(State& state) {
  Bodies& bodies = state.bodies;
  if (!std::exchange(bodies.any_pushed, false)) return;
  for (std::size_t row = 0; row < bodies.push.values.size(); ++row) {
    Push& push = bodies.push.values[row];
    if (push.force == Vec2{} && push.torque == 0) continue;
    const Motion& motion = bodies.motion[row];
    state.tally.added_energy += dot(push.force, motion.position - bodies.previous[row].position) +
                                push.torque * (motion.angle - bodies.previous[row].angle);
    push = {};
  }
}

}  // namespace carom
