// Drag, fluids and wind that are strong enough to hold a body, or to stop it within a step.
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

/// With a floor along y = 0, which gravity makes a slope.
World make_slope(double downhill, double friction = 0) {
  World world({.bounds = kOpen, .gravity = {downhill, kG}, .restitution = 0, .friction = friction});
  world.add_wall({.points = {{-5000, 0}, {5000, 0}}});
  return world;
}

/// Of diameter 1, so that a fluid's coefficients are its forces.
BodyId add_grain(World& world, double mass, Vec2 position = {}, Vec2 velocity = {}) {
  return world.add_disc(
      {.position = position, .velocity = velocity, .radius = 0.5, .mass = mass, .rotates = false});
}

void expect_clean(const World& world) {
  EXPECT_TRUE(world.warnings().empty());
  const Energy energy = world.energy();
  EXPECT_LE(std::abs(energy.error), 1e-4 * (energy.lost.drag + std::abs(energy.added)));
}

TEST(ConstantDrag, HoldsABodyOnASlopeUpToItsStrength) {
  for (const double constant : {40.0, 49.0, 51.0, 100.0, 5000.0}) {
    World world = make_slope(50);
    world.add_drag({.constant = constant});
    const BodyId ball = add_ball(world, {0, -10});
    run(world, 4);
    const double net = std::max(50 - constant, 0.0);
    EXPECT_TRUE(near(world.position(ball), {8 * net, -10}, 1e-9)) << constant;
    EXPECT_TRUE(near(world.velocity(ball), {4 * net, 0}, 1e-9));
    EXPECT_NEAR(world.energy().lost.drag, constant * 8 * net, 1e-6);
  }
}

TEST(ConstantDrag, StopsASlidingBodyForGood) {
  World world = make_slope(50);
  world.add_drag({.constant = 100});
  const BodyId ball = add_ball(world, {0, -10}, {100, 0});
  run(world, 3);
  const Vec2 stop = world.position(ball);
  EXPECT_TRUE(near(stop, {100, -10}, 0.01));
  run(world, 3);
  EXPECT_EQ(world.position(ball), stop);
  expect_clean(world);
}

TEST(ConstantDrag, HoldsAStackOnceItHasTakenItsLoad) {
  World world = make_slope(50);
  world.add_drag({.constant = 100});
  const std::vector<BodyId> column = add_row(world, 4, {0, -10}, {0, -20});
  run(world, 1);
  const Vec2 top = world.position(column.back());
  EXPECT_TRUE(near(top, {0, -70}, 0.05));
  run(world, 5);
  EXPECT_TRUE(near(world.position(column.back()), top, 1e-9));
}

TEST(ConstantDrag, OfARowAddsUpAgainstAPush) {
  for (const double push : {290.0, 330.0}) {
    World world({.bounds = kOpen, .restitution = 0});
    world.add_drag({.constant = 100});
    const std::vector<BodyId> row = add_row(world, 3, {0, 0}, {20, 0});
    const auto speed_at = [&](std::uint64_t step) {
      while (world.steps() < step) {
        world.apply_force(row.front(), {push, 0});
        world.step();
      }
      return speed(world, row.back());
    };
    const double early = speed_at(60);
    EXPECT_NEAR(early, std::max(push - 300, 0.0) / 3, push > 300 ? 1 : 1e-9);
    EXPECT_NEAR(speed_at(240) - early, std::max(push - 300, 0.0), 0.01);
  }
}

TEST(ConstantDrag, HoldsWhatHangsAskew) {
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_drag({.constant = 100});
  const std::vector<BodyId> chain = add_row(world, 3, {3, 50}, {3, 50});
  world.add_rod({.from = Vec2{}, .to = chain[0]});
  world.add_rod({.from = chain[0], .to = chain[1]});
  world.add_rod({.from = chain[1], .to = chain[2]});
  const BodyId bob = add_ball(world, {200, 105});
  world.add_spring({.from = Vec2{200, 0}, .to = bob, .length = 0, .stiffness = 10});
  const std::vector<Vec2> start = positions(world);
  run(world, 5);
  for (std::size_t index = 0; index < start.size(); ++index)
    EXPECT_TRUE(near(positions(world)[index], start[index], 1e-6));
}

TEST(Dust, OfAnyMassFollowsTheExponential) {
  for (const double mass : {10.0, 1.0, 1e-2, 1e-7, 1e-10}) {
    World world({.bounds = kOpen, .gravity = kDown});
    world.add_fluid({.linear = 100});
    const BodyId grain = add_grain(world, mass, {}, {50, 0});
    run(world, 0.5);
    const double lag = mass / 100;
    const double gone = -std::expm1(-0.5 / lag);
    EXPECT_NEAR(world.velocity(grain).y / (kG * lag * gone), 1, 1e-9) << mass;
    EXPECT_NEAR(world.position(grain).y / (kG * lag * (0.5 - lag * gone)), 1, 1e-6) << mass;
    EXPECT_NEAR(world.position(grain).x / (50 * lag * gone), 1, 1e-4) << mass;
    const double fallen = mass * kG * world.position(grain).y;
    EXPECT_NEAR(world.energy().lost.drag / (mass * 1250 + fallen - kinetic_energy(world)), 1, 1e-9);
    expect_clean(world);
  }
}

TEST(Dust, ReachesTheTerminalSpeedOfAnyLaw) {
  for (const double mass : {1e-2, 1e-7, 1e-14}) {
    World world({.bounds = kOpen, .gravity = kDown});
    // Buoyancy and constant drag each bear a quarter of the weight.
    world.add_fluid({.quadratic = 20, .density = mass / kPi});
    world.add_drag({.constant = kG / 4});
    const BodyId grain = add_grain(world, mass);
    run(world, 0.5);
    EXPECT_NEAR(world.velocity(grain).y / std::sqrt(mass * kG / 2 / 20), 1, 1e-6) << mass;
    EXPECT_NEAR(world.energy().added / (mass * kG / 4 * world.position(grain).y), -1, 1e-3);
    expect_clean(world);
  }
}

TEST(Dust, SlidesDownASlopeUnlessFrictionHoldsIt) {
  for (const double mass : {1.0, 1e-3, 1e-9}) {
    for (const double friction : {0.0, 0.6}) {
      World world = make_slope(500, friction);
      world.add_fluid({.linear = 50});
      const BodyId grain = add_grain(world, mass, {0, -0.5});
      run(world, 1);
      EXPECT_NEAR(world.velocity(grain).x / (mass * 500 / 50), friction == 0 ? 1 : 0, 1e-6) << mass;
      EXPECT_NEAR(world.position(grain).y, -0.5, 1e-9);
    }
  }
}

TEST(Dust, OnASpringCreepsHome) {
  for (const double mass : {1e-3, 1e-5}) {
    World world({.bounds = kOpen});
    world.add_fluid({.linear = 100});
    const BodyId grain = add_grain(world, mass, {100, 0});
    world.add_spring({.from = Vec2{}, .to = grain, .length = 0, .stiffness = 200});
    run(world, 0.5);
    EXPECT_NEAR(world.position(grain).x, 100 / std::numbers::e, 0.01) << mass;
    expect_clean(world);
  }
}

TEST(Dust, BrakesAHeavyBodyThatItIsTiedToOrUnder) {
  for (const bool is_tied : {true, false}) {
    World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
    world.add_fluid({.linear = 20, .groups = {0}});
    const BodyId light = add_ball(world, {0, 0}, {}, 0.01);
    const BodyId heavy = world.add_disc({.position = {0, -20}, .mass = 20, .group = 1});
    if (is_tied) world.add_rod({.from = light, .to = heavy});
    run(world, 1);
    EXPECT_NEAR(world.velocity(heavy).y, 20.01 * kG / 400, 1e-3) << is_tied;
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Wind, OfAnyStrengthCarriesABodyAndPinsItToAWall) {
  for (const double linear : {1e5, 1e12}) {
    World world({.bounds = kOpen});
    world.add_wind({.velocity = {300, 40}, .linear = linear});
    world.add_wall({.points = {{100, -500}, {100, 500}}});
    const BodyId ball = add_ball(world, {0, 0});
    run(world, 0.2);
    EXPECT_TRUE(near(world.position(ball), Vec2{300, 40} * (0.2 - 1 / linear), 1e-9));
    run(world, 0.8);
    EXPECT_TRUE(near(world.position(ball), {90, 40}, 1e-3)) << linear;
    EXPECT_TRUE(near(world.velocity(ball), {0, 40}, 1e-6));
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Drag, StopsABulletWhereItsLawSays) {
  World air({.bounds = kOpen});
  air.add_drag({.quadratic = 1});
  const BodyId shot = add_ball(air, {0, 0}, {1e4, 0});
  run(air, 1);
  EXPECT_NEAR(air.position(shot).x / std::log(10'001), 1, 1e-3);
  EXPECT_NEAR(air.velocity(shot).x, 1e4 / 10'001, 1e-3);
  expect_clean(air);

  World mud({.bounds = kOpen});
  mud.add_drag({.linear = 300, .region = Box{0, -50, 100, 100}});
  const BodyId slug = add_grain(mud, 1, {-520, 0}, {3000, 0});
  run(mud, 1);
  EXPECT_NEAR(mud.position(slug).x, 10, 0.01);
  expect_clean(mud);
}

TEST(Drag, BringsAnElasticBallToRest) {
  for (const DragDef& drag : {DragDef{.linear = 2}, DragDef{.linear = 5}, DragDef{.linear = 20},
                              DragDef{.linear = 50}, DragDef{.quadratic = 0.5}}) {
    for (const double height : {2.0, 7.0, 30.0}) {
      World world({.bounds = kOpen, .gravity = kDown});
      world.add_wall({.points = {{-50, 0}, {50, 0}}});
      world.add_drag(drag);
      const BodyId ball = add_ball(world, {0, -10 - height});
      run(world, 8);
      EXPECT_TRUE(near(world.position(ball), {0, -10}, 1e-8)) << drag.linear << " " << height;
      EXPECT_TRUE(near(world.velocity(ball), {}, 1e-8));
    }
  }
}

TEST(Drag, LeavesTheLeastBounceOutsideItsRegion) {
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_wall({.points = {{-50, 0}, {50, 0}}});
  world.add_drag({.linear = 20, .region = Box{100, -100, 100, 100}});
  const BodyId ball = add_ball(world, {0, -10.01});
  run(world, 2);
  const double height = -10 - world.position(ball).y;
  EXPECT_NEAR(height + std::pow(speed(world, ball), 2) / (2 * kG), 0.01, 1e-9);
}

TEST(Drag, TakesAllThatAPendulumLosesInIt) {
  for (const double restitution : {0.0, 1.0}) {
    World world({.bounds = kOpen, .gravity = kDown, .restitution = restitution});
    world.add_drag({.linear = 1000});
    world.add_chain({.from = Vec2{}, .to = Vec2{200, 0}, .count = 2, .pinned = PinnedEnds::kFrom});
    const double start = total_energy(world);
    run(world, 2);
    EXPECT_NEAR(world.energy().lost.drag / (start - total_energy(world)), 1, 1e-8) << restitution;
    EXPECT_EQ(world.energy().lost.impacts, 0);
  }
}

TEST(Dust, GoesOnAlikeInASavedRun) {
  World world = make_slope(500, 0.2);
  world.add_fluid({.linear = 50});
  world.add_drag({.constant = 100});
  add_grain(world, 0.1, {0, -0.5});
  run(world, 0.1);
  World reopened = read_scene(save_run(world)).world;
  world.step();
  reopened.step();
  EXPECT_EQ(reopened.hash(), world.hash());
}

TEST(Motion, OfManyKilohertzStrikesAtItsTrueSpeed) {
  // The ball waits half way out, where the hammer has √3/2 of its top speed of 1000.
  for (const double omega : {1e3, 1e5, 1e6}) {
    World world({.bounds = kOpen});
    const double amplitude = 1000 / omega;
    world.add_disc({.motion = {{.amplitude = {amplitude, 0}, .omega = omega}}});
    const BodyId ball = add_ball(world, {20 + amplitude / 2, 0});
    world.step();
    EXPECT_NEAR(world.velocity(ball).x / (1000 * std::sqrt(3.0)), 1, 2e-3) << omega;
    EXPECT_TRUE(world.warnings().empty());
  }
}

}  // namespace
}  // namespace carom::lab
