#include "race.hpp"

#include <algorithm>

#include "heap.hpp"

namespace carom::bench {
namespace {

// A turn's first step finds the caches cold, so a turn must be long enough to keep it out of the
// median.
constexpr int kTurns = 15;

class Runner {
 public:
  explicit Runner(const Entrant& entrant)
      : engine_(entrant.engine),
        workload_(entrant.workload()),
        steps_(entrant.steps.value_or(workload_.steps)) {
    start();
  }

  void take_turn(int turn) {
    const int timings = singly() ? steps_ : workload_.runs;
    while (std::ssize(seconds_) < timings * turn / kTurns) {
      seconds_.push_back(singly() ? simulation_->advance(1) : time_a_run());
    }
  }

  Result finish() {
    Result result{.engine = engine_,
                  .workload = workload_.name,
                  .discs = workload_.discs.size(),
                  .steps = steps_,
                  .median_step = median(seconds_),
                  .accuracy = accuracy_of(simulation_->motions(), workload_),
                  .hash = simulation_->hash()};
    if (singly()) result.slowest_step = std::ranges::max(seconds_);
    const std::size_t with_it = allocated_bytes();
    simulation_.reset();
    result.bytes = with_it - allocated_bytes();
    return result;
  }

 private:
  [[nodiscard]] bool singly() const { return workload_.runs == 1; }

  // Even with no steps to take, this waits until Node has loaded, so that no race overlaps that.
  void start() {
    simulation_ = engine_.load(workload_);
    simulation_->advance(workload_.untimed_steps);
  }

  double time_a_run() {
    start();
    return simulation_->advance(steps_) / steps_;
  }

  Engine engine_;
  Workload workload_;
  int steps_;
  Loaded simulation_;
  std::vector<double> seconds_;
};

}  // namespace

Results race(const std::vector<Entrant>& entrants) {
  std::vector<Runner> runners(entrants.begin(), entrants.end());
  for (int turn = 1; turn <= kTurns; ++turn) {
    for (Runner& runner : runners) runner.take_turn(turn);
  }
  Results results;
  results.reserve(runners.size());
  for (Runner& runner : runners) results.push_back(runner.finish());
  return results;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace carom::bench
