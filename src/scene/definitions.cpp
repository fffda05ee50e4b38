#include "scene/definitions.hpp"

#include <algorithm>
#include <limits>

#include "scene/overlays.hpp"
#include "world/check.hpp"

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

/// Those that bodies, scatters and emitters share.
Fields disc_fields(auto& def) {
  return Fields{{"velocity", def.velocity}, {"radius", def.radius}, {"name", def.name},
                {"angle", def.angle},       {"spin", def.spin},     {"mass", def.mass},
                {"density", def.density},   {"fixed", def.fixed},   {"rotates", def.rotates},
                {"collides", def.collides}, {"driven", def.driven}, {"motion", def.motion},
                {"pulse", def.pulse}} +
         surface_fields(def);
}

/// Those that scatters and emitters share.
Fields draw_fields(auto& def) {
  return Fields{{"count", def.count},
                {"speed", def.speed},
                {"region", def.region},
                {"mass_per_radius", def.mass_per_radius},
                {"colors", def.colors}} +
         disc_fields(def);
}

Fields sine_fields(auto& def) {
  return {required("amplitude", def.amplitude), required("omega", def.omega), {"phase", def.phase}};
}

}  // namespace

Words words_for(BoundsType /*type*/) {
  static constexpr std::string_view kWords[]{"walls", "open", "wrap"};
  return kWords;
}

Fields fields_of(Bounds& bounds) {
  return {
      {"type", bounds.type}, {"restitution", bounds.restitution}, {"friction", bounds.friction}};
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
          {"datum", def.datum}};
}

Fields fields_of(Harmonic& term) { return sine_fields(term); }
Fields fields_of(Pulse& pulse) { return sine_fields(pulse); }
Fields fields_of(DiscDef& def) { return Fields{{"position", def.position}} + disc_fields(def); }
Fields fields_of(ScatterDef& def) { return draw_fields(def); }

Fields fields_of(EmitterDef& def) {
  return Fields{{"position", def.position}, {"rate", def.rate},
                {"lifetime", def.lifetime}, {"direction", def.direction},
                {"spread", def.spread},     {"fade", def.fade},
                {"ramp", def.ramp}} +
         draw_fields(def);
}

Fields fields_of(WallDef& def) {
  return Fields{{"points", def.points},
                {"center", def.center},
                {"radius", def.radius},
                {"thickness", def.thickness}} +
         surface_fields(def);
}

Fields fields_of(Overlays& overlays) {
  Fields fields;
  for (const OverlayName& each : kOverlayNames)
    fields.emplace_back(each.name, overlays.*each.shown);
  return fields;
}

Fields fields_of(Trails& trails) {
  return {{"seconds", trails.seconds}, {"bodies", trails.bodies}};
}

Fields look_fields(Scene& scene) {
  return {{"title", scene.title},
          {"background", scene.background},
          {"view", scene.view},
          {"overlays", scene.overlays}};
}

void check_look(const Scene& scene) {
  if (const std::optional<Box>& view = scene.view) {
    if (view->width <= 0 || view->height <= 0) {
      throw Error("view", "must have a width and a height above 0");
    }
    check_box("view", *view);
    check_length("view", std::min(view->width, view->height));
  }
  check_between("trails.seconds", scene.trails.seconds, 0, std::numeric_limits<double>::max());
}

}  // namespace carom
