#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <carom/carom.hpp>

#include <cstdint>
#include <tuple>
#include <vector>

namespace carom {
namespace {

/// A heap with friction, and a cooling gas that wraps, each with a cloth and then under
/// gravitation: between them and a plain gas, every path of every kernel.
auto outcome(BoundsType bounds) {
  World world({.size = {120, 120},
               .bounds = {bounds},
               .gravity = {0, bounds == BoundsType::kWalls ? 1000.0 : 0},
               .restitution = 0.3,
               .friction = bounds == BoundsType::kWalls ? 0.3 : 0});
  world.scatter({.count = 250, .radius = {2, 4}, .speed = {60, 180}});
  world.add_cloth(
      {.position = {30, 10}, .spacing = 5, .pinned = {Pin::Place::kTopLeft}, .solid = false});
  while (world.time() < 1) world.step();
  world.add_gravitation({.constant = 10});
  world.scatter({.count = 300, .radius = 0.1, .mass = 10, .collides = false});
  world.step();
  const Energy::Lost lost = world.energy().lost;
  return std::tuple(world.hash(), lost.impacts, lost.friction, world.pressure());
}

std::uint64_t outcome_of_gas() {
  World world({.size = {200, 200}});
  world.add_disc({.position = {100, 100}, .radius = 30});
  world.scatter({.count = 400, .radius = {2, 4}, .speed = {60, 180}});
  while (world.time() < 0.5) world.step();
  return world.hash();
}

TEST(VectorTargets, AllGiveTheSameBits) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  if (targets.size() < 2) GTEST_SKIP() << "this processor runs only one target";
  for (const BoundsType bounds : {BoundsType::kWalls, BoundsType::kWrap}) {
    const auto dispatched = std::tuple(outcome(bounds), outcome_of_gas());
    for (const std::int64_t target : targets) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(std::tuple(outcome(bounds), outcome_of_gas()), dispatched)
          << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace carom
