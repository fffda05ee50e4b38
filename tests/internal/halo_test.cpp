#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include "world/internals.hpp"

namespace carom {
namespace {

TEST(Halo, WidensForABlowFromBeyondItAndSoonNarrowsAgain) {
  // Two subdomains meet at x = 875, and this cradle is struck 50 before that.
  World world({.size = {1750, 1750}});
  world.add_disc({.position = {824, 20}, .velocity = {200, 0}, .radius = 10});
  for (int ball = 0; ball < 4; ++ball) {
    world.add_disc({.position = {845 + 20.001 * ball, 20}, .radius = 10});
  }
  world.add_wall({.points = {{0, 50}, {1750, 50}}});
  world.scatter(
      {.count = 31'000, .radius = {2, 4}, .speed = {60, 180}, .region = Box{0, 60, 1750, 1690}});

  world.step();
  EXPECT_EQ(Internals::state(world).halo_widenings, 1);
  while (world.steps() < 40) world.step();
  EXPECT_EQ(Internals::state(world).halo_widenings, 0);
}

}  // namespace
}  // namespace carom
