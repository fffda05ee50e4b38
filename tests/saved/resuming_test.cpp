// A run that is saved and opened goes on as if nothing had happened.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>

#include "inventory.hpp"
#include "menagerie.hpp"

namespace carom::lab {
namespace {

/// Steps the scene, and a twin that is opened from its file. Their whole files are compared.
void expect_same_future(Scene& scene, int steps) {
  Scene twin = reopened(scene);
  ASSERT_EQ(summary_json(twin.world), summary_json(scene.world));
  advance(scene.world, steps);
  advance(twin.world, steps);
  ASSERT_EQ(summary_json(twin.world), summary_json(scene.world));
  ASSERT_EQ(save_run(twin), save_run(scene));
}

/// Whether most of it does. A disc that lies apart sleeps and wakes by itself.
bool sleeps(const World& world) {
  const std::string text = save_run(world);
  std::size_t sleepers = 0;
  for (std::size_t at = 0; (at = text.find("sleeps_in", at)) != std::string::npos; ++at) ++sleepers;
  return 2 * sleepers > world.body_count();
}

double mean_distance(const World& one, const World& other) {
  double sum = 0;
  for (const BodyId body : one.bodies()) {
    const Vec2 offset = one.position(body) - other.position(body);
    sum += std::hypot(offset.x, offset.y);
  }
  return sum / static_cast<double>(one.body_count());
}

TEST(Resuming, AllThatTheApiTellsIsKept) {
  for (const BoundsType bounds : {BoundsType::kWalls, BoundsType::kOpen, BoundsType::kWrap}) {
    for (const int steps : {0, 1, 90}) {
      for (Scene scene : {menagerie(bounds, steps), workshop(bounds, steps)}) {
        EXPECT_EQ(inventory(reopened(scene)), inventory(scene));
        expect_same_future(scene, 20);
      }
    }
  }
}

TEST(Resuming, EveryShippedSceneGoesOnBitForBit) {
  const std::filesystem::path folder = std::filesystem::path(CAROM_SOURCE_DIR) / "scenes";
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    SCOPED_TRACE(file.path());
    Scene scene = read_scene(text_of(file.path()));
    advance(scene.world, 25);
    expect_same_future(scene, 5);
  }
}

TEST(Resuming, ContactsKeepTheirForcesAndDoNotBeginAgain) {
  for (const int steps : {5, 300}) {
    Scene scene{World({.gravity = {0, 1000}, .restitution = 0, .events = true})};
    const BodyId ball = scene.world.add_disc({.position = {100, 590}, .mass = 2});
    const BodyId zone =
        scene.world.add_disc({.position = {100, 590}, .fixed = true, .sensor = true});
    advance(scene.world, steps);
    World twin = reopened(scene).world;
    EXPECT_NEAR(twin.contacts(ball).at(0).force, 2000, 1e-6);
    twin.step();
    EXPECT_TRUE(twin.events().empty());

    // What a removal ends is still told after saving.
    twin.remove(ball);
    twin = read_scene(save_run(twin)).world;
    twin.step();
    ASSERT_EQ(twin.events().size(), 2U);
    EXPECT_EQ(twin.events()[0].type, EventType::kRelease);
    EXPECT_EQ(twin.events()[1].type, EventType::kExit);
    EXPECT_EQ(twin.events()[1].a.body, zone);
  }
}

TEST(Resuming, MachinesGoOnThroughLimitsTicksAndBreaks) {
  const std::filesystem::path folder = std::filesystem::path(CAROM_SOURCE_DIR) / "scenes";
  for (const std::string name : {"atwood", "car", "escapement", "ragdoll", "trebuchet", "walker"}) {
    SCOPED_TRACE(name);
    Scene scene = read_scene(text_of(folder / (name + ".json5")));
    while (scene.world.time() < 2) expect_same_future(scene, 17);
  }
}

TEST(Resuming, HeapGoesOnWhileItFallsSettlesSleepsAndWakes) {
  Scene scene = poured_heap(0);
  while (!sleeps(scene.world) && scene.world.time() < 30) expect_same_future(scene, 47);
  ASSERT_TRUE(sleeps(scene.world));
  scene.world.add_disc({.position = {60, 20}, .radius = 8});
  expect_same_future(scene, 60);
  EXPECT_FALSE(sleeps(scene.world));
}

TEST(Resuming, IdsNamesAndDrawsToComeAreTheSame) {
  Scene scene = menagerie(BoundsType::kWalls, 60);
  const BodyId gone = scene.world.bodies().back();
  scene.world.remove(gone);
  Scene twin = reopened(scene);
  for (World* world : {&scene.world, &twin.world}) {
    const std::vector<BodyId> more = world->scatter({.count = 20, .radius = {1, 3}});
    world->add_rod({.from = more[0], .to = more[1]});
    world->add_wall({.center = Vec2{1, 1}, .radius = 1});
    world->add_drag({});
    world->add_emitter({});
    world->set_default_restitution(0.25);
    world->set_default_friction(0.75);
    EXPECT_FALSE(world->contains(gone));
  }
  EXPECT_EQ(inventory(twin), inventory(scene));
}

TEST(Resuming, JointsToComeAndDefaultsThatAreNotOwnedAreTheSame) {
  Scene scene = workshop(BoundsType::kWalls, 30);
  Scene twin = reopened(scene);
  for (World* world : {&scene.world, &twin.world}) {
    for (int more = 0; more < 3; ++more) world->add_weld({.to = world->bodies()[0]});
    world->set_default_restitution(0.25);
    world->set_default_rolling_resistance(0.75);
  }
  EXPECT_EQ(inventory(twin), inventory(scene));
}

TEST(Resuming, PlankStillHangsInTheWaterFromThePointThatWasGrabbed) {
  Scene scene{World({.gravity = {0, 1000}})};
  World& world = scene.world;
  world.add_fluid({.linear = 300, .density = 1, .region = Box{0, 300, 800, 300}});
  const BodyId plank = world.add_box({.position = {400, 300}, .size = Vec2{100, 20}});
  world.add_rope({.from = Vec2{350, 200}, .to = {plank, {-50, 0}}});
  world.grab(plank, {440, 305});
  world.set_pointer(plank, {440, 330});
  advance(world, 10);
  expect_same_future(scene, 30);
}

TEST(Resuming, WarningsAreKept) {
  World world;
  world.add_blob({.position = {100, 300}, .count = 5, .firmness = 1e9});
  world.step();
  ASSERT_FALSE(world.warnings().empty());
  EXPECT_EQ(summary_json(read_scene(save_run(world)).world), summary_json(world));
}

TEST(Resuming, BodyThatOutranTheLimitsOfADefinitionIsKept) {
  Scene scene{World({.bounds = {BoundsType::kOpen}, .rate = 1})};
  const BodyId body = scene.world.add_disc({.spin = 1e30});
  advance(scene.world, 3);
  ASSERT_GT(scene.world.angle(body), 1e30);
  expect_same_future(scene, 1);
}

TEST(Resuming, LongestNameWithItsNumberIsKept) {
  Scene scene;
  scene.world.add_cloth({.position = {50, 50}, .name = std::string(limits::kMaxNameBytes, 'n')});
  expect_same_future(scene, 1);
}

TEST(Resuming, CachesOfAnotherSolverArePassedOverAndAHeapStands) {
  const Scene scene = poured_heap(150);
  std::string text = save_run(scene);
  text.resize(text.find("\"solver\""));
  for (const std::string solver : {"", "solver: {version: 1000, novelty: [1, {}]}"}) {
    Scene opened = read_scene(text + solver + "}");
    EXPECT_EQ(inventory(opened), inventory(scene));
    EXPECT_EQ(opened.world.hash(), scene.world.hash());
    advance(opened.world, 60);
    // The heap is 100 high. It sags as its contacts take up their loads, and a disc may tumble.
    EXPECT_LT(mean_distance(opened.world, scene.world), 1);
  }
}

TEST(Resuming, EditIsBookedAsWorkFromOutside) {
  World world({.gravity = {0, 100}});
  const BodyId ball = world.add_disc({.name = "ball", .position = {100, 100}, .mass = 2});
  advance(world, 60);
  World edited =
      read_scene(save_run(world), {.overrides = {"gravity=[0,300]", "bodies.ball.velocity=[0,0]"}})
          .world;
  // It has fallen by 50, to a height of 450, and had a speed of 100.
  EXPECT_NEAR(edited.energy().added, 2 * 200 * 450 - 2 * 100 * 100 / 2.0, 1e-6);
  advance(edited, 60);
  EXPECT_NEAR(edited.velocity(ball).y, 300, 1e-9);
  EXPECT_NEAR(edited.energy().error, 0, 1e-6);
}

TEST(Resuming, AnotherSeedBranchesTheRunAndTheSameOneDoesNot) {
  World world({.seed = 5});
  world.add_emitter({.position = {400, 300}, .speed = 100});
  advance(world, 30);
  const std::string text = save_run(world);
  const auto position_with = [&](std::uint64_t seed) {
    World branch = read_scene(text, {.seed = seed}).world;
    advance(branch, 30);
    return branch.position(branch.bodies().back());
  };
  advance(world, 30);
  EXPECT_TRUE(position_with(5) == world.position(world.bodies().back()));
  EXPECT_FALSE(position_with(6) == position_with(5));
}

}  // namespace
}  // namespace carom::lab
