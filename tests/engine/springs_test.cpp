// Springs, driven bodies, grabs and blobs, against the textbook.
#include <algorithm>
#include <cmath>
#include <complex>

#include "expect.hpp"

namespace carom::lab {
namespace {

/// A mass of 1 on a spring of length 100 from the origin, let go 10 further out.
struct Oscillator {
  World world;
  BodyId bob;
  LinkId spring;

  explicit Oscillator(double stiffness, double damping = 0, double rate = 60)
      : world({.bounds = kOpen, .rate = rate}),
        bob(add_ball(world, {110, 0})),
        spring(world.add_spring({.from = Vec2{},
                                 .to = bob,
                                 .length = 100,
                                 .stiffness = stiffness,
                                 .damping = damping})) {}

  [[nodiscard]] double stretch() const { return world.position(bob).x - 100; }
  [[nodiscard]] double amplitude() const {
    return std::hypot(stretch(), world.velocity(bob).x / std::sqrt(world.stiffness(spring)));
  }
};

TEST(Springs, KeepPeriodAndAmplitudeAtAnyRate) {
  for (const double rate : {0.5, 7.0, 60.0, 500.0}) {
    Oscillator it(100, 0, rate);
    run(it.world, 64);
    const double phase = std::atan2(-it.world.velocity(it.bob).x / 10, it.stretch());
    EXPECT_NEAR(std::remainder(phase - 640, 2 * kPi) / 640, 0, 2e-5) << rate;
    EXPECT_NEAR(it.amplitude(), 10, 1e-3) << rate;
  }
}

TEST(Springs, DampedOneFollowsTheClosedFormAndBooksItsLoss) {
  Oscillator it(100, 2);
  const double omega = std::sqrt(99);
  while (it.world.time() < 3) {
    it.world.step();
    const double t = it.world.time();
    EXPECT_NEAR(it.stretch(),
                10 * std::exp(-t) * (std::cos(omega * t) + std::sin(omega * t) / omega), 2e-3);
  }
  EXPECT_NEAR(it.world.energy().lost.damping, 5000 - 50 * std::pow(it.amplitude(), 2), 1);
}

TEST(Springs, StiffOneKeepsItsAmplitude) {
  Oscillator it(1e6);
  run(it.world, 2);
  EXPECT_NEAR(it.amplitude(), 10, 1e-3);
  EXPECT_TRUE(it.world.warnings().empty());
}

TEST(Springs, NoStiffnessOrDampingExplodes) {
  for (const double stiffness : {1e8, 1e12, 1e30}) {
    for (const double damping : {0.0, 1e5, 1e30}) {
      Oscillator it(stiffness, damping);
      for (int step = 0; step < 20; ++step) {
        it.world.step();
        ASSERT_LE(std::abs(it.stretch()), 10.001) << stiffness << ", " << damping;
      }
      EXPECT_TRUE(it.world.warnings().empty()) << stiffness << ", " << damping;
    }
  }
}

/// A bob of mass 1 hangs by ten springs in a line, whose nodes weigh next to nothing. Together they
/// have a stiffness of 400, and a tenth of the damping of each.
struct LightSpring {
  World world{{.bounds = kOpen, .gravity = kDown}};
  BodyId bob;

  LightSpring(double node_mass, double damping) {
    LinkEnd above = Vec2{};
    for (int node = 1; node <= 10; ++node) {
      bob = world.add_disc({.position = {0, 100.0 * node}, .mass = node < 10 ? node_mass : 1});
      world.add_spring({.from = above, .to = bob, .stiffness = 4000, .damping = damping});
      above = bob;
    }
  }
};

// The substeps can follow the first of these nodes, and not the others.
TEST(Springs, TooFastForAnySubstepsKeepTheirStiffnessAndDamping) {
  for (const double node_mass : {2e-4, 2e-5, 1e-6}) {
    for (const double decay : {0.0, 2.0}) {
      SCOPED_TRACE(testing::Message() << node_mass << ", " << decay);
      LightSpring it(node_mass, 20 * decay);
      const double start = total_energy(it.world);
      const double omega = std::sqrt(400 - decay * decay);
      while (it.world.time() < 1) {
        it.world.step();
        const double t = it.world.time();
        const double swing = std::cos(omega * t) + decay * std::sin(omega * t) / omega;
        ASSERT_NEAR(it.world.position(it.bob).y, 1002.5 - 2.5 * std::exp(-decay * t) * swing, 0.03);
      }
      EXPECT_NEAR(total_energy(it.world) + it.world.energy().lost.damping, start, 5);
      EXPECT_TRUE(it.world.warnings().empty());
    }
  }
}

TEST(Springs, OfAnyStiffnessStretchByHookesLaw) {
  for (const double stiffness : {1e7, 1e9, 1e11}) {
    World world({.bounds = kOpen, .gravity = kDown});
    const BodyId bob = add_ball(world, {0, 1}, {}, 2);
    const LinkId spring =
        world.add_spring({.from = Vec2{}, .to = bob, .stiffness = stiffness, .damping = 1e4});
    run(world, 0.2);
    EXPECT_NEAR((world.position(bob).y - 1) * stiffness, 2 * kG, 0.01 * kG) << stiffness;
    EXPECT_NEAR(world.tension(spring), 2 * kG, 0.01 * kG) << stiffness;
    EXPECT_TRUE(world.warnings().empty());
  }
}

TEST(Springs, AnyDamperCreepsAtItsOwnSpeed) {
  for (const double damping : {1e4, 1e6, 1e8}) {
    World world({.bounds = kOpen, .gravity = kDown});
    const BodyId bob = add_ball(world, {0, 1});
    world.add_spring({.from = Vec2{}, .to = bob, .stiffness = 1e-9, .damping = damping});
    run(world, 0.5);
    EXPECT_NEAR((world.position(bob).y - 1) * damping, kG / 2, 0.01 * kG) << damping;
  }
}

TEST(Springs, StiffDumbbellBouncesWithoutGainingEnergy) {
  for (const double stiffness : {1e7, 1e12}) {
    World world({.gravity = kDown});
    const std::vector<BodyId> ends = add_row(world, 2, {400, 550}, {30, -50});
    world.add_spring({.from = ends[0], .to = ends[1], .stiffness = stiffness});
    run(world, 4);
    EXPECT_GT(world.impact_count(), 8);
    EXPECT_NEAR(world.energy().error / world.energy().start, 0, 0.01) << stiffness;
  }
}

TEST(Springs, SagByHookesLawAndReportTheWeight) {
  World world({.bounds = kOpen, .gravity = kDown});
  const BodyId bob = add_ball(world, {100, 250}, {}, 2);
  const LinkId spring =
      world.add_spring({.from = Vec2{}, .to = bob, .length = 200, .stiffness = 400});
  world.add_drag({.linear = 3});
  run(world, 15);
  EXPECT_TRUE(near(world.position(bob), {0, 205}, 1e-3));
  EXPECT_NEAR(world.tension(spring), 2000, 0.1);
}

TEST(Springs, OnArmsKeepEnergyAndBothMomenta) {
  World world({.bounds = kOpen});
  const BodyId a = add_ball(world, {0, 0}, {10, 40});
  const BodyId b = add_ball(world, {80, 0}, {0, -30}, 3);
  world.add_spring({.from = {a, {0, 8}}, .to = {b, {-5, -5}}, .length = 60, .stiffness = 50});
  const double angular = angular_momentum(world);
  run(world, 10);
  EXPECT_GT(std::abs(world.spin(a)), 0.1);
  EXPECT_TRUE(near(total_momentum(world), {10, -50}, 1e-8));
  EXPECT_NEAR(angular_momentum(world) / angular, 1, 1e-9);
  EXPECT_NEAR(world.energy().error / world.energy().start, 0, 1e-4);
}

TEST(Springs, StiffOneInAGasLeavesItExact) {
  World world = make_gas({.count = 300});
  const BodyId bob = world.bodies()[0];
  world.add_spring({.from = world.position(bob) + Vec2{20, 0}, .to = bob, .stiffness = 1e6});
  run(world, 2);
  const Energy energy = world.energy();
  EXPECT_NEAR((energy.kinetic + energy.potential) / energy.start, 1, 1e-5);
  EXPECT_LT(overlaps(world).worst, 1e-6);
}

TEST(Springs, FollowTheirBodiesAcrossAWrappingEdge) {
  World world({.size = {200, 200}, .bounds = kWrap});
  const BodyId a = add_ball(world, {150, 100}, {290, 70});
  const BodyId b = add_ball(world, {190, 100}, {310, 70});
  const LinkId spring = world.add_spring({.from = a, .to = b, .stiffness = 50});
  while (world.time() < 3) {
    world.step();
    ASSERT_NEAR(world.present_length(spring), 40 + 2 * std::sin(10 * world.time()), 2e-3);
  }
}

TEST(Drives, FollowTheirSinesExactly) {
  World world({.bounds = kOpen, .gravity = kDown});
  const BodyId body =
      world.add_disc({.position = {400, 300}, .motion = {{{200, 0}, 1.8, 0.3}, {{0, 50}, 3, 0}}});
  run(world, 100);
  EXPECT_TRUE(
      near(world.position(body), {400 + 200 * std::sin(180.3), 300 + 50 * std::sin(300)}, 1e-8));
  EXPECT_TRUE(near(world.velocity(body), {360 * std::cos(180.3), 150 * std::cos(300)}, 1e-8));
}

TEST(Drives, ForceASpringAsTheResonanceCurveSays) {
  for (const double omega : {4.0, 10.0, 16.0}) {
    World world({.bounds = kOpen});
    const BodyId driver = world.add_disc({.motion = {{{2, 0}, omega, 0}}});
    const BodyId bob = add_ball(world, {100, 0});
    world.add_spring({.from = driver, .to = bob, .stiffness = 100});
    world.add_drag({.linear = 2});
    run(world, 12);
    const std::complex<double> response = 200.0 / std::complex(100 - omega * omega, 2 * omega);
    EXPECT_NEAR(world.position(bob).x - 100, (response * std::polar(1.0, omega * 12)).imag(),
                0.01 * std::abs(response));
    EXPECT_NEAR(world.energy().error / world.energy().added, 0, 1e-4);
  }
}

TEST(Drives, BatSendsABallOffAtTwiceItsSpeed) {
  World world({.bounds = kOpen});
  const BodyId bat = world.add_disc({.velocity = {300, 0}, .driven = true});
  const BodyId ball = add_ball(world, {100, 0}, {}, 7);
  run(world, 1);
  EXPECT_TRUE(near(world.position(bat), {300, 0}, 1e-9));
  EXPECT_TRUE(near(world.velocity(ball), {600, 0}, 1e-9));
  EXPECT_NEAR(world.energy().added, 7 * 600 * 600 / 2.0, 1e-3);
}

TEST(Drives, LiftDoesTheWorkOfRaisingItsLoad) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
  world.add_disc({.position = {0, 60}, .velocity = {0, -50}, .radius = 50, .driven = true});
  const BodyId ball = add_ball(world, {0, 0}, {0, -50});
  run(world, 2);
  EXPECT_NEAR(world.position(ball).y, -100, 0.05);
  EXPECT_NEAR(world.energy().added, 100 * kG, 100);
  EXPECT_NEAR(world.energy().error, 0, 1);
}

TEST(Grabs, BringABodyToThePointerAndThrowIt) {
  World world({.bounds = kOpen, .gravity = kDown});
  const BodyId ball = add_ball(world, {});
  world.grab(ball, {3, 0});
  world.set_pointer(ball, {303, -100});
  run(world, 0.5);
  EXPECT_TRUE(near(world.position(ball), {300, -100}, 1e-3));

  for (int step = 1; step <= 20; ++step) {
    world.set_pointer(ball, {303 + 10.0 * step, -100});
    world.step();
  }
  world.release(ball);
  run(world, 0.1);
  EXPECT_NEAR(world.velocity(ball).x, 600, 60);
  EXPECT_NEAR(world.energy().error / world.energy().added, 0, 1e-3);
}

TEST(Grabs, TurnAHingedDiscByItsRim) {
  World world({.bounds = kOpen});
  const BodyId crank = world.add_disc({.radius = 50});
  const JointId axle = world.add_hinge({.to = crank});
  world.grab(crank, {40, 0});
  for (int step = 1; step <= 180; ++step) {
    world.set_pointer(crank, Vec2{std::cos(step / 20.0), std::sin(step / 20.0)} * 40);
    world.step();
  }
  run(world, 1);
  EXPECT_NEAR(world.angle(axle), 9, 1e-3);
}

TEST(Grabs, NeverDragABodyThroughAWallOrASolidLink) {
  for (const double restitution : {0.0, 1.0}) {
    for (const bool is_link : {false, true}) {
      World world({.restitution = restitution});
      if (is_link) {
        world.add_rod({.from = Vec2{400, 0}, .to = Vec2{400, 600}, .solid = true});
      } else {
        world.add_wall({.points = {{400, 0}, {400, 600}}});
      }
      const BodyId ball = add_ball(world, {100, 300});
      world.grab(ball, {100, 300});
      for (int step = 0; step < 90; ++step) {
        world.set_pointer(ball, {1e5, 300 + 200 * std::sin(step / 5.0)});
        world.step();
        ASSERT_LT(world.position(ball).x, 395) << restitution << ", " << is_link;
      }
      EXPECT_GT(world.position(ball).x, 389);
    }
  }
}

TEST(Blobs, RecoverTheirShapeAfterAHardHit) {
  for (const double speed : {1500.0, 6000.0}) {
    World world({.restitution = 0.3});
    const Parts blob = world.add_blob({.position = {745, 300}, .mass = 100});
    const BodyId hammer =
        world.add_disc({.position = {500, 305}, .velocity = {speed, 0}, .radius = 20, .mass = 100});
    double flattest = 100;
    while (world.time() < 0.5) {
      world.step();
      flattest = std::min(flattest,
                          length(world.position(blob.bodies[0]) - world.position(blob.bodies[12])));
    }
    world.remove(hammer);
    world.add_drag({.linear = 1});
    run(world, 4);
    EXPECT_LT(flattest, 70);
    const Vec2 center = center_of_mass(world);
    for (const BodyId node : blob.bodies)
      EXPECT_NEAR(length(world.position(node) - center), 50, 1) << speed;
  }
}

}  // namespace
}  // namespace carom::lab
