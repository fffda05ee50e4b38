#pragma once

#include <carom/forces.hpp>
#include <carom/world.hpp>

#include "scene/json5.hpp"

namespace carom {

void read(json5::Value value, DragDef& out);
void read(json5::Value value, FluidDef& out);
void read(json5::Value value, WindDef& out);
void read(json5::Value value, AttractorDef& out);
void read(json5::Value value, GravitationDef& out);

/// Reads a scene's list of forces into the world.
void add_forces(json5::Value list, World& world);

}  // namespace carom
