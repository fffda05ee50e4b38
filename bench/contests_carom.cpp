#include <carom/scene.hpp>

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "contests.hpp"
#include "heap.hpp"
#include "scene_text.hpp"
#include "table.hpp"

namespace carom::bench {
namespace {

using MakeWorkload = Workload (*)();

Results race_carom(const std::vector<MakeWorkload>& workloads, const Engine& engine = kCarom) {
  std::vector<Entrant> entrants;
  entrants.reserve(workloads.size());
  for (const MakeWorkload workload : workloads) entrants.push_back({engine, workload});
  return race(entrants);
}

double for_a_disc(double amount, const Result& result) {
  return amount / static_cast<double>(result.discs);
}

/// Each workload's time for a disc is set against the first's.
void compare(std::string title, const Results& results, std::optional<double> target = {}) {
  const Result& first = results.front();
  Table table(std::move(title));
  for (const Result& result : results) {
    const double cost =
        for_a_disc(result.median_step, result) / for_a_disc(first.median_step, first);
    table.add_row("Workload", result.workload);
    table.set_times(result);
    table.set("Time a disc",
              times(cost) + (target && &result != &first ? at_most(cost, *target) : ""));
    table.set("Bytes a disc",
              fmt::format("{:.0f}", for_a_disc(static_cast<double>(result.bytes), result)));
    table.set_accuracy(result.accuracy);
  }
  table.print();
}

/// Seconds for a disc.
struct Costs {
  double step = 0;
  double load = 0;
  double scatter = 0;
};

/// The two ways to make a gas, and how long each took for a disc.
class Making {
 public:
  explicit Making(const Workload& gas)
      : world_(gas.world), discs_(gas.discs.size()), text_(scene_text(gas)) {}

  void take_turn() {
    const auto count = static_cast<double>(discs_);
    for (std::size_t done = 0; done < 100'000; done += discs_) {
      Scene scene;
      loads_.push_back(seconds_for([&] { scene = read_scene(text_); }) / count);
      ++world_.seed;  // A processor would learn the branches of a small layout by heart.
      scene = {World(world_)};
      scatters_.push_back(seconds_for([&] { scene.world.scatter(gas_to_scatter(discs_)); }) /
                          count);
    }
  }

  [[nodiscard]] Costs costs(const Result& steps) const {
    return {for_a_disc(steps.median_step, steps), median(loads_), median(scatters_)};
  }

 private:
  WorldDef world_;
  std::size_t discs_;
  std::string text_;
  std::vector<double> loads_;
  std::vector<double> scatters_;
};

/// Many small scatters in an area that grows with their number: all over it, or each in a square.
class Scatters {
 public:
  Scatters(int count, bool has_regions) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    world_.size = Vec2{kSquare, kSquare} * columns;
    text_ = fmt::format("{{size: [{0}, {0}], scatter: [", world_.size.x);
    for (int index = 0; index < count; ++index) {
      const int row = index / columns;
      const Box square{kSquare * (index % columns), kSquare * row, kSquare, kSquare};
      defs_.push_back({.count = 10, .radius = 1});
      text_ += "{count: 10, radius: 1";
      if (has_regions) {
        defs_.back().region = square;
        text_ += fmt::format(", region: [{0}, {1}, {2}, {2}]", square.x, square.y, kSquare);
      }
      text_ += "},";
    }
    text_ += "]}";
  }

  [[nodiscard]] double time_loading() const {
    Scene scene;
    return seconds_for([&] { scene = read_scene(text_); });
  }

  [[nodiscard]] double time_calls() const {
    World world(world_);
    return seconds_for([&] {
      for (const ScatterDef& def : defs_) world.scatter(def);
    });
  }

 private:
  static constexpr double kSquare = 20;

  WorldDef world_;
  std::vector<ScatterDef> defs_;
  std::string text_;
};

}  // namespace

void race_threads(Meeting& /*meeting*/) {
  // Timing is not so steady that a tie could be held to exactly 1.
  constexpr double kNoSlower = 0.95;
  const std::array<std::pair<MakeWorkload, double>, 5> targets{{{gas_100k, 1.3},
                                                                {pile_10k, 1.3},
                                                                {gas_5k, kNoSlower},
                                                                {gas_1k, kNoSlower},
                                                                {billiards, kNoSlower}}};
  Table table("Two threads against one");
  for (const auto& [workload, target] : targets) {
    std::vector<Entrant> entrants{{kCarom, workload}, {kCaromOnTwoThreads, workload}};
    // On a shared host, two cores may be halves of one, or be shared with other guests.
    if (target > 1) entrants.push_back({kCaromTwice, workload});
    const Results results = race(entrants);
    const Result& one = results[0];
    const Result& two = results[1];
    const double gain = one.median_step / two.median_step;
    table.add_row("Workload", one.workload);
    table.set("One, ms", milliseconds(one.median_step));
    table.set("Two, ms", milliseconds(two.median_step));
    table.set("Gain", times(gain) + at_least(gain, target));
    table.set("Hashes", one.hash == two.hash ? "equal" : "DIFFERENT");
    if (target > 1)
      table.set("Machine's gain", times(2 * one.median_step / results[2].median_step));
  }
  table.print();
}

void race_scaling(Meeting& /*meeting*/) {
  const std::vector<MakeWorkload> gases{gas_10k, gas_100k, gas_1m};
  const Results results = race_carom(gases);
  std::vector<Making> makings;
  makings.reserve(gases.size());
  for (const MakeWorkload gas : gases) makings.emplace_back(gas());
  for (int turn = 0; turn < 7; ++turn) {
    for (Making& making : makings) making.take_turn();
  }

  Table table("For each disc of a gas");
  std::vector<Costs> costs;
  for (std::size_t row = 0; row < gases.size(); ++row) {
    const Result& result = results[row];
    costs.push_back(makings[row].costs(result));
    const auto set_cost = [&](const std::string& heading, double Costs::* cost) {
      const double growth = costs.back().*cost / costs.front().*cost;
      table.set(heading, fmt::format("{:.0f}", costs.back().*cost * 1e9) +
                             (row > 0 ? ", " + times(growth) + at_most(growth, 1.5) : ""));
    };
    const double bytes = for_a_disc(static_cast<double>(result.bytes), result);
    table.add_row("Workload", result.workload);
    table.set_times(result);
    set_cost("A step, ns", &Costs::step);
    table.set("Bytes", fmt::format("{:.0f}", bytes) + at_most(bytes, 400));
    set_cost("Loading, ns", &Costs::load);
    set_cost("Scattering, ns", &Costs::scatter);
  }
  table.print();
  compare("With the impacts read after each step", race_carom(gases, kCaromReading));
}

void race_scatters(Meeting& /*meeting*/) {
  Table table("Scatters of ten discs each");
  const auto race_sizes = [&](const std::string& name, bool has_regions, auto Scatters::* time) {
    const Scatters few(1000, has_regions);
    const Scatters many(10'000, has_regions);
    std::vector<double> few_times;
    std::vector<double> many_times;
    for (int turn = 0; turn < 9; ++turn) {
      few_times.push_back((few.*time)());
      many_times.push_back((many.*time)());
    }
    const double growth = median(many_times) / median(few_times);
    table.add_row("Made by", name);
    table.set("1,000, ms", milliseconds(median(few_times)));
    table.set("10,000, ms", milliseconds(median(many_times)));
    table.set("Growth", times(growth) + at_most(growth, 15));
  };
  race_sizes("A scene", false, &Scatters::time_loading);
  race_sizes("A scene, with regions", true, &Scatters::time_loading);
  race_sizes("Calls", false, &Scatters::time_calls);
  race_sizes("Calls, with regions", true, &Scatters::time_calls);
  table.print();
}

void race_mixed_gases(Meeting& /*meeting*/) {
  compare("Gases that have mixed", race_carom({mixed_10k, mixed_1m}));
}

void race_wrapping(Meeting& /*meeting*/) {
  compare("Gases that wrap", race_carom({gas_10k, wrap_10k, wrap_100k, wrap_1m}));
}

void count_allocations(Meeting& /*meeting*/) {
  Table table("Allocations");
  for (const MakeWorkload make :
       {gas_10k, gas_100k, wrap_10k, pile_10k, cloth_10k, cloth_struck, billiards, gas_with_giant,
        gas_with_strays, gas_with_segments, gas_with_spring, galaxy_2k}) {
    const Workload workload = make();
    const Loaded simulation = kCaromOnTwoThreads.load(workload);
    table.add_row("Workload", workload.name);
    const auto allocations_in = [&](int steps) {
      const std::size_t before = allocation_count();
      simulation->advance(steps);
      return static_cast<double>(allocation_count() - before);
    };
    const int warming = workload.steps / 2;
    const int watched = 10 * warming;
    const double cold = allocations_in(warming);
    const double warm = allocations_in(watched);
    table.set("Steps to warm", fmt::format("{}", warming));
    table.set("In those", fmt::format("{}", cold));
    table.set("Steps after", fmt::format("{}", watched));
    table.set("In these", fmt::format("{}", warm) + at_most(warm, 0));
  }
  table.print();
}

void race_solid_cloth(Meeting& /*meeting*/) {
  compare("A solid cloth", race_carom({cloth_10k, cloth_struck}), 2);
}

void race_sleep(Meeting& /*meeting*/) {
  compare("A settled heap", race_carom({heap_awake, heap_asleep}), 0.1);
}

void race_uneven_gases(Meeting& /*meeting*/) {
  compare("Uneven gases", race_carom({gas_10k, gas_with_giant, gas_with_strays, gas_with_segments,
                                      gas_with_spring}));
}

void race_gravitation(Meeting& /*meeting*/) {
  const std::vector<MakeWorkload> galaxies{galaxy_2k, galaxy_20k};
  compare("Gravitation", race_carom(galaxies));
  Table table("Gravitation's force at the start");
  for (const MakeWorkload make : galaxies) {
    const Workload galaxy = make();
    table.add_row("Workload", galaxy.name);
    table.set("Error", percent(force_error(kCarom, galaxy), 3));
  }
  table.print();
}

}  // namespace carom::bench
