#include "dynamics/drivers.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace carom {
namespace {

// Radians of phase. A body's speed within a substep then errs by 3e-5 of its greatest.
constexpr double kPhasePerSubstep = 0.02;
constexpr double kCoarsePhasePerSubstep = 0.1;  // And by 0.1% at this.
constexpr double kRoughPhasePerSubstep = 0.35;  // And by 1%.
// With up to this many contacts, any island can afford the finest substeps.
constexpr std::size_t kFewContacts = 1000;

/// Of the quickest term that moves the body at all.
double top_omega(const Drive& drive) {
  double omega = 0;
  for (const Harmonic& term : drive.motion) {
    if (term.amplitude != Vec2{}) omega = std::max(omega, std::abs(term.omega));
  }
  return omega;
}

}  // namespace

double Drivers::intervals_per_second(const State& state) {
  double omega = 0;
  for (const auto& [body, drive] : state.drives) omega = std::max(omega, top_omega(drive));
  return omega / (state.contacts.size() <= kFewContacts
                      ? kCoarsePhasePerSubstep * kFinestInStep
                      : kRoughPhasePerSubstep * kAlwaysAffordable);
}

void Drivers::enrol(const Interval& interval, Islands& islands) {
  all_.restart(interval.arena);
  for (const std::uint32_t row : interval.neighbours.driven_rows()) {
    const std::uint32_t mover = interval.neighbours.movers_by_row()[row];
    interval.movers.path[mover].arc.acceleration = {};
    double omega = 0;
    if (const auto found = interval.state.drives.find(interval.movers.id[mover]);
        found != interval.state.drives.end()) {
      const Drive& drive = found->second;
      omega = top_omega(drive);
      all_.push_back({mover, &drive,
                      interval.movers.path[mover].arc.position - drive.sway(interval.start_time),
                      omega});
    }
    islands.tether(interval, mover,
                   std::min(omega * interval.duration / kPhasePerSubstep,
                            std::max(most_substeps(interval), kFinestInStep)));
  }
}

bool Drivers::load(const Interval& interval, std::uint8_t rung) {
  courses_[rung].restart(interval.arena);
  for (const Course& course : all_) {
    if (interval.movers.mover[course.mover].batch != rung) continue;
    courses_[rung].push_back(course);
    interval.budget.plan(std::uint64_t{3} * course.drive->motion.size() * kSubstepLadder[rung]);
    interval.budget.lost_sight |=
        course.omega * interval.duration > kRoughPhasePerSubstep * kSubstepLadder[rung];
  }
  return !courses_[rung].empty();
}

/// Whatever acceleration ends the substep in the right place, or the interval at the right
/// velocity.
void Drivers::accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  const double time = kick.time + kick.drift;
  for (const auto& [mover, drive, center, omega] : courses_[kick.rung]) {
    const std::uint32_t slot = interval.movers.mover[mover].slot;
    const Vec2 velocity =
        kick.drift == 0 ? drive->drift + drive->sway_velocity(interval.start_time + time)
                        : (center + drive->drift * time + drive->sway(interval.start_time + time) -
                           bodies.all[slot].position) /
                              kick.drift;
    bodies.applied[slot].linear += (velocity - bodies.velocities[slot].linear) / kick.duration;
  }
}

}  // namespace carom
