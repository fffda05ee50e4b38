// A large gas is stepped in subdomains, which may not show.
#include <gtest/gtest.h>
#include <carom/carom.hpp>
#include <carom/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <future>
#include <vector>

#include "expect.hpp"
#include "general_solver.hpp"
#include "lab.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t kEnoughForSubdomains = 31'000;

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
