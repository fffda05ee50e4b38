#pragma once

#include "outputs.hpp"
#include "scene_source.hpp"

namespace carom::app {

struct RunOptions {
  SceneSource scene{};
  double seconds = 10;
  bool json = false;
  OutputOptions outputs{};
};

/// `carom run`. Every mistake is found before the first step. Ctrl-C ends the simulation early, and
/// all else goes on as usual.
void run(const RunOptions& options);

}  // namespace carom::app
