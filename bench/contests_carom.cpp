#include <carom/scene.hpp>

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <string>
#include <tuple>
#include <vector>

#include "contests.hpp"
#include "heap.hpp"
#include "scene_text.hpp"
#include "table.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

double for_a_body(double amount, const Result& result) {
  return amount / static_cast<double>(result.bodies);
}

/// A workload, and the most that its mean step may take for each body, against the baseline's.
struct Variant {
  Workload workload;
  std::optional<double> target{};
};

void compare(Meeting& meeting, std::string title, Workload baseline, std::vector<Variant> variants,
             std::optional<double> most_bytes = {}) {
  std::erase_if(variants,
                [&](const Variant& variant) { return !meeting.admits(variant.workload.name); });
  if (!meeting.admits(baseline.name) && variants.empty()) return;
  variants.insert(variants.begin(), Variant{std::move(baseline)});
  std::vector<Entrant> entrants;
  entrants.reserve(variants.size());
  for (Variant& variant : variants) entrants.push_back({kCarom, std::move(variant.workload)});
  const Results results = meeting.race(std::move(entrants));

  Table table(std::move(title));
  for (std::size_t row = 0; row < results.size(); ++row) {
    const Result& result = results[row];
    const double cost =
        for_a_body(result.mean_step, result) / for_a_body(results[0].mean_step, results[0]);
    const double bytes = for_a_body(static_cast<double>(result.bytes), result);
    table.add_row("Workload", result.workload);
    table.set_times(result);
    table.set("Time a body", times(cost) + at_most(cost, variants[row].target));
    table.set("Bytes a body", fmt::format("{:.0f}", bytes) + at_most(bytes, most_bytes));
    table.set_accuracy(result.accuracy);
  }
  table.print();
}

void compare_trees(Meeting& meeting, const std::string& law, const Workload& small,
                   const Workload& large) {
  compare(meeting, law, small, {{large}});
  Table table(law + ": the force at the start");
  for (const Workload* workload : {&small, &large}) {
    if (!meeting.admits(workload->name)) continue;
    table.add_row("Workload", workload->name);
    table.set("Error", percent(force_error(kCarom, *workload), 3));
  }
  table.print();
}

/// A prime, so that edits are spread over a world and come to each of its parts in turn.
constexpr std::size_t kEditStride = 7919;

/// After each step, 100 discs are removed, and new ones take their places and velocities.
Workload replacing_discs(Workload workload) {
  workload.name += "-replaced";
  workload.checks.clear();  // The discs end in another order.
  workload.between_steps = [discs = std::vector<BodyId>{},
                            at = std::size_t{0}](World& world) mutable {
    if (discs.empty()) discs = world.bodies();
    for (int count = 0; count < 100; ++count) {
      at = (at + kEditStride) % discs.size();
      BodyId& disc = discs[at];
      const DiscDef twin{.position = world.position(disc),
                         .velocity = world.velocity(disc),
                         .spin = world.spin(disc),
                         .radius = world.radius(disc)};
      world.remove(disc);
      disc = world.add_disc(twin);
    }
  };
  return workload;
}

Workload cutting_threads(Workload workload) {
  workload.name += "-cut";
  workload.checks.clear();
  workload.between_steps = [threads = std::vector<LinkId>{},
                            at = std::size_t{0}](World& world) mutable {
    if (threads.empty()) threads = world.links();
    for (int count = 0; count < 10; ++count) {
      at = (at + kEditStride) % threads.size();
      world.remove(threads[at]);
    }
  };
  return workload;
}

/// A large gas puts its impacts in order only for those who read them.
Workload reading_impacts(Workload workload) {
  workload.name += "-read";
  workload.between_steps = [](const World& world) { std::ignore = world.impacts(); };
  return workload;
}

/// The two ways to make a gas, and how long each took for a disc.
class Making {
 public:
  explicit Making(const Workload& gas)
      : world_(gas.world), discs_(gas.bodies.size()), text_(scene_text(gas)) {}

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

  [[nodiscard]] std::size_t discs() const { return discs_; }
  [[nodiscard]] double loading() const { return median(loads_); }
  [[nodiscard]] double scattering() const { return median(scatters_); }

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

void race_threads(Meeting& meeting) {
  // Timing is not so steady that a tie could be held to exactly 1.
  constexpr double kNoSlower = 0.95;
  const std::array<std::pair<MakeWorkload, double>, 6> targets{{{pile_10k, 1.5},
                                                                {pyramid_5k, 1.5},
                                                                {gas_100k, 1.3},
                                                                {gas_5k, kNoSlower},
                                                                {gas_1k, kNoSlower},
                                                                {billiards, kNoSlower}}};
  Table table("Two threads against one");
  for (const auto& [make, target] : targets) {
    const Workload workload = make();
    if (!meeting.admits(workload.name)) continue;
    std::vector<Entrant> entrants{{kCarom, workload}, {kCaromOnTwoThreads, workload}};
    // On a shared host, two cores may be halves of one, or be shared with other guests.
    if (target > 1) entrants.push_back({kCaromTwice, workload});
    const Results results = meeting.race(entrants);
    const Result& one = results[0];
    const Result& two = results[1];
    const double gain = one.mean_step / two.mean_step;
    table.add_row("Workload", one.workload);
    table.set("Mean on one, ms", milliseconds(one.mean_step));
    table.set("On two, ms", milliseconds(two.mean_step));
    table.set("Gain", times(gain) + at_least(gain, target));
    table.set("Hashes", one.hash == two.hash ? "equal" : "DIFFERENT");
    if (target > 1) table.set("Machine's gain", times(2 * one.mean_step / results[2].mean_step));
  }
  table.print();
}

void race_edits(Meeting& meeting) {
  compare(meeting, "A gas, with 100 discs replaced in each step", gas_10k(),
          {{replacing_discs(gas_10k()), 2}});
  compare(meeting, "A pile, with 100 discs replaced in each step", pile_10k(),
          {{replacing_discs(pile_10k()), 2}});
  compare(meeting, "A cloth, with 10 threads cut in each step", cloth_10k(),
          {{cutting_threads(cloth_10k()), 2}});
}

void race_boxes(Meeting& meeting) {
  compare(meeting, "Heaps of boxes", boxes_5k(), {{boxes_50k(), 1.5}}, 1500);
}

void race_scaling(Meeting& meeting) {
  compare(meeting, "Large gases", gas_10k(), {{gas_100k(), 1.5}, {gas_1m(), 1.5}}, 400);
  compare(meeting, "Large gases, with the impacts read after each step", reading_impacts(gas_10k()),
          {{reading_impacts(gas_100k())}, {reading_impacts(gas_1m())}});
}

void race_making(Meeting& /*meeting*/) {
  std::array gases{Making(gas_10k()), Making(gas_100k()), Making(gas_1m())};
  for (int turn = 0; turn < 7; ++turn) {
    for (Making& gas : gases) gas.take_turn();
  }
  Table table("Making a gas, for each disc");
  for (const Making& gas : gases) {
    const auto cost = [&](double seconds, double first) {
      const double growth = seconds / first;
      return fmt::format("{:.0f}, {}{}", seconds * 1e9, times(growth), at_most(growth, 1.5));
    };
    table.add_row("Discs", fmt::format("{}", gas.discs()));
    table.set("Loading, ns", cost(gas.loading(), gases[0].loading()));
    table.set("Scattering, ns", cost(gas.scattering(), gases[0].scattering()));
  }
  table.print();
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

void race_mixed_gases(Meeting& meeting) {
  compare(meeting, "Gases that have mixed", mixed_10k(), {{mixed_1m()}});
}

void race_wrapping(Meeting& meeting) {
  compare(meeting, "Gases that wrap", gas_10k(), {{wrap_10k()}, {wrap_100k()}, {wrap_1m()}});
}

void count_allocations(Meeting& meeting) {
  Table table("Allocations");
  for (const MakeWorkload make :
       {gas_10k, gas_100k, wrap_10k, gas_with_drag, gas_with_giant, gas_with_strays,
        gas_with_segments, gas_with_spring, pile_10k, cloth_10k, cloth_struck, billiards, galaxy_2k,
        polygon_gas_10k, pyramid_5k, boxes_5k, snakes_5k}) {
    const Workload workload = meeting.adjusted(make());
    if (!meeting.admits(workload.name)) continue;
    const Loaded simulation = kCaromOnTwoThreads.load(workload);
    const auto allocations_in = [&](int steps) {
      std::vector<double> seconds(steps);
      const std::size_t before = allocation_count();
      simulation->advance(seconds);
      return static_cast<double>(allocation_count() - before);
    };
    const int warming = workload.steps / 2;
    const int watched = 10 * warming;
    const double cold = allocations_in(warming);
    const double warm = allocations_in(watched);
    table.add_row("Workload", workload.name);
    table.set("Steps to warm", fmt::format("{}", warming));
    table.set("In those", fmt::format("{}", cold));
    table.set("Steps after", fmt::format("{}", watched));
    table.set("In these", fmt::format("{}", warm) + at_most(warm, 0));
  }
  table.print();
}

void race_solid_cloth(Meeting& meeting) {
  compare(meeting, "A solid cloth", cloth_10k(), {{cloth_struck(), 2}});
}

void race_sleep(Meeting& meeting) {
  compare(meeting, "A settled heap", heap_awake(), {{heap_asleep(), 0.1}});
}

void race_uneven_gases(Meeting& meeting) {
  compare(meeting, "Uneven gases", gas_10k(),
          {{gas_with_segments(), 2}, {gas_with_giant()}, {gas_with_strays()}, {gas_with_spring()}});
}

void race_gravitation(Meeting& meeting) {
  compare_trees(meeting, "Gravitation", galaxy_2k(), galaxy_20k());
}

void race_charges(Meeting& meeting) {
  compare_trees(meeting, "Coulomb's law", plasma_2k(), plasma_20k());
}

void race_atoms(Meeting& meeting) {
  compare(meeting, "Lennard-Jones", atoms_2k(), {{atoms_20k(), 1.5}});
}

}  // namespace carom::bench
