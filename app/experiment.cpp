#include "experiment.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "interrupt.hpp"
#include "typed_numbers.hpp"
#include "usage_error.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <string_view>

namespace carom::app {
namespace {

constexpr double kUsualSeconds = 10;
constexpr double kUsualSteps = 600;  // At the usual rate.
// A run with a condition most likely ends sooner, so it is given this many times as long.
constexpr double kPatience = 10;
// Beyond these many steps, the usual time or the scene's own is taken not to fit the rate.
constexpr double kMostUsualSteps = 1e6;
constexpr double kMostStepsOfScene = 1e8;

/// Calls `make()`, whose `Error` is then one about this flag.
auto blaming(std::string_view flag, std::string_view text, const auto& make) try {
  return make();
} catch (const Error& error) {
  throw UsageError(fmt::format("{} {}: {}", flag, quote(text), error.reason()));
}

/// An "=" that is part of a comparison names nothing.
MeasurementDef typed_measurement(const std::string& text) {
  const std::size_t sign = text.find_first_of("=<>!");
  if (sign == std::string::npos || text[sign] != '=' || text[sign + 1] == '=')
    return {.value = text};
  std::string name = text.substr(0, sign);
  name.erase(name.find_last_not_of(' ') + 1);
  return {.name = name, .value = text.substr(sign + 1)};
}

}  // namespace

std::string time_in_words(double time, const Scene& scene) {
  const std::string& unit = scene.units.time;
  return fmt::format("{:.6g}{}{}", time, unit.empty() ? "" : " ", printable(unit));
}

std::vector<MeasurementDef> measurement_defs(const Scene& scene, const ExperimentOptions& options) {
  std::vector<MeasurementDef> defs = scene.measurements;
  for (const std::string& text : options.measures) defs.push_back(typed_measurement(text));
  return defs;
}

Experiment::Experiment(Scene& scene, const ExperimentOptions& options) : scene_(scene) {
  if (const std::string until = options.until.value_or(scene.until); !until.empty())
    condition_ = blaming("--until", until, [&] { return Quantity(until, scene); });
  for (const MeasurementDef& def : measurement_defs(scene, options))
    measurements_.push_back(
        blaming("--measure", def.value, [&] { return Measurement(def, scene); }));
  plan_steps(options.seconds);
  if (condition_ && holds_throughout()) {
    has_met_condition_ = true;
    steps_ = 0;
  }
  observe();
}

void Experiment::plan_steps(const std::optional<std::string>& seconds) {
  if (!seconds && !scene_.duration) return plan_default_steps();
  const double time = seconds ? flag_number("--seconds", *seconds, 0.0,
                                            std::numeric_limits<double>::max(), scene_.parameters)
                              : scene_.duration.value_or(0);
  const double rate = scene_.world.settings().rate;
  const double steps = std::round(time * rate);
  const std::string asked =
      fmt::format("{}: {} at a rate of {:.6g}", seconds ? "--seconds" : "duration",
                  time_in_words(time, scene_), rate);
  if (!seconds && steps > kMostStepsOfScene) {
    throw UsageError(fmt::format(
        "{} is {:.3g} steps; lower the scene's rate, or insist with --seconds", asked, steps));
  }
  if (steps > static_cast<double>(kMaxWholeNumber)) throw UsageError(asked + " is too many steps");
  steps_ = static_cast<std::uint64_t>(steps);
  if (steps > 0 || time == 0) return;
  remark_ =
      fmt::format("{} makes no step, since one lasts {}; raise the rate, as with --set rate={:.3g}",
                  asked, time_in_words(1 / rate, scene_), kUsualSteps / time);
}

void Experiment::plan_default_steps() {
  const double rate = scene_.world.settings().rate;
  const double patience = condition_ ? kPatience : 1;
  const double usual = std::round(kUsualSeconds * rate);
  if (usual >= 1 && usual <= kMostUsualSteps) {
    steps_ = static_cast<std::uint64_t>(usual * patience);
    return;
  }
  steps_ = static_cast<std::uint64_t>(kUsualSteps * patience);
  remark_ = fmt::format(
      "the usual {} would be {} at a rate of {:.6g}, so this runs for {} steps, which is {}; "
      "choose "
      "with --seconds or the scene's duration",
      time_in_words(kUsualSeconds, scene_),
      usual < 1 ? "no step" : fmt::format("{:.3g} steps", usual), rate, steps_,
      time_in_words(kUsualSteps * patience / rate, scene_));
}

/// A ball that is thrown up from y = 0 meets "ball.y <= 0" when it is back, and one that is thrown
/// level meets it at once. Only the run itself tells the two apart. A saved run always goes on.
bool Experiment::holds_throughout() const {
  const Quantity& condition = condition_.value();
  if (scene_.world.steps() > 0 || !condition.holds(scene_.world)) return false;
  World ahead = scene_.world;
  for (std::uint64_t step = 0; step < steps_; ++step) {
    if (asked_to_finish() || step_until(ahead, condition) || !condition.holds(ahead)) return false;
  }
  return true;
}

void Experiment::observe() {
  for (Measurement& measurement : measurements_) measurement.observe(scene_.world);
}

void Experiment::step() {
  if (condition_) {
    has_met_condition_ = step_until(scene_.world, *condition_);
  } else {
    scene_.world.step();
  }
  ++done_;
  observe();
}

std::string Experiment::verdict() const {
  const std::string time = time_in_words(scene_.world.time(), scene_);
  if (has_met_condition_) return done_ == 0 ? "was true from the start" : "came true at " + time;
  const Quantity& condition = condition_.value();
  if (condition.holds(scene_.world)) return "was true already, and had not turned anew by " + time;
  const bool is_equation = condition.formula().find("==") != std::string::npos;
  return "never came true by " + time +
         (is_equation ? " (a step passes over an exact value: use >= or <=)" : "");
}

}  // namespace carom::app
