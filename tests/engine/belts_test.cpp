// Surfaces that run along themselves, against closed forms and against surfaces that truly move.
#include <algorithm>
#include <cmath>
#include <vector>

#include "surfaces.hpp"

namespace carom::lab {
namespace {

enum class Conveyor : std::uint8_t { kWall, kFixedBox, kDrivenBox };
constexpr std::array kConveyors{Conveyor::kWall, Conveyor::kFixedBox, Conveyor::kDrivenBox};

/// Its top is the line y = 0, and runs toward +x.
void add_conveyor(World& world, Conveyor kind, double speed) {
  if (kind == Conveyor::kWall) {
    world.add_wall({.points = {{-50, 0}, {50, 0}}, .surface_speed = speed});
    return;
  }
  world.add_body({.position = {0, 1},
                  .size = {{100, 2}},
                  .fixed = kind == Conveyor::kFixedBox,
                  .driven = kind == Conveyor::kDrivenBox,
                  .surface_speed = speed});
}

TEST(Belts, BringAnyShapeUpToSpeedAndTurnHalfOfTheirWorkToHeat) {
  for (const Conveyor kind : kConveyors) {
    for (const BodyDef& def : upright_bodies()) {
      World world = make_air(0, 0.4);
      add_conveyor(world, kind, 2);
      const BodyId body = world.add_body(def);
      run(world, 3);
      EXPECT_TRUE(near(world.velocity(body), {2, 0}, 1e-9));
      EXPECT_TRUE(near(world.position(body), {6 - 2 / (0.4 * kEarth), -0.5}, 1e-3));
      EXPECT_NEAR(world.energy().added, 12, 1e-6);
      EXPECT_NEAR(world.energy().lost.friction, 6, 1e-6);
    }
  }
}

TEST(Belts, LeaveADiscRollingAtAThirdOfTheirSpeed) {
  for (const Conveyor kind : kConveyors) {
    for (const double height : {0.0, 0.7}) {
      World world = make_air(0.4, 0.3);
      add_conveyor(world, kind, 3);
      const BodyId disc =
          world.add_disc({.position = {0, -0.5 - height}, .radius = 0.5, .mass = 2});
      const Books books(world);
      run(world, 3);
      EXPECT_TRUE(near(world.velocity(disc), {1, 0}, 1e-9));
      EXPECT_NEAR(world.spin(disc), -4, 1e-9);
      EXPECT_NEAR(world.energy().added, 2 * 1 * 3, 1e-9);
      EXPECT_LT(books.unexplained(), 1e-3);
    }
  }
}

TEST(Belts, StrikeAsAFloorThatMovesWould) {
  for (const BodyDef& shape : {BodyDef{.radius = 0.3}, BodyDef{.size = {{1, 0.4}}},
                               BodyDef{.angle = 0.5, .size = {{1, 0.4}}},
                               BodyDef{.angle = 1, .length = 1, .radius = 0.1}}) {
    const auto bounce = [&](double belt, double drift) {
      World world = make_air(0.6, 0.3, {});
      add_conveyor(world, Conveyor::kWall, belt);
      BodyDef def = shape;
      def.position = {0, -1};
      def.velocity = {drift, 4};
      const BodyId body = world.add_body(def);
      const Books books(world);
      run(world, 1);
      EXPECT_LT(books.unexplained(), 1e-9);
      return std::pair(world.velocity(body) - Vec2{drift, 0}, world.spin(body));
    };
    for (const double belt : {0.5, -20.0}) {
      EXPECT_TRUE(near(bounce(belt, 0).first, bounce(0, -belt).first, 1e-8));
      EXPECT_NEAR(bounce(belt, 0).second, bounce(0, -belt).second, 1e-8);
    }
  }
}

TEST(Belts, RunOneWayOnBothSidesOfAWallAndRoundABody) {
  for (const double side : {1.0, -1.0}) {
    const auto carried_by = [&](const auto& add_belt) {
      World world = make_air(0, 1, {0, side * kEarth});
      add_belt(world);
      const BodyId box = world.add_box({.position = {0, -side * 0.6}, .size = {{1, 0.2}}});
      run(world, 1);
      return world.velocity(box).x;
    };
    const auto wall = [](World& world) {
      world.add_wall({.points = {{9, 0}, {-0.7, 0}, {-9, 0}}, .thickness = 1, .surface_speed = 2});
    };
    const auto body = [](World& world) {
      world.add_body({.size = {{18, 1}}, .fixed = true, .surface_speed = 2});
    };
    EXPECT_NEAR(carried_by(wall), -2, 1e-6);
    EXPECT_NEAR(carried_by(body), 2 * side, 1e-6);
  }
}

TEST(Belts, RunRoundARingTowardGrowingAngles) {
  for (const double side : {1.0, -1.0}) {  // Outside it, and inside.
    World world = make_air(1, 5, {});
    world.add_wall({.center = {{0, 0}}, .radius = 5, .surface_speed = 2});
    const BodyId puck = world.add_disc(
        {.position = {5 + side, 0}, .velocity = {-side, 0}, .radius = 0.5, .rotates = false});
    run(world, 1);
    EXPECT_TRUE(near(world.velocity(puck), {side, 2}, 1e-9));
  }
}

TEST(Belts, DriveABodyAsTracksDo) {
  for (BodyDef def : upright_bodies()) {
    World world = make_floor(0, 0.5);
    def.surface_speed = 2;
    const BodyId tank = world.add_body(def);
    run(world, 2);
    EXPECT_TRUE(near(world.velocity(tank), {2, 0}, 1e-9));
    EXPECT_NEAR(world.energy().added, 12, 1e-6);
  }
}

TEST(Belts, OnFreeBodiesKeepBothMomentaInAGas) {
  World world({.bounds = kOpen, .friction = 0.5});
  world.scatter(
      {.count = 200, .radius = 5, .speed = 50, .region = {{0, 0, 300, 300}}, .surface_speed = 80});
  const Vec2 momentum = total_momentum(world);
  const double angular = angular_momentum(world);
  const Books books(world);
  run(world, 0.25);
  EXPECT_GT(world.energy().added, 0.1 * world.energy().start);
  EXPECT_LT(books.unexplained(), 1e-9 * world.energy().start);
  EXPECT_TRUE(near(total_momentum(world), momentum, 1e-6));
  EXPECT_NEAR(angular_momentum(world), angular, 1e-3);
}

TEST(Belts, StirAGasFromAWall) {
  World world = make_gas({.count = 300, .cover = 0.1}, {.restitution = 1});
  const Vec2 size = world.settings().size;
  world.add_wall(
      {.points = {{0, size.y}, size}, .thickness = 0.01, .friction = 1, .surface_speed = 900});
  const Books books(world);
  run(world, 1);
  EXPECT_GT(world.energy().added, world.energy().start);
  EXPECT_LT(books.unexplained(), 1e-9 * world.energy().added);
}

TEST(Belts, HeatWhatIsHeldOnThemAndNeverLetItSleep) {
  for (const Conveyor kind : kConveyors) {
    World world = make_air(0, 0.4);
    add_conveyor(world, kind, 2);
    world.add_wall({.points = {{0.5, -0.05}, {0.5, -1}}, .friction = 0});
    const BodyId box =
        world.add_body({.position = {0, -0.1}, .size = {{1, 0.2}}, .mass = 3, .friction = 0});
    run(world, 10);
    // A driven body could crush the box, so its contact is soft.
    EXPECT_TRUE(near(world.position(box), {0, -0.1}, kind == Conveyor::kDrivenBox ? 1e-3 : 1e-6));
    EXPECT_NEAR(world.energy().added, 0.4 * 3 * kEarth * 2 * 10, 0.01);
    EXPECT_NEAR(world.energy().lost.friction, world.energy().added, 1e-3);
  }
}

TEST(Belts, PullNothingThroughAWedge) {
  for (BodyDef def : upright_bodies()) {
    World world = make_air(0, 0.8);
    add_conveyor(world, Conveyor::kWall, 2);
    world.add_wall({.points = {{4, 0}, {-4, -4}}, .friction = 0});
    def.friction = 0;
    const BodyId body = world.add_body(def);
    run(world, 2);
    const Vec2 stuck = world.position(body);
    run(world, 3);
    EXPECT_TRUE(near(world.position(body), stuck, 0.1));
    EXPECT_NEAR(stuck.y, -0.5, 0.05);
    EXPECT_LT(stuck.x, 2);
  }
}

TEST(Belts, WakeWhatSleepsOnThemAsTheyStart) {
  World world = make_air(0, 0.5);
  const WallId belt = world.add_wall({.points = {{-50, 0}, {50, 0}}});
  const BodyId box = add_block(world, {0, -0.5});
  run(world, 3);
  ASSERT_EQ(world.velocity(box), Vec2{});
  world.set_surface_speed(belt, -1);
  run(world, 1);
  EXPECT_TRUE(near(world.velocity(box), {-1, 0}, 1e-9));
}

/// The mean speed along x of all that is not fixed.
double mean_drift(const World& world) {
  double mass = 0;
  for (const BodyId body : world.bodies()) mass += world.mass(body);
  return total_momentum(world).x / mass;
}

TEST(Belts, CarryAPileOfHundreds) {
  World world(
      {.size = {600, 400}, .bounds = kWrap, .gravity = kDown, .restitution = 0.2, .friction = 0.5});
  const WallId belt = world.add_wall({.points = {{0, 380}, {600, 380}}});
  world.scatter({.count = 400, .radius = {5, 7}, .region = {{0, 150, 600, 220}}, .rotates = false});
  run(world, 2);
  const double before = mean_drift(world);
  const double mass = total_momentum(world).x / before;
  world.set_surface_speed(belt, 40);
  const double added = world.energy().added;
  run(world, 2);
  EXPECT_NEAR(mean_drift(world), 40, 0.1);
  EXPECT_NEAR((world.energy().added - added) / (mass * (40 - before) * 40), 1, 0.01);
}

TEST(Belts, CarryAPyramid) {
  World world = make_air(0, 0.3);
  add_conveyor(world, Conveyor::kWall, 1);
  for (int row = 0; row < 10; ++row) {
    for (int place = row; place < 10; ++place) add_block(world, {place - row / 2.0, -0.5 - row});
  }
  run(world, 3);
  for (const BodyId box : world.bodies()) EXPECT_TRUE(near(world.velocity(box), {1, 0}, 1e-3));
  EXPECT_NEAR(world.energy().added, total_momentum(world).x, 1e-6);
}

TEST(Belts, StartInTheMidstOfAQuietPile) {
  World world = make_gas({.count = 600},
                         {.gravity = kDown, .sleep = false, .restitution = 0.2, .friction = 0.5});
  run(world, 6);
  const auto depth = [&](BodyId body) { return world.position(body).y; };
  std::vector<BodyId> bodies = world.bodies();
  std::ranges::sort(bodies, {}, depth);
  const BodyId disc = bodies[bodies.size() / 2];
  World afresh = world;  // A copy packs its contacts anew.
  for (World* const each : {&world, &afresh}) {
    each->set_surface_speed(disc, 20);
    each->step();
  }
  EXPECT_GT(std::abs(world.spin(disc)) * world.radius(disc), 1);
  EXPECT_EQ(world.hash(), afresh.hash());
}

TEST(Belts, CarryChainsAndCloth) {
  for (const bool is_cloth : {false, true}) {
    World world({.bounds = kOpen, .gravity = kDown, .restitution = 0, .friction = 0.6});
    world.add_wall({.points = {{-5000, 0}, {5000, 0}}, .surface_speed = 50});
    if (is_cloth) {
      world.add_cloth({.position = {0, -90}, .columns = 8, .rows = 8, .spacing = 10});
    } else {
      world.add_chain(
          {.from = Vec2{0, -20}, .to = Vec2{100, -30}, .count = 10, .pinned = PinnedEnds::kNone});
    }
    run(world, 4);
    EXPECT_NEAR(mean_drift(world), 50, 0.5);
  }
}

}  // namespace
}  // namespace carom::lab
