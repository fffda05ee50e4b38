// How links are written in a scene. Their ends name bodies, so reading them takes a world.
#pragma once

#include <carom/links.hpp>
#include <carom/world.hpp>

#include "scene/json5.hpp"

namespace carom {

/// A body's name, `{body, at}` or a fixed point.
LinkEnd read_end(json5::Value value, const World& world);

void read(json5::Value value, const World& world, SpringDef& out);
void read(json5::Value value, const World& world, RodDef& out);
void read(json5::Value value, const World& world, RopeDef& out);

}  // namespace carom
