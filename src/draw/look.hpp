#pragma once

#include "draw/palette.hpp"

#include <carom/scene.hpp>

#include <string>

namespace carom::draw {

/// How to show a world.
struct Look {
  std::string title{};
  Color background = kBackground;
  Box view{};
  Overlays overlays{};
  Trails trails{};
};

inline Look look_of(const Scene& scene) {
  const Vec2 size = scene.world.settings().size;
  return {.title = scene.title,
          .background = scene.background.value_or(kBackground),
          .view = scene.view.value_or(Box{0, 0, size.x, size.y}),
          .overlays = scene.overlays,
          .trails = scene.trails};
}

}  // namespace carom::draw
