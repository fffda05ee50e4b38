// A gas has a solver of its own, which may not show.
#include <gtest/gtest.h>
#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

#include "expect.hpp"
#include "general_solver.hpp"
#include "lab.hpp"

namespace carom::lab {
namespace {

ScatterDef some_gas() { return {.count = 600, .radius = {2, 4}, .speed = {60, 180}}; }

TEST(Gas, HasTheImpactsOfAnyWorldAmongWallsAndPegs) {
  for (const WorldDef& def :
       {WorldDef{}, WorldDef{.gravity = {40, 300}}, WorldDef{.bounds = kOpen, .restitution = 0.9},
        WorldDef{.gravity = {0, 100}, .restitution = 0.95, .friction = 0.2}}) {
    WorldDef sized = def;
    sized.size = {300, 300};
    World world(sized);
    add_scenery(world);
    world.scatter(some_gas());
    EXPECT_GT(expect_steps_as_any_world(world, 8), 100U);
  }
}

TEST(Gas, HasTheImpactsOfAnyWorldAcrossWrappingEdges) {
  for (const WorldDef& def : {WorldDef{}, WorldDef{.gravity = {40, 300}},
                              WorldDef{.restitution = 0.9, .friction = 0.2}}) {
    for (const Vec2 size : {Vec2{300, 300}, Vec2{900, 100}}) {
      WorldDef wrapped = def;
      wrapped.size = size;
      wrapped.bounds = kWrap;
      World world(wrapped);
      world.add_disc({.position = size / 2, .radius = 12, .fixed = true});
      world.scatter(some_gas());
      EXPECT_GT(expect_steps_as_any_world(world, 12), 100U);
      EXPECT_EQ(escaped(world), 0);
    }
  }
}

TEST(Gas, MeetsThroughAWrappingCorner) {
  World world({.size = {600, 600}, .bounds = kWrap});
  const BodyId a = add_ball(world, {7.5, 592.5}, {-60, 60});
  const BodyId b = add_ball(world, {592.5, 7.5}, {30, -30});
  ScatterDef gas = some_gas();
  gas.region = Box{150, 150, 300, 300};
  world.scatter(gas);
  EXPECT_GT(expect_steps_as_any_world(world, 1), 0U);
  EXPECT_TRUE(near(world.velocity(a), {30, -30}, 1e-9));
  EXPECT_TRUE(near(world.velocity(b), {-60, 60}, 1e-9));
}

TEST(Gas, GivesUpWhereADiscCouldMeetACopyOfAWallOrLapTheWorld) {
  const auto expect_given_up = [](const auto& add_trouble) {
    World world({.size = {300, 300}, .bounds = kWrap});
    add_trouble(world);
    world.scatter(some_gas());
    EXPECT_EQ(expect_steps_as_any_world(world, 1), 0U);
  };
  expect_given_up([](World& world) { world.add_wall({.points = {{1, 50}, {1, 250}}}); });
  expect_given_up([](World& world) { add_ball(world, {150, 150}, {6000, 0}); });
}

TEST(Gas, MindsEachDiscsMaterialAndFilter) {
  World world({.size = {400, 300}, .bounds = {.restitution = 0.8}});
  world.scatter({.count = 200, .radius = 3, .speed = {60, 180}, .restitution = 0.8});
  world.scatter({.count = 200, .radius = 2, .speed = {60, 180}, .friction = 0.5});
  world.scatter({.count = 100, .radius = 2, .speed = 100, .friction = 0.5, .rotates = false});
  world.scatter(
      {.count = 100, .radius = 2, .speed = 100, .mass = 9, .friction = 0.5, .inertia = 36});
  world.scatter({.count = 100, .radius = 4, .speed = 100, .group = 1, .ignores = {1}});
  world.scatter({.count = 100, .radius = 4, .speed = 100, .collides = false});
  EXPECT_GT(expect_steps_as_any_world(world, 8), 100U);
  EXPECT_GT(world.energy().lost.friction, 0);
}

using WorldEdit = std::function<void(World&)>;

void expect_gas_under(const WorldEdit& add_forces, const WorldEdit& before_step = {}) {
  for (WorldDef def : {WorldDef{}, WorldDef{.bounds = kWrap, .gravity = {40, 300}},
                       WorldDef{.gravity = {0, 100}, .restitution = 0.9, .friction = 0.2}}) {
    def.size = {300, 300};
    World world(def);
    if (def.bounds.type == BoundsType::kWalls) add_scenery(world);
    world.scatter(some_gas());
    add_forces(world);
    EXPECT_GT(expect_steps_as_any_world(world, 6, before_step), 100U);
  }
}

TEST(Gas, FeelsDragAsAnyWorldDoes) {
  expect_gas_under([](World& world) { world.add_drag({.linear = 2}); });
  expect_gas_under([](World& world) { world.add_drag({.linear = 0.5, .quadratic = 0.004}); });
  expect_gas_under(
      [](World& world) { world.add_drag({.linear = 3, .region = Box{0, 0, 150, 300}}); });
  expect_gas_under([](World& world) {
    world.scatter(
        {.count = 50, .radius = 2, .speed = 100, .spin = 5, .linear_drag = 3, .spin_drag = 2});
  });
}

TEST(Gas, FeelsWindsAndFluidsAsAnyWorldDoes) {
  expect_gas_under([](World& world) {
    world.add_wind({.velocity = {200, 0}, .linear = 2, .gust = 0.5, .gust_period = 2});
  });
  expect_gas_under([](World& world) { world.add_fluid({.linear = 4, .density = 0.7}); });
}

TEST(Gas, FeelsAttractorsAsAnyWorldDoes) {
  expect_gas_under([](World& world) {
    world.add_attractor({.position = {150, 150}, .strength = 2e6, .softening = 100});
  });
}

TEST(Gas, HasDiscsThatFallUnlikeOrArePushed) {
  expect_gas_under([](World& world) {
    world.scatter({.count = 100, .radius = 2, .speed = 100, .gravity_scale = -8});
  });
  expect_gas_under([](World&) {},
                   [](World& world) {
                     for (const BodyId body : world.bodies())
                       world.apply_force(body, (Vec2{150, 150} - world.position(body)) * 100);
                   });
}

TEST(Gas, SlowsExponentiallyUnderLinearDrag) {
  World world = make_gas({.count = 400});
  world.add_drag({.linear = 0.7});
  const double energy = total_energy(world);
  run(world, 2);
  EXPECT_NEAR(total_energy(world) / energy, std::exp(-2 * 0.7 * 2), 1e-12);
  EXPECT_LT(overlaps(world).worst, 1e-8);
}

TEST(Gas, LeavesForcesThatNeedSubstepsToTheGeneralSolver) {
  const auto expect_given_up = [](const WorldEdit& add_trouble) {
    World world({.size = {300, 300}});
    world.scatter(some_gas());
    world.add_drag({.linear = 1});  // It has acted by the time that the step is given up.
    add_trouble(world);
    EXPECT_EQ(expect_steps_as_any_world(world, 1), 0U);
  };
  expect_given_up([](World& world) { world.add_drag({.linear = 30}); });
  expect_given_up(
      [](World& world) { world.add_attractor({.position = {150, 150}, .strength = 1e6}); });
  expect_given_up([](World& world) { world.apply_torque(world.bodies()[0], 100); });
  expect_given_up([](World& world) { add_ball(world, {150, 150}); });
}

TEST(Gas, FindsEachOfManyWallsWhateverItsDiscsSize) {
  for (const Vec2 gravity : {Vec2{}, Vec2{100, 300}}) {
    World world({.size = {600, 600}, .gravity = gravity});
    for (int index = 0; index < 24 * 24; ++index) {
      const int row = index / 24;
      const Vec2 middle = Vec2{index % 24 + 0.5, row + 0.5} * 25;
      const Vec2 half = Vec2{std::cos(index), std::sin(index)} * 4;
      if (length(middle - Vec2{300, 300}) < 75) continue;
      world.add_wall({.points = {middle - half, middle + half},
                      .thickness = 0.5 * (index % 3),
                      .ignores = index % 5 == 0 ? Groups{1} : Groups{}});
    }
    world.add_disc({.position = {300, 300}, .velocity = {300, 90}, .radius = 55});
    world.scatter({.count = 20, .radius = 8, .speed = 400});
    world.scatter({.count = 1500, .radius = {1, 3}, .speed = {60, 180}});
    world.scatter({.count = 600, .radius = {1, 3}, .speed = {60, 180}, .group = 1});
    EXPECT_GT(expect_steps_as_any_world(world, 6), 300U);
  }
}

TEST(Gas, LeavesShapesAndStaticFrictionToTheGeneralSolver) {
  World with_box({.size = {300, 300}});
  with_box.add_box({.position = {150, 150}, .size = Vec2{100, 4}, .fixed = true});
  World sticky({.size = {300, 300}, .friction = 0.1, .static_friction = 0.5});
  for (World* const world : {&with_box, &sticky}) {
    world->scatter(some_gas());
    EXPECT_EQ(expect_steps_as_any_world(*world, 3), 0U);
  }
}

TEST(Gas, SeesGiantsBulletsAndStrays) {
  World world({.size = {400, 400}, .bounds = kOpen});
  world.add_disc({.position = {200, 200}, .velocity = {90, 20}, .radius = 60});
  world.add_disc({.position = {290, 200}, .velocity = {-200, 0}, .radius = 25});
  add_ball(world, {-100, 50}, {9000, 0});
  const BodyId stray = add_ball(world, {1e7, 0}, {600, 0});
  add_ball(world, {1e7 + 25, 0});
  world.scatter(some_gas());
  EXPECT_GT(expect_steps_as_any_world(world, 4), 100U);
  EXPECT_TRUE(near(world.velocity(stray), {0, 0}, 1e-6));
}

TEST(Gas, GivesUpAStepThatIsNotPlain) {
  const auto expect_given_up = [](const auto& add_trouble) {
    World world({.size = {600, 400}, .gravity = {0, 100}});
    add_trouble(world);
    ScatterDef gas = some_gas();
    gas.region = Box{300, 0, 300, 400};
    world.scatter(gas);
    EXPECT_EQ(expect_steps_as_any_world(world, 1), 0U);
  };
  expect_given_up([](World& world) { add_row(world, 2, {50, 50}, {15, 0}); });
  expect_given_up([](World& world) { add_ball(world, {50, 390}); });
  expect_given_up([](World& world) { add_ball(world, {11, 11}, {-100, -100 - 100 * 0.005}); });
  expect_given_up([](World& world) {
    add_row(world, 2, {100, 89}, {0, 22});
    add_ball(world, {80, 100}, {600, 0});
  });
}

TEST(Gas, StaysOneWhereTwoDiscsBounceOffAWallOnTheirWayToMeet) {
  World world({.size = {600, 400}});
  for (int pair = 0; pair < 29; ++pair) {
    for (const double side : {-1, 1}) {
      world.add_disc({.position = {20 + 20 * pair + side * (3.9 + 0.01 * pair),
                                   3.3 + 0.1 * side + 0.01 * pair},
                      .velocity = {-90 * side, -120},
                      .radius = 3});
    }
  }
  world.scatter({.count = 120, .radius = 3, .speed = 200, .region = Box{250, 150, 100, 100}});
  EXPECT_GT(expect_steps_as_any_world(world, 1), 0U);
  EXPECT_GE(world.impact_count(), 3U * 29);
}

TEST(Gas, StaysOneWhereAStepBeginsAsTwoDiscsMeetOrPart) {
  for (const double speed : {100, -100}) {
    World world({.size = {600, 400}, .gravity = {0, 100}});
    add_ball(world, {50, 50}, {speed, 20});
    const BodyId struck = add_ball(world, {70, 50});
    ScatterDef gas = some_gas();
    gas.region = Box{300, 0, 300, 400};
    world.scatter(gas);
    EXPECT_GT(expect_steps_as_any_world(world, 1), 0U);
    EXPECT_NEAR(world.velocity(struck).x, std::max(speed, 0.0), 1e-12);
  }
}

TEST(Gas, KeepsItsEnergyAndNeverOverlaps) {
  for (const GasDef& gas : {GasDef{.count = 400}, GasDef{.count = 400, .cover = 0.6},
                            GasDef{.count = 400, .radius = {0.5, 12}, .speed = {0, 600}}}) {
    World world = make_gas(gas, {.gravity = {0, 50}});
    const double energy = total_energy(world);
    for (int look = 0; look < 10; ++look) {
      run(world, 0.1);
      EXPECT_LT(overlaps(world).worst, 1e-8);
      EXPECT_LT(worst_wall_overlap(world), 1e-8);
    }
    EXPECT_NEAR(total_energy(world) / energy, 1, 1e-12);
  }
}

TEST(Gas, IsNotSwayedByWhatEarlierStepsLeftInItsSolver) {
  World world({.size = {2000, 2000}, .gravity = {0, 300}});
  world.scatter(
      {.count = 20'000, .radius = 1, .speed = {0, 200}, .region = Box{0, 1400, 2000, 600}});
  for (int step = 0; step < 40; ++step) {
    World copy = world;
    world.step();
    copy.step();
    ASSERT_EQ(copy.hash(), world.hash()) << "in step " << step;
  }
}

}  // namespace
}  // namespace carom::lab
