#pragma once

#include <carom/world.hpp>

#include <optional>

#include "scene/json5.hpp"

namespace carom {

/// The lists of a scene. They wait until there is a world, whatever the order of the keys.
struct Contents {
  std::optional<json5::Value> walls, bodies, rows, scatter, springs, rods, ropes, cloths, chains,
      blobs, hinges, sliders, welds, wheels, gears, emitters, forces;
};

/// Bodies, links and joints end up in the order of the lists above.
void fill(World& world, const Contents& contents);

}  // namespace carom
