// Motors and servos do the work that the ledger says, and no more than they can.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "machines.hpp"

namespace carom::lab {
namespace {

TEST(Motor, SpeedsUpAtItsTorqueAndThenHoldsItsSpeed) {
  World world = make_workshop(0);
  const BodyId wheel = add_flywheel(world);
  const JointId hinge = world.add_hinge({.to = wheel, .motor = Motor{.speed = 10, .torque = 4}});
  run(world, 1);
  EXPECT_NEAR(world.spin(wheel), 4, 1e-9);
  EXPECT_NEAR(world.torque(hinge), 4, 1e-9);
  run(world, 4);
  EXPECT_NEAR(world.spin(wheel), 10, 1e-9);
  EXPECT_NEAR(world.energy().added, 50, 1e-8);
}

TEST(Motor, HoldsALoadOrGivesWay) {
  for (const double share : {1.01, 0.99}) {
    World world = make_workshop();
    const BodyId arm = add_linkage(world, {{0, 0}, {1, 0}}, JointType::kHinge,
                                   {.motor = Motor{.torque = share * kEarth / 2}})[0];
    run(world, 10);
    // It stops where the brake's work has caught up with the weight's.
    const double angle = world.angle(arm);
    EXPECT_NEAR(angle, share > 1 ? 0 : 0.2453, 1e-3);
    EXPECT_NEAR(world.energy().added, -share * kEarth / 2 * angle, 1e-4);
  }
}

TEST(Motor, LeavesItsLimitAtOnceWhenReversed) {
  for (const std::optional<double> torque : {std::optional<double>(), std::optional(1e4)}) {
    World world = make_workshop(0, torque ? 0 : 1);
    const JointId hinge = world.add_hinge({.to = add_flywheel(world),
                                           .limits = Range{-1, 1},
                                           .motor = Motor{.speed = 3, .torque = torque}});
    run(world, 2);
    EXPECT_NEAR(world.angle(hinge), 1, 1e-9);
    world.set_motor(hinge, Motor{.speed = -3, .torque = torque});
    world.step();
    EXPECT_NEAR(world.angle(hinge), 1 - 3.0 / 60, 1e-9);
    EXPECT_NEAR(world.energy().error, 0, 1e-6);
  }
}

TEST(Motor, DrivesASliderCrank) {
  World world = make_workshop(0);
  const std::vector<BodyId> bars = add_linkage(world, {{0, 0}, {1, 0}, {4, 0}});
  const BodyId piston = world.add_box({.position = {4, 0}, .size = Vec2{0.6, 0.4}, .mass = 5});
  world.set_motor(world.joints()[0], Motor{.speed = 20});
  world.add_hinge({.from = bars[1], .to = piston});
  world.add_slider({.to = piston});
  for (int step = 0; step < 300; ++step) {
    world.step();
    const double angle = 20 * world.time();
    ASSERT_NEAR(world.angle(bars[0]), angle, 1e-6);
    ASSERT_NEAR(world.position(piston).x,
                std::cos(angle) + std::sqrt(9 - std::pow(std::sin(angle), 2)), 1e-4);
    ASSERT_NEAR(world.energy().added, kinetic_energy(world), 2);
  }
}

TEST(Motor, WithNoLimitStrikesLikeADrivenBat) {
  World world = make_workshop(0);
  const BodyId bat =
      add_linkage(world, {{0, 0}, {1, 0}}, JointType::kHinge, {.motor = Motor{.speed = 2}})[0];
  const BodyId ball =
      world.add_disc({.position = turned_by({0.8, 0.075}, 0.51), .radius = 0.05, .mass = 50});
  run(world, 0.3);
  EXPECT_NEAR(speed(world, ball), 2 * 2 * 0.8, 1e-4);
  EXPECT_NEAR(world.spin(bat), 2, 1e-9);
  EXPECT_NEAR(world.energy().added, kinetic_energy(world), 0.01);
}

TEST(Motor, WithNoLimitStallsInAJam) {
  World world = make_workshop(kEarth, 0);
  world.add_wall({.points = {{-5, 0.5}, {5, 0.5}}});
  const BodyId arm =
      add_linkage(world, {{0, 0}, {1, 0}}, JointType::kHinge, {.motor = Motor{.speed = 2}})[0];
  EXPECT_LT(run_watching(world, 2).gap, 2e-3);
  EXPECT_NEAR(std::sin(world.angle(arm)) + 0.025 * std::cos(world.angle(arm)), 0.5, 3e-3);
  EXPECT_NEAR(world.spin(arm), 0, 1e-3);
}

TEST(Motor, StallsOnGearsThatLockEachOther) {
  for (const std::optional<double> torque : {std::optional<double>(), std::optional(1e3)}) {
    World world = make_workshop();
    std::vector<BodyId> gears;
    for (const double x : {0.0, 3.0, 6.0}) {
      gears.push_back(add_flywheel(world, {x, 0}));
      world.add_hinge({.to = gears.back()});
    }
    world.set_motor(world.joints()[0], Motor{.speed = 1, .torque = torque});
    for (const std::size_t at : {0U, 1U, 2U})
      world.add_gear({.from = gears[at], .to = gears[(at + 1) % 3], .ratio = -1});
    EXPECT_LT(run_watching(world, 2).gap, 1e-6);
    EXPECT_NEAR(world.angle(gears[0]), 0, 1e-3);
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Motor, DrivesACarOnItsSprings) {
  World world = make_floor(0, 1);
  const BodyId car = world.add_box({.position = {0, -1}, .size = Vec2{3, 0.4}, .mass = 200});
  for (const double x : {-1.0, 1.0}) {
    const BodyId wheel = world.add_disc({.position = {x, -0.4}, .radius = 0.4, .mass = 10});
    world.add_wheel({.from = car,
                     .to = wheel,
                     .motor = Motor{.speed = 10, .torque = 100},
                     .stiffness = 1e4,
                     .damping = 1e3});
  }
  run(world, 8);
  EXPECT_NEAR(world.velocity(car).x, 4, 1e-3);
  EXPECT_NEAR(world.position(car).y, -1 + 100 * kEarth / 1e4, 1e-4);
  EXPECT_NEAR(world.energy().error, 0, 1e-3 * world.energy().added);
}

TEST(Servo, GoesTwoTurnsAtItsSpeed) {
  World world = make_workshop();
  add_linkage(world, {{0, 0}, {1, 0}}, JointType::kHinge,
              {.motor = Motor{.speed = 5, .target = 4 * kPi}});
  run(world, 2);
  EXPECT_NEAR(world.angle(world.joints()[0]), 10, 1e-8);
  run(world, 1);
  EXPECT_NEAR(world.angle(world.joints()[0]), 4 * kPi, 1e-8);
}

TEST(Servo, BrakesInTimeWithAllThatItCarries) {
  for (const JointType type : {JointType::kHinge, JointType::kSlider}) {
    World world = make_workshop(0);
    const bool slides = type == JointType::kSlider;
    const Motor servo =
        slides ? Motor{.force = 400, .target = -2} : Motor{.torque = 400, .target = -2};
    const BodyId arm = add_linkage(world, {{0, 0}, {1, 0}}, type, {.motor = servo})[0];
    world.add_weld(
        {.from = arm, .to = world.add_disc({.position = {1, 0}, .radius = 0.1, .mass = 100})});
    const auto place = [&] {
      return slides ? world.offset(world.joints()[0]) : world.angle(world.joints()[0]);
    };
    double least = 0;
    for (int step = 0; step < 120; ++step) {
      world.step();
      least = std::min(least, place());
    }
    EXPECT_NEAR(least, -2, 1e-3);
    EXPECT_NEAR(place(), -2, 1e-8);
  }
}

TEST(Servo, NeedsOnlyATarget) {
  World world = make_workshop();
  add_linkage(world, level_points(3, 1), JointType::kHinge, {.motor = Motor{.target = -0.5}});
  run(world, 1);
  for (const JointId joint : world.joints()) EXPECT_NEAR(world.angle(joint), -0.5, 1e-6);
  EXPECT_NEAR(world.energy().added, mechanical_energy(world), 0.01 * mechanical_energy(world));
}

}  // namespace
}  // namespace carom::lab
