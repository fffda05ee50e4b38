// Times Carom beside other engines, and against itself. docs/performance.md explains the method.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "chart.hpp"
#include "contests.hpp"

namespace carom::bench {
namespace {

enum class Need : std::uint8_t { kNothing, kNativeBox2d, kNode, kChromium };

struct Contest {
  std::string_view key;
  void (*run)(Meeting&);
  Need need = Need::kNothing;
};

constexpr std::array<Contest, 25> kContests{
    {{"box2d", race_box2d, Need::kNativeBox2d},
     {"wasm", race_box2d_wasm, Need::kNode},
     {"sketches", race_matter, Need::kNode},
     {"gallery", time_gallery, Need::kChromium},
     {"threads", race_threads},
     {"edits", race_edits},
     {"boxes", race_boxes},
     {"uneven", race_uneven_gases},
     {"allocations", count_allocations},
     {"others", race_all_engines, Need::kNode},
     {"billiards", race_billiards},
     {"lossless-cloth", race_lossless_cloth, Need::kNativeBox2d},
     {"solid-cloth", race_solid_cloth},
     {"sleep", race_sleep},
     {"scaling", race_scaling},
     {"mixed", race_mixed_gases},
     {"wrapping", race_wrapping},
     {"making", race_making},
     {"scatters", race_scatters},
     {"queries", race_queries},
     {"outlines", race_outlines},
     {"gravitation", race_gravitation},
     {"charges", race_charges},
     {"atoms", race_atoms},
     {"drawing", race_drawing}}};

std::string usage() {
  std::string text = R"(Usage: scripts/bench [OPTION]... [CONTEST]...

  --runs N         Give the median of N runs
  --only WORKLOAD  Run only this workload of the contests; may be repeated
  --steps N        Take only the first N steps of each workload
  --substeps N     Give Box2D and Rapier this many substeps on every workload
  --native         Leave out the contests that need the npm package
  --chart FILE     Also draw the contests against one rival, as SVG
  --scenes FOLDER  Also write there the scene of each workload that is raced
  --needs          Run nothing, and say whether the run would need node or chromium

Contests, all run by default:
 )";
  for (const Contest& contest : kContests) {
    if (text.size() - text.rfind('\n') + contest.key.size() > 80) text += "\n ";
    text += fmt::format(" {}", contest.key);
  }
  return text + '\n';
}

Contest contest_called(std::string_view key) {
  const auto* found = std::ranges::find(kContests, key, &Contest::key);
  if (found != kContests.end()) return *found;
  throw std::invalid_argument(fmt::format("there is no contest or option called '{}'", key));
}

int count_from(std::string_view option, std::string_view text) {
  int count = 0;
  const char* end = std::to_address(text.end());
  if (std::from_chars(std::to_address(text.begin()), end, count).ptr == end && count > 0)
    return count;
  throw std::invalid_argument(
      fmt::format("{} needs a whole number above 0, got '{}'", option, text));
}

struct Options {
  std::vector<Contest> contests;
  Meeting meeting;
  bool native = false;
  bool only_ask = false;
  std::filesystem::path chart;
};

Options read_options(std::span<const std::string_view> words) {
  Options options;
  for (auto next = words.begin(); next != words.end();) {
    const std::string_view word = *next++;
    const auto value = [&] {
      if (next == words.end()) throw std::invalid_argument(fmt::format("{} needs a value", word));
      return *next++;
    };
    if (word == "--runs") {
      options.meeting.runs = count_from(word, value());
    } else if (word == "--only") {
      options.meeting.only.emplace(value());
    } else if (word == "--steps") {
      options.meeting.most_steps = count_from(word, value());
    } else if (word == "--substeps") {
      options.meeting.substeps = count_from(word, value());
    } else if (word == "--native") {
      options.native = true;
    } else if (word == "--chart") {
      options.chart = value();
    } else if (word == "--scenes") {
      options.meeting.scene_folder = value();
    } else if (word == "--needs") {
      options.only_ask = true;
    } else {
      options.contests.push_back(contest_called(word));
    }
  }
  return options;
}

std::vector<Contest> contests_to_run(const Options& options) {
  std::vector<Contest> contests = options.contests;
  if (contests.empty()) {
    contests.assign(kContests.begin(), kContests.end());
#if !CAROM_BENCH_BOX2D
    std::erase_if(contests,
                  [](const Contest& contest) { return contest.need == Need::kNativeBox2d; });
    if (!options.only_ask) fmt::print(stderr, "Native Box2D is left out: CMake found no 3.2.\n");
#endif
  }
  if (options.native)
    std::erase_if(contests, [](const Contest& contest) { return contest.need >= Need::kNode; });
  if (contests.empty()) throw std::invalid_argument("--native leaves none of those contests");
  return contests;
}

void run(Options options) {
  const std::vector<Contest> contests = contests_to_run(options);
  if (options.only_ask) {
    const Need most = std::ranges::max(contests, {}, &Contest::need).need;
    return fmt::print("{}{}\n", most >= Need::kNode ? "node" : "",
                      most == Need::kChromium ? " chromium" : "");
  }

  // A bad path should fail now, and not after minutes of racing.
  if (!options.chart.empty()) write_file(options.chart, "", std::ios::app);
  Meeting& meeting = options.meeting;
  for (const Contest& contest : contests) contest.run(meeting);
  for (const std::string& name : meeting.only) {
    if (meeting.admitted.contains(name)) continue;
    throw std::invalid_argument(fmt::format("those contests have no workload called '{}'", name));
  }
  if (options.chart.empty()) return;
  if (meeting.charted.empty())
    throw std::invalid_argument("--chart needs a contest against one rival");
  write_file(options.chart, chart_svg(meeting.charted));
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
