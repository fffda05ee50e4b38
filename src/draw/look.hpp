#pragma once

#include "draw/overlays.hpp"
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
  double trails = 0;  ///< Seconds of each path to draw.
};

inline Look look_of(const Scene& scene) {
  const Vec2 size = scene.world.settings().size;
  return {.title = scene.title,
          .background = scene.background.value_or(kBackground),
          .view = scene.view.value_or(Box{0, 0, size.x, size.y})};
}

}  // namespace carom::draw
