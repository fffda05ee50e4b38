#include "scene/definitions.hpp"

#include "scene/fields.hpp"
#include "scene/values.hpp"

#include <array>

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

/// Reads the keys that bodies, scatters and emitters share, and those that are its `own`.
template <typename Def, typename... Fields>
void read_disc_keys(Value value, Def& def, const Fields&... own) {
  read_object(value, {own...,
                      {"velocity", def.velocity},
                      {"radius", def.radius},
                      {"name", def.name},
                      {"angle", def.angle},
                      {"spin", def.spin},
                      {"mass", def.mass},
                      {"density", def.density},
                      {"restitution", def.restitution},
                      {"friction", def.friction},
                      {"color", def.color},
                      {"fixed", def.fixed},
                      {"rotates", def.rotates},
                      {"collides", def.collides},
                      {"group", def.group},
                      {"ignores", def.ignores},
                      {"driven", def.driven},
                      {"motion", def.motion},
                      {"pulse", def.pulse}});
}

/// Likewise for scatters and emitters.
template <typename Def, typename... Fields>
void read_draw_keys(Value value, Def& def, const Fields&... own) {
  read_disc_keys(value, def, own..., Field("count", def.count), Field("speed", def.speed),
                 Field("region", def.region), Field("mass_per_radius", def.mass_per_radius),
                 Field("colors", def.colors));
}

}  // namespace

void read(Value value, BoundsType& out) {
  constexpr std::array kTypes{BoundsType::kWalls, BoundsType::kOpen, BoundsType::kWrap};
  out = kTypes[read_choice(value, {"walls", "open", "wrap"})];
}

void read(Value value, Bounds& out) {
  if (value.kind() == Kind::kString) {
    read(value, out.type);
  } else if (value.kind() == Kind::kObject) {
    read_object(value,
                {{"type", out.type}, {"restitution", out.restitution}, {"friction", out.friction}});
  } else {
    value.must_be(R"("walls", "open", "wrap" or {type, restitution, friction})");
  }
}

void read(Value value, Harmonic& out) {
  read_object(
      value,
      {required("amplitude", out.amplitude), required("omega", out.omega), {"phase", out.phase}});
}

void read(Value value, Pulse& out) {
  read_object(
      value,
      {required("amplitude", out.amplitude), required("omega", out.omega), {"phase", out.phase}});
}

void read(Value value, DiscDef& out) {
  read_disc_keys(value, out, Field("position", out.position));
}

void read(Value value, ScatterDef& out) { read_draw_keys(value, out); }

void read(Value value, EmitterDef& out) {
  read_draw_keys(value, out, Field("position", out.position), Field("rate", out.rate),
                 Field("lifetime", out.lifetime), Field("direction", out.direction),
                 Field("spread", out.spread), Field("fade", out.fade), Field("ramp", out.ramp));
}

void read(Value value, WallDef& out) {
  read_object(value, {{"points", out.points},
                      {"center", out.center},
                      {"radius", out.radius},
                      {"thickness", out.thickness},
                      {"restitution", out.restitution},
                      {"friction", out.friction},
                      {"color", out.color},
                      {"group", out.group},
                      {"ignores", out.ignores}});
}

}  // namespace carom
