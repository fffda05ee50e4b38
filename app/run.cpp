#include "run.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "files.hpp"
#include "interrupt.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "usage_error.hpp"

#include <carom/scene.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace carom::app {
namespace {

std::uint64_t count_steps(double seconds, double rate) {
  const double steps = std::round(seconds * rate);
  if (steps > static_cast<double>(kMaxWholeNumber)) {
    throw UsageError(
        fmt::format("--seconds: {} s at a rate of {} is too many steps", seconds, rate));
  }
  return static_cast<std::uint64_t>(steps);
}

void simulate(World& world, std::uint64_t steps, Outputs& outputs) {
  ProgressBar progress(steps);
  outputs.record();
  for (std::uint64_t done = 1; done <= steps && !asked_to_finish(); ++done) {
    world.step();
    outputs.record();
    progress.show(done);
  }
}

std::string complaint_about(const Harvest& harvest, double time) {
  std::string text = "--body: no body ";
  for (const std::string& label : harvest.missed_bodies) {
    text.append(&label == harvest.missed_bodies.data() ? "" : " or ").append(quote(label));
  }
  text += fmt::format(" had appeared by {:.6g} s", time);
  for (const std::string& path : harvest.left_out)
    text += fmt::format("; {} was not written", path);
  return text;
}

}  // namespace

void run(const RunOptions& options) {
  watch_signals();
  check_output_paths(options.outputs.files, options.scene.file());
  Scene scene = options.scene.load();
  const std::uint64_t steps = count_steps(options.seconds, scene.world.settings().rate);
  if (std::ranges::any_of(options.outputs.files, &OutputRequest::is_events))
    scene.world.set_events(true);

  allow_early_finish();
  Outputs outputs(options.outputs, scene, steps);
  simulate(scene.world, steps, outputs);
  if (asked_to_finish()) {
    tell(fmt::format(
        "carom: interrupted at {:.6g} s{}", scene.world.time(),
        options.outputs.files.empty() ? "" : "; finishing the files (Ctrl-C again abandons them)"));
  }
  const Harvest harvest = outputs.finish();

  print(options.json ? summary_json(scene.world) : readable_report(scene, harvest.written));
  if (harvest.missed_bodies.empty()) return;
  const std::string complaint = complaint_about(harvest, scene.world.time());
  if (!asked_to_finish()) throw UsageError(complaint);
  tell("carom: " + complaint);
}

}  // namespace carom::app
