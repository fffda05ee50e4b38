#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "accuracy.hpp"
#include "engine.hpp"

namespace carom::bench {

struct Entrant {
  Engine engine;
  Workload workload;
};

struct Result {
  std::string engine{};  ///< With its substeps, if it has any.
  std::string workload{};
  std::size_t bodies = 0;
  // In seconds.
  double mean_step = 0;
  double slowest_step = 0;
  // After the last step.
  Accuracy accuracy{};
  std::optional<std::uint64_t> hash{};
  std::size_t bytes = 0;  ///< That a native engine held.
};

using Results = std::vector<Result>;

/// Carom and one rival, on each of several workloads.
struct Duels {
  std::string title;
  std::vector<std::pair<Result, Result>> pairs{};
};

/// What the contests of one command share.
struct Meeting {
  int runs = 1;
  std::optional<int> most_steps{};
  std::optional<int> substeps{};         ///< In place of each workload's own.
  std::set<std::string> only{};          ///< The workloads to run; all, if it is empty.
  std::filesystem::path scene_folder{};  ///< For each workload that is raced, unless it is empty.

  std::set<std::string> admitted{};
  std::vector<Duels> charted{};

  /// Whether to run the workload of this name.
  bool admits(const std::string& workload);
  /// With the steps and substeps that were asked for.
  [[nodiscard]] Workload adjusted(Workload workload) const;
  /// Runs the entrants by turns, so that whatever else the machine is doing slows them all alike.
  [[nodiscard]] Results race(std::vector<Entrant> entrants) const;
};

double median(std::vector<double> values);
/// The times of one run, from those of its steps.
Result timed(std::span<const double> seconds);
/// The last run, with the median of the runs' means and that of their slowest steps.
Result median_run(const Results& runs);

/// Throws if it cannot.
void write_file(const std::filesystem::path& path, std::string_view text,
                std::ios::openmode mode = std::ios::trunc);

}  // namespace carom::bench
