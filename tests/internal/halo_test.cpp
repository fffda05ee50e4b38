#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include "world/internals.hpp"

namespace carom {
namespace {

TEST(Halo, WidensForABlowFromBeyondItAndSoonNarrowsAgain) {
  // The two patches meet at a height of 875, and this cradle is struck 50 before that.
  World world({.size = {1750, 1750}});
  world.add_disc({.position = {20, 824}, .velocity = {0, 200}, .radius = 10});
  for (int ball = 0; ball < 4; ++ball) {
    world.add_disc({.position = {20, 845 + 20.001 * ball}, .radius = 10});
  }
  world.add_wall({.points = {{50, 0}, {50, 1750}}});
  world.scatter(
      {.count = 31'000, .radius = {2, 4}, .speed = {60, 180}, .region = Box{60, 0, 1690, 1750}});

  world.step();
  EXPECT_EQ(Internals::state(world).halo_widenings, 1);
  while (world.steps() < 40) world.step();
  EXPECT_EQ(Internals::state(world).halo_widenings, 0);
}

}  // namespace
}  // namespace carom
