// Attractors, against Kepler and Rutherford.
#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr double kSun = 8e6;  // An orbit with a semi-major axis of 200 takes 2π seconds.

/// A body at the far end of an orbit about the origin, with a semi-major axis of `axis`.
BodyId add_planet(World& world, double strength, double axis, double eccentricity) {
  const double far = axis * (1 + eccentricity);
  return world.add_disc({.position = {far, 0},
                         .velocity = {0, std::sqrt(strength * (1 - eccentricity) / far)},
                         .radius = axis / 1000,
                         .mass = 1});
}

double orbital_energy(const World& world, BodyId body, double strength = kSun) {
  return dot(world.velocity(body), world.velocity(body)) / 2 -
         strength / length(world.position(body));
}

TEST(Attractor, OrbitsObeyKeplersThreeLaws) {
  for (const double axis : {50.0, 200.0, 800.0}) {
    for (const double eccentricity : {0.0, 0.6}) {
      const double period = 2 * kPi * std::sqrt(axis * axis * axis / kSun);
      World world({.bounds = kOpen, .rate = 100 / period});
      world.add_attractor({.strength = kSun});
      const BodyId planet = add_planet(world, kSun, axis, eccentricity);
      const Vec2 start = world.position(planet);
      const Vec2 other_focus{2 * axis * eccentricity, 0};
      const double swept = angular_momentum(world);
      while (world.steps() < 100) {
        world.step();
        const Vec2 at = world.position(planet);
        ASSERT_NEAR(length(at) + length(at - other_focus), 2 * axis, 2e-5 * axis);
        ASSERT_NEAR(angular_momentum(world) / swept, 1, 1e-12);
      }
      EXPECT_TRUE(near(world.position(planet), start, 1e-4 * axis));
    }
  }
}

TEST(Attractor, CometKeepsItsEnergy) {
  for (const double eccentricity : {0.9, 0.99}) {
    World world({.bounds = kOpen});
    world.add_attractor({.strength = kSun});
    const BodyId comet = add_planet(world, kSun, 200, eccentricity);
    run(world, 20 * 2 * kPi);
    EXPECT_NEAR(orbital_energy(world, comet) / -20'000, 1, 1e-4) << eccentricity;
    EXPECT_NEAR(world.energy().error, orbital_energy(world, comet) + 20'000, 1e-6);
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Attractor, RepellerScattersAsRutherfordFound) {
  World world({.bounds = kOpen});
  world.add_attractor({.strength = -1e6});
  const BodyId alpha = add_ball(world, {-1e4, 1}, {1000, 0});
  // tan(θ/2) = strength / (L·v), where v is the speed at infinity.
  const double far_speed = std::sqrt(2 * orbital_energy(world, alpha, -1e6));
  run(world, 20);
  const Vec2 out = world.velocity(alpha);
  EXPECT_NEAR(std::atan2(out.y, out.x), 2 * std::atan(1e6 / (1000 * far_speed)), 1e-4);
}

TEST(Attractor, CometOfAnyEccentricityKeepsItsOrbitInAWorldOfAnySize) {
  for (const int bystanders : {0, 40}) {
    for (const double eccentricity : {0.999, 1 - 1e-9, 1.0}) {
      World world({.bounds = kOpen, .rate = 181 / kPi});
      world.add_attractor({.strength = kSun, .groups = {0}});
      const BodyId comet = add_planet(world, kSun, 200, eccentricity);
      for (int index = 0; index < bystanders; ++index)
        world.add_disc({.position = {50.0 * index, 1000}, .group = 1});
      const Vec2 start = world.position(comet);
      // Each pass by the centre comes as one step ends and the next begins.
      while (world.steps() < std::uint64_t{3} * 362) world.step();
      EXPECT_TRUE(near(world.position(comet), start, 1)) << eccentricity << ' ' << bystanders;
      EXPECT_NEAR(orbital_energy(world, comet) / -20'000, 1, 2e-3);
      EXPECT_TRUE(world.warnings().empty());
    }
  }
}

TEST(Attractor, RepellerThrowsBackWhatComesStraightAtIt) {
  World world({.bounds = kOpen});
  world.add_attractor({.strength = -1});
  const BodyId alpha = add_ball(world, {-510, 0}, {1000, 0});
  run(world, 1);
  EXPECT_TRUE(near(world.velocity(alpha), {-1000, 0}, 1e-3));
  EXPECT_TRUE(near(world.position(alpha), {-490, 0}, 1e-3));
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Attractor, BodyThatSpiralsIntoTheCentreHasAWarning) {
  World world({.bounds = kOpen});
  world.add_attractor({.strength = kSun});
  world.add_drag({.linear = 5});
  add_planet(world, kSun, 0.2, 0);
  run(world, 0.1);
  ASSERT_FALSE(world.warnings().empty());
  EXPECT_TRUE(world.warnings()[0].message.starts_with("masses came too close"));
}

TEST(Attractor, BodiesBornOnTheCentreStayFinite) {
  for (const double strength : {-1e50, -1.0, 0.0, 1e-300, 1e50}) {
    World world({.bounds = kOpen});
    world.add_attractor({.strength = strength});
    world.add_gravitation({.constant = 1e30});
    for (int count = 0; count < 40; ++count) world.add_disc({.collides = false});
    world.step();
    EXPECT_EQ(kinetic_energy(world), 0);
    EXPECT_EQ(world.energy().error, 0);
  }
}

TEST(Attractor, SofteningMakesAHarmonicWell) {
  World world({.bounds = kOpen, .rate = 50 / kPi});
  world.add_attractor({.strength = 1e6, .softening = 100});  // So ω is 1.
  const BodyId body = add_ball(world, {0.1, 0});
  while (world.steps() < 25) world.step();
  EXPECT_TRUE(near(world.velocity(body), {-0.1, 0}, 1e-6));
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Attractor, InARegionDoesWorkOnlyThere) {
  World world({.bounds = kOpen});
  world.add_attractor({.strength = kSun, .region = Box{100, -50, 100, 100}});
  const BodyId body = world.add_disc({.position = {300, 0}, .velocity = {-100, 0}, .radius = 0.1});
  while (world.position(body).x > -100) world.step();
  const double work = world.mass(body) * (kSun / 100 - kSun / 200);
  EXPECT_NEAR((kinetic_energy(world) - world.energy().start) / work, 1, 1e-3);
  EXPECT_NEAR(world.energy().added / work, 1, 1e-3);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Attractor, GasInAWalledWellKeepsItsEnergy) {
  World world({.size = {300, 300}});
  const Vec2 center{-150, 150};
  world.add_attractor({.position = center, .strength = 1e7});
  world.scatter({.count = 250, .radius = 4, .speed = 200, .mass = 1});
  const auto energy = [&] {
    double sum = kinetic_energy(world);
    for (const Vec2 at : positions(world)) sum -= 1e7 / length(at - center);
    return sum;
  };
  const double start = energy();
  run(world, 10);
  EXPECT_NEAR(energy(), start, 2e-4 * kinetic_energy(world));
}

TEST(Ledger, BooksEveryChangeUnderAttraction) {
  World world({.bounds = kOpen});
  const ForceId sun = world.add_attractor({.position = {-300, 0}, .strength = 1e4});
  const ForceId law = world.add_gravitation({.constant = 100, .groups = {0}});
  const BodyId ball = add_ball(world, {0, 0}, {}, 5);
  const BodyId peg = world.add_disc({.position = {0, 200}, .mass = 7, .fixed = true});
  add_ball(world, {100, 0}, {}, 2);
  world.step();
  const double error = world.energy().error;
  const std::vector<std::function<void()>> changes{
      [&] { world.set_position(ball, {30, 40}); },
      [&] { world.set_position(peg, {0, 100}); },
      [&] { world.set_mass(peg, 20); },
      [&] { world.set_fixed(ball, true); },
      [&] { world.set_fixed(peg, false); },
      [&] { world.scatter({.count = 5, .mass = 1}); },
      [&] { world.set_group(peg, 1); },
      [&] { world.remove(ball); },
      [&] { add_ball(world, {-300, 0}); },
      [&] { world.set_attractor(sun, {.strength = -50}); },
      [&] { world.set_gravitation(law, {.constant = 3, .softening = 20}); },
      [&] { world.add_gravitation({}); },
      [&] { world.remove(sun); },
      [&] { world.remove(law); }};
  for (const auto& change : changes) {
    const double potential = world.energy().potential;
    change();
    EXPECT_NE(world.energy().potential, potential);
    EXPECT_NEAR(world.energy().error, error, 1e-8);
  }
}

}  // namespace
}  // namespace carom::lab
