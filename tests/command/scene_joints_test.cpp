// Joints, pulleys and special surfaces, as a scene writes them.
#include "refusals.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <string>

namespace carom {
namespace {

/// The lists go on the second line.
std::string with_two_bodies(const std::string& lists) {
  return "{bodies: [{name: 'arm', position: [99, 99]}, {name: 'bob', position: [199, 99]}],\n" +
         lists + '}';
}

TEST(SceneJoints, GiveTheWorldThatTheApiDoes) {
  World world;
  const BodyId arm = world.add_disc({.position = {99, 99}});
  const BodyId bob = world.add_disc({.position = {199, 99}});
  world.add_rope({.from = arm, .to = bob, .through = {{99, 9}, {199, 9}}});
  world.add_hinge({.to = arm,
                   .at = Vec2{50, 60},
                   .limits = Range{-1, 5},
                   .motor = Motor{.speed = 2, .torque = 3, .target = 4},
                   .strength = 70,
                   .restitution = 0.5});
  world.add_slider({.from = arm,
                    .to = bob,
                    .axis = Vec2{3, 4},
                    .motor = Motor{.force = 5},
                    .frequency = 2,
                    .damping_ratio = 0.5,
                    .collides = true});
  world.add_weld({.to = bob});
  world.add_wheel({.from = bob, .to = arm, .stiffness = 8, .damping = 9});
  world.add_gear({.from = arm, .to = bob, .ratio = -2});

  const Scene scene = read_scene(with_two_bodies(R"(
    ropes: [{from: 'arm', to: 'bob', through: [[99, 9], {x: 199, y: 9}]}],
    hinges: [{to: 'arm', at: [50, 60], limits: [-1, 5], motor: {speed: 2, torque: 3, target: 4},
              strength: 70, restitution: 0.5}],
    sliders: [{from: 'arm', to: 'bob', axis: [3, 4], motor: {force: 5}, frequency: 2,
               dampingRatio: 0.5, collides: true}],
    welds: [{from: null, to: 'bob'}],
    wheels: [{from: 'bob', to: 'arm', stiffness: 8, damping: 9}],
    gears: [{from: 'arm', to: 'bob', ratio: -2}])"));
  EXPECT_EQ(scene.world.hash(), world.hash());
}

TEST(SceneJoints, MayHoldBodiesOfAnyList) {
  const World world = read_scene(R"({
    welds: [{from: 'grain2', to: 'peg1'}],
    scatter: [{name: 'grain', count: 3}],
    rows: [{first: {name: 'peg', position: [50, 50]}, count: 2, step: {position: [50, 0]}}]})")
                          .world;
  const auto [from, to] = world.ends(world.joints().at(0));
  EXPECT_EQ(world.name(from.body), "grain2");
  EXPECT_EQ(world.name(to.body), "peg1");
}

TEST(SceneJoints, AreOverriddenByName) {
  const World world =
      read_scene(with_two_bodies("hinges: [{to: 'arm'}, {name: 'elbow', from: 'arm', to: 'bob'}]"),
                 {.overrides = {"hinges.elbow.motor.speed=3", "hinges[*].limits=[0, 2]"}})
          .world;
  EXPECT_EQ(world.motor(world.find_joint("elbow").value()), Motor{.speed = 3});
  EXPECT_FALSE(world.motor(world.joints()[0]));
  EXPECT_EQ(world.limits(world.joints()[0]).value().high, 2);
}

TEST(SceneJoints, MistakesNameTheJointAndTheKey) {
  for (
      const auto& [lists, message] : Cases{
          {"hinges: [{to: 'arm'}, {to: 'bbo', name: 'j'}]",
           R"(s:2:28: hinges[1].to: no body is called "bbo", in the joint "j"; did you mean "bob"?)"},
          {"welds: [{name: 'j', from: 'arm', to: 'arm'}]",
           R"(s:2:38: welds[0].to: must not be the same body as from, in the joint "j")"},
          {"wheels: [{name: 'j', to: 'arm', limits: [2, 1]}]",
           R"(s:2:41: wheels[0].limits: must run from low to high, got [2, 1], in the joint "j")"},
          {"sliders: [{name: 'j', to: 'arm', axis: [0, 0]}]",
           R"(s:2:40: sliders[0].axis: must have a direction, got [0, 0], in the joint "j")"},
          {"sliders: [{to: 'arm', motor: {torque: 1}}]",
           "s:2:39: sliders[0].motor.torque: does not apply to a slider, which takes a force"},
          {"hinges: [{to: 'arm', limits: 1}]", "s:2:30: hinges[0].limits: must be [least, most]"},
          {"hinges: [{from: [1, 2], to: 'arm'}]",
           "s:2:17: hinges[0].from: must be a body's name; the key for its place is at"},
          {"hinges: [{from: 'arm'}]", "s:2:10: hinges[0].to: must be a body"},
          {"gears: [{from: 'arm', to: 'bob'}]",
           "s:2:9: gears[0].ratio: must be given for gears"}}) {
    EXPECT_EQ(refusal(with_two_bodies(std::string(lists))), message);
  }
}

TEST(SceneSurfaces, GiveTheWorldThatTheApiDoes) {
  World world({.bounds = {.rolling_resistance = 0.1}, .rolling_resistance = 0.2});
  world.add_wall({.center = Vec2{5, 5},
                  .radius = 50,
                  .rolling_resistance = 0.3,
                  .surface_speed = 4,
                  .one_way = Vec2{0, -1},
                  .angles = Range{1, 2}});
  world.add_body({.position = {99, 99},
                  .shapes = {{.rolling_resistance = 0.4}, {.radius = 20, .sensor = true}}});
  world.add_disc({.rolling_resistance = 0.5,
                  .surface_speed = 6,
                  .one_way = Vec2{1, 1},
                  .sensor = true,
                  .gravity_scale = -7,
                  .linear_drag = 8,
                  .spin_drag = 9});

  const Scene scene = read_scene(R"({
    bounds: {rolling_resistance: 0.1}, rolling_resistance: 0.2, events: true,
    walls: [{center: [5, 5], radius: 50, rolling_resistance: 0.3, surface_speed: 4,
             one_way: [0, -1], angles: [1, 2]}],
    bodies: [{position: [99, 99], shapes: [{rolling_resistance: 0.4}, {radius: 20, sensor: true}]},
             {rolling_resistance: 0.5, surface_speed: 6, one_way: [1, 1], sensor: true,
              gravity_scale: -7, linear_drag: 8, spin_drag: 9}]})");
  EXPECT_EQ(scene.world.hash(), world.hash());
  EXPECT_TRUE(scene.world.settings().events);
}

}  // namespace
}  // namespace carom
