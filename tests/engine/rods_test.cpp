// Rods, against the textbook.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "dice.hpp"
#include "hanging.hpp"
#include "trial.hpp"

namespace carom::lab {
namespace {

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

/// Square cells of side 30 from the origin on, whose nodes have a mass of 1. The first column is
/// fixed. Bodies and rods are made in an order that the seed decides. Returns the nodes by column.
std::vector<BodyId> add_cantilever(World& world, std::size_t bays, std::size_t depth, int diagonals,
                                   std::uint64_t seed, std::optional<double> diagonal = {}) {
  const std::vector<std::uint64_t> none;
  Dice dice(seed, {}, world, none);
  const auto shuffled = [&](std::size_t count) {
    std::vector<std::size_t> order(count);
    for (std::size_t at = 0; at < count; ++at) {
      order[at] = at;
      std::swap(order[at], order[dice.below(at + 1)]);
    }
    return order;
  };
  const std::size_t rows = depth + 1;
  std::vector<BodyId> nodes((bays + 1) * rows);
  for (const std::size_t at : shuffled(nodes.size())) {
    const std::size_t column = at / rows;
    const Vec2 cell{static_cast<double>(column), static_cast<double>(at % rows)};
    nodes[at] = world.add_disc({.position = cell * 30, .radius = 3, .mass = 1, .fixed = at < rows});
  }
  for (const std::size_t at : shuffled(nodes.size())) {
    if (at < rows) continue;
    world.add_rod({.from = nodes[at - rows], .to = nodes[at]});
    if (at % rows == 0) continue;
    world.add_rod({.from = nodes[at - 1], .to = nodes[at]});
    if (diagonals > 0)
      world.add_rod({.from = nodes[at - rows - 1], .to = nodes[at], .length = diagonal});
    if (diagonals > 1)
      world.add_rod({.from = nodes[at - rows], .to = nodes[at - 1], .length = diagonal});
  }
  return nodes;
}

TEST(Rods, ATrussOfAnyLengthIsRigid) {
  std::uint64_t seed = 0;
  for (const std::size_t bays : {3U, 8U, 9U, 12U, 13U, 25U, 60U}) {
    for (const auto& [depth, diagonals] : {std::pair{1U, 1}, {1U, 2}, {3U, 1}}) {
      SCOPED_TRACE(testing::Message() << bays << " by " << depth << ", braced by " << diagonals);
      World world({.bounds = kOpen, .gravity = kDown, .restitution = ++seed % 2 == 0 ? 1.0 : 0.0});
      const std::vector<BodyId> nodes = add_cantilever(world, bays, depth, diagonals, seed);
      const Vec2 tip = world.position(nodes.back());
      for (int step = 0; step < 30; ++step) {
        world.step();
        ASSERT_TRUE(near(world.position(nodes.back()), tip, 0.03));
      }
      // The rods at the wall bear the weight of all the rest.
      Vec2 borne;
      for (const BodyId pin : std::span(nodes).first(depth + 1)) {
        for (const LinkId rod : world.links(pin)) {
          const auto [from, to] = world.segment(rod);
          borne += (to - from) * (world.tension(rod) / length(to - from));
        }
      }
      const double weight = kG * static_cast<double>(bays * (depth + 1));
      EXPECT_TRUE(near(borne, {0, weight}, 0.02 * weight));
      EXPECT_TRUE(world.warnings().empty());
    }
  }
}

TEST(Rods, ALongTrussStandsThoughItsLengthsWereRounded) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
  const BodyId tip = add_cantilever(world, 20, 1, 2, 1, 42.43).back();
  run(world, 0.5);
  EXPECT_TRUE(near(world.position(tip), {600, 30}, 1));
  EXPECT_LT(worst_stretch(world), 2e-4);
  EXPECT_TRUE(world.warnings().empty());
}

// Such a ladder is factored while it is small or narrow, and is a cloth otherwise.
TEST(Rods, AnUnbracedNetFallsAlikeAtAnySize) {
  std::uint64_t seed = 0;
  for (const auto& [bays, depth] :
       {std::pair{24U, 1U}, {25U, 1U}, {13U, 2U}, {8U, 3U}, {9U, 3U}, {4U, 6U}, {5U, 6U}}) {
    World world(kHanging);
    const BodyId tip = add_cantilever(world, bays, depth, 0, ++seed).back();
    const double start = total_energy(world);
    const double height = world.position(tip).y;
    run(world, 0.2);
    EXPECT_NEAR(world.position(tip).y - height, 20, 1) << bays << " by " << depth;
    EXPECT_NEAR(total_energy(world), start, 5e-3 * kinetic_energy(world))
        << bays << " by " << depth;
  }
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

TEST(Rods, NoBlowOnALightChainGainsOrLosesEnergy) {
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
      ASSERT_NEAR(total_energy(*world), start, 0.002 * most + 1);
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
  EXPECT_TRUE(warns(world, "off its length"));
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

}  // namespace
}  // namespace carom::lab
