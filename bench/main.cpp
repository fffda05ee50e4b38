// Times Carom beside other engines, and against itself. docs/performance.md explains the method.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <vector>

#include "drawing.hpp"
#include "race.hpp"

namespace carom::bench {
namespace {

/// The others are measured against the first entrant.
struct Contest {
  std::string_view name;
  std::vector<Entrant> entrants;
  void (*run_instead)() = nullptr;  // For one that is not a race of steps.
};

std::vector<Contest> all_contests() {
  return {
      {"gas", {{kCarom, gas_10k}, {kChipmunk, gas_10k}}},
      {"pile", {{kCarom, pile_10k}, {kChipmunk, pile_10k}}},
      {"scaling",
       {{kCarom, gas_10k},
        {kCarom, gas_100k},
        {kCarom, gas_with_giant},
        {kCarom, gas_with_strays},
        {kCarom, gas_with_segments}}},
      {"spring", {{kCarom, gas_10k}, {kCarom, gas_with_spring}}},
      {"gravitation", {{kCarom, galaxy_2k}, {kCarom, galaxy_20k}}},
      {"drawing", {}, race_drawing},
  };
}

double time_for_a_disc(const Result& result) {
  return result.median_step / static_cast<double>(result.discs);
}

/// As a Markdown table.
void print(const std::vector<Result>& results) {
  fmt::print(
      "\n| Workload     | Engine   | Median, ms | Slowest, ms | Time a disc | Energy kept   "
      "| Worst overlap | RMS speed |\n"
      "| ------------ | -------- | ---------: | ----------: | ----------: | ------------: "
      "| ------------: | --------: |\n");
  for (const Result& result : results) {
    fmt::print(
        "| {:12} | {:8} | {:10.2f} | {:11.2f} | {:10.2f}× | {:12.8f}% | {:12.2f}% | {:9.2f} |\n",
        result.workload, result.engine, 1e3 * result.median_step, 1e3 * result.slowest_step,
        time_for_a_disc(result) / time_for_a_disc(results.front()), 100 * result.energy_kept,
        100 * result.worst_overlap, result.rms_speed);
  }
  for (const Result& result : results) {
    if (!result.force_error) continue;
    fmt::print("\nForce error in {}: {:.3f}%\n", result.workload, 100 * *result.force_error);
  }
  std::fflush(stdout);
}

int run(const std::vector<std::string_view>& names) {
  const std::vector<Contest> contests = all_contests();
  std::vector<Contest> chosen;
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(contests, name, &Contest::name);
    if (found == contests.end()) {
      fmt::print(stderr, "Usage: carom_bench [CONTEST]...\nThe contests, all run by default:");
      for (const Contest& contest : contests) fmt::print(stderr, " {}", contest.name);
      fmt::print(stderr, "\n");
      return name == "--help" || name == "-h" ? 0 : 2;
    }
    chosen.push_back(*found);
  }
  for (const Contest& contest : names.empty() ? contests : chosen) {
    contest.run_instead ? contest.run_instead() : print(race(contest.entrants));
  }
  return 0;
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run({argv + 1, argv + argc}); }
