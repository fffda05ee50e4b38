#pragma once

#include <cstdint>

#include "dynamics/substep_force.hpp"
#include "forces/scope.hpp"

namespace carom {

/// Before a kick: a mover's way through the time that the kick stands for. So those of all kicks
/// join up, and a force in a region acts for just as long as the body is there.
inline Sweep sweep_in(const Interval& interval, const Kick& kick, const SolverBodies& bodies,
                      std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  const Vec2 velocity = bodies.velocities_after(kick.lag)[body.slot].linear;
  Sweep sweep = sweep_of(interval.state.bodies, body.row, 0);
  sweep.center = bodies.all[body.slot].position + velocity * (kick.duration / 2 - kick.lag);
  sweep.travel = velocity * kick.duration;
  sweep.angle += bodies.all[body.slot].angle;
  return sweep;
}

}  // namespace carom
