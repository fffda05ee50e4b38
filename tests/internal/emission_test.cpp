// What emitters do to memory, and at the limit on bodies.
#include "world/emission.hpp"

#include <gtest/gtest.h>

#include <carom/world.hpp>

#include <tuple>

#include "world/internals.hpp"

namespace carom {
namespace {

TEST(Emission, MemoryStaysFlat) {
  World world({.bounds = {.type = BoundsType::kOpen}});
  world.add_emitter({.rate = 600, .lifetime = 0.11, .speed = 100, .collides = false});
  const State& state = Internals::state(world);
  const auto room_after = [&](double seconds) {
    while (world.time() < seconds) world.step();
    return std::tuple(state.bodies.motion.capacity(), state.emitters.lives.capacity());
  };
  const auto early = room_after(1);
  EXPECT_EQ(room_after(20), early);
  for (const BodyId body : world.bodies()) EXPECT_LT(IdTable::slot_of(body.value), 80U);
}

TEST(Emission, StopsAtTheLimitWithAWarningAndKeepsNoBacklog) {
  World world;
  world.step();
  world.add_emitter({.position = {400, 300}, .rate = 600});
  Names names;
  Births births;
  births.catch_up(Internals::state(world), names, 4);
  EXPECT_EQ(world.body_count(), 4U);
  ASSERT_EQ(world.warnings().size(), 1U);

  births.catch_up(Internals::state(world), names, 100);
  EXPECT_EQ(world.body_count(), 14U);
  EXPECT_EQ(world.warnings()[0].steps, 1U);
}

}  // namespace
}  // namespace carom
