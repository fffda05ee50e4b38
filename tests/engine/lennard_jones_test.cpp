// Lennard-Jones, against its closed forms and sums over every pair.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "expect.hpp"
#include "trial.hpp"

namespace carom::lab {
namespace {

struct Element {
  double epsilon = 1;
  double sigma = 1;
  double mass = 1;

  [[nodiscard]] double time() const { return sigma * std::sqrt(mass / epsilon); }
  [[nodiscard]] double potential(double distance) const {
    const auto uncut = [](double r) { return 4 * (std::pow(r, -12) - std::pow(r, -6)); };
    return distance < 2.5 * sigma ? epsilon * (uncut(distance / sigma) - uncut(2.5)) : 0;
  }
};

constexpr Element kArgon{1.65e-21, 3.4e-10, 6.63e-26};

/// A square lattice that fills the area. `pace` and `rate` are in the element's own units.
World make_fluid(const Element& element, int side, double pace, WorldDef def,
                 double radius = 0.01) {
  const double pitch = 1.25 * element.sigma;
  def.size = Vec2{pitch, pitch} * side;
  def.rate /= element.time();
  World world(def);
  world.add_lennard_jones({element.epsilon, element.sigma});
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double heading = std::pow(1 + row * side + column, 2);
      world.add_disc({.position = Vec2{column + 0.5, row + 0.5} * pitch,
                      .velocity = Vec2{std::cos(heading), std::sin(heading)} *
                                  (pace * element.sigma / element.time()),
                      .radius = radius * element.sigma,
                      .mass = element.mass});
    }
  }
  return world;
}

/// In epsilons, from the bodies' states.
double energy_of_an_atom(const World& world, const Element& element) {
  const WorldDef settings = world.settings();
  const std::vector<Vec2> at = positions(world);
  double sum = total_energy(world);
  for (std::size_t a = 0; a < at.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      Vec2 way = at[a] - at[b];
      if (settings.bounds.type == BoundsType::kWrap)
        way = {std::remainder(way.x, settings.size.x), std::remainder(way.y, settings.size.y)};
      sum += element.potential(length(way));
    }
  }
  return sum / element.epsilon / static_cast<double>(at.size());
}

TEST(LennardJones, ForceAndPotentialAreThoseOfTheLaw) {
  const Element element{3, 2, 5};
  for (const double distance : {1.8, 2.245, 3.0, 4.99, 5.01}) {
    World world({.bounds = kOpen, .rate = 1e6});
    world.add_lennard_jones({.epsilon = 3, .sigma = 2, .groups = {0}});
    world.add_disc({.radius = 0.1, .fixed = true});
    world.add_disc({.position = {0, -2}, .radius = 0.1, .group = 1});
    const BodyId atom =
        world.add_disc({.name = "atom", .position = {distance, 0}, .radius = 0.1, .mass = 5});
    EXPECT_NEAR(world.energy().potential, element.potential(distance), 1e-12);
    world.step();
    const double slope =
        (element.potential(distance + 1e-6) - element.potential(distance - 1e-6)) / 2e-6;
    EXPECT_TRUE(near(world.velocity(atom) * 5e6, {-slope, 0}, 1e-5)) << distance;
    const std::vector<BodyForce> arrows = world.forces(atom);
    ASSERT_EQ(arrows.size(), distance < 5 ? 1U : 0U);
    for (const BodyForce& arrow : arrows) {
      EXPECT_EQ(arrow.type, BodyForceType::kLennardJones);
      EXPECT_TRUE(near(arrow.force, {-slope, 0}, 1e-5));
    }
  }
}

TEST(LennardJones, UnequalPairRingsAtItsFrequency) {
  const double rest = std::pow(2, 1.0 / 6) * kArgon.sigma;
  const double omega = std::sqrt(72 * kArgon.epsilon / (rest * rest) / (0.75 * kArgon.mass));
  World world({.bounds = kOpen, .rate = omega / kPi * 2});  // Four steps for each period.
  world.add_lennard_jones({kArgon.epsilon, kArgon.sigma});
  const BodyId heavy = world.add_disc({.radius = 1e-10, .mass = 3 * kArgon.mass});
  const BodyId light =
      world.add_disc({.position = {rest * (1 + 1e-5), 0}, .radius = 1e-10, .mass = kArgon.mass});
  while (world.steps() < 41) world.step();
  const double stretch = length(world.position(light) - world.position(heavy)) / rest - 1;
  EXPECT_NEAR(stretch / 1e-5, 0, 1e-3);
  EXPECT_NEAR(world.velocity(light).x / (0.75 * omega * rest * 1e-5), -1, 1e-3);
}

TEST(LennardJones, FastAtomsBounceThoughTheyStartFarBeyondTheCutoff) {
  World world({.bounds = kOpen});
  world.add_lennard_jones({});
  const BodyId shot =
      world.add_disc({.position = {-4, 0}, .velocity = {400, 0}, .radius = 0.01, .mass = 1});
  const BodyId target = world.add_disc({.radius = 0.01, .mass = 1});
  run(world, 0.05);
  EXPECT_TRUE(near(world.velocity(shot), {}, 1e-2));
  EXPECT_TRUE(near(world.velocity(target), {400, 0}, 1e-2));
}

TEST(LennardJones, FluidKeepsItsEnergyHotOrColdAtAnyRate) {
  struct Case {
    Element element;
    int side;
    double pace;
    double rate;
  };
  for (const auto& [element, side, pace, rate] :
       {Case{{}, 8, 0.3, 60}, Case{{}, 8, 8, 60}, Case{kArgon, 8, 1.5, 1}, Case{{}, 3, 1.5, 60}}) {
    World world = make_fluid(element, side, pace, {.bounds = kWrap, .rate = rate});
    const double start = energy_of_an_atom(world, element);
    const Vec2 momentum = total_momentum(world);
    run(world, 5 * element.time());
    EXPECT_NEAR(energy_of_an_atom(world, element), start, 2e-4 * std::max(1.0, start)) << pace;
    EXPECT_TRUE(near(total_momentum(world), momentum, 1e-10 * length(momentum)));
    const Energy energy = world.energy();
    EXPECT_NEAR((energy.kinetic + energy.potential) / element.epsilon / (side * side),
                energy_of_an_atom(world, element), 1e-10);
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(LennardJones, LiquidDoesNotHeatUp) {
  // At this rate, what it wants wavers between two numbers of substeps.
  World world = make_fluid({}, 18, 1.6, {.bounds = kWrap, .rate = 80});
  run(world, 2);  // The lattice melts.
  const double start = energy_of_an_atom(world, {});
  run(world, 25);
  EXPECT_NEAR(energy_of_an_atom(world, {}), start, 1e-4);
}

TEST(LennardJones, KeepsItsEnergyAmongWallsImpactsAndGravity) {
  World world = make_fluid({}, 7, 2, {.gravity = {0, 0.5}}, 0.5);
  const double start = energy_of_an_atom(world, {});
  run(world, 5);
  EXPECT_GT(world.impact_count(), 300U);
  EXPECT_NEAR(energy_of_an_atom(world, {}), start, 1e-3);
}

TEST(LennardJones, PressureOfAColdLatticeIsTheSlopeOfItsEnergy) {
  const auto energy_at = [](double pitch) {
    return 2 * (Element{}.potential(pitch) + Element{}.potential(pitch * std::sqrt(2.0)));
  };
  World world({.size = {7.8, 7.8}, .bounds = kWrap, .rate = 1e3});
  world.add_lennard_jones({});
  for (int row = 0; row < 6; ++row) {
    world.add_row({.first = {.position = {0.5, 0.5 + 1.3 * row}, .radius = 0.1},
                   .count = 6,
                   .step = {.position = {1.3, 0}}});
  }
  world.step();
  EXPECT_NEAR(world.pressure(), -(energy_at(1.3 + 1e-6) - energy_at(1.3 - 1e-6)) / (2e-6 * 2 * 1.3),
              1e-6);
}

TEST(LennardJones, LedgerBooksDrivenAtomsAndEveryChange) {
  World world = make_fluid({}, 5, 0.5, {.bounds = kOpen});
  world.add_disc(
      {.position = {3, -0.5}, .radius = 0.1, .motion = {{.amplitude = {1, 0.1}, .omega = 2}}});
  run(world, 2);
  const double driven = world.energy().added;
  world.remove(world.bodies()[12]);
  world.set_lennard_jones(world.forces()[0], {.epsilon = 2, .cutoff = 3});
  world.add_row({.first = {.position = {0, 20}, .radius = 0.1, .mass = 1},
                 .count = 300,
                 .step = {.position = {1.1, 0}}});
  run(world, 0.2);
  EXPECT_GT(std::abs(driven), 0.1);
  EXPECT_LT(world.energy().added, -500);
  EXPECT_NEAR(world.energy().error, 0, 1e-2);
}

TEST(LennardJones, AtomsInOnePlaceStayFiniteAndAreReported) {
  World world({.bounds = kOpen});
  world.add_lennard_jones({.epsilon = 1e4});
  for (const double x : {5.0, 5.0, 5.1})
    world.add_disc({.position = {x, 5}, .radius = 0.01, .mass = 1, .collides = false});
  world.step();
  EXPECT_EQ(flaw_in(world), "");
  EXPECT_TRUE(warns(world, "Lennard-Jones"));
  EXPECT_EQ(refusal_of([&] { world.add_lennard_jones({.sigma = 0}); }),
            "sigma: must be above 0, got 0");
}

}  // namespace
}  // namespace carom::lab
