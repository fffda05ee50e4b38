#include "scene/definitions.hpp"

#include "scene/fields.hpp"
#include "scene/unicode.hpp"
#include "scene/values.hpp"

#include <array>

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

constexpr std::string_view kUnsupported = "not supported by this version of Carom";

/// Reads the keys that a body and a scatter share, and those that are its `own`.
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
                      {"ignores", def.ignores}});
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
  read_disc_keys(value, out, Field("position", out.position), Field("driven", out.driven),
                 Field("motion", out.motion), Field("pulse", out.pulse));
}

void read(Value value, ScatterDef& out) {
  read_disc_keys(value, out, Field("count", out.count), Field("speed", out.speed),
                 Field("region", out.region), Field("mass_per_radius", out.mass_per_radius),
                 Field("colors", out.colors));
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

void read(Value value, UnsupportedList& /*out*/) {
  for (const Value item : value.items()) item.fail(kUnsupported);
}

}  // namespace carom
