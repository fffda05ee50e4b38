// Large heaps are solved in single precision, which must not show.
#include <gtest/gtest.h>
#include <carom/carom.hpp>

#include "lab.hpp"

namespace carom::lab {
namespace {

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
