#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine.hpp"

namespace carom::bench {

struct Entrant {
  Engine engine;
  Workload (*workload)();
};

struct Result {
  std::string_view engine;
  std::string workload;
  std::size_t discs = 0;
  double median_step = 0;  // In seconds.
  double slowest_step = 0;
  // After the last step.
  double energy_kept = 0;
  double worst_overlap = 0;
  double rms_speed = 0;
  std::optional<double> force_error;  // Under gravitation, at the start.
};

/// Runs the entrants by turns, so that whatever else the machine is doing slows them all alike.
std::vector<Result> race(const std::vector<Entrant>& entrants);

}  // namespace carom::bench
