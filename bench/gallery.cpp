// The scenes and examples that come with Carom, in a browser. node/gallery.ts is the other side.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "child.hpp"
#include "contests.hpp"
#include "table.hpp"

namespace carom::bench {
namespace {

constexpr int kFrames = 1200;
constexpr double kQuarterFrame = 4.17;  // In milliseconds, at 60 Hz.

struct Plays {
  std::string name;
  Result first;  ///< In a new page, where the browser compiles each function as it is first called.
  Result best;   ///< With each step at the lesser of its times in that play and in a second.
};

std::vector<double> read_play(Child& browser) {
  std::vector<double> seconds(static_cast<std::size_t>(browser.read_number()));
  for (double& taken : seconds) taken = browser.read_number();
  return seconds;
}

std::set<std::filesystem::path> gallery_paths() {
  const std::filesystem::path root = CAROM_SOURCE_DIR;
  std::set<std::filesystem::path> paths;
  for (const char* folder : {"scenes", "web/examples"}) {
    for (const auto& entry : std::filesystem::directory_iterator(root / folder)) {
      if (entry.is_directory() || entry.path().extension() == ".json5") paths.insert(entry.path());
    }
  }
  return paths;
}

}  // namespace

void time_gallery(Meeting& meeting) {
  Child browser({"node", CAROM_SOURCE_DIR "/bench/dist/gallery.js"});
  const int frames = std::min(kFrames, meeting.most_steps.value_or(kFrames));
  std::vector<Plays> scenes;
  for (const std::filesystem::path& path : gallery_paths()) {
    const std::string name = (path.parent_path().filename() / path.stem()).string();
    if (!meeting.admits(name)) continue;
    Results first;
    Results best;
    for (int run = 0; run < meeting.runs; ++run) {
      browser.tell(fmt::format("{} {}", frames, path.string()));
      std::vector<double> seconds = read_play(browser);
      first.push_back(timed(seconds));
      std::ranges::transform(seconds, read_play(browser), seconds.begin(),
                             [](double a, double b) { return std::min(a, b); });
      best.push_back(timed(seconds));
    }
    scenes.push_back({name, median_run(first), median_run(best)});
  }

  std::ranges::sort(scenes, std::greater{},
                    [](const Plays& plays) { return plays.best.slowest_step; });
  Table table("The gallery and the examples, in Chromium");
  for (const auto& [name, first, best] : scenes) {
    // That one is there to show how many discs a page can take.
    const auto target = name == "examples/crowd" ? std::nullopt : std::optional(kQuarterFrame);
    const auto slowest = [&](const Result& play) {
      return fmt::format("{:.1f}", 1e3 * play.slowest_step) +
             at_most(1e3 * play.slowest_step, target);
    };
    table.add_row("Scene", name);
    table.set("Mean, ms", milliseconds(first.mean_step));
    table.set("Slowest, ms", slowest(first));
    table.set("Best of two: mean", milliseconds(best.mean_step));
    table.set("Slowest", slowest(best));
  }
  table.print();
}

}  // namespace carom::bench
