#include "race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <stdexcept>

#include "heap.hpp"
#include "scene_text.hpp"

namespace carom::bench {
namespace {

// A turn's first step finds the caches cold, so more turns would weigh on the mean.
constexpr std::size_t kTurns = 15;

class Runner {
 public:
  explicit Runner(const Entrant& entrant)
      : entrant_(&entrant),
        simulation_(entrant.engine.load(entrant.workload)),
        seconds_(entrant.workload.untimed_steps) {
    simulation_->advance(seconds_);
    seconds_.resize(entrant.workload.steps);
  }

  void take_turn(std::size_t turn) {
    const std::size_t first = seconds_.size() * turn / kTurns;
    const std::size_t end = seconds_.size() * (turn + 1) / kTurns;
    simulation_->advance(std::span(seconds_).subspan(first, end - first));
  }

  Result finish() {
    const auto& [engine, workload] = *entrant_;
    Result result = timed(seconds_);
    result.engine = engine.name;
    if (engine.has_substeps) result.engine += fmt::format(", {} substeps", workload.substeps);
    result.workload = workload.name;
    result.bodies = workload.bodies.size();
    result.accuracy = accuracy_of(simulation_->motions(), workload);
    result.hash = simulation_->hash();
    const std::size_t with_it = allocated_bytes();
    simulation_.reset();
    result.bytes = with_it - allocated_bytes();
    return result;
  }

 private:
  const Entrant* entrant_;
  Loaded simulation_;
  std::vector<double> seconds_;
};

}  // namespace

bool Meeting::admits(const std::string& workload) {
  if (!only.empty() && !only.contains(workload)) return false;
  admitted.insert(workload);
  return true;
}

Workload Meeting::adjusted(Workload workload) const {
  workload.substeps = substeps.value_or(workload.substeps);
  const int steps = most_steps.value_or(workload.steps);
  return cut_short(std::move(workload), steps);
}

Results Meeting::race(std::vector<Entrant> entrants) const {
  for (auto& [engine, workload] : entrants) {
    workload = adjusted(std::move(workload));
    if (!scene_folder.empty())
      write_file(scene_folder / (workload.name + ".json"), scene_text(workload));
  }
  std::vector<Results> runs_of(entrants.size());
  for (int run = 0; run < runs; ++run) {
    std::vector<Runner> runners(entrants.begin(), entrants.end());
    for (std::size_t turn = 0; turn < kTurns; ++turn) {
      for (Runner& runner : runners) runner.take_turn(turn);
    }
    for (std::size_t at = 0; at < runners.size(); ++at) runs_of[at].push_back(runners[at].finish());
  }
  Results results(entrants.size());
  std::ranges::transform(runs_of, results.begin(), median_run);
  return results;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Result timed(std::span<const double> seconds) {
  if (seconds.empty()) throw std::runtime_error("no step was taken");
  const double sum = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  return {.mean_step = sum / static_cast<double>(seconds.size()),
          .slowest_step = std::ranges::max(seconds)};
}

Result median_run(const Results& runs) {
  Result result = runs.back();
  for (double Result::* time : {&Result::mean_step, &Result::slowest_step}) {
    std::vector<double> seconds;
    for (const Result& run : runs) seconds.push_back(run.*time);
    result.*time = median(seconds);
  }
  return result;
}

void write_file(const std::filesystem::path& path, std::string_view text, std::ios::openmode mode) {
  if (!(std::ofstream(path, mode) << text << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

}  // namespace carom::bench
