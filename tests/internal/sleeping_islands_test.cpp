// The API does not tell sleep from rest, so these look at the state to see which it is.
#include <gtest/gtest.h>

#include <carom/carom.hpp>
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>
#include <vector>

#include "world/internals.hpp"

namespace carom {
namespace {

constexpr Vec2 kFall{0, 1000};

bool is_sleeper(const World& world, BodyId body) {
  const Bodies& bodies = Internals::state(world).bodies;
  return bodies.history[bodies.find(body).value()].sleeps_in != 0;
}

void pass(World& world, double seconds) {
  for (const double end = world.time() + seconds - 1e-9; world.time() < end;) world.step();
}

double apart(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// One of each kind of thing that rests, far from each other.
struct Dormitory {
  World world;
  BodyId disc;
  BodyId top;  // Of a stack.
  BodyId chain_end;
  BodyId hem;
  BodyId bob;
  LinkId spring;
  LinkId shelf;
  BodyId on_shelf;

  explicit Dormitory(bool sleep = true)
      : world({.size = {1200, 600}, .gravity = kFall, .sleep = sleep, .restitution = 0.5}) {
    disc = world.add_disc({.position = {50, 590}, .mass = 1});
    for (const double y : {590.0, 570.0}) top = world.add_disc({.position = {150, y}, .mass = 1});
    world.add_chain({.from = Vec2{300, 100}, .to = Vec2{300, 300}, .pinned = PinnedEnds::kFrom});
    chain_end = world.bodies().back();
    world.add_cloth({.position = {500, 100}, .pinned = {Pin::Place::kTop}});
    hem = world.bodies().back();
    bob = world.add_disc({.position = {900, 210}, .mass = 1});
    spring = world.add_spring({.from = Vec2{900, 100}, .to = bob, .length = 100, .stiffness = 100});
    shelf = world.add_rod({.from = Vec2{1000, 300}, .to = Vec2{1100, 300}, .solid = true});
    on_shelf = world.add_disc({.position = {1050, 290}, .mass = 1});
    pass(world, 6);
  }

  [[nodiscard]] std::vector<BodyId> all() const {
    return {disc, top, chain_end, hem, bob, on_shelf};
  }
};

const Dormitory& dormitory() {
  static const Dormitory asleep;
  return asleep;
}

TEST(SleepingIslands, AreOfAnyKindAndKeepTheirTensionsAndPressure) {
  const World& world = dormitory().world;
  for (const BodyId body : dormitory().all()) EXPECT_TRUE(is_sleeper(world, body)) << body.value;
  const World awake = Dormitory(false).world;
  for (const BodyId body : world.bodies())
    EXPECT_LT(apart(world.position(body), awake.position(body)), 1e-3);
  for (const LinkId link : world.links())
    EXPECT_NEAR(world.tension(link), awake.tension(link), 1e-3 * (1 + awake.tension(link)));
  EXPECT_NEAR(world.tension(dormitory().spring), 1000, 1e-6);
  EXPECT_NEAR(world.pressure() / awake.pressure(), 1, 1e-6);
}

TEST(SleepingIslands, AreAsManyAsRestAndWakeOneByOne) {
  World world({.size = {20'000, 100}, .gravity = kFall});
  for (int at = 0; at < 400; ++at) world.add_disc({.position = {25 + 50.0 * at, 90}});
  const auto sleepers = [&] {
    return std::ranges::count_if(world.bodies(), [&](BodyId it) { return is_sleeper(world, it); });
  };
  pass(world, 2);
  EXPECT_EQ(sleepers(), 400);
  world.set_velocity(world.bodies()[300], {1, 0});
  world.step();
  EXPECT_EQ(sleepers(), 399);
}

TEST(SleepingIslands, SleepOnThroughWhatGoesOnElsewhere) {
  Dormitory it = dormitory();
  World& world = it.world;
  const BodyId held = world.add_disc({.position = {700, 500}});
  const BodyId pushed = world.add_disc({.position = {800, 450}});
  world.grab(held, {720, 480});
  world.add_rod({.from = Vec2{850, 450}, .to = pushed});
  world.add_disc({.position = {400, 500}, .motion = {{.amplitude = {20, 0}, .omega = 5}}});
  world.add_wind({.velocity = {50, 0}, .gust = 0.5, .region = Box{650, 400, 300, 150}});
  for (int step = 0; step < 60; ++step) {
    world.apply_force(pushed, {100, 0});
    world.step();
    for (const BodyId body : it.all()) ASSERT_TRUE(is_sleeper(world, body));
  }
}

TEST(SleepingIslands, MoveAsIfAwakeAfterAnyChangeOrTouch) {
  const Dormitory awake(false);
  using It = Dormitory;
  const std::vector<std::pair<const char*, std::function<void(It&)>>> disturbances{
      {"stiffness", [](It& it) { it.world.set_stiffness(it.spring, 50); }},
      {"length", [](It& it) { it.world.set_rest_length(it.spring, 50); }},
      {"strength", [](It& it) { it.world.set_strength(it.spring, 1); }},
      {"anchor", [](It& it) { it.world.set_ends(it.spring, Vec2{880, 100}, it.bob); }},
      {"new link",
       [](It& it) {
         it.world.add_spring({.from = it.disc, .to = it.bob, .length = 0, .stiffness = 1});
       }},
      {"shelf", [](It& it) { it.world.remove(it.shelf); }},
      {"force", [](It& it) { it.world.apply_force(it.bob, {1e3, 0}); }},
      {"fluid", [](It& it) { it.world.add_fluid({.density = 0.01}); }},
      {"attractor",
       [](It& it) { it.world.add_attractor({.position = {950, 210}, .strength = 1e5}); }},
      {"bullet between nodes",
       [](It& it) {
         it.world.add_disc({.position = {250, 210},
                            .velocity = {9000, 0},
                            .radius = 1,
                            .mass = 5,
                            .restitution = 0});
       }},
      {"sweeping rod",
       [](It& it) {
         const auto end = [&](double y) {
           return it.world.add_disc({.position = {930, y}, .velocity = {-600, 0}, .radius = 2});
         };
         it.world.add_rod({.from = end(150), .to = end(270), .solid = true});
       }},
      {"catapult",
       [](It& it) {
         const BodyId shot = it.world.add_disc({.position = {100, 590}, .mass = 1});
         it.world.add_spring({.from = Vec2{20, 590}, .to = shot, .length = 0, .stiffness = 1e4});
       }},
  };
  for (const auto& [name, disturb] : disturbances) {
    Dormitory slept = dormitory();
    Dormitory twin = awake;
    for (Dormitory* const each : {&slept, &twin}) {
      disturb(*each);
      pass(each->world, 0.1);
    }
    double moved = 0;
    for (const BodyId body : slept.all()) {
      EXPECT_LT(apart(slept.world.position(body), twin.world.position(body)), 0.01) << name;
      moved += apart(slept.world.position(body), dormitory().world.position(body));
    }
    EXPECT_GT(moved, 0.1) << name;
  }
}

TEST(SleepingIslands, PassABlowAlongAnyNumberInOneStep) {
  World world({.size = {2000, 100}, .gravity = kFall});
  for (int at = 0; at < 20; ++at) world.add_disc({.position = {100 + 21.0 * at, 90}});
  pass(world, 2);
  const std::vector<BodyId> row = world.bodies();
  ASSERT_TRUE(is_sleeper(world, row.back()));
  world.set_velocity(row[0], {1200, 0});
  world.step();
  EXPECT_NEAR(world.velocity(row.back()).x, 1200, 1e-6);
  EXPECT_EQ(world.impact_count(), 19U);
}

TEST(SleepingIslands, WakeAcrossAWrappedEdgeAndKeepTheirPressure) {
  const auto pressure_after = [](bool sleep) {
    World world({.size = {200, 200}, .bounds = {.type = BoundsType::kWrap}, .sleep = sleep});
    const BodyId left = world.add_disc({.position = {11, 100}});
    const BodyId right = world.add_disc({.position = {61, 100}});
    world.add_rod({.from = left, .to = right});
    world.add_spring({.from = Vec2{100, 100}, .to = right, .length = 0, .stiffness = 10});
    world.add_rod({.from = Vec2{-20, 100}, .to = left});
    pass(world, 4);
    EXPECT_EQ(is_sleeper(world, left), sleep);
    const double pressure = world.pressure();
    world.add_disc({.position = {190, 100}, .velocity = {120, 0}, .restitution = 1});
    world.step();
    EXPECT_EQ(world.impact_count(), 1U);
    return pressure;
  };
  EXPECT_NEAR(pressure_after(true) / pressure_after(false), 1, 1e-6);
}

TEST(SleepingIslands, RestInSteadyForcesAndNotInGusts) {
  for (const double gust : {0.0, 0.5}) {
    World world({.gravity = kFall, .restitution = 0});
    const BodyId disc = world.add_disc({.position = {790, 590}});
    world.add_drag({.constant = 10, .linear = 1});
    world.add_fluid({.linear = 1, .density = 0.1});
    world.add_attractor({.position = {810, 610}, .strength = 1e7});
    world.add_wind({.velocity = {100, 0}, .gust = gust});
    pass(world, 3.1);
    EXPECT_EQ(is_sleeper(world, disc), gust == 0);
    EXPECT_LT(apart(world.position(disc), {790, 590}), 1e-6);
  }
}

TEST(SleepingIslands, NeverTakeWhatSwingsDriftsOrTopplesHoweverSlowly) {
  const auto make = [](bool sleep) {
    World world({.size = {2000, 600}, .gravity = kFall, .sleep = sleep, .restitution = 0.5});
    // Pendulums: a faint one, one that is slow, and one that stands on its rod.
    for (const auto& [x, pivot] : {std::pair<double, Vec2>{100, {100.0001, 100}},
                                   {200, {201, -1e7}},
                                   {400, {400.00001, 400}}}) {
      world.add_rod({.from = pivot, .to = world.add_disc({.position = {x, 300}})});
    }
    // It is at a turning point at every check.
    world.add_spring({.from = Vec2{700, 100},
                      .to = world.add_disc({.position = {700, 200}, .mass = 1}),
                      .stiffness = 16 * std::numbers::pi * std::numbers::pi});
    world.add_disc({.position = {900, 590}, .velocity = {1e-6, 0}});
    world.add_disc({.position = {1000, 590}, .spin = 1e-6});
    for (const double y : {590.0, 570.0})
      world.add_disc({.position = {1200, y}, .velocity = {1e-4, 0}});
    world.add_disc({.position = {1600, 590}});
    world.add_disc({.position = {1600 + 1e-9, 570}});
    pass(world, 6);
    return world;
  };
  const World world = make(true);
  const World awake = make(false);
  for (const BodyId body : world.bodies()) {
    EXPECT_FALSE(is_sleeper(world, body)) << body.value;
    EXPECT_LT(apart(world.position(body), awake.position(body)), 1e-9) << body.value;
  }
}

TEST(SleepingIslands, GoOnToTheBitInACopyAndASavedRun) {
  Dormitory it = dormitory();
  it.world.add_disc({.position = {200, 150}, .velocity = {400, 0}});
  it.world.remove(it.shelf);
  for (int round = 0; round < 8; ++round) {
    World copy = it.world;
    World reopened = read_scene(save_run(it.world)).world;
    for (World* const world : {&it.world, &copy, &reopened}) pass(*world, 0.3);
    EXPECT_EQ(save_run(copy), save_run(it.world));
    EXPECT_EQ(save_run(reopened), save_run(it.world));
  }
}

}  // namespace
}  // namespace carom
