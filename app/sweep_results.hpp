// What a sweep found, as a table, as JSON and as charts.
#pragma once

#include "draw/chart.hpp"
#include "findings.hpp"
#include "sweep_values.hpp"

#include <string>
#include <vector>

namespace carom::app {

struct SweepRun {
  double value = 0;
  Findings findings{};  ///< Empty if it failed.
  std::string error{};
  std::string note{};  ///< On a condition that did not end it as usual.
};

struct SweepResults {
  SweepValues sweep{};
  std::vector<Finding> columns{};  ///< The names and units, and which have a theory.
  std::vector<SweepRun> runs{};    ///< Those that ended, in the order of the values.
  /// For each column: its theory at many more values, if that needs no run.
  std::vector<std::vector<Vec2>> theories{};
};

std::string readable_table(const SweepResults& results);
std::string csv_table(const SweepResults& results);
std::string json_table(const SweepResults& results);
/// Measurements of one unit share a chart.
std::vector<draw::Chart> charts_of(const SweepResults& results);

}  // namespace carom::app
