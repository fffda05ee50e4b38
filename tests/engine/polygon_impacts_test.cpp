// Impacts of bodies that are not discs, against closed forms.
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "expect.hpp"
#include "rigid.hpp"

namespace carom::lab {
namespace {

TEST(PolygonImpacts, ABallSetsAFreeRodSpinningByItsOffset) {
  for (const auto& [restitution, offset] : {std::pair(1.0, 0.8), std::pair(0.4, -0.3)}) {
    World world({.bounds = kOpen, .restitution = restitution});
    const BodyId ball =
        world.add_disc({.position = {-1, offset}, .velocity = {7, 0}, .radius = 0.1, .mass = 2});
    const BodyId rod = world.add_box({.size = {{0.2, 3}}, .mass = 5});
    const std::vector<Impact> impacts = record(world, 0.15);

    const double inertia = 5 * (9 + 0.04) / 12;
    const double impulse = (1 + restitution) * 7 / (0.5 + 0.2 + offset * offset / inertia);
    ASSERT_EQ(impacts.size(), 1U);
    EXPECT_NEAR(impacts[0].time, 0.8 / 7, 1e-10);
    EXPECT_NEAR(impacts[0].impulse, impulse, 1e-9);
    EXPECT_TRUE(near(impacts[0].point, {-0.1, offset}, 1e-9));
    EXPECT_TRUE(near(world.velocity(ball), {7 - impulse / 2, 0}, 1e-9));
    EXPECT_NEAR(world.spin(rod), -impulse * offset / inertia, 1e-9);
  }
}

TEST(PolygonImpacts, ACapsuleThatMeetsADiscEndOnBouncesStraightBack) {
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 axis = std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}[quarter];
    World world({.bounds = kOpen});
    world.add_disc({.position = axis * 6, .radius = 5, .fixed = true});
    const BodyId capsule = world.add_body(
        {.velocity = axis, .angle = quarter * kPi / 2, .length = 0.5, .radius = 0.25});
    run(world, 1);
    EXPECT_TRUE(near(world.velocity(capsule), -axis, 1e-9)) << quarter;
    EXPECT_TRUE(near(world.position(capsule), {}, 1e-9)) << quarter;
  }
}

TEST(PolygonImpacts, AFlatLandingIsOneImpactAndStaysFlatEvenAsItSlides) {
  for (const double friction : {0.0, 0.2}) {
    World world = make_floor(0.5, friction, {});
    const BodyId box = world.add_box({.position = {0, -1}, .velocity = {5, 4}, .size = {{2, 0.5}}});
    const std::vector<Impact> impacts = record(world, 0.5);
    EXPECT_EQ(impacts.size(), 1U);
    EXPECT_TRUE(near(world.velocity(box), {5 - friction * 1.5 * 4, -2}, 1e-9));
    EXPECT_NEAR(world.spin(box), 0, 1e-9);
  }
}

TEST(PolygonImpacts, ABladeThatTurnsManyTimesInAStepHitsWhatItSweeps) {
  World world({.bounds = kOpen});
  world.add_box({.spin = 5000, .size = {{2, 1e-4}}, .driven = true});
  const BodyId grain =
      world.add_box({.position = {0, 0.5}, .size = {{1e-4, 1e-4}}, .rotates = false});
  world.step();
  EXPECT_NEAR(speed(world, grain), 2 * 5000 * 0.5, 2);
}

TEST(PolygonImpacts, ThinPlatesSwapTheirSpeedsHoweverFast) {
  for (const double fast : {1.0, 1e3, 1e6}) {
    World world({.bounds = kOpen});
    const BodyId left =
        world.add_box({.position = {-0.21 * fast, 0}, .velocity = {fast, 0}, .size = {{1e-3, 1}}});
    add_block(world, {}, {1e-3, 1});
    run(world, 0.5);
    EXPECT_NEAR(speed(world, left), 0, 1e-9 * fast);
    EXPECT_NEAR(total_momentum(world).x / world.mass(left), fast, 1e-9 * fast);
  }
}

/// Stronge's law in small parts, for a unit mass whose point at `arm` strikes the floor.
std::pair<Vec2, double> integrate_impact(Vec2 velocity, Vec2 arm, double inertia,
                                         double restitution, double friction) {
  const double part = velocity.y * 1e-5;
  double spin = 0;
  double taken = 0;
  double given = 0;
  while (true) {
    const Vec2 at_point = velocity + Vec2{-arm.y, arm.x} * spin;
    (at_point.y > 0 ? taken : given) += std::abs(at_point.y) * part;
    if (at_point.y <= 0 && given >= restitution * restitution * taken) return {velocity, spin};
    const Vec2 impulse = Vec2{-std::copysign(friction, at_point.x), -1} * part;
    velocity += impulse;
    spin += cross(arm, impulse) / inertia;
  }
}

TEST(PolygonImpacts, ARoughCornerFollowsStrongesLawWhetherItSticksSlipsOrTurnsBack) {
  for (const double friction : {0.1, 0.5, 2.0}) {
    for (const double along : {-4.0, -0.3, 0.4, 4.0}) {
      const Vec2 arm = turned_by({0.5, 0.05}, 0.9);
      World world = make_floor(0.7, friction, {});
      const BodyId bar = world.add_box({.position = {0, -arm.y - 0.03},
                                        .velocity = {along, 2},
                                        .angle = 0.9,
                                        .size = {{1, 0.1}},
                                        .mass = 1});
      const double energy = kinetic_energy(world);
      world.step();

      const auto [velocity, spin] =
          integrate_impact({along, 2}, arm, world.inertia(bar), 0.7, friction);
      EXPECT_TRUE(near(world.velocity(bar), velocity, 1e-3)) << friction << ", " << along;
      EXPECT_NEAR(world.spin(bar), spin, 4e-3);
      EXPECT_NEAR(total_lost(world), energy - kinetic_energy(world), 1e-12);
    }
  }
}

TEST(PolygonImpacts, ACornerThatTwoPartsShareIsOnePoint) {
  World world = make_floor(0.7, 0.5, {});
  const BodyId dart = world.add_polygon({.position = {0, -0.02},
                                         .velocity = {-0.3, 2},
                                         .angle = 0.5,
                                         .points = {{0, 0}, {-0.4, -1}, {0, -0.6}, {0.4, -1}},
                                         .mass = 1});
  const auto [velocity, spin] = integrate_impact(
      {-0.3, 2}, world.position(dart) - world.center(dart), world.inertia(dart), 0.7, 0.5);
  world.step();
  EXPECT_TRUE(near(world.velocity(dart), velocity, 1e-3));
  EXPECT_NEAR(world.spin(dart), spin, 4e-3);
}

TEST(PolygonImpacts, ADrivenFloorGivesTheImpactOfAFixedOneInItsOwnFrame) {
  const auto outcome = [](bool is_driven) {
    const Vec2 frame = is_driven ? Vec2{3, -1} : Vec2{};
    World world({.bounds = kOpen, .restitution = 0.6, .friction = 0.4});
    world.add_box({.position = {0, 1},
                   .velocity = frame,
                   .size = {{20, 2}},
                   .fixed = !is_driven,
                   .driven = is_driven});
    const BodyId bar = world.add_box({.position = {0, -0.45},
                                      .velocity = frame + Vec2{0.5, 2},
                                      .angle = 0.9,
                                      .size = {{1, 0.1}}});
    run(world, 2.0 / 60);
    return std::pair(world.velocity(bar) - frame, world.spin(bar));
  };
  EXPECT_GT(std::abs(outcome(false).second), 1);
  EXPECT_TRUE(near(outcome(true).first, outcome(false).first, 1e-9));
  EXPECT_NEAR(outcome(true).second, outcome(false).second, 1e-9);
}

TEST(PolygonImpacts, BlocksOnASmoothFloorCountTheDigitsOfPi) {
  World world({.size = {1e4, 6}, .gravity = {0, kEarth}});
  const BodyId light = world.add_box({.position = {1.03, 5.5}, .size = {{1, 1}}, .mass = 1});
  world.add_box({.position = {3, 5.5}, .velocity = {-1, 0}, .size = {{1, 1}}, .mass = 1e4});
  const double energy = kinetic_energy(world);
  run(world, 20);
  EXPECT_EQ(world.impact_count(), 314U);
  EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-9);
  EXPECT_NEAR(world.position(light).y, 5.5, 1e-9);
}

TEST(PolygonImpacts, ABoxThatFitsItsShaftExactlyFallsFreelyAsItRattles) {
  World world({.size = {1, 20}, .gravity = {0, kEarth}});
  const BodyId box = world.add_box({.position = {0.5, 1}, .velocity = {0.1, 0}, .size = {{1, 1}}});
  const double energy = total_energy(world);
  run(world, 1);
  EXPECT_TRUE(near(world.position(box), {0.5, 1 + kEarth / 2}, 2e-3));
  EXPECT_NEAR(total_energy(world) / energy, 1, 1e-9);
}

TEST(PolygonImpacts, AHeavyBoxBouncesOffARoughElasticStackOnWhichNothingSlips) {
  World world = make_floor(1, 0.5);
  add_block(world, {0, -0.5});
  add_block(world, {0, -1.5});
  world.add_box({.position = {0, -8}, .size = {{2, 2}}, .mass = 40});
  const double energy = total_energy(world);
  run(world, 1.3);
  EXPECT_NEAR(total_energy(world), energy, 1e-3 * 40 * kEarth * 5);
}

TEST(PolygonImpacts, ATumblingBoxKeepsItsEnergyInsideARing) {
  World world({.size = {1, 3}, .bounds = kOpen, .gravity = {0, kEarth}});
  world.add_wall({.center = Vec2{}, .radius = 3});
  const BodyId box =
      world.add_box({.position = {0.5, 0}, .velocity = {3, 0}, .spin = 2, .size = {{1.2, 0.4}}});
  const double energy = total_energy(world);
  for (int step = 0; step < 1200; ++step) {
    world.step();
    for (const Vec2 corner : world.corners(box)) ASSERT_LT(length(corner), 3 + 1e-8);
  }
  EXPECT_GT(world.impact_count(), 20U);
  EXPECT_NEAR(total_energy(world) / energy, 1, 1e-9);
}

TEST(PolygonImpacts, AGasThatWrapsPutsAThirdOfItsEnergyIntoSpin) {
  World world({.size = {20, 20}, .bounds = kWrap});
  for (int at = 0; at < 100; ++at) {
    const int row = at / 10;
    world.add_body({.position = Vec2{at % 10 + 0.5, row + 0.5} * 2,
                    .velocity = turned_by({5, 0}, at * 2.4),
                    .sides = 3 + at % 3,
                    .radius = 0.7});
  }
  const double energy = kinetic_energy(world);
  run(world, 3);
  double in_spin = 0;
  for (int sample = 0; sample < 100; ++sample) {
    run(world, 0.1);
    for (const BodyId body : world.bodies())
      in_spin += world.inertia(body) * std::pow(world.spin(body), 2) / 200;
  }
  EXPECT_NEAR(in_spin / energy, 1.0 / 3, 0.02);
  EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-10);
}

TEST(PolygonImpacts, EachShapeOfACompoundHasItsOwnMaterialAndIsNamedInTheImpact) {
  for (const bool is_fixed : {false, true}) {
    World world({.bounds = kOpen});
    world.add_body({.shapes = {{.position = {-2, 0}, .size = {{2, 2}}},
                               {.position = {2, 0}, .size = {{2, 2}}, .restitution = 0.25}},
                    .fixed = is_fixed,
                    .driven = !is_fixed});
    const BodyId lively = world.add_disc({.position = {-2, -2}, .velocity = {0, 4}, .radius = 0.5});
    const BodyId dull = world.add_disc({.position = {2, -3}, .velocity = {0, 4}, .radius = 0.5});
    const std::vector<Impact> impacts = record(world, 1);
    EXPECT_TRUE(near(world.velocity(lively), {0, -4}, 1e-9));
    EXPECT_TRUE(near(world.velocity(dull), {0, -1}, 1e-9));
    ASSERT_EQ(impacts.size(), 2U);
    EXPECT_EQ(impacts[0].a.part + impacts[0].b.part, 0);
    EXPECT_EQ(impacts[1].a.part + impacts[1].b.part, 1);
  }
}

}  // namespace
}  // namespace carom::lab
