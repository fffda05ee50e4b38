// Lasting contacts carry load, obey Coulomb's law and fall quiet.
#include <cmath>

#include "expect.hpp"

namespace carom::lab {
namespace {

void expect_at_rest(const World& world) {
  const auto [worst, mean] = overlaps(world);
  EXPECT_LT(rms_speed(world), 0.5);
  EXPECT_LT(worst, 0.25);
  EXPECT_LT(mean, 0.02);
  EXPECT_LT(worst_wall_overlap(world), 0.25);
  EXPECT_EQ(escaped(world), 0);
}

/// As wide as a ball, with its floor at 600.
World make_tube(double restitution) {
  return World({.size = {20, 600}, .gravity = kDown, .restitution = restitution});
}

/// How high the ball's energy could carry it above `level`.
double reach_above(const World& world, BodyId ball, double level) {
  return level - world.position(ball).y + std::pow(speed(world, ball), 2) / (2 * kG);
}

TEST(Contacts, LossyBallBouncesLowerAndThenRests) {
  // It lands at 0.8 s, again at 1.76 s and 2.34 s, and for the last time at 3.2 s.
  World world({.gravity = kDown, .restitution = 0.6});
  const BodyId ball = add_ball(world, {400, 270});
  run(world, 1);
  EXPECT_NEAR(reach_above(world, ball, 590), 320 * 0.36, 1);
  run(world, 1);
  EXPECT_NEAR(reach_above(world, ball, 590), 320 * 0.36 * 0.36, 0.4);
  run(world, 2);
  EXPECT_TRUE(near(world.position(ball), {400, 590}, 0.1));
  EXPECT_LT(speed(world, ball), 0.01);
  EXPECT_TRUE(record(world, 1).empty());
}

TEST(Contacts, BallGlidesOverTheSeamsOfAFloor) {
  for (const double restitution : {0.0, 1.0}) {
    World world({.bounds = kOpen, .gravity = kDown, .restitution = restitution});
    WallDef polyline;
    for (int tile = 0; tile < 30; ++tile) {
      world.add_wall({.points = {{13.0 * tile, 10}, {13.0 * (tile + 1), 10}}});
      polyline.points.push_back({390 + 17.0 * tile, 10});
    }
    world.add_wall(polyline);
    const BodyId ball = add_ball(world, {5, 0}, {400, 0});
    while (world.time() < 2) {
      world.step();
      ASSERT_TRUE(near(world.position(ball), {5 + 400 * world.time(), 0}, 0.1)) << restitution;
    }
  }
}

TEST(Contacts, CradleWorksOnAFloor) {
  World world({.gravity = kDown});
  add_ball(world, {150, 590}, {250, 0});
  const std::vector<BodyId> row = add_row(world, 5, {250, 590}, {20, 0});
  run(world, 1);
  for (const BodyId ball : world.bodies()) {
    EXPECT_NEAR(world.velocity(ball).x, ball == row.back() ? 250 : 0, 2.5);
  }
}

TEST(Contacts, ColumnStands) {
  World world = make_tube(0.3);
  const BodyId top = add_row(world, 20, {10, 589}, {0, -21}).back();
  run(world, 10);
  EXPECT_NEAR(world.position(top).y, 210, 2);
  EXPECT_LT(rms_speed(world), 0.01);
}

TEST(Contacts, LightBallBearsAThousandTimesItsWeight) {
  World world = make_tube(0);
  const BodyId light = add_ball(world, {10, 590});
  const BodyId heavy = add_ball(world, {10, 567}, {}, 1000);
  run(world, 10);
  EXPECT_NEAR(world.position(light).y, 590, 1.5);
  EXPECT_NEAR(world.position(heavy).y, 570, 1.5);
}

TEST(Contacts, MarbleBouncesOnALoadedStack) {
  World world = make_tube(0.5);
  add_row(world, 4, {10, 590}, {0, -20}, 1e4);
  const BodyId marble = add_ball(world, {10, 210});
  run(world, 1);
  EXPECT_NEAR(reach_above(world, marble, 510), 300 * 0.25, 4);
}

TEST(Contacts, FloorBearsTheWeightOfWhatRestsOnIt) {
  World world({.gravity = kDown, .restitution = 0});
  add_row(world, 3, {400, 590}, {0, -20}, 2);
  run(world, 10);
  EXPECT_NEAR(world.pressure() * 2800 / (6 * kG), 1, 1e-3);
}

TEST(Friction, DiscOnASlopeRollsSlipsOrHolds) {
  struct Case {
    double friction;
    bool rotates;
    double acceleration;
  };
  const Vec2 downhill{0.8, 0.6};
  for (const Case& law : {Case{0.4, true, 600 * 2 / 3.0}, Case{0.2, true, 600 - 0.2 * 800},
                          Case{0.7, false, 600 - 0.7 * 800}, Case{0.8, false, 0}}) {
    for (const double restitution : {0.0, 1.0}) {
      World world({.bounds = kOpen, .gravity = kDown, .restitution = restitution});
      world.add_wall({.points = {-100 * downhill, 2000 * downhill}, .friction = law.friction});
      const Vec2 start{6, -8};
      const BodyId disc = world.add_disc({.position = start, .rotates = law.rotates});
      run(world, 2);
      EXPECT_TRUE(near(world.position(disc), start + 2 * law.acceleration * downhill,
                       0.1 + 0.01 * law.acceleration))
          << "friction " << law.friction << ", restitution " << restitution;
    }
  }
}

TEST(Friction, SlidingTurnsToRollingAtTwoThirdsOfTheSpeed) {
  World world({.gravity = kDown, .restitution = 0, .friction = 0.3});
  const BodyId ball = add_ball(world, {780, 590}, {-450, 0});
  run(world, 1.5);
  EXPECT_NEAR(world.velocity(ball).x, -300, 1);
  EXPECT_NEAR(world.spin(ball), -30, 0.1);
  EXPECT_NEAR(world.energy().lost.friction / (450 * 450 / 2.0), 1 / 3.0, 0.005);
}

TEST(Heaps, SettleAtAnyRestitution) {
  for (const double restitution : {0.0, 0.5, 0.8, 0.95, 0.99}) {
    SCOPED_TRACE(restitution);
    World world = make_gas({.count = 200}, {.gravity = kDown, .restitution = restitution});
    run(world, restitution < 0.9 ? 4 : 15);
    expect_at_rest(world);
    // Loose discs of mixed sizes pack to about 82%.
    EXPECT_NEAR(mean_height(world) / world.settings().size.y, 0.3 / 0.82 / 2, 0.01);
  }
}

TEST(Heaps, SettleInAFunnel) {
  for (const double friction : {0.0, 0.4}) {
    SCOPED_TRACE(friction);
    World world({.size = {200, 400}, .gravity = kDown, .restitution = 0.7, .friction = friction});
    world.add_wall({.points = {{0, 120}, {100, 380}, {200, 120}}});
    world.scatter({.count = 120, .radius = {2, 4}, .region = Box{0, 0, 200, 120}});
    run(world, 6);
    expect_at_rest(world);
    for (const Vec2 center : positions(world)) {
      EXPECT_LT(center.y, 380 - 2.6 * std::abs(center.x - 100)) << "it leaked";
    }
  }
}

TEST(Heaps, DrainThroughAnOpenFunnel) {
  World world({.size = {200, 400}, .gravity = kDown, .restitution = 0.4});
  world.add_wall({.points = {{0, 120}, {80, 220}}});
  world.add_wall({.points = {{200, 120}, {120, 220}}});
  world.scatter({.count = 120, .radius = {2, 4}, .region = Box{0, 0, 200, 120}});
  run(world, 6);
  expect_at_rest(world);
  EXPECT_TRUE(world.query_box({0, 0, 200, 340}).size() == 2) << "only the walls are left above";
}

TEST(Heaps, DeepPileIsFirm) {
  World world({.size = {170, 520}, .gravity = kDown, .restitution = 0.2, .friction = 0.3});
  world.scatter({.count = 1000, .radius = {2, 4}, .region = Box{0, 100, 170, 420}});
  run(world, 5);
  const auto [worst, mean] = overlaps(world);
  EXPECT_NEAR(mean_height(world), 107, 5);
  EXPECT_LT(worst, 0.3);
  EXPECT_LT(mean, 0.025);
  EXPECT_LT(rms_speed(world), 0.1);
  EXPECT_EQ(escaped(world), 0);
}

TEST(Heaps, RecoverFromAFastHeavyBlow) {
  for (const double restitution : {0.1, 0.8}) {
    SCOPED_TRACE(restitution);
    World world = make_heap(200, restitution, 0.2);
    add_ball(world, {world.settings().size.x / 2, 20}, {300, 5000}, 3000);
    const double energy = total_energy(world);
    for (int step = 0; step < 60; ++step) {
      world.step();
      ASSERT_EQ(escaped(world), 0);
      ASSERT_LT(total_energy(world), energy * (1 + 1e-6));
    }
    run(world, 5);
    expect_at_rest(world);
  }
}

TEST(Heaps, CoolingGasClustersWithoutCollapsing) {
  World world = make_gas({.count = 1000, .cover = 0.4}, {.bounds = kWrap, .restitution = 0.3});
  const double energy = kinetic_energy(world);
  const Vec2 momentum = total_momentum(world);
  run(world, 10);
  EXPECT_LT(overlaps(world).worst, 0.1);
  EXPECT_LT(kinetic_energy(world), 0.01 * energy);
  EXPECT_TRUE(near(total_momentum(world), momentum, 1e-3));
}

TEST(Heaps, SettleAlikeInAnyUnits) {
  for (const double unit : {1e-12, 1e-3, 1e12}) {
    SCOPED_TRACE(unit);
    World world = make_gas({.count = 200, .radius = {2 * unit, 4 * unit}, .speed = 100 * unit},
                           {.gravity = kDown * unit, .restitution = 0.5});
    run(world, 4);
    EXPECT_LT(rms_speed(world), 0.5 * unit);
    EXPECT_LT(overlaps(world).mean, 0.02);
    EXPECT_NEAR(mean_height(world) / world.settings().size.y, 0.3 / 0.82 / 2, 0.015);
  }
}

TEST(Spawns, PartByMassWithoutGainingSpeed) {
  World world({.bounds = kOpen});
  const BodyId light = add_ball(world, {0, 0});
  const BodyId heavy = add_ball(world, {12, 0}, {}, 3);
  run(world, 3);
  EXPECT_TRUE(near(world.position(light), {-6, 0}, 0.3));
  EXPECT_TRUE(near(world.position(heavy), {14, 0}, 0.1));
  EXPECT_LT(rms_speed(world), 1e-6);
}

TEST(Spawns, PartCalmlyFromOnePointOrAClump) {
  for (const auto& [count, pitch] : {std::pair{2, 0.0}, std::pair{25, 0.0}, std::pair{8, 5.0}}) {
    World world({.bounds = kOpen});
    add_row(world, count, {50, 50}, {pitch, 0});
    for (int row = 1; pitch > 0 && row < 6; ++row) {
      add_row(world, count, {50.0 + row, 50 + row * pitch}, {pitch, 0.3});
    }
    const Vec2 center = center_of_mass(world);
    run(world, 3);
    EXPECT_LT(rms_speed(world), 1) << count;
    EXPECT_LT(overlaps(world).worst, 0.05) << count;
    EXPECT_TRUE(near(center_of_mass(world), center, 1e-3));
  }
}

TEST(Spawns, KeepTheSpeedThatTheyPartWith) {
  World world({.bounds = kOpen});
  const BodyId upper = add_ball(world, {0, -3}, {0, -25});
  add_ball(world, {0, 3}, {0, 25});
  run(world, 1);
  EXPECT_TRUE(near(world.velocity(upper), {0, -25}, 1e-9));
  EXPECT_EQ(overlaps(world).worst, 0);
}

TEST(Spawns, ArePushedInFromTheBoundsAsTheUsersWork) {
  World world({.gravity = kDown, .restitution = 0});
  const BodyId ball = add_ball(world, {0, 598});
  run(world, 2);
  EXPECT_TRUE(near(world.position(ball), {10, 590}, 0.5));
  EXPECT_LT(speed(world, ball), 0.01);
  EXPECT_NEAR(world.energy().added, 8 * kG, 0.5 * kG);
}

}  // namespace
}  // namespace carom::lab
