// Saved runs of bodies that are not plain discs.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <string>
#include <utility>

#include "inventory.hpp"
#include "menagerie.hpp"

namespace carom::lab {
namespace {

constexpr const char* kToyBox = R"({
  size: [300, 300], gravity: [0, 500], restitution: 0.4, friction: 0.3, static_friction: 0.5,
  bounds: {static_friction: 0.7},
  walls: [{points: [[0, 200], [80, 260]], static_friction: 0.9}],
  bodies: [
    {name: "ell", position: [40.1, 40.3], angle: 0.7, spin: 2, path: "M0 0h30v10H10V30H0z", density: 0.3},
    {position: [120, 50], points: [[0, 0], [40, 0], [40, 30], [0, 30]], holes: [[[5, 5], [20, 5], [5, 20]]], inertia: 7e5},
    {position: [220, 50], density: 3, static_friction: 1, shapes: [
      {size: [30, 8], rounding: 2, density: 0.7, friction: 0.1, color: "red"},
      {position: [20, 3], radius: 6}]},
    {position: [150, 280], length: 60, radius: 5, driven: true, spin: 0.2},
    {position: [250, 120], radius: 7, mass: 3, inertia: 100},
  ],
  rods: [{from: [40, 10], to: {body: "ell", at: [5, 5]}}],
  scatter: [{count: 6, sides: 5, radius: [5, 10], angle: [0, 1], speed: 50}],
  emitters: [{position: [200, 150], rate: 5, lifetime: 1, speed: 80, size: [9, 5], angle: [0, 3]}],
})";

TEST(SavedShapes, GoOnBitForBit) {
  Scene scene = read_scene(kToyBox);
  for (int round = 0; round < 6; ++round) {
    Scene twin = reopened(scene);
    ASSERT_EQ(inventory(twin), inventory(scene));
    ASSERT_EQ(twin.world.hash(), scene.world.hash());
    for (const BodyId body : scene.world.bodies()) {
      ASSERT_TRUE(twin.world.corners(body, 0.5) == scene.world.corners(body, 0.5));
      ASSERT_EQ(twin.world.inertia(body), scene.world.inertia(body));
      ASSERT_EQ(twin.world.static_friction(body), scene.world.static_friction(body));
    }
    advance(scene.world, 23);
    advance(twin.world, 23);
    ASSERT_EQ(save_run(twin), save_run(scene));
  }
}

TEST(SavedShapes, AreWrittenOnceAndSharedAgain) {
  World world;
  world.scatter({.count = 30, .path = "M0 0L17 0L0 13Z"});
  const std::string text = save_run(world);
  EXPECT_EQ(text.find("L17"), text.rfind("L17"));
  const World opened = read_scene(text).world;
  EXPECT_EQ(opened.outlines(opened.bodies().front()).data(),
            opened.outlines(opened.bodies().back()).data());
  EXPECT_EQ(opened.hash(), world.hash());
}

TEST(SavedShapes, EditsSpeakOfTheFrame) {
  const std::string text = save_run(read_scene(kToyBox));
  const World edited =
      read_scene(text, {.overrides = {"bodies.ell.position=[50,60]", "bodies.ell.angle=0",
                                      "bodies.ell.inertia=5000"}})
          .world;
  const BodyId ell = edited.find_body("ell").value();
  EXPECT_NEAR(edited.center(ell).x, 61, 1e-9);
  EXPECT_NEAR(edited.center(ell).y, 71, 1e-9);
  EXPECT_NEAR(edited.inertia(ell), 5000, 1e-9);
}

TEST(SavedShapes, DamageIsRefused) {
  const std::string text = save_run(read_scene(kToyBox));
  for (const auto& [edit, field] :
       {std::pair{"bodies.ell.geometry=99", "bodies[0].geometry"},
        std::pair{"bodies.ell.unit_inertia=0", "bodies[0].unit_inertia"},
        std::pair{"geometries[0].shapes[0].path='M0 0L'", "geometries[0].shapes[0].path"}}) {
    try {
      static_cast<void>(read_scene(text, {.overrides = {edit}}));
      ADD_FAILURE() << edit << " was accepted";
    } catch (const SceneError& error) {
      EXPECT_EQ(error.field(), field);
    }
  }
}

}  // namespace
}  // namespace carom::lab
