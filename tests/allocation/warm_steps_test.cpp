// Once a world has done each kind of work at about its full size, its steps allocate nothing.
#include <gtest/gtest.h>
#include <carom/carom.hpp>
#include <carom/scene.hpp>

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <string>

#include "bench/heap.hpp"
#include "src/base/arena.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

using Meddling = std::function<void(World&)>;

/// In the steps alone: `meddle` is called before each, and not counted.
std::size_t allocations_until(World& world, double seconds, const Meddling& meddle) {
  std::size_t count = 0;
  while (world.time() < seconds) {
    if (meddle) meddle(world);
    const std::size_t before = bench::allocation_count();
    world.step();
    count += bench::allocation_count() - before;
  }
  return count;
}

void expect_warm_after(double seconds, World& world, const Meddling& meddle = {}) {
  EXPECT_GT(allocations_until(world, seconds, meddle), 0U);
  EXPECT_EQ(allocations_until(world, seconds + 10, meddle), 0U);
}

Vec2 circling(const World& world, Vec2 center, double radius) {
  return center + Vec2{std::cos(4 * world.time()), std::sin(4 * world.time())} * radius;
}

class WarmSteps : public testing::Test {
  void SetUp() override {
    if (Arena::kIsSanitized) GTEST_SKIP() << "An arena allocates each of its pieces.";
  }
};

TEST_F(WarmSteps, AllocateNothingInAnyShippedScene) {
  // The seconds that these take to fill up, to tear, to fall asleep or to reach their climax.
  const std::map<std::string, double> slow{
      {"flag", 25},      {"fountain", 4},         {"galton-board", 50}, {"heap", 8},
      {"hourglass", 11}, {"pi-billiards", 2},     {"dominoes", 11},     {"pyramid", 3},
      {"tumbler", 3},    {"falling-letters", 16}, {"trebuchet", 10},    {"rope-bridge", 8}};
  for (const auto& file : fs::directory_iterator(fs::path(CAROM_SOURCE_DIR) / "scenes")) {
    const std::string name = file.path().stem();
    SCOPED_TRACE(name);
    std::ostringstream text;
    text << std::ifstream(file.path()).rdbuf();
    Scene scene = read_scene(text.str());
    // These are seconds of watching, which for an atom are not its own.
    const double seconds = slow.contains(name) ? slow.at(name) : 1;
    EXPECT_GT(allocations_until(scene.world, seconds * scene.speed, {}), 0U);
    EXPECT_EQ(allocations_until(scene.world, (seconds + 10) * scene.speed, {}), 0U);
  }
}

TEST_F(WarmSteps, AllocateNothingInAClusterOfStars) {
  World world;
  // Too fast to collapse, which would be ever more work.
  world.scatter({.count = 500, .radius = 1, .speed = {0, 120}, .mass = 1});
  world.add_gravitation({.constant = 2000});
  expect_warm_after(1, world);
  EXPECT_GT(world.impact_count(), 0U);
}

TEST_F(WarmSteps, AllocateNothingAmongChargesAtomsAndFormulas) {
  World world({.size = {12, 12}, .bounds = {.type = BoundsType::kWrap}});
  world.scatter({.count = 25, .radius = 0.5, .speed = 2, .name = "ion", .mass = 1, .charge = 1});
  world.scatter({.count = 25, .radius = 0.5, .speed = 2, .mass = 1, .charge = -1});
  world.add_coulomb({});
  world.add_lennard_jones({});
  world.add_magnetic({.field = 1});
  world.add_electric({.field = {1, 0}, .region = Box{2, 2, 4, 4}});
  world.add_formula({.force = {"sin(t + y) - vx / 9", "0"}});
  expect_warm_after(3, world);
}

TEST_F(WarmSteps, AllocateNothingAsLinksBreak) {
  World world({.bounds = {.type = BoundsType::kOpen}, .gravity = {0, 1000}});
  for (int pendulum = 0; pendulum < 20; ++pendulum) {
    const Vec2 pivot{100.0 * pendulum, 0};
    const BodyId bob = world.add_disc({.position = pivot + Vec2{0, 50}, .mass = 1});
    world.add_rod({.from = pivot, .to = bob, .strength = 1200 + 40.0 * pendulum});
  }
  expect_warm_after(1, world, [](World& each) { each.set_gravity({0, 1000 + 100 * each.time()}); });
  EXPECT_EQ(world.link_count(), 0U);
}

TEST_F(WarmSteps, AllocateNothingWhileAPegIsDraggedAndADiscGrabbedAndPushed) {
  World world({.size = {400, 400}, .restitution = 0.9});
  const BodyId peg = world.add_disc({.position = {160, 100}, .radius = 20, .fixed = true});
  const BodyId held = world.add_disc({.position = {360, 300}});
  world.scatter({.count = 200, .radius = 4, .speed = 100});
  world.grab(held, {360, 300});
  expect_warm_after(2, world, [&](World& each) {
    each.set_position(peg, circling(each, {100, 100}, 60));
    each.set_pointer(held, circling(each, {300, 300}, 60));
    each.apply_force(held, {100, 0});
  });
}

TEST_F(WarmSteps, AllocateNothingAsDiscsAreBornOnEachOtherAmongForces) {
  World world({.restitution = 0.8});
  world.add_emitter({.position = {200, 300}, .rate = 120, .lifetime = 1, .radius = 4, .speed = 80});
  world.add_attractor({.position = {400, 300}, .strength = 1e6, .softening = 30});
  world.add_gravitation({.constant = 10, .softening = 10});
  world.add_drag({.linear = 0.5, .region = Box{0, 0, 250, 600}});
  world.add_wind({.velocity = {50, 0}, .linear = 0.2, .gust = 0.5});
  expect_warm_after(3, world);
}

TEST_F(WarmSteps, AllocateNothingForEventsAndSensors) {
  World world({.gravity = {0, 980}, .restitution = 0.3, .friction = 0.3, .events = true});
  world.add_emitter({.position = {400, 450}, .rate = 60, .lifetime = 1.5, .speed = 150});
  world.add_box(
      {.position = {400, 550}, .spin = 3, .size = Vec2{90, 9}, .driven = true, .sensor = true});
  expect_warm_after(4, world);
}

TEST_F(WarmSteps, AllocateNothingAsDustSettles) {
  World world({.gravity = {0, 980}, .restitution = 0.3});
  world.scatter({.count = 60, .radius = 4, .mass = 1});
  world.add_fluid({.linear = 1});
  world.add_drag({.constant = 100});
  expect_warm_after(6, world);
}

TEST_F(WarmSteps, AllocateNothingForAGasUnderForcesAmongPegs) {
  World world({.size = {500, 500}});
  for (int peg = 0; peg < 20; ++peg)
    world.add_disc({.position = {12.0 + 25 * peg, 250}, .radius = 3, .fixed = true});
  world.scatter({.count = 2000, .radius = {2, 4}, .speed = {60, 180}});
  world.add_drag({.linear = 0.01});
  world.add_attractor({.position = {250, 250}, .strength = 1e6, .softening = 100});
  expect_warm_after(2, world);
}

TEST_F(WarmSteps, LeaveALargeGasUnder400BytesADiscEvenAfterAPush) {
  constexpr std::size_t kDiscs = 10'000;
  // A torque takes the general solver, and a force alone does not.
  for (const auto& [bounds, torque] :
       {std::pair(BoundsType::kWalls, 1), {BoundsType::kWrap, 1}, {BoundsType::kWalls, 0}}) {
    const std::size_t before = bench::allocated_bytes();
    const auto bytes_a_disc = [&] { return (bench::allocated_bytes() - before) / kDiscs; };
    World world({.size = {1000, 1000}, .bounds = {.type = bounds}});
    world.set_threads(1);
    const BodyId pushed =
        world.scatter({.count = kDiscs, .radius = {2, 4}, .speed = {60, 180}}).front();
    world.apply_force(pushed, {1, 0});
    world.apply_torque(pushed, torque);
    world.step();
    EXPECT_GT(bytes_a_disc(), 400U);
    expect_warm_after(3, world);
    EXPECT_LT(bytes_a_disc(), 400U);
  }
}

TEST_F(WarmSteps, LeaveTheSmallestGasInSubdomainsUnder400BytesADiscWithItsImpactsRead) {
  constexpr std::size_t kDiscs = 31'000;
  const std::size_t before = bench::allocated_bytes();
  World world({.size = {1750, 1750}});
  world.set_threads(2);
  world.scatter({.count = kDiscs, .radius = {2, 4}, .speed = {60, 180}});
  for (int step = 0; step < 20; ++step) {
    world.step();
    ASSERT_FALSE(world.impacts().empty());
  }
  EXPECT_LT((bench::allocated_bytes() - before) / kDiscs, 400U);
}

}  // namespace
}  // namespace carom
