// A body's own share of gravity, and its own drag on speed and on spin.
#include <cmath>
#include <vector>

#include "expect.hpp"
#include "rigid.hpp"

namespace carom::lab {
namespace {

TEST(GravityScale, BendsAFreePathIntoItsOwnParabola) {
  World world({.bounds = kOpen, .gravity = kDown});
  const std::vector<double> scales{1, 0.25, 0, -2};
  std::vector<BodyId> balls;
  balls.reserve(scales.size());
  for (const double scale : scales) {
    balls.push_back(world.add_disc(
        {.position = {1000 * scale, 0}, .velocity = {30, 40}, .gravity_scale = scale}));
  }
  run(world, 2);
  for (std::size_t at = 0; at < scales.size(); ++at) {
    EXPECT_TRUE(
        near(world.position(balls[at]), {1000 * scales[at] + 60, 80 + 2 * kG * scales[at]}, 1e-9));
  }
  EXPECT_NEAR(world.energy().error, 0, 1e-12 * world.energy().kinetic);
}

TEST(GravityScale, OfEveryBodyIsTheSameAsOtherGravity) {
  const auto heap_under = [](double gravity, double scale) {
    World world({.size = {300, 400}, .gravity = {0, gravity}, .restitution = 0.2, .friction = 0.4});
    world.add_box({.position = {150, 50}, .size = Vec2{40, 20}, .gravity_scale = scale});
    world.scatter({.count = 60, .gravity_scale = scale});
    run(world, 3);
    return positions(world);
  };
  EXPECT_EQ(heap_under(kG / 4, 4), heap_under(kG, 1));
}

TEST(GravityScale, SetsWhatARodCarries) {
  World world({.bounds = kOpen, .gravity = kDown});
  const BodyId bob = world.add_disc({.position = {0, 100}, .mass = 2, .gravity_scale = 0.5});
  const LinkId rod = world.add_rod({.from = Vec2{0, 0}, .to = bob});
  run(world, 3);
  EXPECT_NEAR(world.tension(rod), kG, 1e-6);
  world.set_gravity_scale(bob, 3);
  run(world, 1);
  EXPECT_NEAR(world.tension(rod), 6 * kG, 1e-6);
}

TEST(GravityScale, TipsAnAtwoodMachineOfEqualMasses) {
  World world({.bounds = kOpen, .gravity = kDown});
  const BodyId heavy = world.add_disc({.position = {0, 900}, .mass = 1, .gravity_scale = 2});
  const BodyId light = world.add_disc({.position = {100, 900}, .mass = 1});
  world.add_rope({.from = heavy, .to = light, .through = {{0, 0}, {100, 0}}});
  run(world, 1);
  EXPECT_NEAR(world.velocity(heavy).y, kG / 2, 1e-6);
}

TEST(GravityScale, WakesASleeperAndIsBooked) {
  World world({.gravity = kDown, .restitution = 0});
  const BodyId ball = add_ball(world, {400, 300});
  run(world, 4);
  const Vec2 rest = world.position(ball);
  world.set_gravity_scale(ball, -0.5);
  run(world, 1);
  EXPECT_TRUE(near(world.position(ball), rest - Vec2{0, kG / 4}, 1e-6));
  world.set_gravity_scale(ball, 1);
  EXPECT_NEAR(world.energy().added, 1.5 * kG * kG / 4, 1e-3);
  EXPECT_NEAR(world.energy().error, 0, 1e-3);
}

TEST(GravityScale, LeavesBuoyancyAsItIs) {
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_fluid({.density = 1});
  const BodyId ball = world.add_disc({.density = 2, .gravity_scale = 0.25});
  run(world, 1);
  EXPECT_TRUE(near(world.velocity(ball), {0, kG * (0.25 - 0.5)}, 1e-9));
}

TEST(GravityScale, HoldsInAGasAndAcrossAWrappingEdge) {
  World world = make_gas({.count = 300, .cover = 0.05}, {.bounds = kWrap, .gravity = {0, 50}});
  double weight = 0;
  bool floats = false;
  for (const BodyId disc : world.bodies()) {
    floats = !floats;
    world.set_gravity_scale(disc, floats ? -0.5 : 1);
    weight += world.mass(disc) * 50 * world.gravity_scale(disc);
  }
  const Vec2 before = total_momentum(world);
  run(world, 2);
  EXPECT_TRUE(near(total_momentum(world) - before, {0, 2 * weight}, 1e-9 * weight));
  EXPECT_NEAR(world.energy().error, 0, 1e-9 * kinetic_energy(world));
}

TEST(OwnDrag, DecaysExponentiallyAtAnyRate) {
  for (const double rate : {0.1, 3.0, 20.0, 500.0, 1e7}) {
    World world({.bounds = kOpen});
    const BodyId ball =
        world.add_disc({.velocity = {100, 0}, .spin = 7, .linear_drag = rate, .spin_drag = 1});
    const BodyId box = world.add_box({.position = {0, 500},
                                      .velocity = {100, 0},
                                      .spin = 7,
                                      .size = Vec2{9, 4},
                                      .spin_drag = rate});
    const double start = kinetic_energy(world);
    run(world, 0.5);
    const double left = std::exp(-rate / 2);
    EXPECT_NEAR(world.velocity(ball).x, 100 * left, 1e-10) << rate;
    EXPECT_NEAR(world.position(ball).x * rate, 100 * (1 - left), 0.02);
    EXPECT_NEAR(world.spin(ball), 7 * std::exp(-0.5), 1e-10);
    EXPECT_NEAR(world.spin(box), 7 * left, 1e-10);
    EXPECT_NEAR(world.angle(box) * rate, 7 * (1 - left), 0.002);
    EXPECT_EQ(world.velocity(box).x, 100);
    EXPECT_NEAR(world.energy().lost.drag, start - kinetic_energy(world), 1e-9 * start);
  }
}

TEST(OwnDrag, AddsToTheWorlds) {
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_drag({.linear = 3});
  const BodyId ball = world.add_disc({.gravity_scale = 2, .linear_drag = 7});
  run(world, 5);
  EXPECT_NEAR(world.velocity(ball).y, 2 * kG / 10, 1e-9);
}

TEST(OwnDrag, SlowsEveryDiscOfAGas) {
  World world = make_gas({.count = 300, .cover = 0.05});
  for (const BodyId disc : world.bodies()) world.set_linear_drag(disc, 0.5);
  const double start = kinetic_energy(world);
  run(world, 1);
  EXPECT_NEAR(kinetic_energy(world) / start, std::exp(-1), 1e-9);
}

// Two thirds of a rolling disc's energy is in its travel, and a third in its spin.
TEST(OwnDrag, SlowsARollingDiscByItsShares) {
  for (const auto& [linear, spin] : {Vec2{1.5, 0}, Vec2{0, 3}, Vec2{0.3, 2.4}}) {
    World world = make_floor(0, 1);
    const BodyId ball = world.add_disc({.position = {0, -0.1},
                                        .velocity = {1, 0},
                                        .spin = 10,
                                        .radius = 0.1,
                                        .linear_drag = linear,
                                        .spin_drag = spin});
    const double start = kinetic_energy(world);
    run(world, 2);
    EXPECT_NEAR(world.velocity(ball).x / std::exp(-2), 1, 1e-3) << linear;
    EXPECT_NEAR(world.spin(ball) * 0.1, world.velocity(ball).x, 1e-9);
    EXPECT_NEAR(world.energy().lost.drag, start - kinetic_energy(world), 1e-3 * start);
  }
}

TEST(OwnDrag, OnSpinCanLockAWheelSoThatItSkids) {
  World world = make_floor(0, 0.5);
  const BodyId ball =
      world.add_disc({.position = {0, -0.1}, .velocity = {3, 0}, .radius = 0.1, .spin_drag = 1e6});
  run(world, 2);
  EXPECT_NEAR(world.position(ball).x, 9 / kEarth, 1e-3);
  EXPECT_NEAR(speed(world, ball), 0, 1e-4);
}

TEST(OwnDrag, IsSharedAlongARod) {
  for (const double rate : {0.5, 4.0, 40.0}) {
    World world({.bounds = kOpen});
    const BodyId sail = world.add_disc({.velocity = {100, 0}, .mass = 1, .linear_drag = rate});
    const BodyId load = add_ball(world, {50, 0}, {100, 0}, 3);
    world.add_rod({.from = sail, .to = load});
    const double start = kinetic_energy(world);
    run(world, 4 / rate);
    EXPECT_NEAR(world.velocity(load).x, 100 / std::exp(1), 0.1) << rate;
    EXPECT_NEAR(world.velocity(sail).x, world.velocity(load).x, 1e-6);
    EXPECT_NEAR(world.energy().lost.drag, start - kinetic_energy(world), 1e-3 * start);
  }
}

// Eight ninths of this bob's energy is in its travel, and a ninth in its spin.
TEST(OwnDrag, IsSharedThroughAHinge) {
  for (const auto& [linear, spin] : {Vec2{1.125, 0}, Vec2{0, 9}, Vec2{0.5, 5}}) {
    World world({.bounds = kOpen});
    const BodyId bob = world.add_disc({.position = {1, 0},
                                       .velocity = {0, 2},
                                       .spin = 2,
                                       .radius = 0.5,
                                       .linear_drag = linear,
                                       .spin_drag = spin});
    world.add_hinge({.to = bob, .at = Vec2{}});
    const double start = kinetic_energy(world);
    run(world, 1);
    EXPECT_NEAR(world.spin(bob), 2 / std::exp(1), 1e-3) << linear;
    EXPECT_NEAR(world.energy().lost.drag, start - kinetic_energy(world), 1e-3 * start);
  }
}

TEST(OwnDrag, BringsPoolBallsToRest) {
  World world({.size = {2.5, 1.25}, .restitution = 0.9, .friction = 0.2});
  DiscDef ball{.position = {0.5, 0.61}, .velocity = {6, 0}, .spin = 40, .radius = 0.03};
  ball.linear_drag = 0.8;
  ball.spin_drag = 1.2;
  world.add_disc(ball);
  ball.velocity = {};
  for (const Vec2 place : {Vec2{1.8, 0.625}, Vec2{1.853, 0.594}, Vec2{1.853, 0.656}}) {
    ball.position = place;
    world.add_disc(ball);
  }
  const double start = kinetic_energy(world);
  run(world, 25);
  for (const BodyId each : world.bodies()) {
    EXPECT_LT(speed(world, each), 1e-7);
    EXPECT_LT(std::abs(world.spin(each)), 1e-6);
  }
  EXPECT_NEAR(total_lost(world), start, 1e-9 * start);
}

}  // namespace
}  // namespace carom::lab
