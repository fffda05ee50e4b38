#include "world/step.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/room.hpp"
#include "dynamics/interval_solver.hpp"
#include "dynamics/rescue.hpp"
#include "dynamics/sleep.hpp"
#include "events/trajectories.hpp"
#include "forces/free_flight.hpp"
#include "gas/domain_decomposition.hpp"
#include "world/intervals.hpp"
#include "world/warnings.hpp"

namespace carom {
namespace {

// A body comes to lack digits slowly, or from the start.
constexpr std::uint64_t kStepsPerDigitCheck = 64;
// In a step of a thin gas.
constexpr std::size_t kBodiesPerImpact = 16;
// A longer list wavers too little to need room ahead of time.
constexpr std::size_t kMostImpactsForeseen = 512;
// A gas of this many gives memory back after so many steps without a use for it.
constexpr std::size_t kLargeGas = 5000;
constexpr int kStepsUntilGasAgain = 120;

void remember_poses(Bodies& bodies, Workers& workers) {
  workers.for_items(bodies.rows(), [&](std::uint32_t row) {
    bodies.previous[row] = {bodies.motion[row].position, bodies.motion[row].angle};
  });
}

void size_for_steps(State& state) {
  state.bodies.trim();
  make_room(state.impacts.list,
            std::min(state.bodies.rows() / kBodiesPerImpact + 1, kMostImpactsForeseen));
  make_room(state.contacts, 1);
  if (state.links.any_breakable || state.joints.any_breakable) make_room(state.breaks, 1);
}

}  // namespace

class Stepper::Stages {
 public:
  void advance(State& state, Workers& workers);

 private:
  /// Counts the steps since something was last used.
  class Disuse {
   public:
    void note_use() { steps_left_ = kStepsUntilGasAgain; }
    /// Returns true once, when it has lasted long enough.
    bool count_step() { return steps_left_ > 0 && --steps_left_ == 0; }

   private:
    int steps_left_ = 0;
  };

  Shortfalls move_bodies(State& state, Workers& workers);
  void take_intervals(State& state, Workers& workers, Budget& budget, int intervals);
  void count_step_as_large_gas(State& state);

  DomainDecomposition gas_;
  std::optional<IntervalSolver> whole_;
  Disuse of_whole_;
  Disuse of_forces_;
  Sleep sleep_;
  std::vector<std::uint32_t> rows_;  // Scratch.
};

Stepper::Stepper() : stages_(std::make_unique<Stages>()) {}
Stepper::~Stepper() = default;
void Stepper::advance(State& state, Workers& workers) { stages_->advance(state, workers); }

void Stepper::Stages::take_intervals(State& state, Workers& workers, Budget& budget,
                                     int intervals) {
  state.impacts.clear();
  state.waypoints.all.clear();
  state.free_bodies.begin(state);
  remember_poses(state.bodies, workers);
  if (Sleep::is_idle(state)) return;
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    if (!state.sleeps(state.links.all[row])) state.links.load[row].tension = 0;
  }
  for (std::size_t row = 0; row < state.joints.rows(); ++row) {
    if (state.sleeps(state.joints.all[row])) continue;
    state.joints.load[row].force = {};
    state.joints.load[row].torque = 0;
  }
  const double start = time_of(state);
  const double duration = 1 / state.settings.rate / intervals;
  if (!whole_) whole_.emplace();
  whole_->trace(sleep_.ranges());
  of_whole_.note_use();
  int taken = 0;
  for (; taken < intervals && budget.allows_another_interval(); ++taken) {
    const Checkpoint checkpoint(state);
    try {
      whole_->advance(state, workers, budget, start + taken * duration, duration);
    } catch (const Budget::Overrun&) {
      checkpoint.restore(state);
      whole_.reset();
      break;
    }
  }
  sleep_.reserve(state);
  if (taken == intervals) return;
  wait_out_step(state, start + taken * duration, start + intervals * duration, workers, budget);
}

/// One odd step would otherwise leave a gas with three times the memory for good.
void Stepper::Stages::count_step_as_large_gas(State& state) {
  if (of_whole_.count_step()) {
    whole_.reset();
    sleep_ = {};
  }
  if (of_forces_.count_step()) {
    gas_.forget_forces();
    state.bodies.push = {};
  }
}

Shortfalls Stepper::Stages::move_bodies(State& state, Workers& workers) {
  Budget budget(state.bodies.rows(),
                state.links.rows() + JointLoad::kMostRows * state.joints.rows(),
                state.settings.rate);
  budget.lacked_digits = state.steps % kStepsPerDigitCheck == 0 && lacks_digits(state);
  const int intervals = count_intervals(state, rows_);
  if (state.bodies.any_pushed || !state.forces.all.entries().empty()) of_forces_.note_use();
  if (intervals > 1 || !gas_.advance(state, workers, budget)) {
    take_intervals(state, workers, budget, intervals);
  } else {
    if (state.waypoints.are_wanted) add_waypoints_of_gas(state, gas_.accelerations());
    if (state.bodies.rows() >= kLargeGas) count_step_as_large_gas(state);
  }
  return static_cast<const Shortfalls&>(budget);
}

void Stepper::Stages::advance(State& state, Workers& workers) {
  state.bodies.close_holes();
  const std::size_t room_for_impacts = state.impacts.list.capacity();
  if (state.steps == 0) size_for_steps(state);
  state.links.close_holes();
  state.joints.close_holes();

  sleep_.begin_step(state);
  Shortfalls shortfalls = move_bodies(state, workers);
  while (sleep_.takes_step_back(state)) shortfalls = move_bodies(state, workers);

  spend_pushes(state);
  warn_of(shortfalls, state);
  ++state.steps;
  sleep_.end_step(state);
  state.free_bodies.finish(state);
  // A list that grew before it was full may have ended with no room to spare.
  if (state.impacts.list.capacity() > room_for_impacts) {
    reserve_exactly(state.impacts.list, with_some_to_spare(state.impacts.list.size()));
  }
}

}  // namespace carom
