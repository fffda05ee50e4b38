#include "scene/summary.hpp"

#include "base/numbers.hpp"
#include "scene/joints.hpp"
#include "scene/labels.hpp"
#include "scene/reports.hpp"

#include <carom/scene.hpp>

#include <cmath>
#include <utility>
#include <vector>

namespace carom {
namespace {

/// Some of a world's things, to be written one by one.
template <typename Thing>
struct Listing {
  const World* world;
  std::vector<Thing> things;
};

void write_item(JsonWriter& json, const World& world, const Labels& labels, BodyId body) {
  write_object(json, {{"name", labels.of(body)},
                      {"position", world.position(body)},
                      {"velocity", world.velocity(body)},
                      {"angle", world.angle(body)},
                      {"spin", world.spin(body)},
                      {"radius", world.radius(body)},
                      {"mass", world.mass(body)},
                      {"center", world.center(body)},
                      {"inertia", world.inertia(body)}});
}

void write_item(JsonWriter& json, const World& world, const Labels& labels, LinkId link) {
  write_object(json, {{"name", labels.of(link)},
                      {"length", world.present_length(link)},
                      {"tension", world.tension(link)}});
}

void write_item(JsonWriter& json, const World& world, const Labels& labels, JointId joint) {
  const std::string name = labels.of(joint);
  const JointType type = world.type(joint);
  const double angle = world.angle(joint);
  const double offset = world.offset(joint);
  const Vec2 force = world.force(joint);
  const double torque = world.torque(joint);
  Fields fields{{"name", name}, {"type", type}};
  if (type != JointType::kSlider) fields.emplace_back("angle", angle);
  if (world.axis(joint) != Vec2{}) fields.emplace_back("offset", offset);
  write_object(json, fields + Fields{{"force", force}, {"torque", torque}});
}

void write_item(JsonWriter& json, const World& /*world*/, const Labels& /*labels*/,
                const Warning& warning) {
  write(json, describe(warning));
}

template <typename Thing>
void write(JsonWriter& json, const Listing<Thing>& listing) {
  const Labels labels(*listing.world);
  json.open_list(true);
  for (const Thing& thing : listing.things) {
    json.next();
    write_item(json, *listing.world, labels, thing);
  }
  json.close(']');
}

}  // namespace

std::string label(const World& world, BodyId body) { return Labels(world).of(body); }

std::string describe(const Warning& warning) {
  std::string text = warning.message + " (in " + std::to_string(warning.steps);
  text += warning.steps == 1 ? " step, at " : " steps, from ";
  append_number(text, std::round(warning.time * 1e3) / 1e3);
  return text += " s)";
}

std::string summary_json(const World& world) {
  JsonWriter json(JsonWriter::Style::kReport);
  write_object(json, {{"time", world.time()},
                      {"steps", world.steps()},
                      {"impacts", world.impact_count()},
                      {"hash", hexadecimal(world.hash())},
                      {"momentum", world.momentum()},
                      {"pressure", world.pressure()},
                      {"energy", world.energy()},
                      {"bodies", Listing<BodyId>{&world, world.bodies()}},
                      {"links", Listing<LinkId>{&world, world.links()}},
                      {"joints", Listing<JointId>{&world, world.joints()}},
                      {"warnings", Listing<Warning>{&world, world.warnings()}}});
  return std::move(json.text += '\n');
}

}  // namespace carom
