// What an experiment found, for people and for programs.
#pragma once

#include "experiment.hpp"
#include "scene/fields.hpp"

#include <optional>
#include <string>
#include <vector>

namespace carom::app {

struct Finding {
  std::string name{};
  double value = 0;  ///< NaN if there was nothing to measure.
  std::optional<double> theory{};
  std::string unit{};
};

struct Ending {
  std::string condition{};
  bool met = false;
  double time = 0;
};

struct Findings {
  std::optional<Ending> until{};
  std::vector<Finding> measurements{};
};

Findings findings_of(const Experiment& experiment, const Scene& scene);

Fields fields_of(Finding& finding);
Fields fields_of(Ending& ending);
/// Only those that it has.
Fields present_fields(const Findings& findings);

/// Lines of the readable report.
std::string readable_findings(const Experiment& experiment, const Scene& scene);

}  // namespace carom::app
