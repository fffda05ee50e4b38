#include "json.hpp"

#include <array>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/unicode.hpp"

namespace carom::web {

void write(std::string& out, Object object) {
  out += '{';
  for (const Entry& entry : object) {
    out.append(&entry == object.begin() ? "\"" : ",\"").append(entry.key).append("\":");
    entry.put(out, entry.value);
  }
  out += '}';
}

void write(std::string& out, bool flag) { out += flag ? "true" : "false"; }

void write(std::string& out, double number) {
  if (std::isfinite(number)) return append_number(out, number);
  out += "null";
}

void write(std::string& out, const std::string& text) { out += quote(text); }

void write(std::string& out, BodyId body) { write(out, body.value); }

void write(std::string& out, Range range) {
  if (range.low == range.high) return write(out, range.low);
  write(out, std::vector{range.low, range.high});
}

void write(std::string& out, Color color) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  out += "\"#";
  for (const unsigned channel : {color.red, color.green, color.blue, color.alpha}) {
    out += {kDigits[channel / 16], kDigits[channel % 16]};
  }
  if (color.alpha == 255) out.resize(out.size() - 2);
  out += '"';
}

void write(std::string& out, Groups groups) {
  std::vector<double> members;
  for (int group = 0; group < Groups::kCount; ++group) {
    if (groups.contains(group)) members.push_back(group);
  }
  write(out, members);
}

void write(std::string& out, Vec2 point) { write(out, {{"x", point.x}, {"y", point.y}}); }

void write(std::string& out, const Box& box) {
  write(out, {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}});
}

void write(std::string& out, const Harmonic& harmonic) {
  write(out,
        {{"amplitude", harmonic.amplitude}, {"omega", harmonic.omega}, {"phase", harmonic.phase}});
}

void write(std::string& out, const Pulse& pulse) {
  write(out, {{"amplitude", pulse.amplitude}, {"omega", pulse.omega}, {"phase", pulse.phase}});
}

void write(std::string& out, const WorldDef& def) {
  constexpr std::array kTypes{"walls", "open", "wrap"};
  const std::string type = kTypes[static_cast<std::size_t>(def.bounds.type)];
  const Object bounds{
      {"type", type}, {"restitution", def.bounds.restitution}, {"friction", def.bounds.friction}};
  write(out, {{"size", def.size},
              {"bounds", bounds},
              {"gravity", def.gravity},
              {"rate", def.rate},
              {"seed", def.seed},
              {"sleep", def.sleep},
              {"restitution", def.restitution},
              {"friction", def.friction}});
}

void write(std::string& out, const WallDef& def) {
  write(out, {{"points", def.points},
              {"center", def.center},
              {"radius", def.radius},
              {"thickness", def.thickness},
              {"restitution", def.restitution},
              {"friction", def.friction},
              {"color", def.color},
              {"group", def.group},
              {"ignores", def.ignores}});
}

void write(std::string& out, const EmitterDef& def) {
  write(out, {{"position", def.position}, {"rate", def.rate},
              {"lifetime", def.lifetime}, {"radius", def.radius},
              {"speed", def.speed},       {"direction", def.direction},
              {"spread", def.spread},     {"fade", def.fade},
              {"ramp", def.ramp},         {"region", def.region},
              {"count", def.count},       {"massPerRadius", def.mass_per_radius},
              {"colors", def.colors},     {"name", def.name},
              {"velocity", def.velocity}, {"angle", def.angle},
              {"spin", def.spin},         {"mass", def.mass},
              {"density", def.density},   {"restitution", def.restitution},
              {"friction", def.friction}, {"color", def.color},
              {"fixed", def.fixed},       {"rotates", def.rotates},
              {"collides", def.collides}, {"group", def.group},
              {"ignores", def.ignores},   {"driven", def.driven},
              {"motion", def.motion},     {"pulse", def.pulse}});
}

void write(std::string& out, const DragDef& def) {
  write(out, {{"constant", def.constant},
              {"linear", def.linear},
              {"quadratic", def.quadratic},
              {"region", def.region},
              {"groups", def.groups}});
}

void write(std::string& out, const FluidDef& def) {
  write(out, {{"linear", def.linear},
              {"quadratic", def.quadratic},
              {"density", def.density},
              {"velocity", def.velocity},
              {"region", def.region},
              {"groups", def.groups}});
}

void write(std::string& out, const WindDef& def) {
  write(out, {{"velocity", def.velocity},
              {"linear", def.linear},
              {"quadratic", def.quadratic},
              {"gust", def.gust},
              {"gustPeriod", def.gust_period},
              {"region", def.region},
              {"groups", def.groups}});
}

void write(std::string& out, const AttractorDef& def) {
  write(out, {{"position", def.position},
              {"strength", def.strength},
              {"softening", def.softening},
              {"region", def.region},
              {"groups", def.groups}});
}

void write(std::string& out, const GravitationDef& def) {
  write(out, {{"constant", def.constant}, {"softening", def.softening}, {"groups", def.groups}});
}

void write(std::string& out, const Energy& energy) {
  const Object lost{{"impacts", energy.lost.impacts},
                    {"friction", energy.lost.friction},
                    {"drag", energy.lost.drag},
                    {"damping", energy.lost.damping},
                    {"breaks", energy.lost.breaks}};
  write(out, {{"start", energy.start},
              {"kinetic", energy.kinetic},
              {"potential", energy.potential},
              {"added", energy.added},
              {"lost", lost},
              {"error", energy.error}});
}

void write(std::string& out, const Warning& warning) {
  write(out, {{"message", warning.message}, {"time", warning.time}, {"steps", warning.steps}});
}

void write(std::string& out, const Scene& scene) {
  const Overlays& shown = scene.overlays;
  const Object overlays{{"title", shown.title},       {"time", shown.time},
                        {"impacts", shown.impacts},   {"names", shown.names},
                        {"velocity", shown.velocity}, {"speed", shown.speed},
                        {"tension", shown.tension}};
  const Object trails{{"seconds", scene.trails.seconds}, {"bodies", scene.trails.bodies}};
  write(out, {{"title", scene.title},
              {"background", scene.background},
              {"view", scene.view},
              {"overlays", overlays},
              {"trails", trails}});
}

}  // namespace carom::web
