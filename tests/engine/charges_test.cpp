// Electric and magnetic fields and Coulomb's law, against closed forms and sums over every pair.
#include <cmath>
#include <cstddef>
#include <vector>

#include "expect.hpp"
#include "trial.hpp"

namespace carom::lab {
namespace {

// In SI units.
constexpr double kCoulombConstant = 8.9875517923e9;
constexpr double kElementaryCharge = 1.602176634e-19;
constexpr double kElectronMass = 9.1093837e-31;

BodyId add_ion(World& world, Vec2 position, Vec2 velocity, double charge, double mass = 1) {
  return world.add_disc(
      {.position = position, .velocity = velocity, .radius = 1e-4, .mass = mass, .charge = charge});
}

/// Half of each sign, and the negative ones lighter.
World make_plasma(std::size_t count, WorldDef def = {}) {
  def.size = Vec2{1, 1} * std::sqrt(static_cast<double>(count));
  World world(def);
  world.scatter({.count = count / 2, .radius = 0.2, .speed = {1, 4}, .mass = 3, .charge = 1});
  world.scatter({.count = count / 2, .radius = 0.15, .speed = {1, 4}, .mass = 1, .charge = -1});
  return world;
}

/// For a constant of 1, from the bodies' states.
double coulomb_potential(const World& world) {
  const std::vector<Vec2> at = positions(world);
  std::vector<double> charges;
  for (const BodyId body : world.bodies()) charges.push_back(world.charge(body));
  double sum = 0;
  for (std::size_t a = 0; a < at.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) sum += charges[a] * charges[b] / length(at[a] - at[b]);
  }
  return sum;
}

Vec2 force_of_type(const World& world, BodyId body, BodyForceType type) {
  Vec2 sum;
  for (const BodyForce& each : world.forces(body)) sum += each.type == type ? each.force : Vec2{};
  return sum;
}

TEST(Charge, ComesFromEveryKindOfDefinition) {
  World world;
  const BodyId box = world.add_box({.position = {50, 50}, .size = Vec2{9, 9}, .charge = 2});
  const auto row = world.add_row({.first = {.position = {100, 50}, .charge = 1},
                                  .count = 3,
                                  .step = {.position = {30, 0}, .charge = -2}});
  EXPECT_EQ(world.charge(box), 2);
  EXPECT_EQ(world.charge(row[2]), -3);
  EXPECT_EQ(world.charge(world.scatter({.charge = 4})[0]), 4);
  world.add_emitter({.position = {400, 300}, .charge = 5});
  world.step();
  EXPECT_EQ(world.charge(world.bodies().back()), 5);

  const auto before = world.hash();
  world.set_charge(box, 0);
  EXPECT_NE(world.hash(), before);
  EXPECT_EQ(refusal_of([&] { world.set_charge(box, NAN); }).substr(0, 7), "charge:");
}

TEST(Electric, FieldBendsAParabolaAndHasAPotential) {
  World world({.bounds = kOpen, .datum = Vec2{}});
  world.add_electric({.field = {0, 6}});
  world.add_electric({.field = {50, 0}, .groups = {1}});
  const BodyId ion = add_ion(world, {}, {4, 0}, -2, 3);
  const BodyId neutral = add_ion(world, {0, 9}, {}, 0);
  run(world, 2);
  EXPECT_TRUE(near(world.position(ion), {8, -8}, 1e-12));
  EXPECT_EQ(world.position(neutral), (Vec2{0, 9}));
  EXPECT_NEAR(world.energy().potential, -96, 1e-10);
  EXPECT_EQ(world.energy().added, 0);
}

TEST(Electric, GapGivesChargeTimesVoltage) {
  for (const double field : {40.0, 4e5}) {
    World world({.bounds = kOpen});
    world.add_electric({.field = {field, 0}, .region = Box{0, -1, 0.25, 2}});
    const BodyId ion = add_ion(world, {-0.7, 0}, {5, 0}, 2, 4);
    run(world, 1);
    const double work = 2 * field * 0.25;
    EXPECT_NEAR((2 * std::pow(speed(world, ion), 2) - 50) / work, 1, 1e-5);
    EXPECT_NEAR(world.energy().added / work, 1, 1e-5);
  }
}

TEST(Electric, HoldsADropAgainstGravityAndWakesWhatSlept) {
  World world({.size = {10, 10}, .gravity = {0, 10}, .restitution = 0});
  const BodyId drop =
      world.add_disc({.name = "drop", .position = {5, 9}, .radius = 1, .mass = 2, .charge = 4});
  run(world, 3);
  const ForceId plates = world.add_electric({.field = {0, -6}});
  run(world, 1);
  EXPECT_TRUE(near(world.position(drop), {5, 8}, 1e-6));
  world.set_electric(plates, {.field = {0, -5}});
  run(world, 1);
  EXPECT_TRUE(near(world.position(drop), {5, 6}, 1e-6));
  EXPECT_TRUE(near(force_of_type(world, drop, BodyForceType::kElectric), {0, -20}, 1e-9));
  EXPECT_NEAR(world.energy().error, 0, 1e-6);
}

TEST(Magnetic, CyclotronKeepsItsRadiusAndItsTimeAtAnyPace) {
  for (const double turns : {0.25, 7.25, 300.25}) {  // In a fifth of a second.
    const double omega = 2 * kPi * turns * 5;
    World world({.bounds = kOpen});
    world.add_magnetic({.field = omega * 3 / 2});
    const BodyId ion = add_ion(world, {}, {omega, 0}, -2, 3);
    run(world, 0.2);
    EXPECT_TRUE(near(world.position(ion), {1, 1}, 2e-6)) << turns;
    EXPECT_NEAR(speed(world, ion) / omega, 1, 1e-10);
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Magnetic, SpectrometerSortsByMassInSiUnits) {
  World world({.bounds = kOpen, .rate = 1e9});
  world.add_magnetic({.field = 1e-3, .region = Box{0, -1, 1, 2}});
  for (const double mass : {kElectronMass, 2 * kElectronMass}) {
    world.add_disc({.position = {-3.3e-3, 0},
                    .velocity = {2e6, 0},
                    .radius = 1e-12,
                    .mass = mass,
                    .collides = false,
                    .charge = -kElementaryCharge});
  }
  run(world, 5e-8);
  for (const BodyId ion : world.bodies()) {
    const double diameter = 2 * world.mass(ion) * 2e6 / (kElementaryCharge * 1e-3);
    EXPECT_NEAR(world.position(ion).y / diameter, 1, 1e-5);
    EXPECT_TRUE(near(world.velocity(ion) / 2e6, {-1, 0}, 1e-5));
  }
}

TEST(Magnetic, WithGravityMakesACycloid) {
  World world({.bounds = kOpen, .gravity = {0, 9}, .rate = 100 / kPi});
  world.add_magnetic({.field = 4});
  const BodyId ion = add_ion(world, {}, {}, 1, 2);
  run(world, 10.5 * kPi);
  EXPECT_TRUE(near(world.position(ion), {4.5 * 10.5 * kPi, 4.5}, 1e-4));
}

TEST(Magnetic, DoesNoWorkAmongImpactsShapesAndEdges) {
  for (const Bounds& bounds : {Bounds{}, kWrap}) {
    World world = make_plasma(60, {.bounds = bounds});
    world.scatter({.count = 5, .speed = 3, .mass = 2, .size = Vec2{0.6, 0.2}, .charge = 3});
    world.add_magnetic({.field = 2});
    world.add_magnetic({.field = -7, .region = Box{2, 2, 3, 4}});
    const double start = kinetic_energy(world);
    run(world, 3);
    EXPECT_GT(world.impact_count(), 200U);
    EXPECT_NEAR(kinetic_energy(world) / start, 1, 1e-10);
  }
}

TEST(Magnetic, ChangesOnlyTheTensionOfARodOrAHinge) {
  for (const bool is_hinged : {false, true}) {
    World world({.bounds = kOpen});
    world.add_magnetic({.field = 5});
    const BodyId bob = world.add_disc({.name = "bob",
                                       .position = {2, 0},
                                       .velocity = {0, 3},
                                       .spin = 1.5,
                                       .radius = 0.1,
                                       .mass = 1,
                                       .charge = 1});
    if (is_hinged) {
      world.add_hinge({.to = bob, .at = Vec2{}});
    } else {
      world.add_rod({.from = Vec2{}, .to = bob});
    }
    run(world, 10);
    EXPECT_NEAR(speed(world, bob), 3, 1e-5);
    EXPECT_TRUE(near(world.position(bob), Vec2{std::cos(15.0), std::sin(15.0)} * 2, 1e-3));
    EXPECT_NEAR(length(force_of_type(world, bob, BodyForceType::kMagnetic)), 15, 1e-2);
    const BodyForceType holder = is_hinged ? BodyForceType::kJoint : BodyForceType::kTension;
    EXPECT_NEAR(length(force_of_type(world, bob, holder)), 15 + 4.5, 1e-2);
  }
}

TEST(Magnetic, LiftsASlidingBlockAtTheSpeedOfItsWeight) {
  World world({.size = {20, 10}, .gravity = {0, 10}, .restitution = 0});
  world.add_electric({.field = {1, 0}});
  world.add_magnetic({.field = 4});
  const BodyId block =
      world.add_box({.position = {1, 9.5}, .size = Vec2{1, 1}, .mass = 1, .charge = 1});
  run(world, 2.4);  // It leaves at 2.5 s.
  EXPECT_TRUE(near(world.position(block), {1 + 2.4 * 1.2, 9.5}, 1e-5));
  run(world, 0.6);
  EXPECT_LT(world.position(block).y, 9.45);
}

TEST(Magnetic, WarnsOfWhatItCannotFollowAndStillKeepsTheSpeed) {
  World world({.bounds = kOpen});
  world.add_magnetic({.field = 1e9});
  const BodyId ion = add_ion(world, {}, {1, 0}, 1);
  world.step();
  EXPECT_TRUE(warns(world, "raise the rate"));
  EXPECT_NEAR(speed(world, ion), 1, 1e-10);
}

TEST(Coulomb, HydrogenOrbitsWithItsReducedMass) {
  constexpr double kProtonMass = 1.67262192e-27;
  constexpr double kBohr = 5.29177e-11;
  const double reduced = 1 / (1 / kElectronMass + 1 / kProtonMass);
  const double orbital = kElementaryCharge * std::sqrt(kCoulombConstant / (reduced * kBohr));
  const double period = 2 * kPi * kBohr / orbital;
  World world({.bounds = kOpen, .rate = 20 / period});
  world.add_coulomb({.constant = kCoulombConstant});
  const BodyId electron = world.add_disc({.position = {kBohr, 0},
                                          .velocity = {0, orbital},
                                          .radius = 1e-15,
                                          .mass = kElectronMass,
                                          .charge = -kElementaryCharge});
  const BodyId proton =
      world.add_disc({.radius = 1e-15, .mass = kProtonMass, .charge = kElementaryCharge});
  run(world, 10 * period);
  EXPECT_TRUE(near((world.position(electron) - world.position(proton)) / kBohr, {1, 0}, 2e-4));
  EXPECT_NEAR(world.energy().potential / kElementaryCharge, -27.2114, 1e-3);
  EXPECT_NEAR(total_momentum(world).y / (kElectronMass * orbital), 1, 1e-12);
}

TEST(Coulomb, AlphaParticlesScatterAsRutherfordFound) {
  constexpr double kMass = 6.64e-27;
  constexpr double kSpeed = 1.5e7;
  constexpr double kStart = 2e-9;
  const double half_closest =
      kCoulombConstant * 2 * 79 * std::pow(kElementaryCharge / kSpeed, 2) / kMass;
  for (const double rate : {1e17, 1e18}) {
    for (const double aim : {0.0, 0.3, 1.0, 10.0}) {
      World world({.bounds = kOpen, .rate = rate});
      world.add_coulomb({.constant = kCoulombConstant});
      world.add_disc({.radius = 7e-15, .mass = 1, .fixed = true, .charge = 79 * kElementaryCharge});
      const BodyId alpha = world.add_disc({.position = {-kStart, aim * half_closest},
                                           .velocity = {kSpeed, 0},
                                           .radius = 1e-15,
                                           .mass = kMass,
                                           .charge = 2 * kElementaryCharge});
      run(world, 2 * kStart / kSpeed);
      const double angle = 2 * std::atan2(1, aim);
      EXPECT_TRUE(near(world.velocity(alpha) / kSpeed, {std::cos(angle), std::sin(angle)}, 1e-4))
          << aim << " at " << rate;
      EXPECT_TRUE(world.warnings().empty());
    }
  }
}

TEST(Coulomb, PithBallsHangApartAndShowEachForce) {
  World world({.bounds = kOpen, .gravity = {0, 10}});
  world.add_coulomb({.constant = 2});
  world.add_gravitation({.constant = 18});
  world.add_drag({.linear = 2});
  // At 3 to a side and 4 down, a weight of 10 is held by a net push of 7.5.
  std::vector<BodyId> balls;
  for (const double side : {-1, 1}) {
    balls.push_back(world.add_disc({.name = side < 0 ? "left" : "right",
                                    .position = {4 * side, 3},
                                    .radius = 0.1,
                                    .mass = 1,
                                    .charge = 12}));
    world.add_rod({.from = Vec2{}, .to = balls.back()});
  }
  run(world, 20);
  EXPECT_TRUE(near(world.position(balls[1]), {3, 4}, 1e-4));
  EXPECT_TRUE(near(force_of_type(world, balls[1], BodyForceType::kCoulomb), {8, 0}, 1e-3));
  EXPECT_TRUE(near(force_of_type(world, balls[1], BodyForceType::kGravitation), {-0.5, 0}, 1e-3));
}

TEST(Coulomb, PlasmaKeepsItsEnergyThroughImpacts) {
  for (const std::size_t count : {60U, 700U}) {
    World world = make_plasma(count);
    world.add_coulomb({});
    const double kinetic = kinetic_energy(world);
    const double start = kinetic + coulomb_potential(world);
    run(world, 2);
    EXPECT_GT(world.impact_count(), count);
    EXPECT_NEAR(kinetic_energy(world) + coulomb_potential(world), start, 2e-4 * kinetic);
    EXPECT_NEAR(world.energy().potential, coulomb_potential(world), 1e-4 * kinetic);
  }
}

TEST(Coulomb, TreeAgreesWithEveryPairInANeutralMix) {
  World world = make_plasma(2000, {.rate = 1e9});
  world.add_coulomb({});
  const std::vector<BodyId> bodies = world.bodies();
  for (const BodyId body : bodies) world.set_velocity(body, {});
  const std::vector<Vec2> at = positions(world);
  world.step();
  double errors = 0;
  for (std::size_t a = 0; a < at.size(); a += 10) {
    Vec2 exact;
    for (std::size_t b = 0; b < at.size(); ++b) {
      if (b != a)
        exact += (at[a] - at[b]) * (world.charge(bodies[b]) / std::pow(length(at[a] - at[b]), 3));
    }
    exact = exact * (world.charge(bodies[a]) / world.mass(bodies[a]));
    errors += std::pow(length(world.velocity(bodies[a]) * 1e9 - exact) / length(exact), 2);
  }
  EXPECT_LT(std::sqrt(errors / 200), 3e-3);
  EXPECT_TRUE(near(total_momentum(world) * 1e9, {}, 1e-9));
}

TEST(Coulomb, LedgerBooksDrivenSourcesAndEveryChange) {
  World world = make_plasma(20, {.bounds = kWrap});
  const ForceId law = world.add_coulomb({.softening = 0.3});
  world.add_electric({.field = {2, 1}});
  world.add_disc({.position = {2, 2},
                  .radius = 0.01,
                  .collides = false,
                  .motion = {{.amplitude = {1, 0}, .omega = 3}},
                  .charge = 2});
  run(world, 1);
  world.set_charge(world.bodies()[0], -3);
  world.remove(world.bodies()[1]);
  world.set_coulomb(law, {.constant = 2, .softening = 0.3});
  run(world, 1);
  const Energy energy = world.energy();
  EXPECT_GT(std::abs(energy.added), 10);
  EXPECT_NEAR(energy.error, 0, 2e-4 * energy.kinetic);
}

}  // namespace
}  // namespace carom::lab
