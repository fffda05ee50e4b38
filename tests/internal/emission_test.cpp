// What emitters do to memory, and at the limit on bodies.
#include "world/emission.hpp"

#include <gtest/gtest.h>

#include <carom/world.hpp>

#include <cstddef>
#include <string>
#include <tuple>

#ifdef __GLIBC__
#include <malloc.h>
#endif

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

/// Bytes that are allocated now, or 0 where that cannot be told, as under a sanitizer.
std::size_t heap_in_use() {
#ifdef __GLIBC__
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

// An hour, at a rate that keeps it quick. A byte that stayed behind for each birth, link or step
// would be beyond the bound.
TEST(Emission, AnHourOfNamedAndLinkedDiscsLeavesNothingBehind) {
  World world({.bounds = {.type = BoundsType::kOpen}, .rate = 5});
  world.add_emitter({.rate = 20,
                     .lifetime = 1.1,
                     .speed = 100,
                     .fade = 0.1,
                     .ramp = {{}, {}},
                     .collides = false,
                     .pulse = Pulse{}});
  world.add_emitter(
      {.rate = 5, .lifetime = 1.1, .name = "a name too long to be kept in place", .motion = {{}}});
  const auto heap_after = [&](double minutes) {
    while (world.time() < 60 * minutes) {
      world.step();
      world.add_spring({.from = world.bodies().back(),
                        .to = Vec2{},
                        .stiffness = 1,
                        .name = "a link from step number " + std::to_string(world.steps())});
    }
    return heap_in_use();
  };
  const std::size_t early = heap_after(5);
  const std::size_t late = heap_after(60);
  EXPECT_LT(world.link_count(), 8U);
  if (early == 0) GTEST_SKIP() << "the heap cannot be measured here";
  EXPECT_LT(late, early + 8000);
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
