// Gravitation, against closed orbits and sums over every pair.
#include <algorithm>
#include <cmath>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr double kStrongConstant = 8e6;

/// Under gravitation, from the bodies' states.
double pair_energy(const World& world, double constant) {
  const std::vector<BodyId> bodies = world.bodies();
  const std::vector<Vec2> at = positions(world);
  double sum = kinetic_energy(world);
  for (std::size_t a = 0; a < at.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      sum -= constant * world.mass(bodies[a]) * world.mass(bodies[b]) / length(at[a] - at[b]);
    }
  }
  return sum;
}

TEST(Gravitation, PointMassesThatAlmostMeetSwingBack) {
  World world({.bounds = kOpen});
  world.add_gravitation({.constant = kStrongConstant / 4});
  const BodyId light =
      world.add_disc({.position = {200, 0}, .velocity = {0, 1e-3}, .mass = 1, .collides = false});
  const BodyId heavy = world.add_disc({.mass = 3, .collides = false});
  const double start = pair_energy(world, kStrongConstant / 4);
  run(world, 2.22);  // The fall takes 1.11 s.
  EXPECT_TRUE(near(world.position(light) - world.position(heavy), {200, 0}, 0.02));
  EXPECT_NEAR(pair_energy(world, kStrongConstant / 4) / start, 1, 5e-5);
  EXPECT_TRUE(near(total_momentum(world), {0, 1e-3}, 1e-6));
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Gravitation, BinaryOrbitsItsCentroidEvenAcrossWrappingBounds) {
  for (const Bounds& bounds : {kOpen, kWrap}) {
    World world({.bounds = bounds, .rate = 100 / kPi});
    world.add_gravitation({.constant = 2e6});
    const BodyId heavy = add_ball(world, {10, 20}, {0, -50}, 3);
    add_ball(world, {210, 20}, {0, 150}, 1);
    while (world.steps() < 1000) world.step();
    EXPECT_TRUE(near(world.position(heavy), {10, 20}, 0.01));
    EXPECT_TRUE(near(total_momentum(world), {}, 1e-9));
    EXPECT_NEAR(world.energy().potential, -2e6 * 3 / 200, 0.01);
  }
}

TEST(Gravitation, FigureEightComesRoundAgain) {
  constexpr double kPeriod = 6.32591398;
  const Vec2 end{0.97000436, -0.24308753};
  const Vec2 velocity{-0.93240737, -0.86473146};
  World world({.bounds = kOpen, .rate = 100 / kPeriod});
  world.add_gravitation({});
  world.add_disc({.position = end, .velocity = velocity / -2, .radius = 0.01, .mass = 1});
  world.add_disc({.position = -end, .velocity = velocity / -2, .radius = 0.01, .mass = 1});
  world.add_disc({.velocity = velocity, .radius = 0.01, .mass = 1});
  const double start = pair_energy(world, 1);
  while (world.steps() < 1000) world.step();
  EXPECT_TRUE(near(positions(world)[0], end, 1e-3));
  EXPECT_NEAR(pair_energy(world, 1) / start, 1, 1e-5);
}

TEST(Gravitation, EarthTakesAYearInAnyUnits) {
  struct Units {
    double constant, sun, earth, distance;
  };
  for (const auto& [constant, sun, earth, distance] :
       {Units{4 * kPi * kPi, 1, 3e-6, 1}, Units{6.674e-11, 1.989e30, 5.97e24, 1.496e11}}) {
    const double year = 2 * kPi * std::sqrt(std::pow(distance, 3) / (constant * (sun + earth)));
    World world({.bounds = kOpen, .rate = 12 / year});
    world.add_gravitation({.constant = constant});
    const BodyId star = world.add_disc({.radius = distance / 200, .mass = sun});
    const BodyId planet = world.add_disc({.position = {distance, 0},
                                          .velocity = {0, 2 * kPi * distance / year},
                                          .radius = distance / 2e4,
                                          .mass = earth});
    while (world.steps() < 12) world.step();
    EXPECT_TRUE(near((world.position(planet) - world.position(star)) / distance, {1, 0}, 3e-5));
  }
}

TEST(Gravitation, FixedAndDrivenBodiesPullAndAreNotPulled) {
  for (const Vec2 drift : {Vec2{}, Vec2{30, 40}}) {
    World world({.bounds = kOpen, .rate = 100 / kPi});
    world.add_gravitation({.constant = kStrongConstant});
    const bool fixed = drift == Vec2{};
    world.add_disc({.velocity = drift, .mass = 1, .fixed = fixed, .driven = !fixed});
    const BodyId planet = add_ball(world, {200, 0}, Vec2{0, 200} + drift, 1000);
    while (world.steps() < 100) world.step();
    EXPECT_TRUE(near(world.position(planet), Vec2{-200, 0} + drift * kPi, 0.01));
    EXPECT_NEAR(world.energy().added, -1000 * 400 * drift.y, 1e-4 * kinetic_energy(world));
    EXPECT_NEAR(world.energy().error, 0, 1e-6 * kinetic_energy(world));
  }
}

TEST(Gravitation, ElasticBodiesBounceBackToWhereTheyFellFrom) {
  World world({.bounds = kOpen});
  world.add_gravitation({.constant = 1e6});
  add_ball(world, {-50, 0}, {}, 1);
  add_ball(world, {50, 0}, {}, 3);
  const double start = pair_energy(world, 1e6);
  run(world, 20);
  EXPECT_GT(world.impact_count(), 15U);
  EXPECT_NEAR(pair_energy(world, 1e6) / start, 1, 1e-4);
}

TEST(Gravitation, RubbleComesToRestInAClump) {
  World world({.size = {200, 200}, .bounds = kOpen, .restitution = 0.3, .friction = 0.3});
  world.add_gravitation({.constant = 2e4});
  world.scatter({.count = 40, .radius = {4, 6}, .mass = 1});
  run(world, 8);
  const Energy energy = world.energy();
  const double lost = energy.lost.impacts + energy.lost.friction;
  EXPECT_LT(energy.kinetic, 1e-3 * lost);
  EXPECT_NEAR(energy.error, 0, 0.01 * lost);
  EXPECT_LT(overlaps(world).worst, 0.1);
  EXPECT_TRUE(near(total_momentum(world), {}, 1e-6));
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Gravitation, StretchesASpringByHookesLaw) {
  World world({.bounds = kOpen});
  world.add_gravitation({.constant = 1e6});
  const BodyId bob = add_ball(world, {120, 0});
  world.add_spring({.from = add_ball(world, {0, 0}), .to = bob, .stiffness = 5, .damping = 3});
  run(world, 15);
  // At 100 apart, each pushes or pulls with 100.
  EXPECT_NEAR(world.position(bob).x, 110, 1e-4);
  EXPECT_NEAR(world.energy().error, 0, 1e-3 * world.energy().lost.damping);
}

/// Point masses at rest: an even square, with two clumps that are ever denser.
World make_cloud(std::size_t count, const WorldDef& def) {
  World world(def);
  for (const Box& region : {Box{0, 0, 800, 600}, Box{500, 100, 200, 50}, Box{600, 110, 9, 9}}) {
    world.scatter({.count = count / 3,
                   .radius = {0.001, 0.003},
                   .region = region,
                   .mass_per_radius = 500,
                   .collides = false});
  }
  return world;
}

struct FieldErrors {
  double rms = 0;  // Of each body's, as a share of its own acceleration.
  double potential = 0;
  double net_force = 0;
};

/// The field is read from a step too short for anything to move.
FieldErrors field_errors(std::size_t count, Bounds bounds, double softening) {
  constexpr double kRate = 1e12;
  World world = make_cloud(count, {.bounds = bounds, .rate = kRate});
  world.add_disc({.position = {300, 300}, .mass = 500, .collides = false});
  world.add_gravitation({.softening = softening});
  const std::vector<Vec2> at = positions(world);
  std::vector<double> masses(at.size());
  world.read_masses(masses);
  world.step();

  const std::vector<Vec2> gained = velocities(world);
  double squares = 0;
  double potential = 0;
  double forces = 0;
  for (std::size_t a = 0; a < at.size(); ++a) {
    Vec2 exact;
    for (std::size_t b = 0; b < at.size(); ++b) {
      if (b == a) continue;
      Vec2 way = at[b] - at[a];
      if (bounds.type == kWrap.type) way = {std::remainder(way.x, 800), std::remainder(way.y, 600)};
      const double distance = std::sqrt(dot(way, way) + softening * softening);
      exact += way * (masses[b] / (distance * distance * distance));
      potential -= masses[a] * masses[b] / distance / 2;
    }
    squares += std::pow(length(gained[a] * kRate - exact) / length(exact), 2);
    forces += masses[a] * length(exact);
  }
  return {std::sqrt(squares / static_cast<double>(at.size())),
          std::abs(world.energy().potential / potential - 1),
          length(total_momentum(world)) * kRate / forces};
}

TEST(Gravitation, IsExactForFewBodies) {
  const FieldErrors errors = field_errors(480, kOpen, 0);
  EXPECT_LT(errors.rms, 1e-12);
  EXPECT_LT(errors.potential, 1e-12);
}

TEST(Gravitation, TreeAgreesWithExactSumsAndKeepsMomentum) {
  for (const FieldErrors errors :
       {field_errors(2400, kOpen, 0), field_errors(1200, kOpen, 5), field_errors(1200, kWrap, 0)}) {
    EXPECT_LT(errors.rms, 3e-3);
    EXPECT_LT(errors.potential, 1e-4);
    EXPECT_LT(errors.net_force, 1e-13);
  }
}

TEST(Gravitation, ResolvesATightBinaryInACrowd) {
  World world({.bounds = kOpen});
  world.add_gravitation({});
  world.scatter(
      {.count = 600, .radius = 0.1, .region = Box{100, 0, 700, 600}, .mass = 1, .collides = false});
  // It turns 3.3 radians in a step.
  const BodyId a = world.add_disc({.velocity = {0, -100}, .radius = 0.1, .mass = 2e4});
  const BodyId b =
      world.add_disc({.position = {1, 0}, .velocity = {0, 100}, .radius = 0.1, .mass = 2e4});
  run(world, 0.5);
  EXPECT_NEAR(length(world.position(a) - world.position(b)), 1, 2e-3);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Gravitation, ClusterKeepsItsEnergyThroughCloseEncounters) {
  for (const bool collides : {true, false}) {
    World world({.bounds = kOpen});
    world.add_gravitation({.constant = 1e5});
    world.scatter({.count = 50, .radius = 2, .speed = {0, 100}, .mass = 1, .collides = collides});
    const double start = pair_energy(world, 1e5);
    run(world, 2);
    EXPECT_NEAR(pair_energy(world, 1e5) / start, 1, collides ? 2e-4 : 2e-3) << collides;
  }
}

TEST(Gravitation, ElasticCrowdKeepsItsEnergyAsItCollapses) {
  for (const std::size_t count : {100, 400, 700}) {
    const double side = 20 * std::sqrt(static_cast<double>(count));
    World world({.size = {side, side}, .bounds = kOpen});
    world.add_gravitation({.constant = 1e4});
    world.scatter({.count = count, .radius = {4, 6}, .mass_per_radius = 0.2});
    const double start = pair_energy(world, 1e4);
    run(world, 4);
    EXPECT_GT(world.impact_count(), 10 * count);
    EXPECT_NEAR(pair_energy(world, 1e4) / start, 1, 5e-4) << count;
    EXPECT_EQ(world.energy().lost.impacts, 0);
    EXPECT_TRUE(near(total_momentum(world), {}, 1e-6));
    EXPECT_TRUE(world.warnings().empty());
  }
}

// Small discs meet at a higher pace, and their crowd collapses further.
TEST(Gravitation, CrowdOfSmallDiscsKeepsItsEnergyToo) {
  for (const double radius : {0.5, 1.0}) {
    World world({.size = {400, 400}, .bounds = kOpen});
    world.add_gravitation({.constant = 2000});
    world.scatter({.count = 400, .radius = radius, .mass = 1});
    const double start = pair_energy(world, 2000);
    run(world, 5);
    EXPECT_NEAR(pair_energy(world, 2000) / start, 1, 5e-4) << radius;
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Gravitation, GivesTheSameBitsForAnyThreadsAndInACopy) {
  World world = make_cloud(1200, {.bounds = kWrap});
  world.add_gravitation({.constant = 0.1});
  world.set_threads(1);
  world.step();
  World copy = world;
  copy.set_threads(2);
  for (World* each : {&world, &copy}) {
    each->step();
    each->set_mass(each->bodies()[7], 3);
    each->step();
  }
  EXPECT_EQ(copy.hash(), world.hash());
  EXPECT_EQ(copy.energy().error, world.energy().error);
}

}  // namespace
}  // namespace carom::lab
