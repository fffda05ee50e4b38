#include "scene/definitions.hpp"

#include <string>

#include "base/spelling.hpp"
#include "world/check.hpp"
#include "world/solids.hpp"

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

/// Those that bodies, scatters and emitters share.
Fields body_fields(auto& def) {
  return Fields{{"velocity", def.velocity},
                {"radius", def.radius},
                {"name", def.name},
                angle_field("angle", def.angle),
                {"spin", def.spin},
                {"mass", def.mass},
                {"density", def.density},
                {"fixed", def.fixed},
                {"rotates", def.rotates},
                {"collides", def.collides},
                {"driven", def.driven},
                {"motion", def.motion},
                {"pulse", def.pulse},
                {"inertia", def.inertia},
                {"static_friction", def.static_friction},
                {"rolling_resistance", def.rolling_resistance},
                {"surface_speed", def.surface_speed},
                {"one_way", def.one_way},
                {"sensor", def.sensor},
                {"gravity_scale", def.gravity_scale},
                {"linear_drag", def.linear_drag},
                {"spin_drag", def.spin_drag},
                {"charge", def.charge}} +
         surface_fields(def);
}

/// All but the radius.
Fields shape_fields(auto& def) {
  return {sparse("size", def.size),           sparse("points", def.points),
          sparse("holes", def.holes),         sparse("path", def.path),
          sparse("fill_rule", def.fill_rule), sparse("sides", def.sides),
          sparse("length", def.length),       sparse("rounding", def.rounding)};
}

Fields body_shape_fields(auto& def) {
  return shape_fields(def) + Fields{sparse("shapes", def.shapes)};
}

/// The value of a key that is there, and is not null.
std::optional<Value> given(Value object, std::string_view key) {
  const std::optional<Value> value = find_key(object, key);
  return value && value->kind() != Kind::kNull ? value : std::nullopt;
}

/// A definition cannot tell an empty list from none, and would quietly make a disc. `whose` follows
/// the reason.
void refuse_empty_shapes(Value value, const auto& def, const std::string& whose) {
  if (const auto points = given(value, "points"); points && def.points.empty()) {
    points->fail("must have at least 3 points, got 0" + whose);
  }
  if (const auto path = given(value, "path"); path && def.path.empty()) {
    path->fail("must not be empty" + whose);
  }
  if constexpr (requires { def.shapes; }) {
    if (const auto shapes = given(value, "shapes")) {
      if (def.shapes.empty()) shapes->fail("must have at least one shape" + whose);
      auto shape = def.shapes.begin();
      for (const Value item : shapes->items()) refuse_empty_shapes(item, *shape++, whose);
    }
  }
}

void read_shaped(Value value, auto& out) {
  read_object(value, fields_of(out));
  refuse_empty_shapes(value, out, in_the("body", out.name));
}

/// Nor can it tell a radius from the default, and would quietly leave corners sharp.
void refuse_idle_radius(Value value, const auto& def) {
  if (takes_radius(def)) return;
  if (const std::optional<Value> radius = find_key(value, "radius")) {
    const std::string whose = in_the("body", def.name);
    radius->fail(def.shapes.empty()
                     ? "cannot be given with " + std::string(shape_key_of(def)) + whose +
                           "; rounding rounds corners"
                     : "cannot be given with shapes" + whose + "; give it to one of them");
  }
}

/// Those that scatters and emitters share.
Fields draw_fields(auto& def) {
  return Fields{{"count", def.count},
                {"speed", def.speed},
                {"region", def.region},
                {"mass_per_radius", def.mass_per_radius},
                {"colors", def.colors}} +
         body_fields(def) + body_shape_fields(def);
}

Fields sine_fields(auto& def) {
  return {required("amplitude", def.amplitude), required("omega", def.omega),
          angle_field("phase", def.phase)};
}

}  // namespace

Words words_for(BoundsType /*type*/) {
  static constexpr std::string_view kWords[]{"walls", "open", "wrap"};
  return kWords;
}

Fields fields_of(Bounds& bounds) {
  return {{"type", bounds.type},
          {"restitution", bounds.restitution},
          {"friction", bounds.friction},
          {"static_friction", bounds.static_friction},
          {"rolling_resistance", bounds.rolling_resistance}};
}

void read(Value value, Bounds& out) {
  if (value.kind() == Kind::kString) {
    read(value, out.type);
  } else if (value.kind() == Kind::kObject) {
    read_object(value, fields_of(out));
  } else {
    value.must_be(R"("walls", "open", "wrap" or {type, restitution, friction})");
  }
}

Fields fields_of(WorldDef& def) {
  return {{"size", def.size},
          {"bounds", def.bounds},
          {"gravity", def.gravity},
          {"rate", def.rate},
          {"seed", def.seed},
          {"sleep", def.sleep},
          {"restitution", def.restitution},
          {"friction", def.friction},
          {"static_friction", def.static_friction},
          {"rolling_resistance", def.rolling_resistance},
          {"datum", def.datum},
          {"events", def.events}};
}

Fields fields_of(Harmonic& term) { return sine_fields(term); }
Fields fields_of(Pulse& pulse) { return sine_fields(pulse); }
Fields fields_of(DiscDef& def) { return Fields{{"position", def.position}} + body_fields(def); }

Fields fields_of(BodyDef& def) {
  return Fields{{"position", def.position}} + body_fields(def) + body_shape_fields(def);
}

Words words_for(FillRule /*rule*/) {
  static constexpr std::string_view kWords[]{"nonzero", "evenodd"};
  return kWords;
}

Fields fields_of(ShapeDef& def) {
  return Fields{{"position", def.position},
                angle_field("angle", def.angle),
                {"radius", def.radius},
                {"density", def.density},
                {"restitution", def.restitution},
                {"friction", def.friction},
                {"static_friction", def.static_friction},
                {"rolling_resistance", def.rolling_resistance},
                {"sensor", def.sensor},
                {"color", def.color}} +
         shape_fields(def);
}

void read(Value value, ShapeDef& out) {
  read_object(value, fields_of(out));
  refuse_empty_shapes(value, out, "");
}

// The body that they belong to refuses the empty ones, since it has a name to give.
void read(Value value, std::vector<ShapeDef>& out) {
  for (const Value item : value.items()) read_object(item, fields_of(out.emplace_back()));
}

void read(Value value, EmitterDef& out) { read_shaped(value, out); }

void read(Value value, BodyDef& out) {
  read_shaped(value, out);
  refuse_idle_radius(value, out);
}

void read(Value value, ScatterDef& out) {
  read_shaped(value, out);
  refuse_idle_radius(value, out);
}

Fields fields_of(ScatterDef& def) { return draw_fields(def); }

Fields fields_of(EmitterDef& def) {
  return Fields{{"position", def.position},
                {"rate", def.rate},
                {"lifetime", def.lifetime},
                angle_field("direction", def.direction),
                angle_field("spread", def.spread),
                {"fade", def.fade},
                {"ramp", def.ramp}} +
         draw_fields(def);
}

Fields fields_of(WallDef& def) {
  return Fields{{"points", def.points},
                {"center", def.center},
                {"radius", def.radius},
                {"thickness", def.thickness},
                angle_field("angles", def.angles),
                {"static_friction", def.static_friction},
                {"rolling_resistance", def.rolling_resistance},
                {"surface_speed", def.surface_speed},
                {"one_way", def.one_way}} +
         surface_fields(def);
}

}  // namespace carom
