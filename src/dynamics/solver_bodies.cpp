#include "dynamics/solver_bodies.hpp"

#include <algorithm>

namespace carom {

void SolverBodies::load(Movers& movers, std::span<const std::uint32_t> members, Arena& arena) {
  restart(arena);
  all.reserve(members.size() + 1);
  velocities.reserve(members.size() + 1);
  for (ArenaList<Twist>* const column :
       {&velocities_before, &accelerations, &applied, &applied_before_, &steady_}) {
    column->restart(arena, members.size() + 1, {});
  }
  for (const std::uint32_t mover : members) {
    Mover& body = movers.mover[mover];
    body.slot = add(rigid_body_of(movers, mover), velocity_of(movers, mover));
    if (body.is_driven()) continue;
    accelerations[body.slot] = applied[body.slot] =
        steady_[body.slot] = {movers.free_acceleration(mover), body.rotation.acceleration};
  }
}

void SolverBodies::begin_kick(double duration) {
  for (std::uint32_t slot = 1; slot < count(); ++slot) {
    velocities_before[slot] = velocities[slot];
    velocities[slot] += accelerations[slot] * duration;
  }
}

void SolverBodies::end_kick(double duration, double drift) {
  const double per_duration = 1 / duration;
  for (std::uint32_t slot = 1; slot < count(); ++slot) {
    accelerations[slot] = (velocities[slot] - velocities_before[slot]) * per_duration;
    all[slot].move_by(velocities[slot] * drift);
  }
}

void SolverBodies::abandon(std::uint32_t slot) {
  // Apart from the other parked slots.
  all[slot] = {.position = {kFarAway * slot, 0}};
}

}  // namespace carom
