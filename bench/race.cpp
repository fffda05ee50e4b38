#include "race.hpp"

#include <algorithm>
#include <chrono>

#include "accuracy.hpp"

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
        simulation_(entrant.engine.load(workload_)),
        start_energy_(energy(simulation_->discs(), workload_)) {}

  void take_turn(int turn) {
    while (std::ssize(seconds_) < workload_.steps * turn / kTurns) {
      const auto start = std::chrono::steady_clock::now();
      simulation_->step();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      seconds_.push_back(taken.count());
    }
  }

  Result finish() {
    std::ranges::sort(seconds_);
    const std::vector<DiscState> discs = simulation_->discs();
    return {.engine = engine_.name,
            .workload = workload_.name,
            .discs = discs.size(),
            .median_step = seconds_[seconds_.size() / 2],
            .slowest_step = seconds_.back(),
            .energy_kept = energy(discs, workload_) / start_energy_,
            .worst_overlap = worst_overlap(discs),
            .rms_speed = rms_speed(discs),
            .force_error = workload_.gravitation ? std::optional(force_error(engine_, workload_))
                                                 : std::nullopt};
  }

 private:
  Engine engine_;
  Workload workload_;
  std::unique_ptr<Simulation> simulation_;
  double start_energy_;
  std::vector<double> seconds_;
};

}  // namespace

std::vector<Result> race(const std::vector<Entrant>& entrants) {
  std::vector<Runner> runners(entrants.begin(), entrants.end());
  for (int turn = 1; turn <= kTurns; ++turn) {
    for (Runner& runner : runners) runner.take_turn(turn);
  }
  std::vector<Result> results;
  results.reserve(runners.size());
  for (Runner& runner : runners) results.push_back(runner.finish());
  return results;
}

}  // namespace carom::bench
