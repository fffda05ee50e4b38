#include "world/step.hpp"

#include <cstddef>
#include <cstdint>

#include "base/room.hpp"
#include "forces/free_flight.hpp"
#include "solve/leg_solver.hpp"
#include "solve/patchwork.hpp"
#include "state/warnings.hpp"
#include "world/legs.hpp"
#include "world/sleep.hpp"

namespace carom {
namespace {

void remember_poses(Bodies& bodies, Workers& workers) {
  workers.for_chunks(bodies.rows(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      bodies.previous[row] = {bodies.motion[row].position, bodies.motion[row].angle};
    }
  });
}

void report(const Budget& budget, double time, State& state) {
  if (budget.ran_out_of_events) {
    warn(state, time,
         "too many impacts in one step: the busiest bodies were held back, and may have lost "
         "energy");
  }
  if (budget.ran_out_of_slices) {
    warn(state, time, "a load was too heavy to carry rigidly: the bodies under it overlap visibly");
  }
  if (budget.softened_springs) {
    warn(state, time, "a spring was too stiff or too damped to follow, and was softened");
  }
  if (budget.deadened_rods) {
    warn(state, time, "a jerk on a chain was too sharp to follow, and lost energy");
  }
  if (budget.strained_rods) {
    warn(state, time,
         "a rod or rope is off its length: no position satisfies it, or its load is too heavy");
  }
  if (budget.garbled_a_pass) {
    warn(state, time, "a pass was too close to follow exactly: add softening, or raise the rate");
  }
}

}  // namespace

class Stepper::Stages {
 public:
  void advance(State& state, Workers& workers);

 private:
  Patchwork patchwork_;
  LegSolver whole_;
  RestFinder rest_finder_;
};

Stepper::Stepper() : stages_(std::make_unique<Stages>()) {}
Stepper::~Stepper() = default;
void Stepper::advance(State& state, Workers& workers) { stages_->advance(state, workers); }

void Stepper::Stages::advance(State& state, Workers& workers) {
  state.bodies.close_holes();
  if (state.steps == 0) {
    state.bodies.trim();
    make_room(state.impacts, 1);
  }
  state.links.close_holes();
  for (LinkLoad& load : state.links.load) load.tension = 0;
  wake_heaps(state);

  const Drag drag(state);
  const int legs = count_legs(state, drag);
  const double start = time_of(state);
  const double duration = 1 / state.settings.rate / legs;
  Budget budget = Budget::for_step(state.bodies.rows());
  if (legs > 1 || !patchwork_.advance(state, workers)) {
    state.impacts.clear();
    remember_poses(state.bodies, workers);
    for (int leg = 0; leg < legs; ++leg) {
      whole_.advance(state, workers, budget, drag, start + leg * duration, duration);
    }
  }

  spend_pushes(state);
  report(budget, start, state);
  ++state.steps;
  rest_finder_.run(state);
}

}  // namespace carom
