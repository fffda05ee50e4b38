#include "run.hpp"

#include "base/unicode.hpp"
#include "files.hpp"
#include "findings.hpp"
#include "interrupt.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "scene/collision_table.hpp"
#include "scene/summary.hpp"
#include "usage_error.hpp"

#include <carom/scene.hpp>

#include <fmt/core.h>

#include <optional>
#include <string>

namespace carom::app {
namespace {

void simulate(Experiment& experiment, Outputs& outputs) {
  ProgressBar progress(experiment.steps());
  outputs.record();
  while (!experiment.is_over() && !asked_to_finish()) {
    experiment.step();
    outputs.record(experiment.has_met_condition());
    progress.show(experiment.steps_done());
  }
}

void watch_for_tables(const OutputOptions& outputs, World& world) {
  for (const OutputRequest& request : outputs.files) {
    if (request.table == Table::kEvents) world.set_events(true);
    if (request.table == Table::kCollisions) watch_collisions(world);
  }
}

/// A condition that came true needs no word beside the report. Nor does the scene's own, if the run
/// was given a length.
void tell_of_condition(const Experiment& experiment, const ExperimentOptions& options) {
  if (options.seconds && !options.until && !experiment.has_met_condition()) return;
  const std::optional<Quantity>& condition = experiment.condition();
  const bool is_met = experiment.has_met_condition();
  if (!condition || (is_met ? experiment.steps_done() > 0 : experiment.steps() == 0)) return;
  tell(fmt::format("carom: {} {}", quote(condition->formula()), experiment.verdict()));
}

std::string complaint_about(const Harvest& harvest, const Scene& scene) {
  std::string text = "--body: no body ";
  for (const std::string& label : harvest.missed_bodies) {
    text.append(&label == harvest.missed_bodies.data() ? "" : " or ").append(quote(label));
  }
  text += " had appeared by " + time_in_words(scene.world.time(), scene);
  for (const std::string& path : harvest.left_out)
    text += fmt::format("; {} was not written", path);
  return text;
}

}  // namespace

void run(const RunOptions& options) {
  watch_signals();
  check_output_paths(options.outputs.files, options.scene.file());
  Scene scene = options.scene.load();
  for (const std::string& warning : scene.warnings) tell(warning);
  Experiment experiment(scene, options.experiment);
  if (!experiment.remark().empty()) tell("carom: " + experiment.remark());
  watch_for_tables(options.outputs, scene.world);

  allow_early_finish();
  Outputs outputs(options.outputs, scene, experiment.steps());
  simulate(experiment, outputs);
  if (asked_to_finish()) {
    tell(fmt::format(
        "carom: interrupted at {}{}", time_in_words(scene.world.time(), scene),
        options.outputs.files.empty() ? "" : "; finishing the files (Ctrl-C again abandons them)"));
  } else {
    tell_of_condition(experiment, options.experiment);
  }
  const Harvest harvest = outputs.finish();

  print(options.json
            ? summary_json(scene.world, present_fields(findings_of(experiment, scene)))
            : readable_report(scene, readable_findings(experiment, scene), harvest.written));
  if (harvest.missed_bodies.empty()) return;
  const std::string complaint = complaint_about(harvest, scene);
  if (!asked_to_finish()) throw UsageError(complaint);
  tell("carom: " + complaint);
}

}  // namespace carom::app
