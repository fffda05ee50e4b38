// A gas has a solver of its own, and a large one is stepped in subdomains. Neither may show.
#include <gtest/gtest.h>
#include <carom/carom.hpp>
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <future>
#include <span>
#include <tuple>
#include <vector>

#include "expect.hpp"
#include "lab.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t kEnoughForSubdomains = 31'000;

ScatterDef some_gas() { return {.count = 600, .radius = {2, 4}, .speed = {60, 180}}; }

/// By gravitation, though no body takes part in it.
void make_no_gas(World& world) { world.add_gravitation({.constant = 1, .groups = {31}}); }

void expect_same_impacts(std::span<const Impact> got, std::span<const Impact> want) {
  ASSERT_EQ(got.size(), want.size());
  EXPECT_TRUE(std::is_sorted(got.begin(), got.end(),
                             [](const Impact& a, const Impact& b) { return a.time < b.time; }));
  const auto by_subject = [](std::span<const Impact> impacts) {
    std::vector<std::tuple<BodyId, BodyId, WallId, double, double>> all;
    for (const Impact& hit : impacts) {
      all.emplace_back(std::max(hit.a.body, hit.b.body), std::min(hit.a.body, hit.b.body),
                       hit.b.wall, hit.time, hit.impulse);
    }
    std::sort(all.begin(), all.end());
    return all;
  };
  const auto wanted = by_subject(want);
  std::size_t at = 0;
  for (const auto& [a, b, wall, time, impulse] : by_subject(got)) {
    const auto& [want_a, want_b, want_wall, want_time, want_impulse] = wanted[at++];
    ASSERT_TRUE(a == want_a && b == want_b && wall == want_wall) << "at " << time;
    ASSERT_NEAR(time, want_time, 1e-7);
    ASSERT_NEAR(impulse, want_impulse, 1e-2);
  }
}

void expect_same_ledgers(const World& got, const World& want) {
  const double rounding = 1e-9 * std::abs(want.energy().start);
  EXPECT_EQ(got.impact_count(), want.impact_count());
  EXPECT_NEAR(got.pressure(), want.pressure(), 1e-7 * want.pressure());
  EXPECT_NEAR(got.energy().lost.impacts, want.energy().lost.impacts, rounding);
  EXPECT_NEAR(got.energy().lost.friction, want.energy().lost.friction, rounding);
  EXPECT_NEAR(got.energy().lost.drag, want.energy().lost.drag, rounding);
  EXPECT_NEAR(got.energy().added, want.energy().added, rounding);
  EXPECT_NEAR(got.energy().error, want.energy().error, 1e-13 * std::abs(want.energy().start));
}

/// Returns how many bodies differ in their last bits, as some must if it was stepped as a gas.
std::size_t expect_steps_as_any_world(World& world, int steps,
                                      const std::function<void(World&)>& before_step = {}) {
  World general = world;
  make_no_gas(general);
  for (int step = 0; step < steps; ++step) {
    if (before_step) {
      before_step(world);
      before_step(general);
    }
    world.step();
    general.step();
    expect_same_impacts(world.impacts(), general.impacts());
  }
  double farthest = 0;
  std::size_t rounded_apart = 0;
  for (const BodyId body : world.bodies()) {
    farthest = std::max({farthest, length(world.position(body) - general.position(body)),
                         std::abs(world.angle(body) - general.angle(body))});
    rounded_apart += world.position(body) == general.position(body) ? 0 : 1;
  }
  EXPECT_LT(farthest, 1e-6);
  expect_same_ledgers(world, general);
  return rounded_apart;
}

void add_scenery(World& world) {
  const Vec2 size = world.settings().size;
  world.add_wall({.points = {size * 0.3, {size.x * 0.5, size.y * 0.4}, size * 0.7}});
  world.add_wall({.center = Vec2{size.x * 0.25, size.y * 0.75}, .radius = size.x / 8});
  world.add_disc({.position = {size.x * 0.7, size.y * 0.2}, .radius = 12, .fixed = true});
}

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

TEST(Subdomains, GiveTheImpactsOfTheWholeGas) {
  World world({.size = {1750, 1750}, .gravity = {0, 100}, .restitution = 0.95, .friction = 0.1});
  add_scenery(world);
  const BodyId top =
      world.add_disc({.position = {50, 50}, .spin = 3, .radius = 3, .collides = false});
  world.scatter({.count = kEnoughForSubdomains, .radius = {2, 4}, .speed = {60, 180}});
  EXPECT_GT(expect_steps_as_any_world(world, 2), 0U);
  EXPECT_NEAR(world.angle(top), 3 * world.time(), 1e-12);
}

TEST(Subdomains, GiveTheImpactsOfAWholeGasUnderForces) {
  World world({.size = {1750, 1750}});
  world.add_drag({.linear = 0.5});
  world.add_attractor({.position = {800, 900}, .strength = 1e8, .softening = 400});
  world.scatter({.count = kEnoughForSubdomains, .radius = {2, 4}, .speed = {60, 180}});
  EXPECT_GT(expect_steps_as_any_world(world, 2), 0U);
}

TEST(Subdomains, GiveTheImpactsOfAWholeGasThatWraps) {
  // In one column of subdomains each meets itself. Two columns meet along two cuts, and at corners.
  for (const Vec2 size : {Vec2{875, 3500}, Vec2{1750, 1750}}) {
    World world({.size = size, .bounds = kWrap, .gravity = {0, 100}});
    world.scatter({.count = kEnoughForSubdomains, .radius = {2, 4}, .speed = {60, 180}});
    EXPECT_GT(expect_steps_as_any_world(world, 3), 0U);
  }
}

TEST(Subdomains, PassOnABlowThatCrossesAWrappingEdge) {
  World world({.size = {1750, 1750}, .bounds = kWrap});
  const std::vector<BodyId> cradle = add_row(world, 40, {1400, 20}, {20.001, 0});
  add_ball(world, {1379, 20}, {200, 0});
  world.scatter({.count = kEnoughForSubdomains,
                 .radius = {2, 4},
                 .speed = {60, 180},
                 .region = Box{0, 60, 1750, 1670}});
  EXPECT_GT(expect_steps_as_any_world(world, 1), 0U);
  EXPECT_TRUE(near(world.velocity(cradle.back()), {200, 0}, 1e-9));
}

TEST(Subdomains, PassOnABlowThatCrossesTheirHalos) {
  World world({.size = {1750, 1750}});
  const std::vector<BodyId> cradle = add_row(world, 60, {300, 20}, {20.001, 0});
  add_ball(world, {279, 20}, {200, 0});
  const std::vector<BodyId> upright = add_row(world, 60, {20, 300}, {0, 20.001});
  add_ball(world, {20, 279.5}, {0, 200});
  world.scatter({.count = kEnoughForSubdomains,
                 .radius = {2, 4},
                 .speed = {60, 180},
                 .region = Box{60, 60, 1690, 1690}});
  EXPECT_GT(expect_steps_as_any_world(world, 1), 0U);
  EXPECT_TRUE(near(world.velocity(cradle.back()), {200, 0}, 1e-9));
  EXPECT_TRUE(near(world.velocity(upright.back()), {0, 200}, 1e-9));
}

TEST(Subdomains, GiveTheSameBitsOnAnyThreadsAndInACopy) {
  World alone = make_gas({.count = kEnoughForSubdomains});
  alone.set_threads(1);
  alone.step();
  World shared = alone;
  shared.set_threads(2);
  alone.step();
  shared.step();
  EXPECT_EQ(alone.hash(), shared.hash());
  EXPECT_EQ(alone.pressure(), shared.pressure());
}

TEST(Subdomains, ReportTheLastStepsImpactsHoweverLateTheyAreRead) {
  World world = make_gas({.count = kEnoughForSubdomains});
  world.step();
  World rewound = world;
  ASSERT_FALSE(rewound.impacts().empty());
  World general = world;
  make_no_gas(general);
  general.step();
  world.step();

  const World copy = world;
  rewound = world;
  expect_same_impacts(copy.impacts(), general.impacts());
  expect_same_impacts(rewound.impacts(), general.impacts());
  expect_same_impacts(read_scene(save_run(World(world))).world.impacts(), general.impacts());
  world.remove(general.impacts()[0].a.body);
  expect_same_impacts(world.impacts(), general.impacts());
}

TEST(Subdomains, LeaveNoImpactsToAStepThatIsNoGas) {
  World world = make_gas({.count = kEnoughForSubdomains});
  world.step();
  const std::uint64_t before = world.impact_count();
  make_no_gas(world);
  world.step();
  ASSERT_EQ(world.impacts().size(), world.impact_count() - before);
  EXPECT_GE(world.impacts().front().time, world.time() / 2);
}

TEST(Subdomains, ReportTheirImpactsToSeveralThreadsAtOnce) {
  World world = make_gas({.count = kEnoughForSubdomains});
  world.step();
  const World copy = world;
  const auto read = [&] { return std::vector(world.impacts().begin(), world.impacts().end()); };
  std::future<std::vector<Impact>> other = std::async(std::launch::async, read);
  expect_same_impacts(read(), copy.impacts());
  expect_same_impacts(other.get(), copy.impacts());
}

}  // namespace
}  // namespace carom::lab
