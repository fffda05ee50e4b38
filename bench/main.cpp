// Times Carom beside other engines, and against itself. docs/performance.md explains the method.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "chart.hpp"
#include "contests.hpp"

namespace carom::bench {
namespace {

struct Contest {
  std::string_view key;
  void (*run)(Meeting&);
  bool charted = false;  ///< Only these have rivals in Node.
};

constexpr std::array<Contest, 19> kContests{{{"gas", race_gas_10k, true},
                                             {"gas-100k", race_gas_100k, true},
                                             {"pile", race_pile, true},
                                             {"cloth", race_cloth, true},
                                             {"lossless-cloth", race_lossless_cloth},
                                             {"billiards", race_billiards},
                                             {"threads", race_threads},
                                             {"scaling", race_scaling},
                                             {"scatters", race_scatters},
                                             {"queries", race_queries},
                                             {"outlines", race_outlines},
                                             {"mixed", race_mixed_gases},
                                             {"wrapping", race_wrapping},
                                             {"allocations", count_allocations},
                                             {"solid-cloth", race_solid_cloth},
                                             {"sleep", race_sleep},
                                             {"uneven", race_uneven_gases},
                                             {"gravitation", race_gravitation},
                                             {"drawing", race_drawing}}};

std::string keys_of(const auto& choices) {
  std::string keys;
  for (const auto& choice : choices) keys += fmt::format(" {}", choice.key);
  return keys;
}

auto choose(const auto& choices, std::string_view key, std::string_view kind) {
  for (const auto& choice : choices) {
    if (choice.key == key) return choice;
  }
  throw std::invalid_argument(fmt::format("there is no {} called '{}'", kind, key));
}

std::string usage() {
  return fmt::format(R"(Usage: scripts/bench [OPTION]... [CONTEST]...

  --rival RIVAL  Race only this rival; may be repeated
  --native       Leave out the rivals that run in Node
  --full         Give Rapier and Matter.js every step, and not just the first 60
  --chart FILE   Also draw the contests gas, gas-100k, pile and cloth, as SVG
  --needs-node   Run nothing, and say whether the run would need Node

Contests, all run by default:
 {}
Rivals:
 {}
)",
                     keys_of(kContests), keys_of(kRivals));
}

struct Options {
  std::vector<Contest> contests;
  std::vector<Engine> rivals;
  bool full = false;
  bool only_ask = false;
  std::filesystem::path chart;
};

Options read_options(std::span<const std::string_view> words) {
  Options options;
  bool native = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto value = [&] {
      if (word + 1 == words.end())
        throw std::invalid_argument(fmt::format("{} needs a value", *word));
      return *++word;
    };
    if (*word == "--native") {
      native = true;
    } else if (*word == "--full") {
      options.full = true;
    } else if (*word == "--needs-node") {
      options.only_ask = true;
    } else if (*word == "--rival") {
      options.rivals.push_back(choose(kRivals, value(), "rival"));
    } else if (*word == "--chart") {
      options.chart = value();
    } else {
      options.contests.push_back(choose(kContests, *word, "contest or option"));
    }
  }
  if (options.contests.empty()) options.contests.assign(kContests.begin(), kContests.end());
  if (options.rivals.empty()) {
    options.rivals.assign(kRivals.begin(), kRivals.end());
#if !CAROM_BENCH_BOX2D
    std::erase(options.rivals, kBox2d);
    if (!options.only_ask) fmt::print(stderr, "Native Box2D is left out: CMake found no 3.1.1.\n");
#endif
  }
  if (native) std::erase_if(options.rivals, [](const Engine& rival) { return !rival.native; });
  if (!options.chart.empty() && std::ranges::none_of(options.contests, &Contest::charted)) {
    throw std::invalid_argument("--chart needs one of the contests that it draws");
  }
  return options;
}

bool needs_node(const Options& options) {
  return std::ranges::any_of(options.contests, &Contest::charted) &&
         std::ranges::any_of(options.rivals, [](const Engine& rival) { return !rival.native; });
}

void write_file(const std::filesystem::path& path, std::string_view text, std::ios::openmode mode) {
  if (!(std::ofstream(path, mode) << text << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

void run(const Options& options) {
  if (options.only_ask) return fmt::print("{}\n", needs_node(options) ? "yes" : "no");
  // A bad path should fail now, and not after minutes of racing.
  if (!options.chart.empty()) write_file(options.chart, "", std::ios::app);
  Meeting meeting{options.rivals, options.full};
  for (const Contest& contest : options.contests) contest.run(meeting);
  if (!options.chart.empty())
    write_file(options.chart, chart_svg(meeting.charted), std::ios::trunc);
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0) {
    fmt::print("{}", usage());
    return 0;
  }
  try {
    run(read_options(words));
    return 0;
  } catch (const std::invalid_argument& mistake) {
    fmt::print(stderr, "carom_bench: {}\n\n{}", mistake.what(), usage());
    return 2;
  } catch (const std::exception& failure) {
    fmt::print(stderr, "carom_bench: {}\n", failure.what());
    return 1;
  }
}
