#include <fmt/core.h>

#include <algorithm>

#include "contests.hpp"
#include "table.hpp"

namespace carom::bench {
namespace {

struct Rival {
  Engine engine;
  /// How many times as fast as this rival Carom is meant to be, natively and in WebAssembly.
  std::optional<double> native_target{};
  std::optional<double> wasm_target{};
  std::optional<int> steps{};
};

/// One whose whole runs would take longer than all the rest together.
Rival slow(const Engine& engine, const Meeting& meeting) {
  return {.engine = engine, .steps = meeting.full ? std::nullopt : std::optional(60)};
}

std::string lead(const Result& carom, const Result& rival, std::optional<double> target) {
  const double ratio = rival.median_step / carom.median_step;
  return times(ratio) + (target ? at_least(ratio, *target) : "");
}

Results race_rivals(const Meeting& meeting, Workload (*workload)(), std::vector<Rival> field) {
  std::erase_if(field, [&](const Rival& rival) {
    return std::ranges::count(meeting.rivals, rival.engine) == 0;
  });
  field.insert(field.begin(), Rival{kCarom});
  std::vector<Entrant> entrants;
  entrants.reserve(field.size());
  for (const Rival& rival : field) entrants.push_back({rival.engine, workload, rival.steps});
  Results results = race(entrants);

  const Result& native = results.front();
  const auto wasm = std::ranges::find(results, kCaromWasm, &Result::engine);
  Table table(native.workload);
  for (std::size_t row = 0; row < results.size(); ++row) {
    const Result& result = results[row];
    table.add_row("Engine", std::string(result.engine.name));
    table.set("Steps", fmt::format("{}", result.steps));
    table.set_times(result);
    table.set("Carom's lead", lead(native, result, field[row].native_target));
    if (wasm != results.end() && !result.engine.native) {
      table.set("In WebAssembly", lead(*wasm, result, field[row].wasm_target));
    }
    table.set_accuracy(result.accuracy);
  }
  table.print();
  return results;
}

}  // namespace

void race_gas_10k(Meeting& meeting) {
  meeting.charted.push_back(race_rivals(meeting, gas_10k,
                                        {{kChipmunk, 6},
                                         {kBox2d},
                                         {.engine = kAllPairs, .steps = 15},
                                         {kCaromWasm},
                                         {.engine = kBox2dWasm, .wasm_target = 6},
                                         slow(kRapier, meeting),
                                         slow(kMatter, meeting),
                                         {.engine = kAllPairsJs, .steps = 15}}));
}

void race_gas_100k(Meeting& meeting) {
  meeting.charted.push_back(
      race_rivals(meeting, gas_100k, {{kChipmunk, 10}, {kBox2d}, {kCaromWasm}}));
}

void race_pile(Meeting& meeting) {
  meeting.charted.push_back(race_rivals(meeting, pile_10k,
                                        {{kChipmunk},
                                         {kBox2d, 4},
                                         {kCaromWasm},
                                         {kBox2dWasm, 8, 4},
                                         slow(kRapier, meeting),
                                         slow(kMatter, meeting)}));
}

void race_cloth(Meeting& meeting) {
  meeting.charted.push_back(race_rivals(meeting, cloth_10k,
                                        {{kChipmunk},
                                         {kBox2d, 8},
                                         {kCaromWasm},
                                         {kBox2dWasm, 10, 6},
                                         slow(kRapier, meeting),
                                         slow(kMatter, meeting)}));
}

void race_lossless_cloth(Meeting& meeting) { race_rivals(meeting, cloth_lossless, {{kBox2d, 1}}); }

void race_billiards(Meeting& meeting) {
  race_rivals(meeting, billiards, {{kChipmunk, 1}, {kBox2d}, {kAllPairs}});
}

}  // namespace carom::bench
