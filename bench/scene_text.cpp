#include "scene_text.hpp"

#include <fmt/core.h>

#include <array>
#include <set>
#include <span>
#include <string_view>

namespace carom::bench {
namespace {

std::string pair_text(Vec2 pair) { return fmt::format("[{},{}]", pair.x, pair.y); }

/// A member with the comma before it, or nothing for an empty list.
std::string list_text(std::string_view key, const auto& items, const auto& item_text) {
  if (items.empty()) return "";
  std::string text = fmt::format(R"(,"{}":[)", key);
  for (const auto& item : items) (text += item_text(item)) += ',';
  text.back() = ']';
  return text;
}

std::string outline_text(const Polygon& polygon) {
  return polygon.size ? R"(,"size":)" + pair_text(*polygon.size)
                      : list_text("points", polygon.points, pair_text);
}

std::string shape_text(const Body& body) {
  if (body.polygons.empty()) return fmt::format(R"(,"radius":{})", body.radius);
  if (body.polygons.size() == 1 && body.polygons[0].position == Vec2{})
    return outline_text(body.polygons[0]);
  return list_text("shapes", body.polygons, [](const Polygon& polygon) {
    return fmt::format(R"({{"position":{}{}}})", pair_text(polygon.position),
                       outline_text(polygon));
  });
}

std::string body_text(const Body& body, std::optional<std::size_t> name) {
  const auto& [position, velocity, angle, spin] = body.start;
  std::string text = R"({"position":)" + pair_text(position) + shape_text(body);
  if (velocity != Vec2{}) text += R"(,"velocity":)" + pair_text(velocity);
  if (angle != 0) text += fmt::format(R"(,"angle":{})", angle);
  if (spin != 0) text += fmt::format(R"(,"spin":{})", spin);
  if (name) text += fmt::format(R"(,"name":"{}")", *name);
  if (body.mass) text += fmt::format(R"(,"mass":{})", *body.mass);
  if (body.charge != 0) text += fmt::format(R"(,"charge":{})", body.charge);
  if (body.fixed) text += R"(,"fixed":true)";
  if (body.driven) text += R"(,"driven":true)";
  if (!body.collides) return text + R"(,"collides":false})";
  if (body.group != 0) text += fmt::format(R"(,"group":{0},"ignores":[{0}])", body.group);
  return text + '}';
}

std::string bodies_text(const Workload& workload) {
  std::span<const Body> bodies = workload.bodies;
  std::set<std::size_t> named;
  for (const Rod& rod : workload.rods) named.insert({rod.from, rod.to});
  for (const Hinge& hinge : workload.hinges) named.insert({hinge.from, hinge.to});
  if (workload.spring) named.insert(bodies.size() - 1);
  if (workload.cloth)
    bodies = bodies.first(bodies.size() - workload.cloth->columns * workload.cloth->rows);
  return list_text("bodies", bodies, [&](const Body& body) {
    const auto place = static_cast<std::size_t>(&body - bodies.data());
    return body_text(body, named.contains(place) ? std::optional(place) : std::nullopt);
  });
}

std::string rod_text(const Rod& rod) {
  return fmt::format(R"({{"from":"{}","to":"{}"}})", rod.from, rod.to);
}

std::string hinge_text(const Hinge& hinge) {
  return fmt::format(R"({{"from":"{}","to":"{}","at":{},"limits":[{},{}]}})", hinge.from, hinge.to,
                     pair_text(hinge.at), hinge.limits.low, hinge.limits.high);
}

std::string wall_text(const std::vector<Vec2>& points) {
  return '{' + list_text("points", points, pair_text).substr(1) + '}';
}

std::string cloth_text(const ClothDef& cloth) {
  std::string text =
      fmt::format(R"(,"cloths":[{{"position":{},"columns":{},"rows":{},"spacing":{})",
                  pair_text(cloth.position), cloth.columns, cloth.rows, cloth.spacing);
  if (!cloth.pinned.empty()) text += R"(,"pinned":"top")";
  if (cloth.radius) text += fmt::format(R"(,"radius":{})", *cloth.radius);
  if (cloth.mass) text += fmt::format(R"(,"mass":{})", *cloth.mass);
  if (cloth.restitution) text += fmt::format(R"(,"restitution":{})", *cloth.restitution);
  return text + "}]";
}

std::string emitter_text(const EmitterDef& emitter) {
  return fmt::format(
      R"(,"emitters":[{{"position":{},"velocity":{},"rate":{},"radius":{},"mass":{}}}])",
      pair_text(emitter.position), pair_text(emitter.velocity), emitter.rate, emitter.radius.low,
      emitter.mass.value_or(1));
}

std::string forces_text(const Workload& workload) {
  std::vector<std::string> forces;
  if (workload.drag != 0) forces.push_back(fmt::format(R"("drag","linear":{})", workload.drag));
  if (workload.gravitation != 0) {
    forces.push_back(fmt::format(R"("gravitation","constant":{})", workload.gravitation));
  }
  if (workload.coulomb != 0)
    forces.push_back(fmt::format(R"("coulomb","constant":{})", workload.coulomb));
  if (workload.lennard_jones) forces.emplace_back(R"("lennard_jones")");
  return list_text("forces", forces,
                   [](const std::string& force) { return R"({"type":)" + force + '}'; });
}

}  // namespace

std::string scene_text(const Workload& workload) {
  constexpr std::array kBoundsNames{"walls", "open", "wrap"};
  const WorldDef& world = workload.world;
  std::string text = fmt::format(
      R"({{"size":{},"bounds":"{}","gravity":{},"rate":{},"sleep":{},"restitution":{},"friction":{})",
      pair_text(world.size), kBoundsNames.at(static_cast<std::size_t>(world.bounds.type)),
      pair_text(world.gravity), world.rate, world.sleep, world.restitution, world.friction);
  text += bodies_text(workload);
  text += workload.cloth ? cloth_text(*workload.cloth) : list_text("rods", workload.rods, rod_text);
  text += list_text("hinges", workload.hinges, hinge_text);
  text += list_text("walls", workload.polylines, wall_text);
  text += forces_text(workload);
  if (workload.emitter) text += emitter_text(*workload.emitter);
  if (const std::optional<SpringDef>& spring = workload.spring) {
    text += fmt::format(R"(,"springs":[{{"from":{},"to":"{}","stiffness":{}}}])",
                        pair_text(spring->from.at), workload.bodies.size() - 1,
                        spring->stiffness.value_or(0));
  }
  return text + '}';
}

}  // namespace carom::bench
