#include "run.hpp"

#include "base/numbers.hpp"
#include "files.hpp"
#include "interrupt.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "usage_error.hpp"

#include <carom/scene.hpp>

#include <fmt/core.h>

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

void simulate(Scene& scene, std::uint64_t steps, Outputs& outputs) {
  ProgressBar progress(steps);
  outputs.record(scene);
  for (std::uint64_t done = 1; done <= steps; ++done) {
    scene.world.step();
    outputs.record(scene);
    progress.show(done);
    check_interrupt();
  }
}

}  // namespace

void run(const RunOptions& options) {
  check_output_paths(options.outputs, options.scene);
  Scene scene =
      read_scene(read_scene_file(options.scene), {.source = options.scene, .seed = options.seed});
  scene.world.set_threads(options.threads);
  const std::uint64_t steps = count_steps(options.seconds, scene.world.settings().rate);

  if (!options.outputs.empty()) defer_interrupts();
  Outputs outputs(options.outputs, scene);
  simulate(scene, steps, outputs);
  outputs.finish(scene);

  print(options.json ? summary_json(scene.world) : readable_report(scene, options.outputs));
}

}  // namespace carom::app
