#pragma once

#include "look_options.hpp"
#include "scene_source.hpp"

namespace carom::app {

struct ViewOptions {
  SceneSource scene{};  ///< With no name, the gallery opens.
  LookOptions look{};
  bool paused = false;
  double memory = 256;  ///< For rewinding, in megabytes.
  std::optional<double> ui_scale{};
};

/// `carom view`. It returns when the window is closed.
void view(const ViewOptions& options);

}  // namespace carom::app
