#pragma once

#include "draw/look.hpp"

#include <carom/scene.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace carom::app {

/// The flags that change how a scene is shown, in files and in the window.
struct LookOptions {
  std::vector<std::pair<bool Overlays::*, bool>> overlays{};
  std::optional<double> trails{};
  std::optional<double> speed{};  ///< The scene's time for each second of watching.
  std::optional<double> strobe{};
  std::optional<Theme> theme{};

  /// `steps` are as for `draw::look_of`.
  [[nodiscard]] draw::Look look_of(const Scene& scene,
                                   std::optional<std::uint64_t> steps = {}) const {
    draw::Look look = draw::look_of(scene, steps);
    for (const auto& [overlay, shown] : overlays) look.overlays.*overlay = shown;
    look.trails.seconds = trails.value_or(look.trails.seconds);
    look.speed = speed.value_or(look.speed);
    look.strobe = strobe.value_or(look.strobe);
    if (theme) look.set_theme(*theme);
    return look;
  }
};

}  // namespace carom::app
