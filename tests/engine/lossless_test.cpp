// At restitution 1 nothing is lost or made, however hard links are jerked. Below it, no more comes
// back than the scene allows.
#include <algorithm>
#include <cmath>
#include <cstddef>

#include "hanging.hpp"

namespace carom::lab {
namespace {

/// Runs, and holds the energy in every step to a share of the most that was ever kinetic.
void expect_lossless(World& world, double seconds, double share) {
  const double start = total_energy(world);
  double scale = kinetic_energy(world);
  double worst = 0;
  while (world.time() < seconds) {
    world.step();
    scale = std::max(scale, kinetic_energy(world));
    worst = std::max(worst, std::abs(total_energy(world) - start));
  }
  EXPECT_LT(worst, share * scale);
  EXPECT_GT(world.impact_count(), 0U);
  EXPECT_EQ(total_lost(world), 0);
  EXPECT_EQ(world.energy().added, 0);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Lossless, ADiscBetweenStraightRodsThrowsABallBack) {
  World world({.bounds = kOpen});
  const BodyId middle = add_ball(world, {});
  const BodyId ball = add_ball(world, {0, -100}, {0, 300});
  for (const double x : {-100, 100}) world.add_rod({.from = Vec2{x, 0}, .to = middle});
  expect_lossless(world, 0.6, 1e-3);
  EXPECT_TRUE(near(world.velocity(ball), {0, -300}, 3));
}

TEST(Lossless, AChainOfAnyLengthBouncesOffAFloor) {
  for (const std::size_t count : {20U, 128U, 129U, 500U}) {
    World world({.bounds = kOpen});
    world.add_wall({.points = {{-100, 20}, {700, 20}}});
    const Parts chain = world.add_chain({.from = Vec2{},
                                         .to = Vec2{600, 0},
                                         .count = count,
                                         .pinned = PinnedEnds::kNone,
                                         .velocity = {0, 300}});
    expect_lossless(world, 0.2, 1e-9);
    for (const BodyId node : chain.bodies) ASSERT_TRUE(near(world.velocity(node), {0, -300}, 1e-6));
  }
}

TEST(Lossless, ASlackOrTautChainGivesBackWhatFallsOnIt) {
  for (const double length : {440, 400}) {
    for (const double mass : {10, 3000}) {
      SCOPED_TRACE(testing::Message() << length << " long, under a mass of " << mass);
      World world(kHanging);
      const BodyId ball = world.add_disc({.position = {3, -60}, .radius = 30, .mass = mass});
      world.add_chain(
          {.from = Vec2{-200, 0}, .to = Vec2{200, 0}, .count = 10, .length = length, .mass = 1});
      expect_lossless(world, 0.7, 2e-3);
      EXPECT_LT(world.position(ball).y, 70);
    }
  }
}

// From those that substeps can follow to those that are as good as rods.
TEST(Lossless, AChainOfSpringsOfAnyFrequencyGivesBackWhatFallsOnIt) {
  for (const double frequency : {2500.0, 3000.0, 6000.0, 1e6}) {
    SCOPED_TRACE(frequency);
    World world(kHanging);
    const BodyId ball = world.add_disc({.position = {3, -100}, .radius = 20, .mass = 20});
    ChainDef chain{.from = Vec2{-200, 0}, .to = Vec2{200, 0}, .count = 20, .mass = 1};
    chain.frequency = frequency;
    world.add_chain(chain);
    run(world, 0.8);
    const double fall = 20 * kG * 80;
    EXPECT_LT(world.position(ball).y, 0);
    EXPECT_LT(kinetic_energy(world), fall);
    EXPECT_NEAR(world.energy().error, 0, 2e-3 * fall);
    EXPECT_LT(worst_stretch(world), 0.01);
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Lossless, AnElasticClothKeepsTheEnergyOfABlow) {
  for (const std::size_t side : {5U, 8U, 30U}) {
    SCOPED_TRACE(side);
    World world({.bounds = kOpen});
    const double middle = 10.0 * static_cast<double>(side) + 3;
    world.add_disc({.position = {-40, middle}, .velocity = {400, 0}, .radius = 30, .mass = 20});
    world.add_cloth({.columns = side, .rows = side, .mass = 1, .restitution = 1});
    const Vec2 momentum = total_momentum(world);
    const double turning = angular_momentum(world);
    expect_lossless(world, 0.7, 0.02);
    EXPECT_TRUE(near(total_momentum(world), momentum, 1e-6 * momentum.x));
    EXPECT_NEAR(angular_momentum(world), turning, 1e-3 * std::abs(turning));
  }
}

TEST(Lossless, AShortRodIsAPivot) {
  for (const double rod : {1.0, 1e-2, 1e-4}) {
    SCOPED_TRACE(rod);
    World world({.bounds = kOpen});
    const BodyId wheel = world.add_disc({.position = {0, rod}, .radius = 50});
    world.add_disc({.position = {-70, rod}, .velocity = {600, 0}, .radius = 10});
    world.add_rod({.from = Vec2{}, .to = wheel});
    expect_lossless(world, 0.2, 1e-3);
    EXPECT_LT(length(world.position(wheel)), rod + 1e-2);
  }
}

TEST(Lossless, DiscsThatFitTheirRoomExactlyRattleInIt) {
  World tube({.size = {20, 600}});
  add_ball(tube, {10, 300}, {30, 300});
  expect_lossless(tube, 1, 1e-9);
  EXPECT_LT(worst_wall_overlap(tube), 0.005);

  for (const int columns : {2, 5}) {
    World box({.size = {20.0 * columns, 600}, .gravity = kDown});
    add_lattice(box, {10, 590}, columns, columns - 1);
    add_ball(box, {10.0 * columns + 3, 400}, {}, 5);
    expect_lossless(box, 3, 1e-3);
    EXPECT_LT(overlaps(box).worst, 0.02) << columns;
  }
}

TEST(Lossless, ALatticeDoesNotSink) {
  for (const int columns : {6, 9, 16}) {
    World world({.size = {20.0 * columns, 600}, .gravity = kDown});
    add_lattice(world, {10, 590}, columns, columns);
    const double start = mean_height(world);
    run(world, 0.25);
    EXPECT_NEAR(mean_height(world), start, 1e-6) << columns;
  }
}

TEST(Lossless, AStackDoesNotSink) {
  for (const int count : {20, 80, 200, 700}) {
    World world({.size = {800, 15'000}, .gravity = kDown, .sleep = false});
    const std::vector<BodyId> stack = add_row(world, count, {400, 14'990}, {0, -20});
    run(world, 1);
    EXPECT_NEAR(world.position(stack.back()).y, 15'010 - 20 * count, 1e-6) << count;
    EXPECT_EQ(world.energy().lost.impacts, 0) << count;
  }
}

TEST(Restitution, OfRodsSetsHowMuchOfAJerkComesBack) {
  for (const double restitution : {0.0, 0.5}) {
    World world({.bounds = kOpen, .restitution = restitution});
    const BodyId middle = add_ball(world, {}, {0, 300});
    for (const double x : {-100, 100}) world.add_rod({.from = Vec2{x, 0}, .to = middle});
    const double start = kinetic_energy(world);
    run(world, 0.5);
    EXPECT_LT(kinetic_energy(world), 1e-3 * start);  // It has been jerked many times.
    EXPECT_NEAR(world.energy().lost.impacts, start, 1e-3 * start);
  }
}

TEST(Restitution, OfABuiltClothsThreadsIsZeroUnlessItNamesOne) {
  World world({.restitution = 0.8});
  const Parts plain = world.add_cloth({.position = {50, 50}});
  const Parts named = world.add_cloth({.position = {450, 50}, .restitution = 0.6});
  EXPECT_EQ(world.restitution(plain.links[0]), 0);
  EXPECT_EQ(world.restitution(plain.bodies[0]), 0.8);
  EXPECT_EQ(world.restitution(named.links[0]), 0.6);
}

/// The share of its speed that a mass of 100 gets back, which falls onto `place` from 110 above.
double rebound_of_hammer(World& world, Vec2 place) {
  const BodyId hammer = add_ball(world, place - Vec2{0, 110}, {}, 100);
  double rebound = 0;
  while (world.time() < 1.5) {
    world.step();
    rebound = std::max(rebound, -world.velocity(hammer).y);
  }
  return rebound / std::sqrt(2 * kG * 110);
}

TEST(Dead, ACrushDoesNotSpringBack) {
  for (const int count : {1, 4, 15, 300}) {
    World world({.size = {800, 7000}, .gravity = kDown, .restitution = 0});
    add_row(world, count, {400, 6990}, {0, -20});
    const double top = 6990 - 20.0 * count;
    EXPECT_LT(rebound_of_hammer(world, {400, top}), 1e-3) << count;
    EXPECT_NEAR(positions(world).back().y, top, 0.03 * std::min(count, 15)) << count;
  }
}

// Its contacts can bear any load among themselves, so the solver may run out of iterations.
TEST(Dead, ARoughLatticeThatFitsItsBoxThrowsNothingBack) {
  for (const int columns : {3, 5}) {
    World world(
        {.size = {20.0 * columns, 600}, .gravity = kDown, .restitution = 0, .friction = 0.3});
    add_lattice(world, {10, 590}, columns, 5);
    const double top = positions(world).back().y - 20;
    EXPECT_LT(rebound_of_hammer(world, {10.0 * columns, top}), 0.02) << columns;
  }
}

TEST(Dead, AClothHungByItsCornersComesToRestEvenly) {
  World world({.gravity = kDown});
  world.add_cloth({.position = {100, 20}, .pinned = {Pin::Place::kTopCorners}});
  run(world, 20);
  EXPECT_LT(rms_speed(world), 0.5);
  EXPECT_NEAR(center_of_mass(world).x, 190, 0.1);
}

TEST(Dead, ARowMovesOffAsOne) {
  World world({.bounds = kOpen, .restitution = 0});
  add_ball(world, {-100, 0}, {550, 0});
  add_row(world, 10, {}, {20, 0});
  run(world, 0.5);
  for (const Vec2 velocity : velocities(world)) EXPECT_TRUE(near(velocity, {50, 0}, 1e-3));
}

/// Drags a disc of radius 60 hard toward y = 100, and returns how deep past that it ever got.
double deepest_drag(World& world) {
  const BodyId disc = world.add_disc({.radius = 60});
  world.grab(disc, {});
  world.set_pointer(disc, {0, 400});
  double deepest = 0;
  while (world.time() < 1) {
    world.step();
    deepest = std::max(deepest, world.position(disc).y - 40);
  }
  EXPECT_NEAR(world.position(disc).y, 40, 0.15);
  return deepest;
}

TEST(Dead, ADraggedDiscSinksNoDeeperIntoASolidRodThanIntoAWall) {
  const WorldDef dead{.bounds = kOpen, .restitution = 0};
  World walled(dead);
  walled.add_wall({.points = {{-200, 100}, {200, 100}}});
  World pinned(dead);
  pinned.add_rod({.from = Vec2{-200, 100}, .to = Vec2{200, 100}, .solid = true});
  World propped(dead);  // The rod's ends are light, and a floor holds them up.
  const std::vector<BodyId> ends = add_row(propped, 2, {-200, 100}, {400, 0});
  propped.add_rod({.from = ends[0], .to = ends[1], .solid = true});
  propped.add_wall({.points = {{-900, 110}, {900, 110}}});

  const double into_wall = deepest_drag(walled);
  EXPECT_LT(deepest_drag(pinned), 1.01 * into_wall);
  EXPECT_LT(deepest_drag(propped), 2 * into_wall);  // It is two contacts, one on the other.
}

TEST(Strength, IsAllThatABreakingLinkPassesOn) {
  constexpr double kStrength = 600;  // An impulse of 10 in a step.
  for (const LinkType type : {LinkType::kRope, LinkType::kRod, LinkType::kSpring}) {
    World world({.bounds = kOpen});
    const BodyId ball = add_ball(world, {type == LinkType::kRope ? 10.0 : 100.0, 0}, {1000, 0});
    if (type == LinkType::kRope) {
      world.add_rope({.from = Vec2{}, .to = ball, .length = 100, .strength = kStrength});
    } else if (type == LinkType::kRod) {
      world.add_rod({.from = Vec2{}, .to = ball, .strength = kStrength});
    } else {
      world.add_spring({.from = Vec2{}, .to = ball, .stiffness = 1e6, .strength = kStrength});
    }
    const double start = kinetic_energy(world);
    run(world, 0.3);
    EXPECT_TRUE(world.links().empty());
    EXPECT_TRUE(near(world.velocity(ball), {990, 0}, 1e-9));
    EXPECT_NEAR(world.energy().lost.breaks, start - kinetic_energy(world), 1e-3 * start);
  }
}

TEST(Strength, LetsAJerkTearAWeakClothFromItsPins) {
  World world({.bounds = kOpen});
  const Parts cloth = world.add_cloth(
      {.pinned = {Pin::Place::kTop}, .mass = 1, .velocity = {0, 1000}, .strength = 60});
  run(world, 0.1);
  // A thread lets go within a substep, in which it stops about its own node.
  const double momentum = 90 * 1000;
  EXPECT_GT(total_momentum(world).y, 0.8 * momentum);
  EXPECT_LT(total_momentum(world).y, momentum);
  EXPECT_LT(world.links().size(), cloth.links.size());
}

TEST(Strength, LetsABulletThroughAWeakChain) {
  World world({.bounds = kOpen});
  world.add_chain({.from = Vec2{0, -100}, .to = Vec2{0, 100}, .mass = 1e-3, .strength = 60});
  const BodyId bullet = add_ball(world, {-50, 7}, {1000, 0});
  run(world, 0.3);
  EXPECT_NEAR(world.velocity(bullet).x, 1000, 20);
  EXPECT_LT(world.links().size(), 10U);
}

}  // namespace
}  // namespace carom::lab
