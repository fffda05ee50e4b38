#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <carom/carom.hpp>

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace carom {
namespace {

/// A heap with friction, and a cooling gas that wraps, each with a cloth and then under
/// gravitation and Coulomb's law: between them and a plain gas, every path of every kernel.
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
  world.add_coulomb({.constant = 10});
  world.scatter({.count = 200, .radius = 0.1, .mass = 10, .collides = false, .charge = 3});
  world.scatter({.count = 100, .radius = 0.1, .mass = 10, .collides = false, .charge = -6});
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

/// Chains, with dull limits, that fall into a pile of polygons, capsules and discs.
auto outcome_of_shapes() {
  World world({.size = {150, 200}, .gravity = {0, 1000}, .restitution = 0.2, .friction = 0.4});
  for (int chain = 0; chain < 7; ++chain) {
    BodyId last;
    for (int link = 0; link < 9; ++link) {
      const Vec2 end{20.0 + 10 * link + chain, 10.0 + 8 * chain};
      const BodyId next = world.add_box({.position = end + Vec2{5, 0}, .size = Vec2{10, 3}});
      if (last) world.add_hinge({.from = last, .to = next, .at = end, .limits = Range{-0.5, 0.5}});
      last = next;
    }
  }
  for (std::size_t at = 0; at < 100; ++at) {
    BodyDef def{.position = {8.0 + static_cast<double>(at % 12 * 12),
                             90.0 + static_cast<double>(at - at % 12)},
                .angle = static_cast<double>(at)};
    def.radius = at % 8 == 0 ? 2 : 5;
    if (at % 8 == 0) def.length = 6;
    if (at % 8 > 1) def.sides = at % 8 + 1;
    world.add_body(def);
  }
  while (world.time() < 1) world.step();
  const Energy::Lost lost = world.energy().lost;
  return std::tuple(world.hash(), lost.impacts, lost.friction, world.pressure());
}

TEST(VectorTargets, AllGiveTheSameBitsForShapes) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  if (targets.size() < 2) GTEST_SKIP() << "this processor runs only one target";
  const auto dispatched = outcome_of_shapes();
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(outcome_of_shapes(), dispatched) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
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
