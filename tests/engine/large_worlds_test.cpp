// Large gases are stepped in patches, and large heaps in single precision. Neither may show.
#include <gtest/gtest.h>
#include <carom/carom.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include "expect.hpp"
#include "lab.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t kEnoughForPatches = 31'000;

/// A force, even one of no strength, has the world stepped in one piece.
World in_one_piece(World world) {
  world.add_drag({});
  return world;
}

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

/// Returns how many bodies differ in their last bits, as some must if patches were used.
std::size_t expect_steps_as_one_piece(World& world, int steps) {
  World whole = in_one_piece(world);
  for (int step = 0; step < steps; ++step) {
    world.step();
    whole.step();
    expect_same_impacts(world.impacts(), whole.impacts());
  }
  const std::vector<Vec2> got = positions(world);
  const std::vector<Vec2> want = positions(whole);
  double farthest = 0;
  std::size_t rounded_apart = 0;
  for (std::size_t at = 0; at < got.size(); ++at) {
    farthest = std::max(farthest, length(got[at] - want[at]));
    rounded_apart += got[at] == want[at] ? 0 : 1;
  }
  EXPECT_LT(farthest, 1e-6);
  EXPECT_EQ(world.impact_count(), whole.impact_count());
  EXPECT_NEAR(world.pressure() / whole.pressure(), 1, 1e-9);
  EXPECT_NEAR(world.energy().error / world.energy().start, 0, 1e-13);
  return rounded_apart;
}

TEST(Patches, GiveTheImpactsOfTheWholeGas) {
  World world({.size = {1750, 1750}, .gravity = {0, 100}});
  world.add_wall({.points = {{600, 700}, {1200, 1000}}});
  world.add_disc({.position = {875, 300}, .radius = 30, .fixed = true});
  const BodyId top = world.add_disc({.position = {50, 50}, .spin = 3, .radius = 3});
  world.scatter({.count = kEnoughForPatches, .radius = {2, 4}, .speed = {60, 180}});
  EXPECT_GT(expect_steps_as_one_piece(world, 3), 0U);
  EXPECT_NEAR(world.angle(top), 3 * world.time(), 1e-12);
}

TEST(Patches, PassOnABlowThatCrossesTheirHalos) {
  World world({.size = {1750, 1750}});
  const std::vector<BodyId> cradle = add_row(world, 60, {300, 20}, {20.001, 0});
  add_ball(world, {279, 20}, {200, 0});
  world.scatter({.count = kEnoughForPatches,
                 .radius = {2, 4},
                 .speed = {60, 180},
                 .region = Box{0, 60, 1750, 1690}});
  expect_steps_as_one_piece(world, 2);
  EXPECT_TRUE(near(world.velocity(cradle.back()), {200, 0}, 1e-9));
}

TEST(Patches, LeaveALossyGasToBeSteppedWhole) {
  World world = make_gas({.count = kEnoughForPatches}, {.restitution = 0.9});
  EXPECT_EQ(expect_steps_as_one_piece(world, 1), 0U);
  EXPECT_GT(world.energy().lost.impacts, 0);
}

TEST(Patches, GiveTheSameBitsOnAnyThreadsAndInACopy) {
  World alone = make_gas({.count = kEnoughForPatches});
  alone.set_threads(1);
  alone.step();
  World shared = alone;
  shared.set_threads(2);
  alone.step();
  shared.step();
  EXPECT_EQ(alone.hash(), shared.hash());
  EXPECT_EQ(alone.pressure(), shared.pressure());
}

/// Wide and shallow, which settles soonest.
World make_settled_bed(bool sleep) {
  World world(
      {.size = {700, 130}, .gravity = kDown, .sleep = sleep, .restitution = 0.1, .friction = 0.3});
  world.scatter({.count = 1200, .radius = {2, 4}});
  run(world, 3);
  return world;
}

TEST(LargeHeaps, KeepTheirHeightOnceCalmAndBearANewLoad) {
  World world = make_settled_bed(false);
  const double height = mean_height(world);
  run(world, 1);
  EXPECT_NEAR(mean_height(world), height, 1e-3);
  EXPECT_LT(overlaps(world).mean, 0.02);

  const BodyId boulder = world.add_disc({.position = {350, 30}, .radius = 25, .density = 2});
  run(world, 2);
  EXPECT_LT(overlaps(world).worst, 0.3);
  EXPECT_LT(world.position(boulder).y, 130 - 25 - 20) << "it lies on the heap, not on the floor";
  EXPECT_NEAR(world.energy().error / world.energy().start, 0, 1e-3);
}

TEST(LargeHeaps, ComeFullyToRestWithoutFriction) {
  World world = make_gas({.count = 900}, {.gravity = kDown, .sleep = false, .restitution = 0});
  run(world, 7);
  EXPECT_LT(rms_speed(world), 0.02);
}

TEST(LargeHeaps, BookTheWorkOfAPaddleThatStirsThem) {
  World world = make_heap(300, 0.3, 0.3);
  const Vec2 size = world.settings().size;
  world.add_disc(
      {.position = {size.x / 2, size.y / 2},
       .radius = 15,
       .motion = {{.amplitude = {0, size.y / 3}, .omega = 4, .phase = -4 * world.time()}}});
  const Energy before = world.energy();
  run(world, 2);
  const Energy after = world.energy();
  EXPECT_GT(after.added - before.added, 0.1 * before.potential);
  EXPECT_NEAR(after.error - before.error, 0, 0.02 * (after.added - before.added));
}

}  // namespace
}  // namespace carom::lab
