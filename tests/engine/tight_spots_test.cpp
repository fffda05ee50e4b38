// Where impacts and lasting contacts meet: wedges, curves, crushes and elastic things at rest.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

/// A closed V with its tip at (400, 590). Returns where a ball rests in it.
Vec2 add_wedge(World& world, double half_width) {
  world.add_wall({.points = {{400 - half_width, 100}, {400, 590}, {400 + half_width, 100}}});
  return {400, 590 - 10 * std::hypot(half_width, 490) / half_width};
}

TEST(Wedges, HoldABallWhereItTouchesBothSides) {
  for (const double half_width : {15.0, 60.0}) {
    for (const auto& [restitution, friction, speed_in] :
         {std::tuple{0.0, 0.0, 0.0}, {0.5, 0.0, 0.0}, {0.5, 0.5, 0.0}, {0.3, 0.0, 1e5}}) {
      World world({.gravity = kDown, .restitution = restitution, .friction = friction});
      const Vec2 seat = add_wedge(world, half_width);
      const BodyId ball = add_ball(world, {401, 110}, {0, speed_in});
      run(world, 4);
      EXPECT_TRUE(near(world.position(ball), seat, 0.5)) << restitution << ' ' << friction;
      EXPECT_LT(speed(world, ball), 1e-6);
    }
  }
}

TEST(Wedges, GapOnePercentTooNarrowStopsAFastBall) {
  World world({.gravity = kDown, .restitution = 0});
  for (const double x : {380.1, 419.9}) world.add_disc({.position = {x, 300}, .fixed = true});
  const BodyId ball = add_ball(world, {400, 100}, {0, 3000});
  run(world, 2);
  EXPECT_TRUE(near(world.position(ball), {400, 300 - std::sqrt(400 - 19.9 * 19.9)}, 0.2));
}

/// A ball in a smooth ring is a pendulum of this length, about the origin. Group 1 passes through.
constexpr double kString = 200;

World make_bowl() {
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_wall({.center = Vec2{}, .radius = kString + 10, .ignores = {1}});
  return world;
}

TEST(Curves, BallInABowlSwingsLikeAPendulumAndNeverRunsDown) {
  constexpr double kSwing = kPi / 3;
  // Exact at any swing, by the arithmetic-geometric mean.
  double mean = 1;
  for (double geometric = std::cos(kSwing / 2); mean - geometric > 1e-15;) {
    const double product = mean * geometric;
    mean = (mean + geometric) / 2;
    geometric = std::sqrt(product);
  }
  const double period = 2 * kPi * std::sqrt(kString / kG) / mean;

  World world = make_bowl();
  const BodyId ball = add_ball(world, Vec2{std::sin(kSwing), std::cos(kSwing)} * kString);
  const double energy = total_energy(world);
  run(world, 20.25 * period);
  const double top_speed = std::sqrt(2 * kG * kString * (1 - std::cos(kSwing)));
  EXPECT_NEAR(world.position(ball).x, -top_speed * (world.time() - 20.25 * period), 0.2);
  EXPECT_NEAR(total_energy(world), energy, 1e-4 * kG * kString);
  EXPECT_EQ(world.impact_count(), 0U);
}

TEST(Curves, FreeDiscHandsItsSpeedToABallInABowlAtTheTrueTime) {
  World world = make_bowl();
  const BodyId resting = add_ball(world, {0, kString});
  // The other is level with it as they meet.
  constexpr double kTime = 0.1234;
  world.add_disc({.position = {-20 - 300 * kTime, kString + kG * kTime * kTime / 2},
                  .velocity = {300, -kG * kTime},
                  .mass = 1,
                  .group = 1});

  const std::vector<Impact> impacts = record(world, 0.15);
  ASSERT_FALSE(impacts.empty());
  EXPECT_NEAR(impacts[0].time, kTime, 1e-12);
  EXPECT_NEAR(impacts[0].impulse, 300, 1e-9);
  double highest = kString;
  while (world.time() < 1) {
    world.step();
    highest = std::min(highest, world.position(resting).y);
  }
  EXPECT_NEAR(kString - highest, 300 * 300 / (2 * kG), 0.05);
}

TEST(Curves, BallLeavesADomeAtTwoThirdsOfItsHeight) {
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_disc({.radius = kString - 10, .fixed = true});
  const BodyId ball = add_ball(world, {0, -kString}, {1, 0});
  run(world, 4);
  EXPECT_NEAR(world.velocity(ball).x, 2.0 / 3 * std::sqrt(2 * kG * kString / 3), 0.1);
}

/// The energy that a unit mass loses in half a second from the bottom of a polygon of radius 1,
/// over what friction and dead corners take from one on a circle: v²·α/2 for each radian.
double loss_on_polygon(int sides, double gravity, double speed_in, double friction) {
  constexpr double kTrack = 0.8;
  const double corner = 2 * kPi / sides;
  World world({.bounds = kOpen, .gravity = {0, gravity}, .restitution = 0, .friction = friction});
  WallDef wall;
  for (int at = 0; at <= sides; ++at) {
    const double angle = (at % sides + 0.5) * corner;
    wall.points.push_back({std::sin(angle), std::cos(angle)});
  }
  world.add_wall(wall);
  world.add_disc({.position = {0, std::cos(corner / 2) - 0.2},
                  .velocity = {speed_in, 0},
                  .radius = 0.2,
                  .mass = 1,
                  .rotates = false});
  const double start = total_energy(world);
  run(world, 0.5);
  EXPECT_TRUE(world.warnings().empty());

  constexpr double kTick = 1e-5;
  double wanted = 0;
  double angle = 0;
  double speed = speed_in;
  for (int tick = 0; tick < 50'000; ++tick) {
    const double turning = speed * speed / kTrack;
    const double braking = turning * corner / 2 + friction * (turning + gravity * std::cos(angle));
    wanted += braking * std::abs(speed) * kTick;
    speed -= (std::copysign(braking, speed) + gravity * std::sin(angle)) * kTick;
    angle += speed / kTrack * kTick;
  }
  EXPECT_NEAR(world.energy().error, 0, 0.01 * wanted);
  return (start - total_energy(world)) / wanted;
}

TEST(Curves, FinePolylineTakesOnlyWhatItsCornersAndFrictionDo) {
  for (const int sides : {500, 1500, 4000}) {
    SCOPED_TRACE(sides);
    EXPECT_NEAR(loss_on_polygon(sides, 0, 6, 0), 1, 0.01);
    EXPECT_NEAR(loss_on_polygon(sides, 9.8, 2, 0), 1, 0.03);
    EXPECT_NEAR(loss_on_polygon(sides, 9.8, 3, 0.05), 1, 0.01);
  }
}

TEST(Crushes, HeavyBallBarelyReboundsFromALightOneAtAWall) {
  for (const double restitution : {0.0, 0.3, 0.7}) {
    World world({.restitution = restitution});
    add_ball(world, {400, 590});
    const BodyId heavy = add_ball(world, {400, 500}, {0, 1000}, 1000);
    run(world, 0.25);
    EXPECT_LT(speed(world, heavy), 50) << restitution;
    EXPECT_LT(world.position(heavy).y, 571);
  }
}

TEST(Crushes, DeadRowMovesOffAsOne) {
  World world({.bounds = kOpen, .restitution = 0});
  add_ball(world, {-100, 0}, {400, 0});
  add_row(world, 9, {}, {20, 0});
  run(world, 1);
  for (const Vec2 velocity : velocities(world)) EXPECT_TRUE(near(velocity, {40, 0}, 2));
}

TEST(Elastic, PackedStackStaysAtRest) {
  World world({.size = {100, 600}, .gravity = kDown});
  add_lattice(world, {10, 590}, 5, 7);
  run(world, 3);
  EXPECT_EQ(world.impact_count(), 0U);
  EXPECT_LT(rms_speed(world), 1e-3);
  EXPECT_LT(overlaps(world).worst, 0.01);
}

}  // namespace
}  // namespace carom::lab
