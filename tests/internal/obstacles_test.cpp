// Scatters keep what they learn of the obstacles. That must save work, and change nothing.
#include "world/obstacles.hpp"

#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <functional>
#include <optional>
#include <vector>

#include "world/internals.hpp"

namespace carom {
namespace {

/// Makes one of many scatters, in a square world that has a unit of area for each.
using NthScatter = void (*)(World& world, int index, int side);

Box cell_of(int index, int side) {
  const int row = index / side;
  return {static_cast<double>(index % side), static_cast<double>(row), 1, 1};
}

double work_for_a_scatter(NthScatter scatter, int side) {
  World world({.size = Vec2{1, 1} * side});
  for (int index = 0; index < side * side; ++index) scatter(world, index, side);
  return static_cast<double>(Internals::obstacles(world).work()) / (side * side);
}

TEST(Obstacles, WorkGrowsInStepWithTheNumberOfScatters) {
  const std::vector<NthScatter> patterns{
      [](World& world, int, int) { world.scatter({.count = 10, .radius = 0.05}); },
      [](World& world, int index, int side) {
        world.scatter({.count = 10, .radius = 0.05, .region = cell_of(index, side), .fixed = true});
      },
      [](World& world, int index, int) {
        world.scatter({.count = 10, .radius = 0.05, .group = index % 3, .ignores = {index % 5}});
      },
      [](World& world, int index, int side) {
        const Box cell = cell_of(index, side);
        world.set_velocity(world.add_disc({.position = {cell.x, cell.y}, .radius = 0.1}), {1, 0});
        world.set_color(world.scatter({.count = 10, .radius = 0.05})[0], Color{});
      },
      [](World& world, int index, int side) {
        const std::optional<Box> speck = Box{0, 0, side * 1e-4, side * 1e-4};
        world.scatter({.count = 10, .radius = 5e-6, .region = index == 0 ? std::nullopt : speck});
      },
  };
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    const double few = work_for_a_scatter(patterns[index], 20);
    EXPECT_GE(few, 10) << index;
    EXPECT_LE(work_for_a_scatter(patterns[index], 64), 1.5 * few) << index;
  }
}

TEST(Obstacles, ScatterAfterAnyChangeIsThatOfACopyWhichKeptNothing) {
  const auto big = [](const World& world) { return world.bodies()[0]; };
  const auto bar = [](const World& world) { return world.links()[0]; };
  const std::vector<std::function<void(World&)>> changes{
      [](World&) {},
      [](World& world) { world.step(); },
      [](World& world) { world.add_disc({.position = {600, 150}, .radius = 120}); },
      [&](World& world) { world.remove(big(world)); },
      [&](World& world) { world.set_position(big(world), {500, 200}); },
      [&](World& world) { world.set_angle(big(world), 2); },
      [&](World& world) { world.set_radius(big(world), 190); },
      [&](World& world) { world.set_collides(big(world), false); },
      [&](World& world) { world.set_group(big(world), 7); },
      [&](World& world) { world.set_ignores(big(world), {0}); },
      [&](World& world) { world.set_motion(big(world), {{{150, 0}, 1, 1}}); },
      [](World& world) { world.add_wall({.points = {{700, 0}, {700, 600}}, .thickness = 90}); },
      [](World& world) { world.remove(world.walls()[0]); },
      [](World& world) { world.add_blob({.position = {600, 150}, .radius = 120}); },
      [&](World& world) { world.remove(bar(world)); },
      [&](World& world) { world.set_ends(bar(world), Vec2{700, 50}, big(world)); },
      [&](World& world) { world.set_solid(bar(world), false); },
      [&](World& world) { world.set_thickness(bar(world), 150); },
      [&](World& world) { world.set_group(bar(world), 7); },
      [&](World& world) { world.set_ignores(bar(world), {0}); },
  };
  for (const BoundsType bounds : {BoundsType::kWalls, BoundsType::kOpen, BoundsType::kWrap}) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
      World world({.bounds = {bounds}});
      const BodyId body =
          world.add_disc({.position = {200, 200}, .velocity = {3000, 0}, .radius = 100});
      world.add_rod(
          {.from = {body, {90, 0}}, .to = Vec2{560, 400}, .solid = true, .thickness = 60});
      world.add_wall({.points = {{0, 550}, {800, 550}}, .thickness = 60});
      world.scatter({.count = 5, .radius = 2, .region = Box{0, 0, 90, 90}, .collides = false});
      world.scatter({.count = 400, .radius = 2, .group = 7});
      changes[index](world);
      World copy = world;
      for (World* each : {&world, &copy})
        each->scatter({.count = 300, .radius = 3, .ignores = {7}});
      EXPECT_EQ(world.hash(), copy.hash()) << index;
    }
  }
}

}  // namespace
}  // namespace carom
