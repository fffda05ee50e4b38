// Impacts happen at the right moment and with the right impulse, at any speed.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr double kRootThree = std::numbers::sqrt3;

/// The largest relative change of the total energy, looked at after every step.
double worst_energy_drift(World& world, double seconds) {
  const double start = total_energy(world);
  double worst = 0;
  while (world.time() < seconds) {
    world.step();
    worst = std::max(worst, std::abs(total_energy(world) / start - 1));
  }
  return worst;
}

TEST(Impacts, GlancingBlowFollowsNewtonsLaw) {
  // They touch at 0.71 s, when the line of centres is (0.8, 0.6) and they close at 80.
  World world({.bounds = kOpen, .restitution = 0.5});
  const BodyId striker = add_ball(world, {-87, -12}, {100, 0}, 3);
  const BodyId struck = add_ball(world, {0, 0});
  run(world, 1);
  const Vec2 impulse = Vec2{0.8, 0.6} * (1.5 * 80 * 0.75);
  EXPECT_TRUE(near(world.velocity(struck), impulse, 1e-9));
  EXPECT_TRUE(near(world.position(struck), impulse * 0.29, 1e-9));
  EXPECT_TRUE(near(world.position(striker), Vec2{13, -12} - impulse / 3 * 0.29, 1e-9));
}

TEST(Impacts, BulletsMeetWhereTheirPathsCross) {
  World world({.bounds = kOpen});
  const BodyId across = add_ball(world, {-1020, 0}, {1e5, 0});
  const BodyId down = add_ball(world, {0, -500}, {0, 5e4});
  world.step();
  EXPECT_TRUE(near(world.velocity(across), {0, 0}, 1e-6));
  EXPECT_TRUE(near(world.velocity(down), {1e5, 5e4}, 1e-6));
  EXPECT_TRUE(near(world.position(across), {-20, 0}, 1e-8));
}

TEST(Impacts, NoSpeedTunnelsThroughAThinWall) {
  for (const double speed : {6e3, 6e6, 6e9}) {
    World world({.bounds = kOpen});
    world.add_wall({.points = {{60, -1}, {60, 1}}});
    const BodyId bullet = add_ball(world, {0, 0}, {speed, 0});
    world.step();
    EXPECT_TRUE(near(world.position(bullet), {100 - speed / 60, 0}, 1e-12 * speed));
    EXPECT_EQ(world.impact_count(), 1);
  }
}

TEST(Impacts, StruckBodyMeetsWhatWasFarOutOfItsReach) {
  World world({.bounds = kOpen});
  add_ball(world, {-30, 0}, {6e4, 0});
  const std::vector<BodyId> row = add_row(world, 4, {0, 0}, {250, 0});
  world.step();
  EXPECT_EQ(world.impact_count(), 4);
  EXPECT_TRUE(near(world.position(row.back()), {1050, 0}, 1e-8));
}

TEST(Impacts, SlowOrGrazingBallReboundsAtFullSpeed) {
  for (const Vec2 velocity : {Vec2{0, 0.5}, Vec2{700, 0.5}}) {
    World world({.size = {1e4, 100}});
    const BodyId ball = add_ball(world, {20, 89}, velocity);
    run(world, 5);
    EXPECT_TRUE(near(world.velocity(ball), {velocity.x, -0.5}, 1e-9));
  }
}

TEST(Impacts, LossierSurfaceWins) {
  World world({.bounds = {.restitution = 0.6}});
  world.add_wall({.points = {{500, 400}, {500, 600}}, .restitution = 0.1});
  world.add_disc({.position = {700, 100}, .velocity = {100, 0}, .restitution = 0.3});
  world.add_disc({.position = {700, 200}, .velocity = {100, 0}, .restitution = 0.9});
  world.add_disc({.position = {400, 500}, .velocity = {100, 0}});
  run(world, 2);
  const std::vector<Vec2> end = velocities(world);
  EXPECT_NEAR(end[0].x, -30, 1e-9);
  EXPECT_NEAR(end[1].x, -60, 1e-9);
  EXPECT_NEAR(end[2].x, -10, 1e-9);
}

TEST(Impacts, FrictionSlidesOrGripsByCoulombsLaw) {
  // The normal impulse is 200. A third of the sliding speed, 30, is enough to grip.
  for (const auto& [friction, slowed] : {std::pair{0.1, 20.0}, std::pair{0.5, 30.0}}) {
    World world({.friction = friction});
    const BodyId ball = add_ball(world, {100, 555}, {90, 100});
    run(world, 1);
    EXPECT_TRUE(near(world.velocity(ball), {90 - slowed, -100}, 1e-9));
    EXPECT_NEAR(world.spin(ball), slowed / 5, 1e-9);
  }
}

TEST(Impacts, CradleSendsOffAsManyAsCameIn) {
  for (const double speed : {1.0, 400.0, -400.0}) {
    for (const int strikers : {1, 2, 3}) {
      World world({.bounds = kOpen});
      const double way = speed > 0 ? 1 : -1;
      const std::vector<BodyId> row = add_row(world, 6, {0, 0}, {20 * way, 0});
      for (int place = 0; place < strikers; ++place) {
        world.set_position(row[place], {(20 * place - 0.37) * way, 0});
        world.set_velocity(row[place], {speed, 0});
      }
      run(world, 1);
      for (int place = 0; place < 6; ++place) {
        EXPECT_NEAR(world.velocity(row[place]).x, place < 6 - strikers ? 0 : speed, 1e-9)
            << strikers << " at " << speed;
      }
    }
  }
}

TEST(Impacts, OneHittingTwoAtOnceGivesBernoullisAnswer) {
  World world({.bounds = kOpen});
  const BodyId left = add_ball(world, {-10, 0});
  const BodyId striker = add_ball(world, {0, -70}, {0, 150});
  const BodyId right = add_ball(world, {10, 0});
  run(world, 1);
  EXPECT_TRUE(near(world.velocity(striker), {0, -30}, 1e-6));
  EXPECT_TRUE(near(world.velocity(left), {-30 * kRootThree, 90}, 1e-6));
  EXPECT_TRUE(near(world.velocity(right), {30 * kRootThree, 90}, 1e-6));
}

TEST(Impacts, CentredBreakIsSymmetric) {
  World world({.bounds = kOpen});
  const BodyId cue = add_ball(world, {0, -77}, {0, 800});
  std::array<std::vector<BodyId>, 5> rack;
  for (int row = 0; row < 5; ++row) {
    rack[row] = add_row(world, row + 1, {-10.0 * row, 10 * kRootThree * row}, {20, 0});
  }
  run(world, 0.25);
  EXPECT_NEAR(kinetic_energy(world) / 320'000, 1, 1e-9);
  EXPECT_TRUE(near(total_momentum(world), {0, 800}, 1e-6));
  EXPECT_LE(world.velocity(cue).y, 0);
  for (const std::vector<BodyId>& row : rack) {
    for (std::size_t seat = 0; seat < row.size(); ++seat) {
      const Vec2 mirrored = world.velocity(row[row.size() - 1 - seat]);
      EXPECT_TRUE(near(world.velocity(row[seat]), {-mirrored.x, mirrored.y}, 1e-2));
    }
  }
}

// Galperin, "Playing pool with π" (2003).
TEST(Impacts, CountTheDigitsOfPi) {
  for (const auto& [ratio, digits] : std::map<double, int>{{1, 3}, {1e4, 314}, {1e6, 3141}}) {
    World world({.size = {1e5, 100}});
    add_ball(world, {60, 50});
    add_ball(world, {150, 50}, {-80, 0}, ratio);
    run(world, 120);
    EXPECT_EQ(world.impact_count(), digits);
  }
}

TEST(Impacts, RingKeepsAngularMomentum) {
  // Each chord of the centre's circle of 250, at 150 from the middle, is 400 long.
  World world({.bounds = kOpen});
  world.add_wall({.center = Vec2{}, .radius = 260});
  const BodyId ball = add_ball(world, {150, 0}, {0, 1000});
  run(world, 40);
  EXPECT_EQ(world.impact_count(), 100);
  EXPECT_NEAR(angular_momentum(world), 150'000, 1e-5);
  EXPECT_NEAR(length(world.position(ball)), 150, 1e-5);
}

TEST(Elastic, BallKeepsItsHeight) {
  for (const double drop : {500.0, 311.7, 23.0}) {
    World world({.gravity = kDown});
    add_ball(world, {400, 590 - drop});
    EXPECT_LT(worst_energy_drift(world, 100 * std::sqrt(2 * drop / kG)), 1e-11);
    EXPECT_EQ(world.impact_count(), 50);
  }
}

TEST(Elastic, BallKeepsItsEnergyOnPegs) {
  World world({.gravity = kDown});
  for (int row = 0; row < 6; ++row) {
    for (const BodyId peg :
         add_row(world, 11, {50.0 + 35 * (row % 2), 200.0 + 60 * row}, {65, 0})) {
      world.set_fixed(peg, true);
    }
  }
  add_ball(world, {371, 40}, {13, 0});
  EXPECT_LT(worst_energy_drift(world, 60), 1e-10);
  EXPECT_GT(world.impact_count(), 300);
}

TEST(Elastic, BallKeepsItsEnergyOnSlantedAndCurvedWalls) {
  for (const WallDef& wall : {WallDef{.points = {{0, 150}, {330, 580}, {800, 260}}},
                              WallDef{.center = Vec2{400, 300}, .radius = 290, .thickness = 6}}) {
    World world({.gravity = kDown});
    world.add_wall(wall);
    add_ball(world, {470, 120}, {40, 0});
    EXPECT_LT(worst_energy_drift(world, 60), 1e-10);
    EXPECT_GT(world.impact_count(), 30);
    EXPECT_LT(worst_wall_overlap(world), 1e-6);
  }
}

TEST(Elastic, GasKeepsItsEnergyAndNeverOverlaps) {
  for (const auto& [count, seconds] : {std::pair{80U, 60.0}, std::pair{10'000U, 0.5}}) {
    World world = make_gas({.count = count});
    EXPECT_LT(worst_energy_drift(world, seconds), 1e-11);
    EXPECT_LT(overlaps(world).worst, 1e-6);
    EXPECT_EQ(escaped(world), 0);
    EXPECT_NEAR(static_cast<double>(world.impact_count()) / count / seconds, 20, 5);
  }
}

TEST(Elastic, GasUnderGravityKeepsItsEnergyAndThinsWithHeight) {
  World world = make_gas({.count = 300, .cover = 0.2}, {.gravity = {0, 300}});
  EXPECT_LT(worst_energy_drift(world, 15), 1e-9);
  EXPECT_LT(mean_height(world), 0.45 * world.settings().size.y);
  EXPECT_EQ(escaped(world), 0);
}

TEST(Elastic, GiantAndStraysLeaveAGasExact) {
  World world({.size = {400, 400}, .bounds = kOpen});
  world.add_wall({.points = {{0, 0}, {400, 0}, {400, 400}, {0, 400}, {0, 0}}});
  world.add_disc({.position = {200, 200}, .velocity = {30, 10}, .radius = 120});
  world.add_disc({.position = {1e9, -1e9}, .velocity = {100, 0}});
  world.scatter({.count = 2000, .radius = {1, 2}, .speed = 150});
  EXPECT_LT(worst_energy_drift(world, 2), 1e-11);
  EXPECT_LT(std::max(overlaps(world).worst, worst_wall_overlap(world)), 1e-6);
  EXPECT_EQ(escaped(world), 1);
}

// PA/NkT is from Kolafa and Rottner, Molecular Physics 104, 3435 (2006).
TEST(Elastic, HardDiscsObeyTheirEquationOfState) {
  for (const auto& [cover, compressibility] : {std::pair{0.3, 2.0633}, std::pair{0.5, 4.1064}}) {
    World world = make_gas({.count = 500, .cover = cover, .radius = 3}, {.bounds = kWrap});
    const Vec2 momentum = total_momentum(world);
    const double heat = kinetic_energy(world) - dot(momentum, momentum) / (2 * 500 * 9 * kPi);
    run(world, 3 / cover);
    const Vec2 size = world.settings().size;
    EXPECT_NEAR(world.pressure() * size.x * size.y / heat / compressibility, 1, 0.01);
  }
}

}  // namespace
}  // namespace carom::lab
