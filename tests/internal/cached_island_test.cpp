#include <gtest/gtest.h>

#include <carom/carom.hpp>
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <tuple>
#include <utility>
#include <vector>

#include "world/internals.hpp"

namespace carom {
namespace {

constexpr double kGravity = 1000;

bool has_cached_island(const World& world) {
  return Internals::state(world).cached_island.intervals_left > 0;
}

void take_steps(World& world, int steps) {
  for (int step = 0; step < steps; ++step) world.step();
}

auto records_of(const World& world) {
  const Energy energy = world.energy();
  return std::tuple(world.hash(), energy.lost.impacts, energy.lost.friction, world.pressure(),
                    Internals::state(world).cached_island.intervals_left);
}

/// A heap between two walls on the floor, early in a cached island.
struct Bin {
  World world{{.gravity = {0, kGravity}, .sleep = false, .restitution = 0.3, .friction = 0.3}};
  WallId wall = world.add_wall({.points = {{100, 400}, {100, 600}, {260, 600}, {260, 400}}});
  std::vector<BodyId> heap =
      world.scatter({.count = 400, .radius = {2, 4}, .region = Box{100, 430, 160, 170}});
  BodyId inner;  // One that is settled.

  Bin() {
    take_steps(world, 200);
    const State& state = Internals::state(world);
    while (state.cached_island.intervals_left < 100 && world.steps() < 600) world.step();
    inner = state.bodies.identity[state.cached_island.rows.at(0)].id;
  }
};

/// Its Stepper has built the cached island's structures, and keeps them.
Bin warm_bin() {
  static const Bin first;
  Bin bin = first;
  take_steps(bin.world, 2);
  return bin;
}

/// Steps the world beside a twin that is copied before each step, and so has to build all anew.
void expect_like_copies(World& world, int steps, const char* name) {
  World twin = world;
  for (int step = 0; step < steps; ++step) {
    world.step();
    twin = World(twin);
    twin.step();
    ASSERT_EQ(records_of(world), records_of(twin)) << name << ", step " << step;
  }
}

using Changes = std::vector<std::pair<const char*, std::function<void(Bin&)>>>;

TEST(CachedIsland, EndsWithAnyChangeToItsHeap) {
  const Changes changes{
      {"wall", [](Bin& it) { it.world.remove(it.wall); }},
      {"removal", [](Bin& it) { it.world.remove(it.inner); }},
      {"gravity", [](Bin& it) { it.world.set_gravity({1, kGravity}); }},
      {"defaults", [](Bin& it) { it.world.set_default_friction(0.4); }},
      {"force", [](Bin& it) { it.world.apply_force(it.inner, {1, 0}); }},
      {"wind", [](Bin& it) { it.world.add_wind({.velocity = {500, 0}}); }},
      {"impulse", [](Bin& it) { it.world.apply_impulse(it.inner, {1e4, 0}); }},
      {"velocity", [](Bin& it) { it.world.set_velocity(it.inner, {0, -20}); }},
      {"spin", [](Bin& it) { it.world.set_spin(it.inner, 1e3); }},
      {"position", [](Bin& it) { it.world.set_position(it.inner, {700, 100}); }},
      {"radius", [](Bin& it) { it.world.set_radius(it.inner, 1); }},
      {"mass", [](Bin& it) { it.world.set_mass(it.inner, 1e3); }},
      {"restitution", [](Bin& it) { it.world.set_restitution(it.inner, 0); }},
      {"friction", [](Bin& it) { it.world.set_friction(it.inner, 1); }},
      {"fixed", [](Bin& it) { it.world.set_fixed(it.inner, true); }},
      {"driven", [](Bin& it) { it.world.set_driven(it.inner, true); }},
      {"rotates", [](Bin& it) { it.world.set_rotates(it.inner, false); }},
      {"collides", [](Bin& it) { it.world.set_collides(it.inner, false); }},
      {"group", [](Bin& it) { it.world.set_group(it.inner, 1); }},
      {"ignores", [](Bin& it) { it.world.set_ignores(it.inner, {0}); }},
      {"rope", [](Bin& it) { it.world.add_rope({.from = it.inner, .to = Vec2{}, .length = 1e4}); }},
  };
  for (const auto& [name, change] : changes) {
    Bin bin = warm_bin();
    const auto intervals_left = Internals::state(bin.world).cached_island.intervals_left;
    change(bin);
    expect_like_copies(bin.world, 1, name);
    EXPECT_NE(Internals::state(bin.world).cached_island.intervals_left, intervals_left - 1) << name;
  }
}

TEST(CachedIsland, LastsWhileOtherThingsGoOn) {
  const Changes changes{
      {"nothing", [](Bin&) {}},
      {"drag", [](Bin& it) { it.world.add_drag({.linear = 0.1}); }},
      {"ball", [](Bin& it) { it.world.add_disc({.position = {600, 500}, .velocity = {0, 900}}); }},
      {"fountain",
       [](Bin& it) {
         it.world.add_emitter(
             {.position = {600, 560}, .rate = 60, .lifetime = 0.15, .radius = 3, .speed = 400});
       }},
      {"pendulum",
       [](Bin& it) {
         const BodyId bob = it.world.add_disc({.position = {600, 100}});
         it.world.add_rod({.from = Vec2{500, 100}, .to = bob});
       }},
  };
  for (const auto& [name, change] : changes) {
    Bin bin = warm_bin();
    const auto intervals_left = Internals::state(bin.world).cached_island.intervals_left;
    change(bin);
    expect_like_copies(bin.world, 16, name);
    EXPECT_EQ(Internals::state(bin.world).cached_island.intervals_left, intervals_left - 16)
        << name;
  }
}

World heap_under_open_space() {
  World world({.size = {300, 600},
               .gravity = {0, 500},
               .sleep = false,
               .restitution = 0.2,
               .friction = 0.5});
  world.scatter({.count = 600, .radius = {3.5, 5.5}, .region = Box{0, 280, 300, 320}});
  return world;
}

TEST(CachedIsland, BeginsBesideAClothThatIsSubsteppedAlike) {
  World world = heap_under_open_space();
  world.add_cloth({.position = {20, 10},
                   .columns = 8,
                   .rows = 8,
                   .spacing = 20,
                   .pinned = {Pin::Place::kEdges}});
  while (!has_cached_island(world) && world.steps() < 300) world.step();
  EXPECT_TRUE(has_cached_island(world));
  expect_like_copies(world, 10, "cloth");
}

TEST(CachedIsland, GoesOnAlikeInACopyBesideAChainAndABullet) {
  World world = heap_under_open_space();
  world.add_chain({.from = Vec2{20, 150}, .to = Vec2{120, 150}, .count = 6, .length = 120});
  world.add_wall({.center = Vec2{200, 70}, .radius = 60, .restitution = 1, .friction = 0});
  world.add_disc({.position = {200, 60},
                  .velocity = {3000, 500},
                  .radius = 2,
                  .restitution = 1,
                  .friction = 0});
  while (!has_cached_island(world) && world.steps() < 300) world.step();
  ASSERT_TRUE(has_cached_island(world));
  expect_like_copies(world, 40, "bullet");
}

TEST(CachedIsland, GoesOnAlikeInACopyWhenItsHeapIsStruck) {
  const auto drop = [](double speed, double mass) {
    return [=](Bin& it) {
      it.world.add_disc(
          {.position = {180, 480}, .velocity = {0, speed}, .radius = 3, .mass = mass});
    };
  };
  const Changes changes{
      {"grain", drop(300, 0.01)},
      {"bullet", drop(2000, 100)},
      {"grab", [](Bin& it) { it.world.grab(it.inner, it.world.position(it.inner)); }},
      {"piston",
       [](Bin& it) {
         it.world.add_disc({.position = {180, 480}, .velocity = {0, 200}, .driven = true});
       }},
  };
  for (const auto& [name, change] : changes) {
    Bin bin = warm_bin();
    change(bin);
    expect_like_copies(bin.world, 12, name);
  }
}

TEST(CachedIsland, GoesOnAlikeFromASavedRun) {
  Bin bin = warm_bin();
  World opened = read_scene(save_run(bin.world)).world;
  take_steps(bin.world, 5);
  take_steps(opened, 5);
  EXPECT_TRUE(has_cached_island(opened));
  EXPECT_EQ(records_of(opened), records_of(bin.world));
}

TEST(CachedIsland, KeepsItsHeapAtRestAndTheLedgerTrue) {
  Bin bin = warm_bin();
  const Energy before = bin.world.energy();
  take_steps(bin.world, 200);  // Into the next cached island.
  const Energy after = bin.world.energy();
  EXPECT_TRUE(has_cached_island(bin.world));
  EXPECT_LT(after.kinetic, 1e-8 * before.potential);
  EXPECT_NEAR(after.potential, before.potential, 1e-5 * before.potential);
  EXPECT_NEAR(after.error, before.error, 1e-7 * before.potential);
}

TEST(CachedIsland, LetsAMarbleBounceOffItsHeapByNewtonsLaw) {
  Bin bin = warm_bin();
  const BodyId top = *std::min_element(bin.heap.begin(), bin.heap.end(), [&](BodyId a, BodyId b) {
    return bin.world.position(a).y - bin.world.radius(a) <
           bin.world.position(b).y - bin.world.radius(b);
  });
  constexpr double kMass = 0.01;
  const Vec2 start = bin.world.position(top) - Vec2{0, bin.world.radius(top) + 1 + 10};
  bin.world.add_disc({.position = start, .velocity = {0, 400}, .radius = 1, .mass = kMass});
  take_steps(bin.world, 2);

  ASSERT_EQ(bin.world.impacts().size(), 1U);
  const Impact impact = bin.world.impacts()[0];
  const double mass = 1 / (1 / kMass + 1 / bin.world.mass(top));
  EXPECT_NEAR(impact.speed / std::sqrt(400 * 400 + 2 * kGravity * 10), 1, 0.02);
  EXPECT_NEAR(impact.impulse / (1.3 * mass * impact.speed), 1, 1e-9);
  EXPECT_TRUE(has_cached_island(bin.world));
}

/// A close lattice, at rest after `steps`. A copy on two threads must get there with the same bits.
World cached_lattice(int columns, int rows, int steps) {
  const double height = 2.0 * rows + 4;
  World alone({.size = {2.0 * columns + 1, height},
               .gravity = {0, 100},
               .sleep = false,
               .restitution = 0,
               .friction = 0.3});
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec2 position{1.0 + 2 * column + row % 2, height - 1 - row * std::numbers::sqrt3};
      alone.add_disc({.position = position, .radius = 1, .mass = 1});
    }
  }
  World shared = alone;
  alone.set_threads(1);
  shared.set_threads(2);
  take_steps(alone, steps);
  take_steps(shared, steps);
  EXPECT_TRUE(has_cached_island(alone));
  EXPECT_EQ(records_of(alone), records_of(shared));
  return alone;
}

TEST(CachedIsland, GivesTheSameBitsOnAnyThreadsAndWeighsOnTheFloor) {
  World world = cached_lattice(1500, 3, 20);  // Too shallow to press on the sides.
  const double before = Internals::state(world).tally.bounds_impulse;
  world.step();
  const double force = (Internals::state(world).tally.bounds_impulse - before) * 60;
  EXPECT_NEAR(force / (1500 * 3 * 100), 1, 1e-3);
}

TEST(CachedIsland, OfBoxesGoesOnAlikeInACopyFromASavedRunAndOnTwoThreads) {
  constexpr int kColumns = 700;
  constexpr int kRows = 6;
  World world({.size = {kColumns + 9, 12},
               .gravity = {0, 10},
               .sleep = false,
               .restitution = 0,
               .friction = 0.5});
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns - row; ++column)
      world.add_box({.position = {2 + column + row / 2.0, 11.5 - row}, .size = Vec2{1, 1}});
  }
  World shared = world;
  world.set_threads(1);
  shared.set_threads(2);
  take_steps(world, 12);
  take_steps(shared, 12);
  ASSERT_TRUE(has_cached_island(world));
  EXPECT_EQ(records_of(world), records_of(shared));

  world.add_box({.position = {300.3, 5}, .velocity = {0, 2}, .angle = 0.3, .size = Vec2{0.3, 0.3}});
  World opened = read_scene(save_run(world)).world;
  expect_like_copies(world, 30, "boxes");
  take_steps(opened, 30);
  EXPECT_EQ(records_of(opened), records_of(world));
}

TEST(CachedIsland, HoldsUpEveryRowOfAHeapOfManyTiles) {
  constexpr int kColumns = 320;
  constexpr int kRows = 20;
  const World world = cached_lattice(kColumns, kRows, 100);
  const std::vector<Motion>& motions = Internals::state(world).bodies.motion;
  for (std::size_t upper = kColumns; upper < motions.size(); ++upper) {
    ASSERT_NEAR(motions[upper - kColumns].position.y - motions[upper].position.y,
                std::numbers::sqrt3, 0.1)
        << upper;
  }
}

}  // namespace
}  // namespace carom
