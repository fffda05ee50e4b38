#pragma once

#include "experiment.hpp"
#include "outputs.hpp"
#include "scene_source.hpp"

#include <optional>
#include <string>

namespace carom::app {

struct RunOptions {
  SceneSource scene{};
  ExperimentOptions experiment{};
  std::optional<std::string> sweep{};
  bool json = false;
  OutputOptions outputs{};
};

/// `carom run`. Every mistake is found before the first step. Ctrl-C ends the simulation early, and
/// all else goes on as usual.
void run(const RunOptions& options);

}  // namespace carom::app
