// Many loose mechanisms are solved side by side. One alone is solved in full precision, and so
// tells what each of them should do.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "machines.hpp"

namespace carom::lab {
namespace {

constexpr int kMany = 12;

/// A trunk with three arms of two bars each, all turning as one.
std::vector<BodyId> add_starfish(World& world, Vec2 center, double spin,
                                 std::optional<Range> limits) {
  std::vector<BodyId> parts{
      world.add_disc({.position = center, .spin = spin, .radius = 0.3, .mass = 2})};
  for (const double angle : {0.0, 1.8, 4.0}) {
    BodyId inner = parts[0];
    Vec2 from = center + turned_by({0.3, 0}, angle);
    for (const double bend : {0.4, -0.5}) {
      const Vec2 to = from + turned_by({0.6, 0}, angle + bend);
      const BodyId bar =
          world.add_box({.position = (from + to) / 2,
                         .velocity = turned_by((from + to) / 2 - center, kPi / 2) * spin,
                         .angle = angle + bend,
                         .spin = spin,
                         .size = Vec2{0.6, 0.15},
                         .mass = 0.5});
      // Either end may be named first.
      world.add_hinge({.from = bend > 0 ? inner : bar,
                       .to = bend > 0 ? bar : inner,
                       .at = from,
                       .limits = limits});
      parts.push_back(bar);
      inner = bar;
      from = to;
    }
  }
  return parts;
}

/// The first is at the origin.
World make_starfish(int count) {
  World world = make_workshop(kEarth, 0);
  for (int number = 0; number < count; ++number) add_starfish(world, {10.0 * number, 0}, 3, {});
  return world;
}

void expect_first_alike(const World& many, const World& one, double tolerance) {
  for (std::size_t part = 0; part < one.bodies().size(); ++part) {
    EXPECT_LT(length(many.position(many.bodies()[part]) - one.position(one.bodies()[part])),
              tolerance);
    EXPECT_NEAR(many.angle(many.bodies()[part]), one.angle(one.bodies()[part]), 4 * tolerance);
  }
}

TEST(HingedHeaps, FlyAsOneAloneDoesAndKeepTheirEnergyAndAngularMomentum) {
  World many = make_starfish(kMany);
  World one = make_starfish(1);
  const double energy = mechanical_energy(many);
  const double kinetic = kinetic_energy(many);
  run(many, 1);
  run(one, 1);
  expect_first_alike(many, one, 1e-3);
  EXPECT_LT(worst_gap(many), 1e-5);
  EXPECT_NEAR(mechanical_energy(many), energy, 1e-3 * kinetic);
  for (std::size_t joint = 0; joint < one.joints().size(); ++joint) {
    const Vec2 force = one.force(one.joints()[joint]);
    EXPECT_LT(length(many.force(many.joints()[joint]) - force), 0.01 * length(force));
  }
}

/// Pairs of flywheels on one axle each. Returns the second of each pair.
std::vector<BodyId> add_axles(World& world, double spin, Range limits) {
  std::vector<BodyId> wheels;
  for (int number = 0; number < 60; ++number) {
    const Vec2 place{10.0 * number, 0};
    const BodyId other = add_flywheel(world, place);
    wheels.push_back(add_flywheel(world, place, spin));
    world.add_hinge({.from = other, .to = wheels.back(), .at = place, .limits = limits});
  }
  return wheels;
}

TEST(HingedHeaps, PassATorqueOnThroughEitherLimit) {
  for (const double torque : {-2.0, 2.0}) {
    World world = make_workshop(kEarth, 0);
    const std::vector<BodyId> wheels = add_axles(world, 0, {-0.1, 0.2});
    for (int step = 0; step < 60; ++step) {
      for (const BodyId wheel : wheels) world.apply_torque(wheel, torque);
      world.step();
    }
    for (const BodyId wheel : wheels) EXPECT_NEAR(world.spin(wheel), torque / 2, 1e-4);
    for (const JointId hinge : world.joints()) {
      EXPECT_NEAR(world.angle(hinge), torque > 0 ? 0.2 : -0.1, 1e-5);
      EXPECT_NEAR(world.torque(hinge), -torque / 2, 1e-3);
    }
  }
}

TEST(HingedHeaps, BounceOffALimitByItsRestitutionAtAnyMoment) {
  for (const double limit : {0.95, 0.999, 1.0, 1.001}) {  // A step ends at 1.
    World world = make_workshop(kEarth, 0.5);
    const BodyId wheel = add_axles(world, 10, {-5, limit}).back();
    run(world, 0.3);
    EXPECT_NEAR(world.spin(wheel), 2.5, 1e-4) << limit;
  }
}

/// Six level chains of ten, whose links turn to and fro at `spin` about their centres.
void add_chains(World& world, double spin, Vec2 velocity, std::optional<Range> limits,
                double density = 1) {
  for (int chain = 0; chain < 6; ++chain) {
    BodyId last;
    for (int link = 0; link < 10; ++link) {
      const Vec2 end{1 + 0.3 * chain + 0.5 * link, 1.0 + chain};
      const BodyId next = world.add_box({.position = end + Vec2{0.25, 0},
                                         .velocity = velocity,
                                         .spin = link % 2 == 0 ? spin : -spin,
                                         .size = Vec2{0.5, 0.15},
                                         .density = density,
                                         .group = 1,
                                         .ignores = spin != 0 ? Groups{1} : Groups{}});
      if (last) world.add_hinge({.from = last, .to = next, .at = end, .limits = limits});
      last = next;
    }
  }
}

TEST(HingedHeaps, KeepTheirEnergyWhileTheyWhipAboutAtAnyDensity) {
  for (const double density : {1e-20, 1.0, 1e20}) {
    World world = make_workshop(1e-6, 0);
    add_chains(world, 30, {}, {}, density);
    const double start = kinetic_energy(world);
    run(world, 20);
    EXPECT_NEAR(kinetic_energy(world) / start, 1, 3e-3) << density;
    EXPECT_LT(worst_gap(world), 1e-4);
  }
}

TEST(HingedHeaps, NeverGainEnergyFromTightLimits) {
  for (const double limit : {0.02, 0.1, 0.3}) {
    for (const double spin : {0.0, 15.0}) {
      World world({.size = {9, 8}, .gravity = {0, kEarth}, .restitution = 0, .friction = 0.5});
      add_chains(world, spin, {3, 10}, Range{-limit, limit});
      world.add_disc({.position = {4, 7.5}, .radius = 0.4, .fixed = true});
      const double tolerance = 1e-3 * kinetic_energy(world);
      double least = mechanical_energy(world);
      while (world.time() < 3) {
        world.step();
        ASSERT_LT(mechanical_energy(world), least + tolerance) << limit << ", " << spin;
        least = std::min(least, mechanical_energy(world));
      }
      EXPECT_LT(worst_gap(world), 2e-3);
      EXPECT_TRUE(world.warnings().empty());
    }
  }
}

TEST(HingedHeaps, FallIntoAHeapInOnePieceAndOneCanBeLiftedOut) {
  World world({.size = {9, 30}, .gravity = {0, kEarth}, .restitution = 0.2, .friction = 0.5});
  std::vector<BodyId> last;
  for (int number = 0; number < kMany; ++number) {
    const int row = number / 2;
    last = add_starfish(world, {2.5 + 3.5 * (number % 2), 27.5 - 3.2 * row}, 1, Range{-0.8, 0.8});
  }
  const double start = mechanical_energy(world);
  double worst = 0;
  while (world.time() < 12) {
    world.step();
    worst = std::max(worst, worst_gap(world));
  }
  EXPECT_LT(worst, 0.1);
  EXPECT_LT(worst_gap(world), 1e-3);

  EXPECT_NEAR(total_lost(world) / (start - mechanical_energy(world)), 1, 0.01);

  // An arm may swing on, but nothing rubs.
  const double heat = world.energy().lost.friction;
  run(world, 3);
  EXPECT_NEAR(world.energy().lost.friction, heat, 1e-6 * total_lost(world));

  world.grab(last[0], world.position(last[0]));
  world.set_pointer(last[0], {4.5, 10});
  run(world, 3);
  EXPECT_LT(length(world.position(last[0]) - Vec2{4.5, 10}), 0.1);
  EXPECT_LT(worst_gap(world), 1e-2);
  EXPECT_TRUE(world.warnings().empty());
}

}  // namespace
}  // namespace carom::lab
