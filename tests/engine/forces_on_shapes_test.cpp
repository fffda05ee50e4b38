// Fluids, regions and gravitation, on bodies that are not discs.
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr Box kSea{-1e4, 0, 2e4, 1e4};

/// The share of a body that a region holds, from how much a faint wind there moves it.
double share_in(const Box& region, const BodyDef& def, WorldDef settings = {.bounds = kOpen}) {
  World world(settings);
  const BodyId body = world.add_body(def);
  world.add_wind({.velocity = {1, 0}, .linear = 1e-9, .region = region});
  world.step();
  return world.velocity(body).x / (1e-9 * world.time());
}

TEST(ForcesOnShapes, RegionActsOnTheShareOfTheShapeInIt) {
  const Box quadrant{0, 0, 100, 100};
  EXPECT_NEAR(share_in(quadrant, {.position = {1, -0.5}, .size = Vec2{4, 2}}), 3.0 / 16, 1e-9);
  // The tip of a diamond.
  EXPECT_NEAR(share_in(kSea, {.position = {0, -0.5}, .angle = kPi / 4, .sides = 4, .radius = 1}),
              0.25 / 2, 1e-9);
  // A segment of a capsule's end, and half of that.
  const double segment = (kPi / 3 - std::sqrt(3.0) / 4) / (4 + kPi);
  const BodyDef capsule{.position = {0, -1.5}, .angle = kPi / 2, .length = 2, .radius = 1};
  EXPECT_NEAR(share_in(kSea, capsule), segment, 1e-9);
  EXPECT_NEAR(share_in(quadrant, capsule), segment / 2, 1e-9);
  // A region that is smaller than the body, and covers its hole.
  const BodyDef frame{.points = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}},
                      .holes = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}};
  EXPECT_NEAR(share_in({-1.5, -1.5, 3, 3}, frame), 5.0 / 12, 1e-9);
  EXPECT_EQ(share_in({-0.5, -0.5, 1, 1}, frame), 0);
  // Within a plank's circle, and across the edge of a wrapping area.
  EXPECT_EQ(share_in(kSea, {.position = {0, -1}, .size = Vec2{10, 1}}), 0);
  EXPECT_NEAR(share_in({700, 0, 100, 600}, {.position = {10, 300}, .size = Vec2{80, 10}},
                       {.bounds = kWrap}),
              3.0 / 8, 1e-9);
}

TEST(ForcesOnShapes, SharesOfARoundedShapeAddUp) {
  for (double angle = 0; angle < 6; angle += 0.37) {
    const BodyDef body{
        .position = {1.3, -0.6}, .angle = angle, .size = Vec2{4, 2}, .rounding = 0.7};
    double sum = 0;
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{-9, 0}, Vec2{0, -9}, Vec2{-9, -9}})
      sum += share_in({corner.x, corner.y, 9, 9}, body);
    EXPECT_NEAR(sum, 1, 1e-9) << angle;
  }
}

TEST(ForcesOnShapes, SquareLogFloatsByItsDensity) {
  // Flat below 0.2113 of the water's density, and corner up from 9/32 to 23/32.
  for (const auto& [density, tilt] : {std::pair{0.1, 0.0}, {0.5, kPi / 4}, {0.9, 0.0}}) {
    World world({.bounds = kOpen, .gravity = {0, 9.8}});
    world.add_fluid({.linear = 1, .density = 1, .region = kSea});
    const BodyId log = world.add_box({.angle = 0.3, .size = Vec2{1, 1}, .density = density});
    run(world, 60);
    EXPECT_NEAR(std::remainder(world.angle(log) - tilt, kPi / 2), 0, 1e-4) << density;
    EXPECT_NEAR(world.center(log).y, density - 0.5, 1e-5) << density;
  }
}

TEST(ForcesOnShapes, RaftRollsWithThePeriodOfItsMetacentre) {
  World world({.bounds = kOpen, .gravity = {0, 9.8}});
  world.add_fluid({.density = 1, .region = kSea});
  const BodyId raft = world.add_box({.angle = 1e-3, .size = Vec2{4, 1}, .density = 0.5});
  const double metacentric_height = 16 / (12 * 0.5) - 0.25;
  const double omega = std::sqrt(9.8 * metacentric_height / (17.0 / 12));
  while (world.time() < 10) {
    world.step();
    ASSERT_NEAR(world.angle(raft), 1e-3 * std::cos(omega * world.time()), 1e-5);
  }
  EXPECT_NEAR(world.energy().lost.drag, 0, 1e-8);
}

TEST(ForcesOnShapes, SunkenBodyTurnsItsHeavyEndDown) {
  World world({.bounds = kOpen, .gravity = {0, 9.8}});
  world.add_fluid({.linear = 2, .density = 1});
  const BodyId buoy =
      world.add_body({.shapes = {{.position = {-0.5, 0}, .size = Vec2{1, 1}, .density = 0.5},
                                 {.position = {0.5, 0}, .size = Vec2{1, 1}, .density = 1.5}}});
  run(world, 20);
  EXPECT_NEAR(world.angle(buoy), kPi / 2, 1e-6);
}

TEST(ForcesOnShapes, PlankSinksByTheWidthThatItShows) {
  for (const double mass : {1.0, 1e-9}) {
    World world({.bounds = kOpen, .gravity = kDown});
    world.add_fluid({.linear = 0.5});
    const BodyId flat = world.add_box({.size = Vec2{40, 10}, .mass = mass});
    const BodyId upright = world.add_box({.position = {99, 0}, .size = Vec2{10, 40}, .mass = mass});
    run(world, 5);
    EXPECT_NEAR(speed(world, flat) / mass, kG / (0.5 * 40), 1e-6);
    EXPECT_NEAR(speed(world, upright) / mass, kG / (0.5 * 10), 1e-6);
    EXPECT_NEAR(world.angle(flat), 0, 1e-9);
  }
}

TEST(ForcesOnShapes, FluidSlowsSpin) {
  for (const double linear : {0.1, 20.0}) {
    World world({.bounds = kOpen});
    world.add_fluid({.linear = linear});
    const BodyId box = world.add_box({.spin = 7, .size = Vec2{4, 3}, .mass = 2});
    const BodyId disc = world.add_disc({.position = {50, 0}, .spin = 7});
    const double rate = linear * 5 / 2;  // Its diagonal over its mass.
    run(world, 0.2);
    EXPECT_NEAR(world.spin(box) / std::exp(-rate * world.time()), 7, 1e-6);
    EXPECT_NEAR(world.angle(box), (7 - world.spin(box)) / rate, 1e-9);
    const double lost = world.inertia(box) * (49 - std::pow(world.spin(box), 2)) / 2;
    EXPECT_NEAR(world.energy().lost.drag / lost, 1, 1e-9);
    EXPECT_EQ(world.spin(disc), 7);
  }
}

TEST(ForcesOnShapes, QuadraticResistanceSlowsSpinAsOneOverTime) {
  World world({.bounds = kOpen});
  world.add_fluid({.quadratic = 0.1});
  const BodyId box = world.add_box({.spin = 7, .size = Vec2{4, 3}, .mass = 2});
  run(world, 3);
  EXPECT_NEAR(1 / world.spin(box), 1.0 / 7 + 0.1 * 5 / 2 * std::sqrt(25.0 / 12) * 3, 1e-4);
}

TEST(ForcesOnShapes, CurrentSwingsAHangingPoleAside) {
  World world({.bounds = kOpen, .gravity = {0, 10}, .restitution = 0});
  world.add_fluid({.linear = 3, .velocity = {1, 0}});
  const BodyId pole = world.add_capsule(
      {.position = {0, 2}, .angle = kPi / 2, .length = 2, .radius = 1e-3, .mass = 1});
  world.add_rope({.from = Vec2{}, .to = {pole, {-1, 0}}});
  run(world, 30);
  // The pole is in line with the rope, and tan θ = 3·(2·cos θ + 0.002) / 10.
  const double lean = kPi / 2 - world.angle(pole);
  EXPECT_NEAR(std::tan(lean), 0.3 * (2 * std::cos(lean) + 0.002), 1e-4);
}

TEST(ForcesOnShapes, SplashIsBookedAndMakesNoEnergy) {
  for (const FluidDef& water :
       {FluidDef{.density = 1}, FluidDef{.linear = 30, .density = 1},
        FluidDef{.quadratic = 0.5, .density = 1}, FluidDef{.linear = 1e6, .density = 1}}) {
    World world({.size = {0.1, 0.1}, .bounds = kOpen, .gravity = kDown});
    FluidDef sea = water;
    sea.region = kSea;
    world.add_fluid(sea);
    const BodyId plank = world.add_box(
        {.position = {0, -100}, .angle = 0.6, .spin = 2, .size = Vec2{80, 20}, .density = 0.4});
    const double start = total_energy(world);
    const double scale = world.mass(plank) * kG * 100;
    while (world.time() < 5) {
      world.step();
      const Energy energy = world.energy();
      ASSERT_NEAR((total_energy(world) + total_lost(world) - energy.added - start) / scale, 0,
                  2e-3);
      // Buoyancy has a potential, so it never gives back more than it took.
      ASSERT_LT(energy.added / scale, 2e-3);
      ASSERT_GT(energy.lost.drag / scale, -2e-3);
    }
    EXPECT_EQ(world.energy().lost.drag > 0.5 * scale, water.linear + water.quadratic > 0);
  }
}

TEST(ForcesOnShapes, PushesActAboutTheCentreOfMass) {
  World world({.bounds = kOpen});
  const BodyId wedge = world.add_polygon({.points = {{0, 0}, {3, 0}, {0, 3}}, .mass = 2});
  world.apply_impulse(wedge, {4, 0}, {7, 1});
  EXPECT_NEAR(world.spin(wedge), 0, 1e-14);
  world.apply_force(wedge, {0, 6}, {0, 0});
  world.step();
  EXPECT_NEAR(world.spin(wedge), -6 * world.time() / 2, 1e-14);  // Its inertia is 2.
}

TEST(ForcesOnShapes, MoonOrbitsInsideAHollowBody) {
  World world({.bounds = kOpen});
  world.add_gravitation({.constant = 1});
  world.add_polygon({.points = {{-60, -60}, {60, -60}, {60, 60}, {-60, 60}},
                     .holes = {{{-50, -50}, {50, -50}, {50, 50}, {-50, 50}}},
                     .mass = 1e5,
                     .fixed = true});
  // Its ellipse has a semi-major axis of 10, and comes within 1 of the centre.
  const BodyId moon = world.add_disc(
      {.position = {19, 0}, .velocity = {0, std::sqrt(1e5 * (2.0 / 19 - 0.1))}, .radius = 0.1});
  run(world, 3);
  const double energy = std::pow(speed(world, moon), 2) / 2 - 1e5 / length(world.position(moon));
  EXPECT_NEAR(energy / (-1e5 / 20), 1, 1e-4);
}

TEST(ForcesOnShapes, PlanksThatFallTogetherKeepTheirEnergy) {
  World world({.bounds = kOpen});
  world.add_gravitation({.constant = 1e5, .softening = 5});
  const BodyId a = world.add_box({.angle = 0.4, .spin = 1, .size = Vec2{60, 20}, .mass = 1});
  const BodyId b =
      world.add_box({.position = {80, 10}, .angle = 1.3, .size = Vec2{60, 20}, .mass = 1});
  const auto energy = [&] {
    return kinetic_energy(world) - 1e5 / std::hypot(length(world.center(a) - world.center(b)), 5);
  };
  const double start = energy();
  EXPECT_GT(record(world, 30).size(), 10U);
  EXPECT_NEAR(energy() / start, 1, 1e-3);
}

}  // namespace
}  // namespace carom::lab
