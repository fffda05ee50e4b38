#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "contests.hpp"
#include "table.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

/// How many times as fast as its rival Carom is meant to be.
struct Leads {
  std::optional<double> mean{};
  std::optional<double> slowest{};
};

struct Bout {
  MakeWorkload workload;
  Leads targets;
};

constexpr std::array<Bout, 10> kAgainstBox2d{{{gas_10k, {20, 10}},
                                              {gas_100k, {20, 10}},
                                              {gas_with_drag, {10, 5}},
                                              {pile_10k, {4, 1}},
                                              {cloth_10k, {13, 3}},
                                              {polygon_gas_10k, {3, 2}},
                                              {pyramid_5k, {2, 1}},
                                              {polygon_pile_5k, {2, 1}},
                                              {tumbler_2k, {1.5, 1}},
                                              {snakes_5k, {1.5, 1}}}};

/// The first result is Carom's, and the targets are for its lead over the second.
void add_results(Table& table, const Results& results, Leads targets) {
  const Result& carom = results.front();
  for (const Result& result : results) {
    table.add_row("Workload", &result == &carom ? result.workload : "");
    table.set("Engine", result.engine);
    table.set_times(result);
    if (&result != &carom) {
      const double mean = result.mean_step / carom.mean_step;
      const double slowest = result.slowest_step / carom.slowest_step;
      table.set("Lead in the mean", times(mean) + at_least(mean, targets.mean));
      table.set("In the slowest", times(slowest) + at_least(slowest, targets.slowest));
      targets = {};
    }
    table.set_accuracy(result.accuracy);
  }
}

/// A rival that needs more substeps than its default runs with that default too.
void duel(Meeting& meeting, const std::string& title, const std::pair<Engine, Engine>& engines,
          std::span<const Bout> bouts) {
  const auto& [carom, rival] = engines;
  Table table(title);
  Duels duels{title};
  for (const Bout& bout : bouts) {
    Workload workload = bout.workload();
    if (!meeting.admits(workload.name)) continue;
    std::vector<Entrant> entrants{{carom, workload}, {rival, workload}};
    if (rival.has_substeps && workload.substeps != kDefaultSubsteps && !meeting.substeps) {
      workload.substeps = kDefaultSubsteps;
      entrants.push_back({rival, workload});
    }
    const Results results = meeting.race(std::move(entrants));
    add_results(table, results, bout.targets);
    duels.pairs.emplace_back(results[0], results[1]);
  }
  table.print();
  if (!duels.pairs.empty()) meeting.charted.push_back(duels);
}

}  // namespace

void race_box2d(Meeting& meeting) {
  duel(meeting, "Against Box2D", {kCarom, kBox2d}, kAgainstBox2d);
}

void race_box2d_wasm(Meeting& meeting) {
  std::array bouts = kAgainstBox2d;
  for (Bout& bout : bouts)
    bout.targets = {.mean = std::max(1.5, bout.targets.mean.value_or(0) / 2)};
  duel(meeting, "Against Box2D, in WebAssembly", {kCaromWasm, kBox2dWasm}, bouts);
}

void race_matter(Meeting& meeting) {
  constexpr Leads kLeads{3, 1};
  duel(meeting, "Sketches, against Matter.js", {kCaromWasm, kMatter},
       {{{bowl_of_boxes, kLeads}, {ragdolls, kLeads}, {cloth_under_fire, kLeads}}});
}

void race_billiards(Meeting& meeting) {
  const int runs = std::exchange(meeting.runs, 150);  // One is over in a millisecond.
  duel(meeting, "Billiards, against Chipmunk", {kCarom, kChipmunk}, {{{billiards, {.mean = 1}}}});
  meeting.runs = runs;
}

void race_lossless_cloth(Meeting& meeting) {
  duel(meeting, "A lossless cloth, against Box2D", {kCarom, kBox2d},
       {{{cloth_lossless, {.mean = 1}}}});
}

void race_all_engines(Meeting& meeting) {
  Table table("The first second, in other engines");
  for (const MakeWorkload make : {gas_10k, pile_10k, cloth_10k}) {
    const Workload workload = cut_short(make(), 60);
    if (!meeting.admits(workload.name)) continue;
    std::vector<Entrant> entrants;
    for (const Engine& engine : {kCarom, kChipmunk, kCaromWasm, kRapier, kMatter}) {
      entrants.push_back({engine, workload});
    }
    if (make == gas_10k)
      entrants.insert(entrants.end(), {{kAllPairs, workload}, {kAllPairsJs, workload}});
    add_results(table, meeting.race(std::move(entrants)), {});
  }
  table.print();
}

}  // namespace carom::bench
