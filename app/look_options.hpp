#pragma once

#include "draw/look.hpp"

#include <carom/scene.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace carom::app {

/// The flags that change how a scene is shown, in files and in the window.
struct LookOptions {
  std::vector<std::pair<bool Overlays::*, bool>> overlays{};
  std::optional<double> trails{};
  double speed = 1;  ///< Seconds of the scene for each second of watching.

  [[nodiscard]] draw::Look look_of(const Scene& scene) const {
    draw::Look look = draw::look_of(scene);
    for (const auto& [overlay, shown] : overlays) look.overlays.*overlay = shown;
    look.trails.seconds = trails.value_or(look.trails.seconds);
    return look;
  }
};

}  // namespace carom::app
