#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "accuracy.hpp"
#include "engine.hpp"

namespace carom::bench {

struct Entrant {
  Engine engine;
  Workload (*workload)();
  std::optional<int> steps{};  ///< For an engine that is too slow to take all of the workload's.
};

struct Result {
  Engine engine;
  std::string workload;
  std::size_t discs = 0;
  int steps = 0;
  double median_step = 0;                ///< In seconds.
  std::optional<double> slowest_step{};  ///< If they were timed singly.
  // After the last step.
  Accuracy accuracy{};
  std::optional<std::uint64_t> hash{};
  std::size_t bytes = 0;  ///< That a native engine held.
};

using Results = std::vector<Result>;

/// Runs the entrants by turns, so that whatever else the machine is doing slows them all alike.
Results race(const std::vector<Entrant>& entrants);

double median(std::vector<double> values);

}  // namespace carom::bench
