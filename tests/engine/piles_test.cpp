// Crowds of shapes, which are solved many pairs at a time.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "machines.hpp"

namespace carom::lab {
namespace {

constexpr Vec2 kBin{16, 24};

/// Polygons, rounded boxes, capsules, discs and crosses in turn, each within a radius of 0.5.
BodyDef assorted(int number, Vec2 position) {
  BodyDef def{.position = position, .angle = 1.0 * number};
  switch (number % 6) {
    case 0:
      def.size = Vec2{0.8, 0.5};
      def.rounding = 0.1;
      break;
    case 1:
      def.length = 0.5;
      def.radius = 0.25;
      break;
    case 2:
      def.radius = 0.4;
      break;
    case 3:
      def.shapes = {{.size = Vec2{0.9, 0.35}}, {.size = Vec2{0.35, 0.9}}};
      break;
    default:
      def.sides = 3 + number % 7;
      def.radius = 0.5;
  }
  return def;
}

World make_assorted_pile(double restitution, double unit_length = 1) {
  World world({.size = kBin * unit_length,
               .gravity = {0, kEarth * unit_length},
               .sleep = false,
               .restitution = restitution,
               .friction = 0.5});
  for (int number = 0; number < 240; ++number) {
    const int row = number / 14;
    BodyDef def = assorted(number, Vec2{0.8 + 1.1 * (number % 14), 23 - 1.2 * row} * unit_length);
    if (unit_length != 1)
      def = {.position = def.position, .angle = def.angle, .size = Vec2{0.8, 0.5} * unit_length};
    world.add_body(def);
  }
  return world;
}

double deepest_in_bounds(const World& world) {
  double deepest = 0;
  const Vec2 size = world.settings().size;
  const auto try_point = [&](Vec2 point, double rounding) {
    deepest =
        std::max(deepest, rounding + std::max({-point.x, point.x - size.x, point.y - size.y}));
  };
  for (const BodyId body : world.bodies()) {
    if (world.outlines(body).empty()) try_point(world.center(body), world.radius(body));
    for_each_edge(world, body,
                  [&](Vec2 from, Vec2, double rounding) { try_point(from, rounding); });
  }
  return deepest;
}

/// `static_friction`, if it is as much as the friction, changes no law. But it has the contacts
/// solved one at a time.
World make_pyramid(int base, Vec2 gravity, bool is_one_by_one) {
  World world = make_floor(0, 0.5, gravity);
  for (int row = 0; row < base; ++row) {
    for (int place = row; place < base; ++place) {
      world.add_box({.position = {1.05 * (place - row / 2.0), -0.5 - row},
                     .size = Vec2{1, 1},
                     .static_friction = is_one_by_one ? 0.5 : 0});
    }
  }
  return world;
}

TEST(Piles, OfEveryKindOfShapeComeToRestAndBookWhatTheyLose) {
  for (const double restitution : {0.0, 0.4}) {
    SCOPED_TRACE(restitution);
    World world = make_assorted_pile(restitution);
    const double start = mechanical_energy(world);
    double deepest = 0;
    while (world.time() < 6) {
      world.step();
      deepest = std::max(deepest, deepest_in_bounds(world));
    }
    EXPECT_LT(deepest, 0.01);
    EXPECT_LT(deepest_in_bounds(world), 5e-4);
    EXPECT_LT(worst_depth(world), 0.03);
    EXPECT_LT(rms_speed(world), 0.01);
    EXPECT_NEAR(total_lost(world) / (start - mechanical_energy(world)), 1, 1e-3);
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Piles, AreAsFirmInAnyUnits) {
  for (const double unit_length : {1e-5, 1e6}) {
    SCOPED_TRACE(unit_length);
    World world = make_assorted_pile(0, unit_length);
    run(world, 10);
    EXPECT_LT(worst_depth(world) / unit_length, 0.03);
    EXPECT_LT(deepest_in_bounds(world) / unit_length, 5e-4);
    EXPECT_LT(rms_speed(world) / unit_length, 0.01);
  }
}

TEST(Piles, BearTheLoadsThatContactsOneByOneDo) {
  World wide = make_pyramid(16, {0, kEarth}, false);
  World general = make_pyramid(16, {0, kEarth}, true);
  run(wide, 2);
  run(general, 2);
  EXPECT_LT(farthest_move(wide, positions(general)), 2e-3);
  double on_floor = 0;
  for (const BodyId box : wide.bodies()) {
    for (const BodyContact& contact : wide.contacts(box)) {
      if (contact.other.wall) on_floor += contact.force;
    }
  }
  EXPECT_NEAR(on_floor / (136 * kEarth), 1, 1e-3);
}

TEST(Piles, HoldOnASlopeOrSlideAsOneByCoulombsLaw) {
  for (const double tangent : {0.18, 0.22}) {
    SCOPED_TRACE(tangent);
    const Vec2 gravity = on_slope(std::atan(tangent));
    // Only the lowest row is as smooth as the floor.
    World world = make_floor(0, 0.2, gravity);
    for (int row = 0; row < 6; ++row) {
      for (int place = row; place < 20; ++place)
        world.add_box({.position = {place - row / 2.0, -0.5 - row},
                       .size = Vec2{1, 1},
                       .friction = row == 0 ? 0.2 : 0.8});
    }
    run(world, 1);
    const double before = total_momentum(world).x;
    run(world, 1);
    EXPECT_NEAR((total_momentum(world).x - before) / 105,
                std::max(gravity.x - 0.2 * gravity.y, 0.0), 1e-4);
  }
}

TEST(Piles, LetABoxSlideOverTheSeamsOfTheirTop) {
  World world = make_floor(0, 0);
  for (const double x : {-0.5, 39.5}) world.add_wall({.points = {{x, 0}, {x, -2.9}}});
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 40; ++column) add_block(world, {1.0 * column, -0.5 - row});
  }
  const BodyId slider = add_block(world, {2, -3.5});
  run(world, 1);
  world.set_velocity(slider, {5, 0});
  run(world, 5);
  EXPECT_NEAR(world.velocity(slider).x, 5, 0.05);
}

TEST(Piles, StopABulletAndTakeItsMomentum) {
  World world = make_floor(0, 0);
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column) add_block(world, {1.0 * column, -0.5 - row});
  }
  run(world, 0.2);
  const double before = total_momentum(world).x;
  const BodyId bullet =
      world.add_box({.position = {-20, -4.5}, .velocity = {600, 0}, .size = Vec2{0.3, 0.3}});
  run(world, 0.1);
  EXPECT_LT(world.position(bullet).x, 2);
  EXPECT_NEAR((total_momentum(world).x - before) / (600 * world.mass(bullet)), 1, 1e-5);
}

TEST(Piles, PartABoxThatIsBornInThem) {
  World world = make_assorted_pile(0, 2);
  run(world, 10);
  ASSERT_LT(rms_speed(world), 0.01);
  const std::vector<Vec2> places = positions(world);
  world.add_box(
      {.position = std::ranges::min(places, {}, &Vec2::y) + Vec2{0.2, -0.2}, .size = Vec2{1.6, 1}});
  double fastest = 0;
  for (int step = 0; step < 60; ++step) {
    world.step();
    fastest = std::max(fastest, rms_speed(world));
  }
  EXPECT_LT(worst_depth(world), 0.06);
  EXPECT_LT(fastest, 1);
}

}  // namespace
}  // namespace carom::lab
