#include "scene/summary.hpp"

#include "scene/fields.hpp"
#include "scene/json5.hpp"
#include "text.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

using json5::Value;

Value at(Value object, std::string_view key) { return find_key(object, key).value(); }

Vec2 point(Value value) {
  Vec2 point;
  read(value, point);
  return point;
}

TEST(Summary, HasTheDocumentedLayout) {
  World world({.bounds = {BoundsType::kOpen}, .rate = 2});
  world.add_disc({.name = "a \"球\"\n", .position = {1, 2}, .velocity = {4, 0}, .mass = 3});
  world.add_disc({.position = {0.1, 100}, .angle = 1.5, .radius = 2, .mass = 1});
  world.step();

  std::string summary = summary_json(world);
  const std::size_t hash = summary.find("hash") + 8;
  EXPECT_EQ(std::stoull(summary.substr(hash, 16), nullptr, 16), world.hash());
  summary.replace(hash, 16, "...");
  EXPECT_EQ(summary, R"({
  "time": 0.5,
  "steps": 1,
  "impacts": 0,
  "hash": "...",
  "momentum": [12, 0],
  "pressure": 0,
  "energy": {
    "start": 24,
    "kinetic": 24,
    "potential": 0,
    "added": 0,
    "lost": {"impacts": 0, "friction": 0, "drag": 0, "damping": 0, "breaks": 0},
    "error": 0
  },
  "bodies": [
    {"name": "a \"球\"\u000a", "position": [3, 2], "velocity": [4, 0], "angle": 0, "spin": 0, "radius": 10, "mass": 3, "center": [3, 2], "inertia": 150, "forces": []},
    {"name": "1", "position": [0.1, 100], "velocity": [0, 0], "angle": 1.5, "spin": 0, "radius": 2, "mass": 1, "center": [0.1, 100], "inertia": 2}
  ],
  "links": [],
  "joints": [],
  "warnings": []
}
)");
}

TEST(Summary, ReadsBackAsTheWorldExactly) {
  World world({.gravity = {0, 980}, .restitution = 0.7, .friction = 0.3});
  const std::vector<BodyId> bodies = world.scatter({.count = 40, .radius = {5, 20}, .speed = 300});
  world.add_drag({.linear = 0.1});
  for (int step = 0; step < 30; ++step) world.step();
  world.apply_impulse(bodies[0], {1e4, 0});

  const std::string text = summary_json(world);
  const json5::Document document("summary", text);
  const Value energy = at(document.root(), "energy");
  const Value lost = at(energy, "lost");
  const std::initializer_list<std::pair<Value, double>> numbers{
      {at(document.root(), "pressure"), world.pressure()},
      {at(document.root(), "impacts"), static_cast<double>(world.impact_count())},
      {at(energy, "start"), world.energy().start},
      {at(energy, "kinetic"), world.energy().kinetic},
      {at(energy, "potential"), world.energy().potential},
      {at(energy, "added"), world.energy().added},
      {at(energy, "error"), world.energy().error},
      {at(lost, "impacts"), world.energy().lost.impacts},
      {at(lost, "friction"), world.energy().lost.friction},
      {at(lost, "drag"), world.energy().lost.drag},
  };
  for (const auto& [value, wanted] : numbers) EXPECT_EQ(value.number(), wanted);

  std::size_t count = 0;
  for (const Value body : at(document.root(), "bodies").items()) {
    const BodyId id = bodies.at(count++);
    EXPECT_EQ(point(at(body, "position")), world.position(id));
    EXPECT_EQ(point(at(body, "velocity")), world.velocity(id));
    EXPECT_EQ(at(body, "spin").number(), world.spin(id));
  }
  EXPECT_EQ(count, bodies.size());
}

TEST(Summary, ListsJointsInTheOrderOfTheFormatWithWhatEachTypeHas) {
  World world = read_scene(R"({
    bodies: [{name: "a", position: [100, 100]}, {name: "b", position: [200, 100]}],
    gears: [{from: "a", to: "b", ratio: 2}],
    wheels: [{to: "b", axis: [1, 0]}],
    welds: [{to: "a"}],
    sliders: [{to: "b", name: "0"}],
    hinges: [{to: "b"}],
  })")
                    .world;
  world.set_position(world.bodies()[1], {203, 100});
  world.set_angle(world.bodies()[1], 0.5);
  const std::string summary = summary_json(world);
  const std::size_t start = summary.find(R"("joints")");
  EXPECT_EQ(summary.substr(start, summary.find(R"("warnings")") - start), R"("joints": [
    {"name": "0-unnamed", "type": "hinge", "angle": 0.5, "force": [0, 0], "torque": 0},
    {"name": "0", "type": "slider", "offset": 3, "force": [0, 0], "torque": 0},
    {"name": "2", "type": "weld", "angle": 0, "force": [0, 0], "torque": 0},
    {"name": "3", "type": "wheel", "angle": 0.5, "offset": 3, "force": [0, 0], "torque": 0},
    {"name": "4", "type": "gear", "angle": 0.5, "force": [0, 0], "torque": 0}
  ],
  )");
}

TEST(Summary, AnUnnamedBodyKeepsItsNumber) {
  World world;
  const std::vector<BodyId> bodies = world.scatter({.count = 3});
  world.remove(bodies[0]);
  EXPECT_EQ(label(world, bodies[2]), "2");
}

TEST(Summary, WarningsTellWhenAndHowOften) {
  EXPECT_EQ(describe({.message = "stuck", .time = 0.5, .steps = 1}), "stuck (in 1 step, at 0.5 s)");
  EXPECT_EQ(describe({.message = "stuck", .time = 1.0 / 60, .steps = 9}),
            "stuck (in 9 steps, from 0.017 s)");
  EXPECT_EQ(describe({.message = "stuck", .time = 1e-12 / 3, .steps = 1}),
            "stuck (in 1 step, at 3.33333e-13 s)");
  EXPECT_EQ(describe({.message = "stuck", .time = 1e9 / 3, .steps = 1}, "yr"),
            "stuck (in 1 step, at 333333000 yr)");
}

}  // namespace
}  // namespace carom
