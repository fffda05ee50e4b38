// Rolling resistance, against closed forms. With a coefficient c, a body whose inertia is k·m·r²
// slows at c·g / (1 + k).
#include <array>
#include <cmath>
#include <vector>

#include "surfaces.hpp"

namespace carom::lab {
namespace {

constexpr double kResistance = 0.05;

/// Of radius 0.1, rolling at 2 on the line y = 0.
BodyDef roller() {
  return {.position = {0, -0.1}, .velocity = {2, 0}, .spin = 20, .radius = 0.1, .mass = 1};
}

double stopping_distance(double inertia_share) {
  return 2 * (1 + inertia_share) / (kResistance * kEarth);
}

TEST(Rolling, StopsADiscOnAnyFloorAndLetsItSleep) {
  for (const BodyDef& floor :
       {BodyDef{.fixed = true}, BodyDef{.driven = true}, BodyDef{.mass = 50}}) {
    World world = make_air(0, 0.5);
    world.add_wall({.points = {{-100, 1}, {100, 1}}});
    BodyDef slab = floor;
    slab.position = {0, 0.5};
    slab.size = {40, 1};
    slab.rolling_resistance = kResistance;
    world.add_body(slab);
    const BodyId disc = world.add_body(roller());
    run(world, 10);
    EXPECT_NEAR(world.position(disc).x, stopping_distance(0.5), 1e-3);
    EXPECT_EQ(world.spin(disc), 0);
    EXPECT_NEAR(world.energy().lost.friction, 3, 1e-6);
  }
}

TEST(Rolling, StopsARoundPartOfAnyBodyByItsInertia) {
  World world = make_floor(0, 0.5);
  BodyDef wheel = roller();
  wheel.radius = BodyDef{}.radius;
  wheel.shapes = {{.radius = 0.1, .rolling_resistance = kResistance}, {.size = {{0.1, 0.02}}}};
  wheel.inertia = 0.01;
  const BodyId body = world.add_body(wheel);
  run(world, 10);
  EXPECT_NEAR(world.position(body).x, stopping_distance(1), 1e-3);
  EXPECT_NEAR(world.spin(body), 0, 1e-8);
}

TEST(Rolling, HoldsADiscOnASlopeUpToItsCoefficient) {
  for (const double share : {0.98, 1.02, 4.0}) {
    const double angle = std::atan(share * kResistance);
    World world = make_floor(0, 0.5, on_slope(angle));
    const BodyId disc =
        world.add_disc({.position = {0, -0.1}, .radius = 0.1, .rolling_resistance = kResistance});
    run(world, 2);
    const double pull = kEarth * (std::sin(angle) - kResistance * std::cos(angle));
    EXPECT_NEAR(world.position(disc).x, share < 1 ? 0 : 2 * pull / 1.5, 1e-8);
  }
}

TEST(Rolling, SlowsASpinOnIce) {
  World world = make_floor(0, 0);
  world.set_default_rolling_resistance(kResistance);
  const BodyId disc = world.add_body(roller());
  run(world, 1);
  EXPECT_NEAR(world.spin(disc), 20 - 2 * kResistance * kEarth / 0.1, 1e-9);
  EXPECT_NEAR(world.velocity(disc).x, 2, 1e-12);
}

TEST(Rolling, TakesAsMuchFromABouncingDiscAsFromOneThatRolls) {
  World world = make_floor(0.7, 0.5);
  world.set_default_rolling_resistance(kResistance);
  const BodyId disc = world.add_body(roller());
  world.set_position(disc, {0, -0.4});
  const Books books(world);
  run(world, 3);
  EXPECT_NEAR(world.velocity(disc).x, 2 - 3 * kResistance * kEarth / 1.5, 2e-3);
  EXPECT_LT(books.unexplained(), 1e-3);
}

TEST(Rolling, BetweenTwoDiscsActsAtTheirReducedRadius) {
  World world({.bounds = kOpen, .rolling_resistance = kResistance});
  const BodyId small = world.add_disc({.velocity = {1, 0}, .spin = 9, .radius = 1, .mass = 1});
  const BodyId large = world.add_disc({.position = {4.5, 0}, .radius = 3, .mass = 1});
  run(world, 1);
  const double couple = kResistance * 0.75;  // The blow's impulse is 1.
  EXPECT_NEAR(world.spin(small), 9 - couple / 0.5, 1e-12);
  EXPECT_NEAR(world.spin(large), couple / 4.5, 1e-12);
}

TEST(Rolling, LeavesSharpCornersAlone) {
  const auto topple = [](double resistance) {
    World world = make_floor(0, 2);
    world.set_default_rolling_resistance(resistance);
    const BodyId block = world.add_box({.position = {0, -0.6}, .angle = 0.4, .size = {{0.3, 1}}});
    run(world, 0.6);
    return world.angle(block);
  };
  EXPECT_GT(topple(0), 0.5);
  EXPECT_NEAR(topple(0.5), topple(0), 1e-9);
}

TEST(Rolling, BringsADiscToRestOnABelt) {
  World world = make_air(0, 0.5);
  world.add_wall(
      {.points = {{-50, 0}, {50, 0}}, .rolling_resistance = kResistance, .surface_speed = 1});
  const BodyId disc = world.add_disc({.position = {0, -0.1}, .radius = 0.1, .mass = 1});
  run(world, 4);
  EXPECT_TRUE(near(world.velocity(disc), {1, 0}, 1e-9));
  EXPECT_NEAR(world.spin(disc), 0, 1e-8);
  EXPECT_NEAR(world.energy().added, 1, 1e-9);
}

TEST(Rolling, BringsBallsThatStrikeEachOtherToRest) {
  World world = make_air(0.95, 0.2);
  world.set_default_rolling_resistance(0.02);
  world.add_wall({.points = {{-1, -1}, {-1, 0}, {4, 0}, {4, -1}}});
  for (int ball = 0; ball < 6; ++ball)
    world.add_disc({.position = {1 + 0.21 * ball, -0.1}, .radius = 0.1, .mass = 1});
  world.add_disc({.position = {0, -0.1}, .velocity = {4, 0}, .radius = 0.1, .mass = 1});
  run(world, 30);
  EXPECT_EQ(kinetic_energy(world), 0);
  EXPECT_NEAR(total_lost(world), 8, 0.01);
}

TEST(Rolling, LeavesAHeadOnBlowToADiscOnAFloorAsItIs) {
  const auto drop = [](double resistance) {
    World world = make_floor(0.5, 0.5);
    world.set_default_rolling_resistance(resistance);
    world.add_disc({.position = {0, -0.1}, .radius = 0.1, .mass = 1});
    world.add_disc({.position = {0, -1}, .radius = 0.1, .mass = 1});
    run(world, 1);
    EXPECT_TRUE(world.warnings().empty());
    return total_lost(world);
  };
  EXPECT_NEAR(drop(kResistance), drop(0), 1e-6);
}

TEST(Rolling, SteepensAHeapOfHundreds) {
  const auto height_of_heap = [](double resistance) {
    World world({.size = {2000, 400},
                 .gravity = kDown,
                 .restitution = 0.1,
                 .friction = 0.7,
                 .rolling_resistance = resistance});
    world.scatter({.count = 200, .radius = {4, 6}, .region = {{900, 230, 200, 170}}});
    const Books books(world);
    run(world, 3);
    EXPECT_LT(books.unexplained(), 0.01 * world.energy().start);
    return mean_height(world);
  };
  EXPECT_GT(height_of_heap(0.4), 1.5 * height_of_heap(0));
}

TEST(Rolling, StillsAGas) {
  World world = make_gas({.count = 300}, {.rolling_resistance = 0.1});
  for (const BodyId body : world.bodies()) world.set_spin(body, 30);
  const Books books(world);
  const double energy = kinetic_energy(world);
  run(world, 1);
  EXPECT_GT(world.energy().lost.friction, 0.01 * energy);
  EXPECT_LT(books.unexplained(), 1e-9 * energy);
}

}  // namespace
}  // namespace carom::lab
