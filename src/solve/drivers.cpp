#include "solve/drivers.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// Radians of phase. A body's speed within a slice then errs by 3e-5 of its greatest.
constexpr double kPhasePerSlice = 0.02;
constexpr double kRoughPhasePerSlice = 0.35;  // And by 1% at this.

}  // namespace

void Drivers::enrol(const Leg& leg, Slicing& slicing) {
  all_.restart(leg.arena);
  for (const std::uint32_t row : leg.neighbours.driven_rows()) {
    const std::uint32_t mover = leg.neighbours.movers_by_row()[row];
    leg.movers.path[mover].arc.acceleration = {};
    double omega = 0;
    if (const auto found = leg.state.drives.find(leg.movers.id[mover]);
        found != leg.state.drives.end()) {
      const Drive& drive = found->second;
      for (const Harmonic& term : drive.motion) omega = std::max(omega, std::abs(term.omega));
      all_.push_back(
          {mover, &drive, leg.movers.path[mover].arc.position - drive.sway(leg.start_time), omega});
    }
    slicing.tether(leg, mover,
                   std::min(omega * leg.duration / kPhasePerSlice, finest_slicing(leg)));
  }
}

bool Drivers::load(const Leg& leg, std::uint8_t rung, const SlicedBodies& /*bodies*/) {
  courses_[rung].restart(leg.arena);
  for (const Course& course : all_) {
    if (leg.movers.mover[course.mover].batch != rung) continue;
    courses_[rung].push_back(course);
    leg.budget.plan(std::uint64_t{3} * course.drive->motion.size() * kSliceLadder[rung]);
    leg.budget.outran_a_motion |=
        course.omega * leg.duration > kRoughPhasePerSlice * kSliceLadder[rung];
  }
  return !courses_[rung].empty();
}

/// Whatever acceleration ends the slice in the right place, or the leg at the right velocity.
void Drivers::accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  const double time = kick.time + kick.drift;
  for (const auto& [mover, drive, center, omega] : courses_[kick.rung]) {
    const std::uint32_t slot = leg.movers.mover[mover].slot;
    const Vec2 velocity = kick.drift == 0
                              ? drive->drift + drive->sway_velocity(leg.start_time + time)
                              : (center + drive->drift * time + drive->sway(leg.start_time + time) -
                                 bodies.position.linear(slot)) /
                                    kick.drift;
    bodies.applied.add(slot, (velocity - bodies.velocity.linear(slot)) / kick.duration, 0);
  }
}

}  // namespace carom
