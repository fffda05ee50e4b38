#include "sweep.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/workers.hpp"
#include "files.hpp"
#include "formula/formula.hpp"
#include "interrupt.hpp"
#include "progress.hpp"
#include "recorder.hpp"
#include "report.hpp"
#include "sweep_results.hpp"
#include "usage_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <limits>
#include <list>
#include <set>

namespace carom::app {
namespace {

constexpr std::uint64_t kTicksInRun = 1000;  // Of the progress bar.
constexpr std::chrono::milliseconds kLookInterval{50};
constexpr int kTheoryPoints = 200;
// Each of those points reads the scene anew, which takes too long with more bodies than this.
constexpr std::size_t kMostBodiesForTheory = 1000;

/// The scene's text is read once, since it may be a pipe.
class SweptScene {
 public:
  explicit SweptScene(const RunOptions& options)
      : source_(options.scene),
        text_(source_.text()),
        base_(source_.load(text_)),
        sweep_(read_sweep(options.sweep.value(), base_)) {
    if (sweep_.is_parameter && base_.world.steps() > 0) {
      throw UsageError(
          "--sweep: a saved run is not built anew from its parameters; sweep its scene");
    }
    if (!sweep_.is_parameter) check_key();
  }

  [[nodiscard]] Scene& base() { return base_; }
  [[nodiscard]] const SweepValues& sweep() const { return sweep_; }
  /// Throws `SceneError`.
  [[nodiscard]] Scene at(double value) const {
    SceneSource source = source_;
    source.overrides.push_back(sweep_.override_for(value));
    return source.load(text_);
  }

 private:
  /// A key that fits none of the values is most likely a slip for a parameter.
  void check_key() const {
    std::string reason;
    for (const double value : sweep_.values) {
      try {
        (void)at(value);
        return;
      } catch (const SceneError& error) {
        if (reason.empty()) reason = error.what();
      }
    }
    std::vector<std::string_view> names;
    names.reserve(base_.parameters.size());
    for (const Parameter& parameter : base_.parameters) names.emplace_back(parameter.name);
    if (nearest_word(sweep_.name, names))
      reason = "there is no parameter " + quote(sweep_.name) + "; " + advise(sweep_.name, names);
    throw UsageError("--sweep: " + reason);
  }

  SceneSource source_;
  std::string text_;
  Scene base_;
  SweepValues sweep_;
};

/// Hands the values out to threads. Each run depends on its value alone.
class Sweeper {
 public:
  Sweeper(const SweptScene& scene, const ExperimentOptions& options)
      : scene_(scene), options_(options), slots_(scene.sweep().values.size()) {}

  std::vector<SweepRun> run_all(std::size_t threads) {
    const std::size_t workers = std::min(threads, slots_.size());
    std::vector<std::future<void>> working;
    working.reserve(workers);
    for (std::size_t worker = 0; worker < workers; ++worker) {
      working.push_back(std::async(std::launch::async, [this, share = threads / workers] {
        for (std::size_t index = next_++; index < slots_.size() && !asked_to_finish();
             index = next_++)
          run_one(index, static_cast<int>(share));
      }));
    }
    show_progress(working);

    std::vector<SweepRun> runs;
    std::set<std::string> told;
    for (const Slot& slot : slots_) {
      if (!slot.run) continue;
      runs.push_back(*slot.run);
      for (const std::string& warning : slot.warnings) {
        if (told.insert(warning).second)
          tell(fmt::format("carom: first at {}: {}", scene_.sweep().in_words(slot.run->value),
                           warning));
      }
    }
    return runs;
  }

 private:
  struct Slot {
    std::optional<SweepRun> run;  // Unless it was interrupted.
    std::vector<std::string> warnings;
    std::atomic<std::uint64_t> ticks = 0;
  };

  void show_progress(std::vector<std::future<void>>& working) const {
    ProgressBar progress(kTicksInRun * slots_.size());
    for (std::future<void>& each : working) {
      while (each.wait_for(kLookInterval) == std::future_status::timeout) {
        std::uint64_t ticks = 0;
        for (const Slot& slot : slots_) ticks += slot.ticks;
        if (ticks > 0) progress.show(ticks);
      }
      each.get();
    }
  }

  void run_one(std::size_t index, int threads) {
    Slot& slot = slots_[index];
    const double value = scene_.sweep().values[index];
    try {
      Scene scene = scene_.at(value);
      scene.world.set_threads(threads);
      Experiment experiment(scene, options_);
      while (!experiment.is_over()) {
        if (asked_to_finish()) return;
        experiment.step();
        slot.ticks = kTicksInRun * experiment.steps_done() / experiment.steps();
      }
      const bool is_unusual = experiment.condition() &&
                              (!experiment.has_met_condition() || experiment.steps_done() == 0);
      slot.run = {.value = value,
                  .findings = findings_of(experiment, scene),
                  .note = is_unusual ? "the condition " + experiment.verdict() : ""};
      slot.warnings = scene.warnings;
      if (!experiment.remark().empty()) slot.warnings.push_back(experiment.remark());
      for (const Warning& warning : scene.world.warnings())
        slot.warnings.push_back(warning.message);
    } catch (const Error& error) {
      slot.run = {.value = value, .error = error.what()};
    } catch (const UsageError& error) {
      slot.run = {.value = value, .error = error.what()};
    }
    slot.ticks = kTicksInRun;
  }

  const SweptScene& scene_;
  const ExperimentOptions& options_;
  std::vector<Slot> slots_;
  std::atomic<std::size_t> next_ = 0;
};

/// A theory that is in the parameters alone needs no run, so its curve can be smooth however few
/// the values are.
std::vector<Vec2> theory_curve(SweptScene& scene, const std::string& theory) {
  if (theory.empty() || scene.base().world.body_count() > kMostBodiesForTheory) return {};
  const Formula formula(theory);
  const auto is_parameter = [&](const std::string& name) {
    return std::ranges::count(scene.base().parameters, name, &Parameter::name) > 0;
  };
  if (!std::ranges::all_of(formula.variables(), is_parameter)) return {};
  const auto [least, most] = std::ranges::minmax(scene.sweep().values);
  std::vector<Vec2> curve;
  for (int point = 0; point <= kTheoryPoints; ++point) {
    const double value =
        point == kTheoryPoints ? most : least + (most - least) * point / kTheoryPoints;
    try {
      const Scene between = scene.at(value);
      curve.push_back({value, Quantity(theory, between)(between.world)});
    } catch (const Error&) {
      return {};  // Such as a count, which must be whole.
    }
  }
  return curve;
}

void write_results(const RunOptions& options, const SweepResults& results, const Scene& scene,
                   std::list<PendingFile>& files) {
  auto request = options.outputs.files.begin();
  for (PendingFile& file : files) {
    const Format format = format_of(*request++);
    file.write(format == Format::kCsv
                   ? csv_table(results)
                   : encode_charts(charts_of(results), scene.title, options.outputs, format));
  }
  for (PendingFile& file : files) file.close();
  const auto held = hold_signals();
  for (PendingFile& file : files) file.commit();
}

void report_failures(const SweepResults& results) {
  std::string complaint;
  for (const SweepRun& run : results.runs) {
    if (!run.error.empty())
      complaint += fmt::format("\n  {}: {}", results.sweep.in_words(run.value), run.error);
  }
  if (complaint.empty()) return;
  complaint.insert(0, "--sweep: these values failed:");
  if (!asked_to_finish()) throw UsageError(complaint);
  tell("carom: " + complaint);
}

/// With a condition and nothing else to measure, it is the time.
ExperimentOptions with_something_to_measure(ExperimentOptions options, const Scene& scene) {
  if (!measurement_defs(scene, options).empty()) return options;
  if (options.until.value_or(scene.until).empty())
    throw UsageError("--sweep: there is nothing to measure; add --measure FORMULA, as in ball.x");
  options.measures.emplace_back("t");
  return options;
}

}  // namespace

void sweep(const RunOptions& options) {
  watch_signals();
  check_sweep_outputs(options.outputs);
  check_output_paths(options.outputs.files, options.scene.file());
  SweptScene scene(options);
  const ExperimentOptions experiment = with_something_to_measure(options.experiment, scene.base());
  SweepResults results{.sweep = scene.sweep()};
  // This also finds the mistakes that every value would have.
  results.columns = findings_of(Experiment(scene.base(), experiment), scene.base()).measurements;
  std::list<PendingFile> files;
  for (const OutputRequest& request : options.outputs.files) files.emplace_back(request.path);

  allow_early_finish();
  results.runs = Sweeper(scene, experiment).run_all(Workers(options.scene.threads).count());
  if (asked_to_finish()) {
    tell(fmt::format("carom: interrupted after {} of {} values", results.runs.size(),
                     results.sweep.values.size()));
  }
  const bool is_plotted = std::ranges::any_of(
      options.outputs.files,
      [](const OutputRequest& request) { return format_of(request) != Format::kCsv; });
  for (const MeasurementDef& def : measurement_defs(scene.base(), experiment))
    results.theories.push_back(theory_curve(scene, is_plotted ? def.theory : ""));

  // A table of nothing must not replace an earlier one.
  const bool has_any =
      std::ranges::any_of(results.runs, [](const SweepRun& run) { return run.error.empty(); });
  if (!has_any) files.clear();
  write_results(options, results, scene.base(), files);
  std::string text = options.json ? json_table(results) : readable_table(results);
  for (const PendingFile& file : files)
    text += options.json ? "" : report_row("wrote", printable(file.name()));
  print(text);
  report_failures(results);
}

}  // namespace carom::app
