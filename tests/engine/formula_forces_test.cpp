// Forces and potentials from formulas, against closed forms.
#include <carom/scene.hpp>

#include <cmath>
#include <string>

#include "expect.hpp"
#include "trial.hpp"

namespace carom::lab {
namespace {

struct Probe {
  World world{{.bounds = kOpen}};
  BodyId body;

  Probe(const FormulaDef& def, Vec2 position, Vec2 velocity, double seconds)
      : body(world.add_disc({.name = "probe",
                             .position = position,
                             .velocity = velocity,
                             .radius = 0.01,
                             .mass = 2,
                             .charge = 3})) {
    world.add_formula(def);
    run(world, seconds);
  }

  [[nodiscard]] Vec2 position() const { return world.position(body); }
  [[nodiscard]] Vec2 velocity() const { return world.velocity(body); }
};

TEST(FormulaForce, SpringKeepsItsTimeHoweverStiff) {
  for (const double omega : {2.0, 900.0}) {
    const NamedNumbers parameters{{"w", omega}, {"unused", 1}};
    for (const FormulaDef& def :
         {FormulaDef{.force = {"-m * w^2 * x", "-m * (w/2)^2 * y"}, .parameters = parameters},
          FormulaDef{.potential = "m * w^2 * (x^2 + y^2 / 4) / 2", .parameters = parameters}}) {
      const Probe probe(def, {1, 1}, {}, 0.5);
      EXPECT_TRUE(near(probe.position(), {std::cos(omega / 2), std::cos(omega / 4)}, 2e-7 * omega));
      const Energy energy = probe.world.energy();
      EXPECT_NEAR(energy.error, 0, 2e-6 * omega * omega);
      EXPECT_EQ(energy.added == 0, def.force.empty());
      EXPECT_EQ(energy.potential == 0, def.potential.empty());
      EXPECT_TRUE(probe.world.warnings().empty());
    }
  }
}

TEST(FormulaForce, DrivenDampedOscillatorResonates) {
  const Probe probe({.force = {"q * cos(5 * t) - 50 * x - 4 * vx", "0"}}, {}, {}, 20);
  EXPECT_NEAR(probe.position().x, 0.15 * std::sin(100.0), 1e-6);
  const BodyForce arrow = probe.world.forces(probe.body).back();
  EXPECT_EQ(arrow.type, BodyForceType::kFormula);
  EXPECT_NEAR(arrow.force.x, 1.5 * 60 * (std::cos(100.0) - std::cos(100 - 5.0 / 60)), 1e-4);
}

TEST(FormulaForce, StiffDragStopsABodyAndIsBooked) {
  const Probe probe({.force = {"-3000 * vx", "6 - 3000 * vy"}}, {}, {5, 0}, 0.1);
  EXPECT_NEAR(probe.position().x, 5.0 / 1500, 1e-8);
  EXPECT_TRUE(near(probe.velocity(), {0, 0.002}, 1e-9));
  EXPECT_NEAR(probe.world.energy().added, -25, 1e-4);
}

TEST(FormulaForce, SeesWallsAndJumpsAhead) {
  for (const std::string wall : {"x^40", "90 * exp(-((x - 1) / 0.005)^2)", "900 * max(x - 1, 0)"}) {
    const Probe probe({.potential = wall}, {}, {7, 0}, 0.3);
    EXPECT_TRUE(near(probe.velocity(), {-7, 0}, 1e-3)) << wall;
  }
  const Probe switched({.force = {"if(t > 0.1234, 2, 0)", "2 * (t < 0.5)"}}, {}, {}, 1);
  EXPECT_TRUE(near(switched.velocity(), {1 - 0.1234, 0.5}, 1e-5));
  EXPECT_TRUE(switched.world.warnings().empty());
}

TEST(FormulaForce, FollowsADriveThatFitsEvenlyIntoAStep) {
  const Probe probe({.force = {"2 * sin(2 * pi * 240 * t)", "0"}}, {}, {}, 0.1);
  EXPECT_NEAR(probe.position().x * 2 * kPi * 240, 0.1, 1e-6);
}

TEST(FormulaForce, KeplersEllipseCloses) {
  // A semi-major axis of 1, an eccentricity of 0.9 and a period of 1.
  const Probe probe({.potential = "-4 * pi^2 * m / sqrt(x^2 + y^2)"}, {1.9, 0},
                    {0, 2 * kPi * std::sqrt(0.1 / 1.9)}, 3);
  EXPECT_TRUE(near(probe.position(), {1.9, 0}, 1e-3));
}

TEST(FormulaForce, PotentialThatVariesInTimeOrHasARegionIsBookedAsWork) {
  const Probe ramp({.potential = "-6 * t * x"}, {}, {}, 2);
  EXPECT_NEAR(ramp.velocity().x, 6, 1e-9);
  const Probe hill({.potential = "-5 * x", .region = Box{1, -1, 1, 2}}, {}, {2, 0}, 2);
  EXPECT_NEAR(hill.velocity().x, 3, 1e-5);
  for (const Probe* probe : {&ramp, &hill}) {
    const Energy energy = probe->world.energy();
    EXPECT_EQ(energy.potential, 0);
    EXPECT_NEAR(energy.added, energy.kinetic - energy.start, 1e-9);
  }
}

TEST(FormulaForce, WellHoldsABodyThatIsStruckAtRest) {
  World world({.bounds = kOpen});
  world.add_formula({.potential = "5000 * x^2", .groups = {0}});
  const BodyId held = world.add_disc({.radius = 0.1, .mass = 1});
  const BodyId shot = world.add_disc(
      {.position = {-1, 0}, .velocity = {5, 0}, .radius = 0.1, .mass = 1, .group = 1});
  run(world, 1);
  EXPECT_TRUE(near(world.velocity(shot), {-5, 0}, 1e-4));
  EXPECT_TRUE(near(world.velocity(held), {}, 1e-4));
}

TEST(FormulaForce, StandsInForGravityAmongImpactsRodsAndShapes) {
  World world({.size = {10, 10}});
  world.add_formula({.potential = "10 * m * (10 - y)"});
  const BodyId bob = world.add_disc({.position = {7, 3}, .radius = 0.3, .mass = 2});
  world.add_rod({.from = Vec2{5, 3}, .to = bob});
  world.scatter({.count = 20, .radius = 0.3, .speed = 3, .mass = 1});
  world.scatter({.count = 3, .speed = 3, .mass = 1, .size = Vec2{1, 0.5}});
  const auto energy = [&] {
    double sum = kinetic_energy(world);
    for (const BodyId body : world.bodies())
      sum += 10 * world.mass(body) * (10 - world.center(body).y);
    return sum;
  };
  const double start = energy();
  run(world, 5);
  EXPECT_GT(world.impact_count(), 100U);
  EXPECT_NEAR(energy() / start, 1, 1e-4);
}

TEST(FormulaForce, DragLetsAnElasticPileComeToRest) {
  World world({.size = {4, 4}, .gravity = {0, 10}});
  world.add_formula({.force = {"-3 * vx", "-3 * vy"}});
  world.scatter({.count = 30, .radius = 0.2, .speed = 3, .mass = 1});
  run(world, 8);
  EXPECT_LT(rms_speed(world), 0.05);
  EXPECT_LT(world.impact_count(), 50'000U);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(FormulaForce, WakesWhatSleptAndKeepsAwakeWhatItWillMove) {
  World world({.size = {10, 10}, .gravity = {0, 10}, .restitution = 0});
  const BodyId ball = world.add_disc({.position = {5, 9}, .radius = 1, .mass = 1});
  run(world, 3);
  world.add_formula({.force = {"0", "if(t > 6, -12, 0)"}});
  run(world, 4);
  EXPECT_TRUE(near(world.position(ball), {5, 8}, 1e-3));
}

TEST(FormulaForce, WrapsAndBooksTheStepInItsPotential) {
  World world({.size = {10, 10}, .bounds = kWrap});
  world.add_formula({.potential = "0.3 * x + cos(pi * y / 5)"});
  const BodyId body =
      world.add_disc({.position = {5, 5}, .velocity = {4, 3}, .radius = 0.1, .mass = 1});
  run(world, 5);
  EXPECT_NEAR(world.position(body).x, 1.25, 1e-9);
  EXPECT_NEAR(world.energy().added, -6, 1e-9);
  EXPECT_NEAR(world.energy().error, 0, 1e-4);
}

TEST(FormulaForce, NamesAFormulaThatIsNotFiniteAndGoesOnWithoutIt) {
  for (const FormulaDef& def :
       {FormulaDef{.force = {"sqrt(x)", "0"}}, FormulaDef{.potential = "log(x)"},
        FormulaDef{.force = {"1", "1 / y"}}, FormulaDef{.force = {"1e300", "0"}}}) {
    const Probe probe(def, {-1, 0}, {-1, 0}, 0.05);
    EXPECT_TRUE(near(probe.position(), {-1.05, 0}, 1e-9));
    EXPECT_EQ(flaw_in(probe.world), "");
    EXPECT_TRUE(warns(probe.world, def.force.empty() ? def.potential : def.force[0]));
  }
}

TEST(FormulaForce, SoftensWhatNoSubstepCanFollowAndSaysSo) {
  for (const std::string force : {"-1e18 * x", "-1e12 * vx"}) {
    const Probe probe({.force = {force, "0"}}, {1, 0}, {1, 0}, 0.05);
    EXPECT_LT(std::abs(probe.position().x), 1.1) << force;
    EXPECT_TRUE(warns(probe.world, "raise the rate"));
  }
}

TEST(FormulaForce, RefusesBadDefinitionsAndKeepsTheOldOne) {
  World world;
  const ForceId force = world.add_formula({.potential = "k * x", .parameters = {{"k", 2}}});
  const auto hash = world.hash();
  const auto refusal = [&](const FormulaDef& def) {
    return refusal_of([&] { world.set_formula(force, def); });
  };
  EXPECT_EQ(refusal({}), "force: is missing; give force: [x, y], or a potential");
  EXPECT_EQ(refusal({.force = {"1"}}), "force: must be two formulas, [x, y], got 1");
  EXPECT_EQ(refusal({.force = {"1", "1"}, .potential = "x"}),
            "potential: cannot be given together with a force");
  EXPECT_EQ(refusal({.potential = "vx"}), "potential: cannot use vx or vy; give a force instead");
  EXPECT_TRUE(refusal({.force = {"1", "k"}}).starts_with(R"(force[1]: the name "k" is unknown)"));
  EXPECT_TRUE(refusal({.potential = "x", .parameters = {{"m", 1}}}).starts_with("parameters:"));
  EXPECT_TRUE(refusal({.potential = "x", .parameters = {{"k", NAN}}}).starts_with("parameters:"));
  EXPECT_EQ(world.hash(), hash);
  world.set_formula(force, {.potential = "k * x", .parameters = {{"k", 3}}});
  EXPECT_NE(world.hash(), hash);
}

TEST(FormulaForce, TakesTheParametersOfItsSceneThatItUses) {
  const std::string text = R"({parameters: {k_x: 4, theta: 1, m: 7, c: 5}, forces: [
      {type: "formula", force: ["-k_x * m * c", 0.5], parameters: {c: "2 * theta"}}]})";
  const World world = read_scene(text).world;
  const FormulaDef def = world.formula(world.forces()[0]);
  EXPECT_EQ(def.parameters, (NamedNumbers{{"c", 2}, {"k_x", 4}}));
  EXPECT_EQ(def.force[1], "0.5");
  EXPECT_EQ(read_scene(save_run(world)).world.hash(), world.hash());
  const std::string refusal = refusal_of([] {
    return read_scene(
        R"({parameters: {theta: 1}, forces: [{type: "formula", potential: "thta"}]})");
  });
  EXPECT_NE(refusal.find(R"(did you mean "theta")"), std::string::npos) << refusal;
}

}  // namespace
}  // namespace carom::lab
