// Lasting contact of bodies that are not discs, against statics and closed forms.
#include <cmath>
#include <utility>
#include <vector>

#include "expect.hpp"
#include "rigid.hpp"

namespace carom::lab {
namespace {

double move_in(World world, double seconds) {
  const std::vector<Vec2> start = positions(world);
  run(world, seconds);
  return farthest_move(world, start);
}

TEST(PolygonContacts, ABlockHoldsOnASlopeByItsStaticFrictionAndSlidesByItsKinetic) {
  const double angle = 0.4;
  for (const double share : {1.02, 0.98}) {
    World world = make_floor(0, 0.2, on_slope(angle));
    world.set_default_static_friction(share * std::tan(angle));
    add_block(world, {0, -0.1}, {1, 0.2});
    const double sliding = kEarth * (std::sin(angle) - 0.2 * std::cos(angle));
    EXPECT_NEAR(move_in(world, 2), share > 1 ? 0 : 2 * sliding, share > 1 ? 1e-9 : 0.01);
  }
}

TEST(PolygonContacts, ATallBlockTipsOnceItsDiagonalPassesThePlumbLine) {
  for (const double share : {0.98, 1.02}) {
    World world = make_floor(0, 1, on_slope(share * std::atan(0.3)));
    const BodyId block = add_block(world, {0, -0.5}, {0.3, 1});
    run(world, 5);
    EXPECT_NEAR(world.angle(block), share > 1 ? kPi / 2 : 0, 1e-3);
  }
}

// Housner 1963.
TEST(PolygonContacts, ARockingBlockKeepsItsAngularMomentumAboutEachNewCorner) {
  const double slenderness = std::atan(0.3);
  const double kept = std::pow(1 - 1.5 * std::pow(std::sin(slenderness), 2), 2);
  for (const double tilt : {0.04, 0.06, 0.08, 0.1, 0.15, 0.2}) {
    World world = make_floor(0, 2);
    const BodyId block = world.add_box({.position = Vec2{0.15, 0} + turned_by({-0.15, -0.5}, tilt),
                                        .angle = tilt,
                                        .size = {{0.3, 1}}});
    const auto above_rest = [&] {
      return kinetic_energy(world) / world.mass(block) - kEarth * (world.center(block).y + 0.5);
    };
    const double energy = above_rest();
    while (world.angle(block) > -0.02 && world.time() < 2) world.step();
    EXPECT_NEAR(above_rest() / energy, kept, 0.003);
  }
}

TEST(PolygonContacts, ARollerIsAsSlowAsItsInertiaSays) {
  for (const double share : {0.4, 1.0}) {
    World world({.bounds = kOpen, .gravity = on_slope(0.3), .restitution = 0, .friction = 0.6});
    world.add_box({.position = {0, 1}, .size = {{100, 2}}, .fixed = true});
    world.add_body({.position = {0, -0.2}, .radius = 0.2, .mass = 1, .inertia = share * 0.04});
    EXPECT_NEAR(move_in(world, 2), 2 * on_slope(0.3).x / (1 + share), 1e-6);
  }
}

TEST(PolygonContacts, ACrookedColumnStandsAtAnyRestitution) {
  for (const double restitution : {0.0, 1.0}) {
    World world = make_floor(restitution, 0.5);
    for (int level = 0; level < 30; ++level)
      add_block(world, {0.03 * std::sin(level * 2.0), -0.5 - level});
    EXPECT_LT(move_in(world, 3), 1e-6);
  }
}

World make_pyramid(World world, int base) {
  for (int row = 0; row < base; ++row) {
    for (int at = 0; at < base - row; ++at) add_block(world, {at + row / 2.0, -0.5 - row});
  }
  return world;
}

TEST(PolygonContacts, APyramidSagsByUnderAThousandthOfItsHeightAndComesToRest) {
  World world = make_pyramid(make_floor(0, 0.6), 40);
  const std::vector<Vec2> start = positions(world);
  run(world, 1.5);
  EXPECT_LT(farthest_move(world, start), 0.04);
  EXPECT_LT(rms_speed(world), 1e-3);
  EXPECT_EQ(world.impact_count(), 0U);
}

TEST(PolygonContacts, APyramidFallsAsleepAndABallWakesIt) {
  for (const int base : {3, 10}) {
    World empty({.bounds = kOpen, .gravity = {0, kEarth}, .restitution = 0, .friction = 0.6});
    empty.add_wall({.points = {{-100, 0}, {100, 0}}});
    World world = make_pyramid(empty, base);
    run(world, 6);
    ASSERT_EQ(kinetic_energy(world), 0);

    const BodyId top = world.bodies().back();
    const Vec2 start = world.position(top);
    world.add_disc({.position = start - Vec2{3, 0}, .velocity = {50, 0}, .radius = 0.3, .mass = 5});
    run(world, 0.5);
    EXPECT_GT(world.position(top).x - start.x, 5);
  }
}

TEST(PolygonContacts, ALightBoxCarriesOneOfAThousandTimesItsMass) {
  World world = make_floor(0, 0.5);
  const BodyId light = world.add_box({.position = {0, -0.5}, .size = {{1, 1}}, .mass = 1});
  const BodyId heavy = world.add_box({.position = {0.2, -2.5}, .size = {{3, 2}}, .mass = 1000});
  run(world, 3);
  EXPECT_TRUE(near(world.position(light), {0, -0.5}, 2e-3));
  EXPECT_TRUE(near(world.position(heavy), {0.2, -2}, 2e-3));
}

TEST(PolygonContacts, ASmoothStackRidesALiftAsItWouldStandOnTheGround) {
  World world({.bounds = kOpen, .gravity = {0, kEarth}});
  world.add_box(
      {.position = {0, 0.5}, .size = {{8, 1}}, .motion = {{.amplitude = {0, 1}, .omega = 1}}});
  world.set_velocity(world.add_box({.position = {0, -0.5}, .size = {{1, 1}}, .mass = 1}), {0, 1});
  const BodyId heavy =
      world.add_box({.position = {0.2, -1.5}, .velocity = {0, 1}, .size = {{1, 1}}, .mass = 1000});
  run(world, 5);
  EXPECT_TRUE(near(world.position(heavy), {0.2, std::sin(5.0) - 1.5}, 1e-6));
}

// A round arch needs a thickness of 0.1075 of its radius (Milankovitch).
TEST(PolygonContacts, AnArchStandsOnlyIfItIsThickEnough) {
  for (const double thickness : {0.125, 0.095}) {
    World world = make_floor(0, 0.8);
    const auto corner = [&](double side, int joint) {
      return turned_by({3 + 1.5 * side * thickness, 0}, -kPi * joint / 19);
    };
    for (int stone = 0; stone < 19; ++stone)
      world.add_polygon({.points = {corner(-1, stone), corner(1, stone), corner(1, stone + 1),
                                    corner(-1, stone + 1)}});
    const double moved = move_in(world, 3);
    EXPECT_TRUE(thickness > 0.1075 ? moved < 1e-4 : moved > 1) << moved;
  }
}

std::vector<World> make_floors_with_seams() {
  std::vector<World> floors(3, World({.bounds = kOpen, .gravity = {0, kEarth}, .restitution = 0}));
  std::vector<Vec2> line;
  std::vector<Vec2> comb{{30, 0}, {-1, 0}};
  for (int at = -1; at <= 30; ++at) {
    floors[0].add_box({.position = {at + 0.5, 0.5}, .size = {{1, 1}}, .fixed = true});
    line.push_back({1.0 * at, 0});
    comb.push_back({1.0 * at, at % 2 == 0 ? 0.3 : 2});
  }
  floors[1].add_wall({.points = line});
  floors[2].add_polygon({.points = comb, .fixed = true});
  return floors;
}

TEST(PolygonContacts, NothingSnagsOnASeamAtAnySpeed) {
  const std::vector<BodyDef> sliders{{.size = {{0.5, 0.5}}},
                                     {.size = {{0.8, 0.5}}, .rounding = 0.1},
                                     {.length = 0.6, .radius = 0.25},
                                     {.radius = 0.25}};
  for (const World& floor : make_floors_with_seams()) {
    for (BodyDef slider : sliders) {
      for (const double along : {0.02, 2.0, 20.0}) {
        World world = floor;
        slider.position = {0.74, -0.3};  // It lands first, and so has sunk a little.
        slider.velocity = {along, 0};
        const BodyId body = world.add_body(slider);
        run(world, 1);
        EXPECT_TRUE(near(world.position(body), {0.74 + along, -0.25}, 5e-4 * (1 + along)))
            << along << ", " << slider.radius << ", " << floor.body_count();
        EXPECT_NEAR(world.angle(body), 0, 1e-3);
      }
    }
  }
}

TEST(PolygonContacts, AnElasticBoxSlidesOverLooseTilesWithoutStirringThem) {
  World world = make_floor(1, 0);
  for (int at = 0; at < 12; ++at) add_block(world, {1.0 * at, -0.5});
  const BodyId slider =
      world.add_box({.position = {0.25, -1.5}, .velocity = {5, 0}, .size = {{1, 1}}});
  run(world, 2);
  EXPECT_TRUE(near(world.position(slider), {10.25, -1.5}, 1e-3));
  EXPECT_EQ(world.impact_count(), 0U);
}

TEST(PolygonContacts, ADrumThatTurnsCarriesItsBoxesAndSpillsNone) {
  World world({.bounds = kOpen, .gravity = {0, kEarth}, .restitution = 0.2, .friction = 0.6});
  const BodyId drum =
      world.add_polygon({.spin = 1,
                         .points = {{-2.1, -2.1}, {2.1, -2.1}, {2.1, 2.1}, {-2.1, 2.1}},
                         .holes = {{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}},
                         .driven = true});
  for (int at = 0; at < 49; ++at) {
    const int row = at / 7;
    add_block(world, Vec2{at % 7 - 3.0, row - 3.0} * 0.5, {0.4, 0.3});
  }
  run(world, 5);
  for (const Vec2 place : positions(world)) {
    const Vec2 inside = turned_by(place, -world.angle(drum));
    EXPECT_LT(std::max(std::abs(inside.x), std::abs(inside.y)), 1.86);
  }
  EXPECT_LT(worst_depth(world), 0.01);
  EXPECT_TRUE(world.warnings().empty());
}

}  // namespace
}  // namespace carom::lab
