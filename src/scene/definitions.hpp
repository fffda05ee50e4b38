// How the engine's definitions are written in a scene: each key is a field's name.
#pragma once

#include "scene/json5.hpp"

#include <carom/definitions.hpp>
#include <carom/emitters.hpp>

namespace carom {

void read(json5::Value value, BoundsType& out);
void read(json5::Value value, Bounds& out);
void read(json5::Value value, Harmonic& out);
void read(json5::Value value, Pulse& out);
void read(json5::Value value, DiscDef& out);
void read(json5::Value value, ScatterDef& out);
void read(json5::Value value, EmitterDef& out);
void read(json5::Value value, WallDef& out);

}  // namespace carom
