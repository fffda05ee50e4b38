// How the engine's definitions are written in a scene: each key is a field's name.
#pragma once

#include "scene/fields.hpp"

#include <carom/definitions.hpp>
#include <carom/emitters.hpp>

namespace carom {

/// Those of anything that can be hit.
Fields surface_fields(auto& def) {
  return {{"restitution", def.restitution},
          {"friction", def.friction},
          {"color", def.color},
          {"group", def.group},
          {"ignores", def.ignores}};
}

Words words_for(BoundsType type);
Fields fields_of(Bounds& bounds);
/// It may be its type alone.
void read(json5::Value value, Bounds& out);
Fields fields_of(WorldDef& def);
Fields fields_of(Harmonic& term);
Fields fields_of(Pulse& pulse);
Words words_for(FillRule rule);
Fields fields_of(ShapeDef& def);
Fields fields_of(BodyDef& def);
Fields fields_of(DiscDef& def);
Fields fields_of(ScatterDef& def);
Fields fields_of(EmitterDef& def);
Fields fields_of(WallDef& def);
/// These refuse a key for a shape that would otherwise go unnoticed, such as `points: []`.
void read(json5::Value value, ShapeDef& out);
void read(json5::Value value, std::vector<ShapeDef>& out);
void read(json5::Value value, BodyDef& out);
void read(json5::Value value, ScatterDef& out);
void read(json5::Value value, EmitterDef& out);

}  // namespace carom
