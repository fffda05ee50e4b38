// Rods, ropes, cloth and solid links, against the textbook.
#include <algorithm>
#include <cmath>
#include <utility>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr WorldDef kHanging{.bounds = kOpen, .gravity = kDown};

double worst_stretch(const World& world) {
  double worst = 0;
  for (const LinkId link : world.links()) {
    const auto [from, to] = world.segment(link);
    const double stretch = length(to - from) / world.rest_length(link) - 1;
    worst = std::max(worst, world.type(link) == LinkType::kRope ? stretch : std::abs(stretch));
  }
  return worst;
}

/// Exact at any swing, by the arithmetic-geometric mean.
double pendulum_period(double arm, double gravity, double swing) {
  double a = 1;
  double b = std::cos(swing / 2);
  for (int round = 0; round < 10; ++round) b = std::sqrt(std::exchange(a, (a + b) / 2) * b);
  return 2 * kPi * std::sqrt(arm / gravity) / a;
}

TEST(Rods, PendulumKeepsItsPeriodAndSwingInAnyUnits) {
  for (const double unit : {1.0, 1e-9, 1e12}) {
    // The rate makes a period 200 steps.
    World world({.bounds = kOpen,
                 .gravity = kDown * unit,
                 .rate = 200 / pendulum_period(200, kG, kPi / 2)});
    const BodyId bob = world.add_disc({.position = {200 * unit, 0}, .radius = unit});
    world.add_rod({.from = Vec2{}, .to = bob});
    for (int step = 0; step < 50 * 200; ++step) world.step();
    EXPECT_TRUE(near(world.position(bob) / unit, {200, 0}, 1e-3)) << unit;
    for (int step = 0; step < 50; ++step) world.step();
    EXPECT_NEAR(world.position(bob).x / unit / (632 * world.time()), 0, 1e-5) << unit;
    EXPECT_NEAR(world.tension(world.links()[0]) / (world.mass(bob) * kG * unit), 3, 0.01);
  }
}

TEST(Rods, PendulumOnAnArmSwingsAsACompoundOne) {
  // A short rod makes a hinge. A disc on its rim swings like a point at 1.5 radii.
  World world(kHanging);
  const BodyId disc =
      world.add_disc({.position = {0, 50.05}, .velocity = {1, 0}, .spin = -0.02, .radius = 50});
  world.add_rod({.from = Vec2{}, .to = {disc, {0, -50}}});
  run(world, 2);
  const double omega = std::sqrt(kG / 75.033);
  EXPECT_NEAR(world.position(disc).x, std::sin(2 * omega) / omega, 2e-3);
}

TEST(Rods, DoublePendulumKeepsItsEnergy) {
  World world(kHanging);
  const std::vector<BodyId> bobs = add_row(world, 2, {100, 0}, {100, 0});
  world.add_rod({.from = Vec2{}, .to = bobs[0]});
  world.add_rod({.from = bobs[0], .to = bobs[1]});
  const double start = total_energy(world);
  while (world.time() < 60) {
    world.step();
    ASSERT_NEAR(total_energy(world), start, 1e-3 * 300 * kG);  // Of the most that it can fall.
  }
}

TEST(Rods, LightChainHoldsAHeavyLoad) {
  for (const double load : {1e2, 1e4}) {
    World world(kHanging);
    const BodyId weight = add_ball(world, {400, 0}, {}, load);
    world.add_chain({.from = Vec2{}, .to = weight, .count = 20, .mass = 1});
    while (world.time() < 1.5) {
      world.step();
      ASSERT_LT(worst_stretch(world), 1e-4) << load;
    }
    EXPECT_NEAR(world.energy().error / (load * kG * 400), 0, 1e-3);
  }
}

TEST(Rods, EachCarriesTheWeightBelowIt) {
  World world(kHanging);
  const Parts chain = world.add_chain(
      {.from = Vec2{}, .to = Vec2{0, 200}, .count = 10, .pinned = PinnedEnds::kFrom, .mass = 2});
  run(world, 0.5);
  double below = 10;
  for (const LinkId rod : chain.links) EXPECT_NEAR(world.tension(rod), below-- * 2 * kG, 1e-3);
}

TEST(Rods, SlackChainSettlesIntoACatenary) {
  World world(kHanging);
  // y = a·cosh(x / a) with a = 100.
  const Parts chain = world.add_chain(
      {.from = Vec2{-100, 0}, .to = Vec2{100, 0}, .count = 20, .length = 200 * std::sinh(1.0)});
  world.add_drag({.linear = 5});
  run(world, 5);
  for (const BodyId node : chain.bodies) {
    const Vec2 place = world.position(node);
    EXPECT_NEAR(place.y, 100 * (std::cosh(1.0) - std::cosh(place.x / 100)), 0.1);
  }
}

TEST(Rods, TrussStandsStillOnTheFloor) {
  World world({.gravity = kDown, .restitution = 0, .friction = 0.5});
  const std::vector<BodyId> feet = add_row(world, 2, {300, 590}, {100, 0});
  const BodyId top = add_ball(world, {350, 540}, {}, 100);
  const LinkId tie = world.add_rod({.from = feet[0], .to = feet[1]});
  const LinkId strut = world.add_rod({.from = feet[0], .to = top});
  world.add_rod({.from = feet[1], .to = top});
  run(world, 3);
  EXPECT_LT(rms_speed(world), 1e-3);
  EXPECT_NEAR(world.position(top).y, 540, 0.2);
  EXPECT_NEAR(world.tension(strut) / (100 * kG), -std::sqrt(0.5), 0.01);
  EXPECT_NEAR(world.tension(tie) / (100 * kG), 0.5, 0.01);
}

TEST(Rods, AndRopesAreReeledToANewLengthAndLeaveNoSpeed) {
  for (const bool is_rope : {false, true}) {
    World world(kHanging);
    const BodyId bob = add_ball(world, {0, 200});
    const LinkId link = is_rope ? world.add_rope({.from = Vec2{}, .to = bob})
                                : world.add_rod({.from = Vec2{}, .to = bob});
    world.step();
    world.set_rest_length(link, 50);
    run(world, 1);
    EXPECT_TRUE(near(world.position(bob), {0, 50}, 1e-6));
    EXPECT_LT(speed(world, bob), 1e-6);
    EXPECT_NEAR(world.energy().added, 150 * kG, 1e-3);
  }
}

TEST(Rods, KeepUpWithAPinThatFollowsThePointer) {
  World world(kHanging);
  const Parts chain =
      world.add_chain({.from = Vec2{}, .to = Vec2{0, 200}, .pinned = PinnedEnds::kFrom});
  while (world.time() < 1) {
    world.set_position(chain.bodies[0], {100 * std::sin(5 * world.time()), 0});
    world.step();
    ASSERT_LT(worst_stretch(world), 1e-6);
  }
}

TEST(Rods, NoBlowOnALightChainGainsEnergy) {
  World bullet({.bounds = kOpen});
  bullet.add_disc({.position = {-300, 7}, .velocity = {1e4, 0}, .radius = 2, .mass = 5});
  World boulder(kHanging);
  boulder.add_disc({.position = {30, -50}, .radius = 15, .mass = 3000});
  bullet.add_chain({.from = Vec2{0, -200}, .to = Vec2{0, 200}, .length = 410, .mass = 1});
  boulder.add_chain({.from = Vec2{-200, 0}, .to = Vec2{200, 0}, .length = 450, .mass = 1});
  for (World* const world : {&bullet, &boulder}) {
    const double start = total_energy(*world);
    for (double most = kinetic_energy(*world); world->time() < 1.2;
         most = std::max(most, kinetic_energy(*world))) {
      world->step();
      ASSERT_LT(total_energy(*world), start + 0.02 * most + 1);
    }
    EXPECT_GT(world->impact_count(), 0);
  }
}

TEST(Rods, ImpossibleTriangleWarnsAndStaysPut) {
  World world({.bounds = kOpen});
  const std::vector<BodyId> corners{add_ball(world, {0, 0}), add_ball(world, {30, 9}),
                                    add_ball(world, {60, 36})};
  world.add_rod({.from = corners[0], .to = corners[1], .length = 10});
  world.add_rod({.from = corners[1], .to = corners[2], .length = 10});
  world.add_rod({.from = corners[0], .to = corners[2], .length = 500});
  run(world, 2);
  EXPECT_EQ(world.warnings().size(), 1);
  for (const BodyId corner : corners) EXPECT_LT(length(world.position(corner)), 500);
}

TEST(Rods, ShareAnImpactExactly) {
  for (const bool square_on : {false, true}) {
    World world({.bounds = kOpen});
    const BodyId ball = add_ball(world, {}, {300, 0});
    const BodyId a = add_ball(world, square_on ? Vec2{100, -50} : Vec2{100, 0});
    const BodyId b = add_ball(world, square_on ? Vec2{100, 50} : Vec2{150, 0});
    const LinkId rod = world.add_rod({.from = a, .to = b, .solid = square_on});
    const std::vector<Impact> impacts = record(world, 1);
    ASSERT_EQ(impacts.size(), 1);
    EXPECT_EQ(impacts[0].b.link, square_on ? rod : LinkId{});
    EXPECT_NEAR(impacts[0].time, (square_on ? 90 : 80) / 300.0, 1e-9);
    EXPECT_TRUE(near(world.velocity(ball), {-100, 0}, 1e-9));
    EXPECT_TRUE(near(world.velocity(a), {200, 0}, 1e-9));
    EXPECT_TRUE(near(world.velocity(b), {200, 0}, 1e-9));
  }
}

TEST(Rods, HangingCradlePassesTheSwingOn) {
  for (const double swing : {0.03, 0.6}) {
    World world(kHanging);
    std::vector<BodyId> balls{add_ball(world, Vec2{-std::sin(swing), std::cos(swing)} * 200)};
    for (const BodyId ball : add_row(world, 4, {20, 200}, {20, 0})) balls.push_back(ball);
    double x = 0;
    for (const BodyId ball : balls)
      world.add_rod({.from = Vec2{std::exchange(x, x + 20), 0}, .to = ball});
    double reach = 0;
    while (world.time() < 20) {
      world.step();
      if (world.time() > 17) reach = std::max(reach, world.position(balls[4]).x - 80);
      ASSERT_NEAR(world.position(balls[2]).x, 40, 2 * swing) << world.time();
    }
    EXPECT_NEAR(reach / (200 * std::sin(swing)), 1, 2e-3) << swing;
  }
}

TEST(Ropes, AreSlackUntilTautAndThenBounceByTheirRestitution) {
  for (const double restitution : {0.0, 0.5, 1.0}) {
    World world(kHanging);
    const BodyId bob = add_ball(world, {0, 10});
    world.add_rope({.from = Vec2{}, .to = bob, .length = 210, .restitution = restitution});
    run(world, 0.5);
    EXPECT_NEAR(world.position(bob).y, 135, 1e-9);
    run(world, 0.3);
    EXPECT_NEAR(total_energy(world) / kG - 390, 200 * restitution * restitution, 1e-3);
    EXPECT_NEAR(world.energy().lost.impacts / kG, 200 * (1 - restitution * restitution), 1e-3);
  }
}

TEST(Ropes, TautOneSwingsLikeARod) {
  World world(kHanging);
  const BodyId on_rope = world.add_disc({.position = {160, 120}, .collides = false});
  const BodyId on_rod = world.add_disc({.position = {160, 120}, .collides = false});
  world.add_rope({.from = Vec2{}, .to = on_rope});
  world.add_rod({.from = Vec2{}, .to = on_rod});
  run(world, 20);
  EXPECT_TRUE(near(world.position(on_rope), world.position(on_rod), 1e-3));
}

TEST(Ropes, JerkCountsTowardTheirStrength) {
  // Stopping a speed of 600 in a step takes a mean force of 36,000.
  for (const double strength : {35'000.0, 37'000.0}) {
    World world({.bounds = kOpen, .restitution = 0});
    const BodyId bob = add_ball(world, {5, 0}, {600, 0});
    const LinkId rope =
        world.add_rope({.from = Vec2{}, .to = bob, .length = 100, .strength = strength});
    run(world, 0.5);
    EXPECT_EQ(world.contains(rope), strength > 36'000);
  }
}

TEST(Cloth, HangsTautAndCarriesItsWeight) {
  World world(kHanging);
  const Parts cloth = world.add_cloth(
      {.columns = 12, .rows = 8, .spacing = 50, .pinned = {Pin::Place::kTop}, .mass = 1});
  run(world, 2);
  EXPECT_LT(worst_stretch(world), 3e-4);
  EXPECT_LT(rms_speed(world), 1e-3);
  double most = 0;
  for (const LinkId rod : cloth.links) most = std::max(most, world.tension(rod));
  EXPECT_NEAR(most, 7 * kG, 1);
}

TEST(Cloth, NeverGainsEnergyHoweverItIsHungOrFolded) {
  for (const Pin::Place place :
       {Pin::Place::kTopCorners, Pin::Place::kTopLeft, Pin::Place::kBottomRight}) {
    World world({.gravity = kDown});
    world.add_cloth({.position = {300, 250}, .pinned = {place}, .mass = 1, .velocity = {100, 0}});
    const double fall = 100 * kG * 200;
    for (double least = total_energy(world); world.time() < 3;
         least = std::min(least, total_energy(world))) {
      world.step();
      ASSERT_LT(total_energy(world), least + 0.02 * fall);
      ASSERT_LT(worst_stretch(world), 0.02);
    }
    EXPECT_NEAR(world.energy().error / fall, 0, 1e-3);
  }
}

TEST(SolidLinks, HammockCatchesAMarbleAtAnySpeed) {
  for (const double speed : {0.0, 1500.0, 1e5}) {
    World world({.bounds = kOpen, .gravity = kDown, .restitution = 0, .friction = 0.5});
    const Parts hammock = world.add_chain(
        {.from = Vec2{}, .to = Vec2{400, 0}, .count = 12, .length = 520, .mass = 1});
    const BodyId marble = world.add_disc(
        {.position = {207, -100}, .velocity = {0, speed}, .radius = 2, .mass = 0.01});
    world.add_drag({.linear = 3});
    const auto height = [&] {
      return world.position(hammock.bodies[6]).y - world.position(marble).y;
    };
    while (world.time() < 0.5) {
      world.step();
      ASSERT_GT(height(), -20) << speed;
    }
    if (speed > 1e4) continue;  // It has run up the side and flown out.
    run(world, 4.5);
    EXPECT_NEAR(height(), 5, 5) << speed;
    EXPECT_LT(lab::speed(world, marble), 0.5) << speed;
  }
}

TEST(SolidLinks, HammockCarriesAHeap) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0.2, .friction = 0.3});
  const Parts hammock =
      world.add_chain({.from = Vec2{}, .to = Vec2{200, 0}, .count = 16, .length = 400, .mass = 20});
  const std::vector<BodyId> balls =
      world.scatter({.count = 25, .radius = 8, .region = Box{40, 0, 120, 110}, .mass = 100});
  world.add_drag({.linear = 2});
  run(world, 5);
  double carried = 0;
  for (const LinkId rod : {hammock.links.front(), hammock.links.back()}) {
    const auto [from, to] = world.segment(rod);
    carried += world.tension(rod) * std::abs(to.y - from.y) / length(to - from);
  }
  EXPECT_NEAR(carried / (kG * (25 * 100 + 15 * 20)), 1, 0.01);
  EXPECT_LT(rms_speed(world), 1);
}

TEST(SolidLinks, ClothStopsASmallFastBall) {
  World world({.bounds = kOpen, .restitution = 0.5});
  world.add_cloth({.columns = 12, .rows = 12, .pinned = {Pin::Place::kEdges}, .mass = 1});
  const BodyId ball =
      world.add_disc({.position = {50, 50}, .velocity = {2e4, 7e3}, .radius = 1, .mass = 2});
  while (world.time() < 0.5) {
    world.step();
    ASSERT_TRUE(near(world.position(ball), {50, 50}, 22));  // It never leaves its cell.
  }
}

TEST(SolidLinks, ChainHangsOverAPeg) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0, .friction = 1});
  world.add_disc({.position = {0, 10}, .radius = 3, .fixed = true});
  const Parts chain = world.add_chain(
      {.from = Vec2{-110, 0}, .to = Vec2{110, 0}, .count = 11, .pinned = PinnedEnds::kNone});
  world.add_drag({.linear = 4});
  run(world, 4);
  EXPECT_NEAR(world.position(chain.bodies[5]).y, 7, 1);
  EXPECT_NEAR(world.position(chain.bodies[0]).y, 107, 1);
}

TEST(SolidLinks, ChainSlidesOffATableWithoutCatching) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
  world.add_wall({.points = {{-400, 0}, {0, 0}}});
  const Parts chain = world.add_chain(
      {.from = Vec2{-250, -1.25}, .to = Vec2{50, -1.25}, .count = 30, .pinned = PinnedEnds::kNone});
  // A guide at the edge would make it take √(L/g)·acosh(L/x₀), or 1.4 s.
  run(world, 1.2);
  EXPECT_LT(world.position(chain.bodies[0]).x, 0);
  run(world, 0.6);
  EXPECT_GT(world.position(chain.bodies[0]).y, 10);
}

TEST(SolidLinks, RingOfRodsKeepsAnElasticGasIn) {
  World world({.size = {400, 400}, .bounds = kWrap});
  const std::vector<BodyId> gas = world.scatter(
      {.count = 12, .radius = 4, .speed = 400, .region = Box{20, 20, 60, 60}, .mass = 1});
  std::vector<BodyId> corners;
  for (const Vec2 place : {Vec2{5, 5}, Vec2{165, 5}, Vec2{5, 165}}) {
    corners.push_back(add_ball(world, place, {-200, -90}, 10));
  }
  for (std::size_t side = 0; side < 3; ++side) {
    world.add_rod({.from = corners[side], .to = corners[(side + 1) % 3], .solid = true});
  }
  const double energy = kinetic_energy(world);
  const Vec2 momentum = total_momentum(world);
  run(world, 3);
  EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-3);
  EXPECT_TRUE(near(total_momentum(world), momentum, 1e-6));
  for (const LinkId side : world.links()) {
    const auto [from, to] = world.segment(side);
    for (const BodyId disc : gas) {
      const Vec2 offset = world.position(disc) - (from + to) / 2;
      EXPECT_GT(cross(to - from, {std::remainder(offset.x, 400), std::remainder(offset.y, 400)}),
                0);
    }
  }
}

}  // namespace
}  // namespace carom::lab
