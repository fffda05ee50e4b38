// Joints hold, and keep their energy.
#include <gtest/gtest.h>

#include <cmath>

#include "machines.hpp"

namespace carom::lab {
namespace {

TEST(Hinge, SwingsARodAsTheoryHasIt) {
  World world = make_workshop();
  const BodyId rod = add_linkage(world, {{0, 0}, {1, 0}})[0];
  // A quarter of the period of a swing from level is K(1/√2)·√(l/g), with l = 2/3.
  const double quarter = 1.8540746773013719 * std::sqrt(2.0 / 3 / kEarth);
  const Wear wear = run_watching(world, 29.0 / 60);
  const double lowest_spin = std::sqrt(3 * kEarth);
  EXPECT_NEAR(world.angle(rod), kPi / 2 + (world.time() - quarter) * lowest_spin, 4e-5);
  EXPECT_LT(std::max(wear.gain, wear.loss),
            4e-5 * kEarth / 2);  // Leapfrog's wavering, in 8 substeps.
  EXPECT_LT(wear.gap, 1e-9);
  EXPECT_NEAR(world.force(world.joints()[0]).y, -2.5 * kEarth, 0.1);
}

TEST(Hinge, KeepsItsPeriodAndItsSwingForFiftySwings) {
  World world = make_workshop();
  const BodyId rod = add_linkage(world, {{0, 0}, {1, 0}})[0];
  const double period = 4 * 1.8540746773013719 * std::sqrt(2.0 / 3 / kEarth);
  const Wear wear = run_watching(world, std::round(51.25 * period * 60) / 60);
  const double lowest_at = world.time() - (world.angle(rod) - kPi / 2) / world.spin(rod);
  EXPECT_NEAR(lowest_at / 51.25, period, 1e-4 * period);
  EXPECT_LT(std::max(wear.gain, wear.loss), 1e-4 * kEarth / 2);
}

// It moves as one pendulum, for which 3·θ″ = 3.5·g·sin θ, and all of its bars line up twice a turn.
TEST(Hinge, TakesADoubleFourBarThroughItsSingularPositions) {
  World world = make_workshop();
  std::vector<BodyId> cranks;
  for (const double x : {0.0, 1.0, 2.0}) {
    cranks.push_back(add_linkage(world, {{x, 0}, {x, -1}})[0]);
    world.set_velocity(cranks.back(), {0.5, 0});
    world.set_spin(cranks.back(), 1);
    if (x == 0) continue;
    const BodyId coupler = add_bar(world, {x - 1, -1}, {x, -1});
    world.set_velocity(coupler, {1, 0});
    world.add_hinge({.from = coupler, .to = cranks[cranks.size() - 2], .at = Vec2{x - 1, -1}});
    world.add_hinge({.from = coupler, .to = cranks.back(), .at = Vec2{x, -1}});
  }
  for (const BodyId body : world.bodies()) world.set_collides(body, false);
  const Wear wear = run_watching(world, 30);
  EXPECT_LT(std::max(wear.gain, wear.loss), 0.01);
  EXPECT_LT(wear.gap, 1e-5);
  EXPECT_GT(world.angle(cranks[0]), 25 * kPi);
  EXPECT_NEAR(world.angle(cranks[2]), world.angle(cranks[0]), 1e-3);
}

TEST(Hinge, PassesABlowToItsPivot) {
  for (const double restitution : {1.0, 0.5, 0.0}) {
    World world = make_workshop(0, restitution);
    const BodyId door = add_linkage(world, {{0, 0}, {0, 1}})[0];
    const BodyId ball = world.add_disc(
        {.position = {-1.07, 0.8}, .velocity = {10, 0}, .radius = 0.05, .mass = 0.2});
    run(world, 6.0 / 60);
    const double impulse = (1 + restitution) * 10 / (1 / 0.2 + 3 * 0.8 * 0.8);
    EXPECT_NEAR(world.velocity(ball).x, 10 - impulse / 0.2, 1e-4);
    EXPECT_NEAR(world.spin(door), -3 * 0.8 * impulse, 1e-3);
    // The door's momentum is 1.2 impulses, of which the ball gave one.
    EXPECT_NEAR(world.force(world.joints()[0]).x / 60, 0.2 * impulse, 0.01 * impulse);
  }
}

TEST(Hinge, CarriesAThousandTimesItsMass) {
  World world = make_workshop();
  const std::vector<BodyId> chain = add_linkage(world, level_points(12, 0.5));
  const BodyId ball = world.add_disc({.position = {7, 0}, .radius = 1, .mass = 1000});
  world.add_hinge({.from = chain.back(), .to = ball, .at = Vec2{6, 0}});
  for (const BodyId body : world.bodies()) world.set_collides(body, false);
  const Wear wear = run_watching(world, 5);
  EXPECT_LT(std::max(wear.gain, wear.loss), 1e-3 * 1000 * kEarth * 7);
  EXPECT_LT(wear.gap, 1e-6);
}

TEST(Hinge, HoldsABridgeThatBearsItsLoadToTheBanks) {
  World world = make_workshop(kEarth, 0);
  std::vector<Vec2> points;
  for (int at = -10; at <= 10; ++at) points.push_back({at / 2.0, 1 - at * at / 100.0});
  const BodyId last = add_linkage(world, points).back();
  const JointId far_bank = world.add_hinge({.to = last, .at = points.back()});
  world.add_box({.position = {0.2, 0.5}, .size = Vec2{0.8, 0.8}, .mass = 30, .friction = 0.6});
  world.add_drag({.linear = 3});
  EXPECT_LT(run_watching(world, 6).gap, 1e-3);
  EXPECT_NEAR(-world.force(world.joints()[0]).y - world.force(far_bank).y, 50 * kEarth,
              0.5 * kEarth);
}

TEST(Hinge, KeepsAHeapOfChainsInOnePieceAndWithinTheirLimits) {
  World world({.size = {8, 17}, .gravity = {0, kEarth}, .restitution = 0, .friction = 0.6});
  for (int chain = 0; chain < 8; ++chain) {
    const Vec2 along = turned_by({0.5, 0}, 0.15 * std::sin(chain));
    Vec2 end{1.0 + chain % 2, 1.5 + 2 * chain};
    BodyId last;
    for (int plank = 0; plank < 10; ++plank, end += along) {
      const BodyId next = world.add_box({.position = end + along / 2,
                                         .angle = std::atan2(along.y, along.x),
                                         .size = Vec2{0.5, 0.2}});
      if (last) world.add_hinge({.from = last, .to = next, .at = end, .limits = Range{-0.6, 0.6}});
      last = next;
    }
  }
  const double start = mechanical_energy(world);
  run(world, 4);
  EXPECT_LT(worst_gap(world), 1e-3);
  EXPECT_LT(kinetic_energy(world), 1e-6 * total_lost(world));
  EXPECT_NEAR(total_lost(world) / (start - mechanical_energy(world)), 1, 0.01);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Hinge, MayBeGivenTwice) {
  World once = make_workshop();
  const BodyId rod = add_linkage(once, {{0, 0}, {1, 0}})[0];
  World twice = once;
  twice.add_hinge({.to = rod, .at = Vec2{0, 0}});
  run(once, 5);
  run(twice, 5);
  EXPECT_NEAR(twice.angle(rod), once.angle(rod), 1e-3);
  const Vec2 both = twice.force(twice.joints()[0]) + twice.force(twice.joints()[1]);
  EXPECT_NEAR(length(both - once.force(once.joints()[0])), 0, 0.05);
}

TEST(Limits, AreImpactsAtTheirTrueTimeAndDoNotWrap) {
  for (const double restitution : {1.0, 0.5}) {
    World world = make_workshop(0);
    const BodyId wheel = add_flywheel(world, {}, 7);
    const JointId hinge =
        world.add_hinge({.to = wheel, .limits = Range{0, 1.5 * kPi}, .restitution = restitution});
    run(world, 1);
    EXPECT_NEAR(world.spin(wheel), -7 * restitution, 1e-9);
    EXPECT_NEAR(world.angle(hinge), 1.5 * kPi - restitution * (7 - 1.5 * kPi), 1e-9);
    EXPECT_NEAR(world.energy().lost.impacts, 24.5 * (1 - restitution * restitution), 1e-9);
  }
}

TEST(Limits, StopADeadJointEvenAfterABlow) {
  World world = make_workshop(0);
  const BodyId door = add_linkage(world, {{0, 0}, {0, 1}}, JointType::kHinge,
                                  {.limits = Range{-0.01, 1}, .restitution = 0})[0];
  world.add_disc({.position = {-1, 0.8}, .velocity = {300, 0}, .radius = 0.05, .mass = 0.2});
  EXPECT_LT(run_watching(world, 0.2).gap, 2e-3);
  EXPECT_NEAR(world.spin(door), 0, 0.05);
  EXPECT_NEAR(world.energy().error, 0, 1e-3 * world.energy().start);
}

TEST(Limits, ThatAJointRestsOnAreAsHardAsAWall) {
  World world = make_workshop();
  add_linkage(world, {{0, 0}, {1, 0}}, JointType::kHinge,
              {.limits = Range{-1, 0}, .restitution = 0});
  const BodyId ball = world.add_disc({.position = {0.7, -1}, .radius = 0.05, .mass = 5});
  const Wear wear = run_watching(world, 5);
  EXPECT_LT(std::max(wear.gain, wear.loss), 1e-6);
  EXPECT_NEAR(world.position(ball).x, 0.7, 1e-6);
}

TEST(Limits, BringAJointBackWithNoSpeed) {
  World world = make_workshop(0);
  const BodyId rod = add_linkage(world, {{0, 0}, {1, 0}})[0];
  world.set_limits(world.joints()[0], Range{2, 3});
  run(world, 1);
  EXPECT_NEAR(world.angle(rod), 2, 1e-6);
  EXPECT_NEAR(world.spin(rod), 0, 1e-6);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(JointSpring, RingsAtItsFrequencyAndDiesAtItsRate) {
  for (const double damping : {0.0, 0.4}) {
    World world = make_workshop(0);
    const JointId hinge =
        world.add_hinge({.to = add_flywheel(world, {}, 2), .stiffness = 16, .damping = damping});
    run(world, 5);
    const double omega = std::sqrt(16 - damping * damping / 4);
    EXPECT_NEAR(world.angle(hinge), 2 / omega * std::exp(-damping * 2.5) * std::sin(omega * 5),
                2e-4);
    EXPECT_NEAR(world.energy().lost.damping, 2 - mechanical_energy(world), 1e-3);
  }
}

TEST(JointSpring, BearsItsLoadAtAnyStiffness) {
  for (const double stiffness : {1e3, 1e6, 1e9, 1e14}) {
    World world = make_workshop();
    const JointId slider = world.add_slider({.to = add_flywheel(world),
                                             .axis = Vec2{0, 1},
                                             .stiffness = stiffness,
                                             .damping_ratio = 0.5});
    run(world, 2);
    EXPECT_NEAR(world.offset(slider), 2 * kEarth / stiffness, 0.01 / stiffness + 1e-12)
        << stiffness;
    EXPECT_NEAR(world.force(slider).y, -2 * kEarth, 1e-3) << stiffness;
  }
}

TEST(Slider, IsASmoothRail) {
  World world = make_workshop(kEarth, 0);
  const BodyId cart = world.add_box({.size = Vec2{1, 0.5}, .mass = 2});
  const JointId rail = world.add_slider(
      {.to = cart, .at = Vec2{0.5, 0}, .axis = Vec2{4, 3}, .limits = Range{-1, 20}});
  run(world, 2);
  EXPECT_NEAR(world.offset(rail), 1.2 * kEarth, 1e-8);
  EXPECT_NEAR(world.angle(cart), 0, 1e-10);
  run(world, 3);
  EXPECT_NEAR(world.offset(rail), 20, 1e-8);
  EXPECT_NEAR(length(world.force(rail) + Vec2{0, 2 * kEarth}), 0, 1e-6);
  EXPECT_NEAR(world.torque(rail), kEarth, 1e-6);
}

TEST(Slider, TurnsWithItsRail) {
  World world = make_workshop(0);
  const BodyId table = world.add_disc({.spin = 2, .radius = 0.1, .driven = true});
  const BodyId bead =
      world.add_disc({.position = {1, 0}, .velocity = {0, 2}, .spin = 2, .radius = 0.1, .mass = 1});
  const JointId rail = world.add_slider({.from = table, .to = bead});
  run(world, 1);
  EXPECT_NEAR(1 + world.offset(rail), std::cosh(2), 2e-4);
  EXPECT_NEAR(world.energy().added, kinetic_energy(world) - world.energy().start, 0.01);
}

TEST(Weld, HoldsABeamLevelUnderALoad) {
  World world = make_workshop(kEarth, 0);
  const BodyId tip = add_linkage(world, level_points(10, 1), JointType::kWeld).back();
  world.add_box({.position = {9.5, -0.225}, .size = Vec2{0.4, 0.4}, .mass = 100});
  run(world, 2);
  EXPECT_NEAR(world.position(tip).y, 0, 1e-4);
  EXPECT_NEAR(world.force(world.joints()[0]).y, -110 * kEarth, 0.1);
  EXPECT_NEAR(world.torque(world.joints()[0]), -1000 * kEarth, 1);
}

TEST(Gears, KeepTheirRatioAndShareATorque) {
  World world = make_workshop(0);
  const BodyId small = add_flywheel(world);
  const BodyId large = add_flywheel(world, {3, 0});
  world.add_hinge({.to = small, .motor = Motor{.speed = 100, .torque = 5}});
  world.add_hinge({.to = large});
  const JointId gears = world.add_gear({.from = small, .to = large, .ratio = -0.5});
  run(world, 3);
  EXPECT_NEAR(world.spin(small), 5 / 1.25 * 3, 1e-5);
  EXPECT_NEAR(world.angle(gears), -0.5 * world.angle(small), 1e-6);
  EXPECT_NEAR(world.torque(gears), -2, 1e-4);
}

TEST(Strength, IsTheForceAtWhichAJointBreaks) {
  for (const double share : {1.01, 0.99}) {
    World world = make_workshop();
    add_linkage(world, {{0, 0}, {0, 1}}, JointType::kHinge, {.strength = share * kEarth});
    const JointId hinge = world.joints()[0];
    world.step();
    ASSERT_EQ(world.breaks().size(), share < 1 ? 1 : 0);
    EXPECT_EQ(world.contains(hinge), share > 1);
    for (const Break& each : world.breaks()) EXPECT_EQ(each.joint, hinge);
  }
}

TEST(Strength, LimitsWhatAWeldTakesFromABlow) {
  World world = make_workshop(0, 0);
  const BodyId target = world.add_disc({.radius = 0.5, .mass = 1});
  world.add_weld({.to = target, .strength = 60});
  world.add_disc({.position = {-2.1, 0}, .velocity = {20, 0}, .radius = 0.5, .mass = 1});
  run(world, 0.5);
  EXPECT_EQ(world.joint_count(), 0);
  EXPECT_NEAR(total_momentum(world).x, 20 - 60.0 / 60, 1e-6);
  EXPECT_NEAR(world.energy().error, 0, 0.1);
}

TEST(Joints, DrawAMovedBodyBackWithNoSpeed) {
  World world = make_workshop(0);
  const BodyId rod = add_linkage(world, {{0, 0}, {1, 0}}, JointType::kWeld)[0];
  world.step();
  world.set_position(rod, {30, -4});
  world.set_angle(rod, 4 * kPi + 1);
  run(world, 1);
  EXPECT_LT(worst_gap(world), 1e-8);
  EXPECT_NEAR(world.angle(rod), 4 * kPi, 1e-8);
  EXPECT_LT(kinetic_energy(world), 1e-12);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Joints, WarnIfNoPositionSatisfiesThem) {
  World world = make_workshop(0);
  const BodyId rod = add_linkage(world, {{0, 0}, {1, 0}})[0];
  const BodyId post = world.add_disc({.position = {1, 0}, .radius = 0.1, .fixed = true});
  world.add_hinge({.from = post, .to = rod, .at = Vec2{1, 0}});
  world.set_position(post, {2, 0});
  run(world, 1);
  EXPECT_EQ(world.warnings().size(), 1);
  EXPECT_NEAR(world.position(rod).x, 1, 0.5);
  EXPECT_LT(kinetic_energy(world), 1e-3);
}

TEST(Joints, HoldAcrossWrappingBounds) {
  World world({.size = {5, 5}, .bounds = kWrap});
  const BodyId one = add_bar(world, {3.5, 2}, {4.5, 2});
  const BodyId other = add_bar(world, {4.5, 2}, {5.5, 2.5});
  world.add_hinge({.from = one, .to = other, .at = Vec2{4.5, 2}});
  world.apply_impulse(one, {7, 5});
  world.step();
  const Wear wear = run_watching(world, 10);
  EXPECT_LT(wear.gap, 1e-5);
  EXPECT_LT(std::max(wear.gain, wear.loss), 1e-3);
  EXPECT_NEAR(length(total_momentum(world) - Vec2{7, 5}), 0, 1e-9);
}

TEST(Joints, HoldAClothThatHangsFromThem) {
  World world = make_workshop(kEarth, 0);
  const Parts cloth = world.add_cloth(
      {.position = {0, 0}, .columns = 12, .rows = 12, .spacing = 0.1, .radius = 0.01});
  for (const BodyId node : cloth.bodies) world.set_fixed(node, false);
  for (const BodyId corner : {cloth.bodies[0], cloth.bodies[11]}) world.add_slider({.to = corner});
  world.add_drag({.linear = 3});
  EXPECT_LT(run_watching(world, 6).gap, 1e-6);
  const double lift = -world.force(world.joints()[0]).y - world.force(world.joints()[1]).y;
  EXPECT_NEAR(lift / (144 * world.mass(cloth.bodies[0]) * kEarth), 1, 0.02);
}

TEST(Joints, SleepAtRestAndWakeForAChange) {
  World world({.bounds = kOpen, .gravity = {0, kEarth}, .restitution = 0});
  const BodyId arm =
      add_linkage(world, {{0, 0}, {1, 0}}, JointType::kHinge, {.limits = Range{-1, 0.5}})[0];
  const JointId hinge = world.joints()[0];
  run(world, 5);
  EXPECT_EQ(world.spin(arm), 0);
  EXPECT_NEAR(world.force(hinge).y, -kEarth, 1e-6);
  world.set_motor(hinge, Motor{.speed = -1});
  run(world, 1);
  EXPECT_NEAR(world.angle(hinge), -0.5, 1e-8);
}

TEST(Pulleys, MakeAnAtwoodMachine) {
  World world = make_workshop();
  const BodyId heavy = world.add_disc({.position = {-0.5, 0}, .radius = 0.1, .mass = 3});
  const BodyId light = world.add_disc({.position = {0.5, 0}, .radius = 0.1, .mass = 2});
  const LinkId rope =
      world.add_rope({.from = heavy, .to = light, .through = {{-0.5, -10}, {0.5, -10}}});
  run(world, 2);
  EXPECT_NEAR(world.position(heavy).y, 0.4 * kEarth, 1e-8);
  EXPECT_NEAR(world.position(light).y, -0.4 * kEarth, 1e-8);
  EXPECT_NEAR(world.tension(rope), 2.4 * kEarth, 1e-6);
}

TEST(Pulleys, TakeUpALoadSmoothly) {
  World world({.gravity = {0, 100}});
  const BodyId light = world.add_disc({.position = {100, 300}, .mass = 1});
  const BodyId heavy = world.add_disc({.position = {300, 300}, .mass = 3});
  world.add_rope({.from = light, .to = heavy, .through = {{100, 50}, {300, 50}}});
  for (int step = 0; step < 60; ++step) {
    world.step();
    ASSERT_NEAR(world.velocity(heavy).y, 50 * world.time(), 1e-6);
  }
}

TEST(Pulleys, ThatAreWoundUntilTheRopeBreaksMakeNoEnergyOfTheBreak) {
  World world = make_workshop(0);
  const BodyId one = world.add_disc({.position = {0, 5}, .radius = 0.1, .mass = 1});
  const BodyId other = world.add_disc({.position = {5, 0}, .radius = 0.1, .mass = 1});
  const LinkId rope =
      world.add_rope({.from = one, .to = other, .strength = 60, .through = {{0, 0}}});
  world.step();
  world.set_rest_length(rope, 2);
  run(world, 0.5);
  EXPECT_FALSE(world.contains(rope));
  EXPECT_EQ(world.energy().lost.breaks, 0);
  EXPECT_NEAR(world.energy().added, kinetic_energy(world), 1e-9);
}

TEST(Pulleys, PassOnTheJerkOfARopeThatSnapsTaut) {
  World world = make_workshop(0);
  const BodyId one =
      world.add_disc({.position = {0, 2}, .velocity = {0, 7}, .radius = 0.1, .mass = 1});
  const BodyId other = world.add_disc({.position = {20, 0}, .radius = 0.1, .mass = 1});
  world.add_rope({.from = one, .to = other, .length = 23, .through = {{0, 0}}});
  run(world, 1);
  EXPECT_NEAR(length(world.position(one) - Vec2{0, 3}), 0, 1e-8);
  EXPECT_NEAR(length(world.position(other) - Vec2{14, 0}), 0, 1e-8);
}

TEST(Pulleys, KeepTheEnergyOfASwingingAtwoodMachine) {
  World world = make_workshop();
  const BodyId bob = world.add_disc({.position = {-2, 0}, .radius = 0.01, .mass = 1});
  const BodyId weight = world.add_disc({.position = {5, 10}, .radius = 0.1, .mass = 3});
  world.add_rope({.from = bob, .to = weight, .through = {{0, 0}, {5, 0}}});
  const Wear wear = run_watching(world, 20);
  EXPECT_LT(std::max(wear.gain, wear.loss), 0.01 * 3 * kEarth * 2);
}

}  // namespace
}  // namespace carom::lab
