#pragma once

#include <carom/world.hpp>

#include "scene/json5.hpp"

namespace carom {

/// Reads a scene's list of forces into the world.
void add_forces(json5::Value list, World& world);

}  // namespace carom
