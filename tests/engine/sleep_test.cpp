#include <gtest/gtest.h>
#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "expect.hpp"
#include "lab.hpp"

namespace carom::lab {
namespace {

/// An awake heap trembles in its last bits, and a sleeping one does not move at all.
bool is_asleep(const World& world, const std::vector<BodyId>& heap) {
  return std::all_of(heap.begin(), heap.end(), [&](BodyId body) {
    return !world.contains(body) || world.velocity(body) == Vec2{};
  });
}

/// The first of `make(1)`, `make(2)`, ... whose heap is asleep. With two seeds in three, one disc
/// finds a cavity under it, and rolls on there for minutes.
template <typename Make>
auto first_asleep(const Make& make) {
  for (std::uint64_t seed = 1;; ++seed) {
    auto made = make(seed);
    if (seed == 24 || is_asleep(made.world, made.heap)) return made;
  }
}

/// A heap in a tray, above the floor.
struct Tray {
  std::uint64_t seed;
  World world;
  WallId wall;
  std::vector<BodyId> heap;

  Tray(std::uint64_t its_seed, bool sleep)
      : seed(its_seed),
        world(
            {.gravity = kDown, .seed = seed, .sleep = sleep, .restitution = 0.2, .friction = 0.3}),
        wall(world.add_wall({.points = {{100, 200}, {100, 400}, {180, 400}, {180, 200}}})),
        heap(world.scatter({.count = 150, .radius = {2, 4}, .region = Box{100, 250, 80, 150}})) {
    run(world, 12);
  }
};

const Tray& sleeping_tray() {
  static const Tray tray = first_asleep([](std::uint64_t seed) { return Tray(seed, true); });
  return tray;
}

TEST(Sleep, TakesASettledHeapUnlessTurnedOff) {
  EXPECT_TRUE(is_asleep(sleeping_tray().world, sleeping_tray().heap));
  const Tray awake(sleeping_tray().seed, false);
  EXPECT_FALSE(is_asleep(awake.world, awake.heap));
  EXPECT_NEAR(mean_height(sleeping_tray().world), mean_height(awake.world), 0.01);
}

TEST(Sleep, EndsWithAnyTouchForceOrLossOfSupport) {
  const std::vector<std::pair<const char*, std::function<void(Tray&)>>> disturbances{
      {"wall", [](Tray& it) { it.world.remove(it.wall); }},
      {"removal", [](Tray& it) { it.world.remove(it.heap[0]); }},
      {"gravity", [](Tray& it) { it.world.set_gravity({kG, 0}); }},
      {"friction", [](Tray& it) { it.world.set_default_friction(0); }},
      {"force", [](Tray& it) { it.world.apply_force(it.heap[0], {1e4, 0}); }},
      {"impulse", [](Tray& it) { it.world.apply_impulse(it.heap[0], {100, 0}); }},
      {"radius", [](Tray& it) { it.world.set_radius(it.heap[0], 1); }},
      {"mass", [](Tray& it) { it.world.set_mass(it.heap[0], 1e3); }},
      {"move", [](Tray& it) { it.world.set_position(it.heap[0], {700, 100}); }},
      {"ghost", [](Tray& it) { it.world.set_collides(it.heap[0], false); }},
      {"grab", [](Tray& it) { it.world.grab(it.heap[0], {140, 100}); }},
      {"wind", [](Tray& it) { it.world.add_wind({.velocity = {500, 0}}); }},
      {"spring",
       [](Tray& it) { it.world.add_spring({.from = it.heap[0], .to = Vec2{}, .stiffness = 10}); }},
      {"bullet", [](Tray& it) { add_ball(it.world, {140, 20}, {0, 1e5}); }},
  };
  for (const auto& [name, disturb] : disturbances) {
    Tray tray = sleeping_tray();
    disturb(tray);
    tray.world.step();
    EXPECT_FALSE(is_asleep(tray.world, {tray.heap.begin() + 1, tray.heap.end()})) << name;
  }
}

TEST(Sleep, EndsBeforeALightBallIsKnockedIntoTheHeap) {
  Tray tray = sleeping_tray();
  const BodyId light = tray.world.add_disc({.position = {140, 200}, .radius = 3, .mass = 1});
  add_ball(tray.world, {140, 186}, {0, 9000}, 50);
  tray.world.step();
  EXPECT_LT(tray.world.position(light).y, 370) << "it met the heap in that step";
  EXPECT_FALSE(is_asleep(tray.world, tray.heap));
}

TEST(Sleep, LastsWhileOthersMoveFarOff) {
  Tray tray = sleeping_tray();
  const BodyId ball = add_ball(tray.world, {600, 100});
  run(tray.world, 0.5);
  EXPECT_NEAR(tray.world.position(ball).y, 100 + kG / 8, 1e-9);
  EXPECT_TRUE(is_asleep(tray.world, tray.heap));
}

/// A small disc rolls along a tunnel under a heap, toward the discs at its mouth.
struct Burrow {
  static constexpr double kStart = 120;
  static constexpr double kSpeed = 0.5;

  World world;
  BodyId roller = world.add_disc(
      {.position = {kStart, 399}, .velocity = {kSpeed, 0}, .spin = kSpeed, .radius = 1});
  std::vector<BodyId> heap;

  explicit Burrow(std::uint64_t seed)
      : world({.size = {180, 400},
               .gravity = kDown,
               .seed = seed,
               .restitution = 0.2,
               .friction = 0.3}) {
    world.add_wall({.points = {{100, 200}, {100, 397}, {130, 397}}});
    heap = world.scatter({.count = 150, .radius = {2, 4}, .region = Box{100, 240, 80, 150}});
    run(world, 10);
  }
};

Burrow sleeping_burrow() {
  return first_asleep([](std::uint64_t seed) { return Burrow(seed); });
}

TEST(Sleep, LastsWhileADiscCreepsUnderTheHeapAndEndsAsItArrives) {
  Burrow burrow = sleeping_burrow();
  World& world = burrow.world;
  ASSERT_TRUE(is_asleep(world, burrow.heap));
  EXPECT_NEAR(world.position(burrow.roller).x, Burrow::kStart + 10 * Burrow::kSpeed, 1e-6);

  const auto gap = [&] {
    double least = 1e9;
    for (const BodyId body : burrow.heap) {
      const Vec2 offset = world.position(body) - world.position(burrow.roller);
      least = std::min(least, std::hypot(offset.x, offset.y) - world.radius(body) - 1);
    }
    return least;
  };
  while (is_asleep(world, burrow.heap) && world.time() < 60) world.step();
  EXPECT_GT(gap(), 0);
  EXPECT_LT(gap(), 0.2);
  run(world, 2);
  EXPECT_LT(world.velocity(burrow.roller).x, Burrow::kSpeed / 2);
}

TEST(Sleep, EndsWhenADiscThatCreptIsKicked) {
  Burrow burrow = sleeping_burrow();
  burrow.world.set_velocity(burrow.roller, {3000, 0});
  burrow.world.step();
  EXPECT_FALSE(is_asleep(burrow.world, burrow.heap));
  EXPECT_LT(burrow.world.position(burrow.roller).x, 150);
}

TEST(Sleep, EndsWithoutAJolt) {
  Tray tray = sleeping_tray();
  tray.world.add_disc({.position = {700, 100}, .fixed = true});
  for (int step = 0; step < 20; ++step) {
    tray.world.step();
    ASSERT_LT(rms_speed(tray.world), 0.03);
  }
  EXPECT_FALSE(is_asleep(tray.world, tray.heap));
}

TEST(Sleep, KeepsAHeapsWeightOnTheBounds) {
  struct Crate {
    std::uint64_t seed;
    World world;
    std::vector<BodyId> heap = world.scatter({.count = 150, .radius = {2, 4}});

    Crate(std::uint64_t its_seed, bool sleep)
        : seed(its_seed),
          world({.size = {80, 150},
                 .gravity = kDown,
                 .seed = seed,
                 .sleep = sleep,
                 .restitution = 0.2,
                 .friction = 0.3}) {
      run(world, 12);
    }
  };
  const Crate asleep = first_asleep([](std::uint64_t seed) { return Crate(seed, true); });
  const Crate awake(asleep.seed, false);
  EXPECT_TRUE(is_asleep(asleep.world, asleep.heap));
  EXPECT_FALSE(is_asleep(awake.world, awake.heap));
  EXPECT_NEAR(asleep.world.pressure() / awake.world.pressure(), 1, 1e-3);
}

TEST(Sleep, NeverStopsASlowPiston) {
  constexpr Vec2 kCreep{0.001, 0};
  Tray tray = sleeping_tray();
  tray.world.set_driven(tray.heap[0], true);
  tray.world.set_velocity(tray.heap[0], kCreep);
  run(tray.world, 3);
  EXPECT_EQ(tray.world.velocity(tray.heap[0]), kCreep);
}

TEST(Sleep, NeverTakesWhatMovesSlowly) {
  constexpr double kCrawl = 0.002;
  World world({.size = {2000, 100}, .gravity = kDown, .restitution = 0});
  const BodyId lone = add_ball(world, {20, 90}, {kCrawl, 0});
  std::vector<BodyId> raft(40);
  for (std::size_t at = 0; at < raft.size(); ++at) {
    raft[at] = add_ball(world, {100 + 20.0 * static_cast<double>(at), 90}, {kCrawl, 0});
  }
  run(world, 10);
  EXPECT_NEAR(world.position(lone).x, 20 + 10 * kCrawl, 1e-9);
  EXPECT_NEAR(world.position(raft[0]).x, 100 + 10 * kCrawl, 1e-6);
}

}  // namespace
}  // namespace carom::lab
