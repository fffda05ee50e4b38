#include "scene/summary.hpp"

#include "base/numbers.hpp"
#include "scene/joints.hpp"
#include "scene/labels.hpp"
#include "scene/reports.hpp"

#include <carom/scene.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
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

struct SummarizedBody {
  BodyId id;
  std::optional<std::vector<BodyForce>> forces{};  // If it has a name.
};

std::vector<SummarizedBody> summarized_bodies(const World& world) {
  std::vector<BodyId> named = world.bodies();
  std::vector<SummarizedBody> bodies;
  bodies.reserve(named.size());
  for (const BodyId body : named) bodies.push_back({body});
  std::erase_if(named, [&](BodyId body) { return world.name(body).empty(); });
  std::vector<std::vector<BodyForce>> forces = world.forces(named);
  std::size_t next = 0;
  for (SummarizedBody& body : bodies) {
    if (next < named.size() && body.id == named[next]) body.forces = std::move(forces[next++]);
  }
  return bodies;
}

void write_item(JsonWriter& json, const World& world, const Labels& labels,
                const SummarizedBody& summarized) {
  const BodyId body = summarized.id;
  const auto write_all = [&](std::initializer_list<Field> fields) {
    write_object(json, std::span(fields).first(fields.size() - (summarized.forces ? 0 : 1)));
  };
  write_all({{"name", labels.of(body)},
             {"position", world.position(body)},
             {"velocity", world.velocity(body)},
             {"angle", world.angle(body)},
             {"spin", world.spin(body)},
             {"radius", world.radius(body)},
             {"mass", world.mass(body)},
             {"center", world.center(body)},
             {"inertia", world.inertia(body)},
             {"forces", summarized.forces}});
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

/// To a thousandth, where that leaves from two to nine digits, and else to six digits.
double legible_time(double time) {
  if (time == 0 || (time >= 0.01 && time < 1e6)) return std::round(time * 1e3) / 1e3;
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), std::abs(time),
                                  std::chars_format::scientific, 5)
                        .ptr;
  return std::isfinite(time)
             ? std::copysign(
                   parse_decimal({digits.data(), static_cast<std::size_t>(end - digits.data())}),
                   time)
             : time;
}

}  // namespace

std::string label(const World& world, BodyId body) { return Labels(world).of(body); }

std::string describe(const Warning& warning, std::string_view time_unit) {
  std::string text = warning.message + " (in " + std::to_string(warning.steps);
  text += warning.steps == 1 ? " step, at " : " steps, from ";
  append_number(text, legible_time(warning.time));
  return text.append(time_unit.empty() ? "" : " ").append(time_unit).append(")");
}

std::string summary_json(const World& world) { return summary_json(world, {}); }

std::string summary_json(const World& world, const Fields& more) {
  JsonWriter json(JsonWriter::Style::kReport);
  write_object(json, Fields{{"time", world.time()},
                            {"steps", world.steps()},
                            {"impacts", world.impact_count()},
                            {"hash", hexadecimal(world.hash())},
                            {"momentum", world.momentum()},
                            {"pressure", world.pressure()},
                            {"energy", world.energy()},
                            {"bodies", Listing<SummarizedBody>{&world, summarized_bodies(world)}},
                            {"links", Listing<LinkId>{&world, world.links()}},
                            {"joints", Listing<JointId>{&world, world.joints()}},
                            {"warnings", Listing<Warning>{&world, world.warnings()}}} +
                         more);
  return std::move(json.text += '\n');
}

}  // namespace carom
