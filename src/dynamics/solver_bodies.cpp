#include "dynamics/solver_bodies.hpp"

#include <algorithm>

namespace carom {
namespace {

// Spare slots are a cache line apart, since different threads write to them.
constexpr std::size_t kSpareStride = 8;

}  // namespace

void SolverBodies::load(const Movers& movers, std::span<const std::uint32_t> members,
                        Arena& arena) {
  count_ = (members.size() + kLanes - 1) / kLanes * kLanes;
  slots_ = spare_slot(partitions() + 1);
  for (FreedomColumn* column : {&position, &velocity, &velocity_before, &acceleration, &applied,
                                &applied_before_, &steady_, &inertia}) {
    column->reset(arena, slots_);
  }
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    const Arc& arc = movers.path[members[slot]].arc;
    const Mover& mover = movers.mover[members[slot]];
    const double mass = mover.mass();
    position.set(slot, arc.position, 0);
    velocity.set(slot, arc.velocity, mover.rim_speed);
    if (!mover.is_driven())
      steady_.set(slot, movers.free_acceleration(members[slot]), mover.rim_acceleration);
    inertia.set(slot, {mass, mass}, mass / 2);
  }
  applied.copy_from(steady_);
  acceleration.copy_from(steady_);
}

std::uint32_t SolverBodies::spare_slot(std::size_t partition) const {
  return static_cast<std::uint32_t>(count_ + partition * kSpareStride);
}

std::size_t SolverBodies::size_of(std::size_t partition) const {
  return std::min<std::size_t>(kPartition, count_ - partition * kPartition);
}

Freedoms SolverBodies::freedoms(std::size_t first, std::size_t count) {
  return {position.data() + first,
          velocity.data() + first,
          velocity_before.data() + first,
          acceleration.data() + first,
          applied.data() + first,
          inertia.data() + first,
          count};
}

void SolverBodies::begin_kick(std::size_t partition, double kick) {
  carom::begin_kick(freedoms(2 * partition * kPartition, 2 * size_of(partition)), kick);
  carom::begin_kick(freedoms(2 * slots_ + partition * kPartition, size_of(partition)), kick);
}

double SolverBodies::end_kick(std::size_t partition, double kick, double drift) {
  const auto end_run = [&](std::size_t first, std::size_t count) {
    return carom::end_kick(freedoms(first, count), kick, drift);
  };
  return end_run(2 * partition * kPartition, 2 * size_of(partition)) +
         end_run(2 * slots_ + partition * kPartition, size_of(partition));
}

void SolverBodies::abandon(std::uint32_t slot) {
  // Beyond any scene, and apart from the other parked slots; its square is still a double.
  constexpr double kFarAway = 1e90;
  position.set(slot, {kFarAway * (slot + 1), 0}, 0);
  inertia.set(slot, {}, 0);
}

}  // namespace carom
