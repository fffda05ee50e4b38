#include "world/step.hpp"

namespace carom {

void Stepper::advance(State& state, Workers& /*workers*/) {
  Bodies& bodies = state.bodies;
  bodies.close_holes();
  const double dt = 1 / state.settings.rate;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    Motion& motion = bodies.motion[row];
    bodies.previous[row] = {motion.position, motion.angle};
    if (bodies.matter[row].fixed) continue;
    motion.position += (motion.velocity + state.settings.gravity * (dt / 2)) * dt;
    motion.velocity += state.settings.gravity * dt;
  }
  ++state.steps;
}

}  // namespace carom
