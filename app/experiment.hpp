// One run of a scene: for how long it goes on, what ends it sooner, and what is measured in it.
#pragma once

#include <carom/quantity.hpp>
#include <carom/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

struct ExperimentOptions {
  std::optional<std::string> seconds{};  ///< A formula in the scene's parameters.
  std::optional<std::string> until{};    ///< In place of the scene's. If empty, there is none.
  std::vector<std::string> measures{};   ///< Each is FORMULA or NAME=FORMULA.
};

class Experiment {
 public:
  /// The scene must outlive it. Throws `UsageError`.
  Experiment(Scene& scene, const ExperimentOptions& options);

  /// The most that it will make.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] std::uint64_t steps_done() const { return done_; }
  [[nodiscard]] bool is_over() const { return has_met_condition_ || done_ == steps_; }
  void step();

  [[nodiscard]] const std::optional<Quantity>& condition() const { return condition_; }
  [[nodiscard]] bool has_met_condition() const { return has_met_condition_; }
  [[nodiscard]] const std::vector<Measurement>& measurements() const { return measurements_; }
  /// Why it is of another length than might be expected. Empty if it is not.
  [[nodiscard]] const std::string& remark() const { return remark_; }
  /// What came of the condition so far, as "true at 2 s".
  [[nodiscard]] std::string verdict() const;

 private:
  void plan_steps(const std::optional<std::string>& seconds);
  void plan_default_steps();
  [[nodiscard]] bool holds_throughout() const;
  void observe();

  Scene& scene_;
  std::optional<Quantity> condition_;
  std::vector<Measurement> measurements_;
  std::uint64_t steps_ = 0;
  std::uint64_t done_ = 0;
  bool has_met_condition_ = false;
  std::string remark_;
};

/// With the scene's unit, to six digits.
std::string time_in_words(double time, const Scene& scene);

/// The scene's, and then those of the options.
std::vector<MeasurementDef> measurement_defs(const Scene& scene, const ExperimentOptions& options);

}  // namespace carom::app
