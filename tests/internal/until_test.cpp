// step_until() against the times that closed forms give.
#include <gtest/gtest.h>

#include <carom/quantity.hpp>
#include <carom/scene.hpp>

#include <cmath>
#include <numbers>
#include <string>

namespace carom {
namespace {

Scene scene_with(const std::string& keys) {
  return read_scene(R"({bounds: "open", y: "up", gravity: [0, -10], )" + keys + "}");
}

bool runs_until(Scene& scene, const std::string& condition, int most_steps = 600) {
  const Quantity quantity(condition, scene);
  for (int step = 0; step < most_steps; ++step) {
    if (step_until(scene.world, quantity)) return true;
  }
  return false;
}

double reading(const Scene& scene, const char* formula) {
  return Quantity(formula, scene)(scene.world);
}

// It meets the floor after sqrt(0.6) s, at sqrt(60) m/s.
const std::string kDrop = R"(
    walls: [{points: [[-5, 0], [5, 0]]}], bodies: [{name: "ball", radius: 0.1, position: [0, 3.1]}])";

TEST(Until, ABallThatStartsOnTheGroundLandsAtItsRange) {
  for (const double vy : {7.3, 5.0, 0.01}) {  // Between steps, on one, and within the first.
    Scene scene = scene_with(R"(bodies: [{name: "ball", radius: 0.1, velocity: [4, )" +
                             std::to_string(vy) + "]}]");
    ASSERT_TRUE(runs_until(scene, "ball.y <= 0"));
    EXPECT_NEAR(scene.world.time(), vy / 5, 1e-13);
    EXPECT_NEAR(reading(scene, "ball.x"), 4 * vy / 5, 1e-12);
    EXPECT_NEAR(reading(scene, "ball.vy"), -vy, 1e-12);
  }
}

TEST(Until, AConditionThatNeverTurnsChangesNoBit) {
  Scene scene = scene_with(kDrop);
  World plain = scene.world;
  EXPECT_FALSE(runs_until(scene, "ball.y < 0.09", 200));
  EXPECT_FALSE(runs_until(scene, "ball.y > 0", 200));
  for (int step = 0; step < 400; ++step) plain.step();
  EXPECT_EQ(scene.world.hash(), plain.hash());
}

TEST(Until, AnImpactMayBeWhatMakesItTrue) {
  for (const char* condition : {"ball.vy > 0", "impacts >= 1", "ball.vy > 7.745"}) {
    Scene scene = scene_with(kDrop);
    ASSERT_TRUE(runs_until(scene, condition)) << condition;
    EXPECT_NEAR(scene.world.time(), std::sqrt(0.6), 1e-11);  // A step ends this far into a touch.
    EXPECT_NEAR(reading(scene, "ball.vy"), std::sqrt(60), 1e-10);
    EXPECT_EQ(scene.world.impacts().size(), 1U);
  }
}

TEST(Until, ItMayHoldOnlyAroundABounceOrOnlyAtIt) {
  for (const double height : {0.101, 0.1}) {
    Scene scene = scene_with(kDrop);
    const std::string condition = "ball.y <= " + std::to_string(height);
    const double fall = std::sqrt((3.1 - height) / 5);
    ASSERT_TRUE(runs_until(scene, condition));
    EXPECT_NEAR(scene.world.time(), fall, 1e-13);
    EXPECT_NEAR(reading(scene, "ball.vy"), -10 * fall, 1e-11);
    ASSERT_TRUE(runs_until(scene, condition));
    EXPECT_NEAR(scene.world.time(), 2 * std::sqrt(0.6) + fall, 1e-11);
  }
}

TEST(Until, APendulumStopsAtTheBottomOfItsSwing) {
  Scene scene = scene_with(R"(
      bodies: [{name: "bob", radius: 0.05, mass: 1, position: [1, 0]}],
      rods: [{name: "rod", from: [0, 0], to: "bob"}])");
  ASSERT_TRUE(runs_until(scene, "bob.x < 0"));
  EXPECT_NEAR(scene.world.time(), 1.8540746773 / std::sqrt(10), 1e-4);  // K(1/2).
  EXPECT_NEAR(reading(scene, "bob.x"), 0, 1e-12);
  EXPECT_NEAR(reading(scene, "bob.speed"), std::sqrt(20), 1e-3);
  EXPECT_NEAR(reading(scene, "rod.tension"), 30, 0.1);
}

// Rods and contacts mend their errors within a step, however short it is.
TEST(Until, AMomentJustAfterAStepJoltsNothing) {
  const Scene start = scene_with(R"(
      restitution: 0, friction: 0.1, walls: [{points: [[-50, -5], [50, -5]]}],
      bodies: [{name: "bob", radius: 0.05, mass: 1, position: [1, 0]},
               {name: "box", size: [1, 1], mass: 1, position: [0, -4.5], velocity: [3, 0]}],
      rods: [{name: "rod", from: [0, 0], to: "bob"}])");
  Scene on_step = start;
  ASSERT_TRUE(runs_until(on_step, "t >= 0.5"));
  EXPECT_EQ(on_step.world.steps(), 30U);
  for (const char* later : {"1e-15", "1e-12", "1e-9", "1e-6", "1e-5", "2e-5"}) {
    Scene scene = start;
    ASSERT_TRUE(runs_until(scene, std::string("t >= 0.5 + ") + later));
    const double time = 0.5 + std::stod(later);
    EXPECT_EQ(scene.world.time(), time);
    EXPECT_NEAR(reading(scene, "box.vx"), 3 - time, 1e-6) << later;
    EXPECT_NEAR(reading(scene, "box.vy"), 0, 1e-6) << later;
    EXPECT_NEAR(reading(scene, "bob.speed"), reading(on_step, "bob.speed"), 1e-4) << later;
    EXPECT_NEAR(reading(scene, "rod.tension"), -30 * reading(scene, "bob.y"), 0.5) << later;
    EXPECT_NEAR(scene.world.forces(scene.world.bodies()[1]).at(1).force.y, 10, 0.1) << later;
    EXPECT_NEAR(scene.world.energy().error, on_step.world.energy().error, 1e-4) << later;
  }
}

TEST(Until, CartsThatMeetJustAsAStepEndsStopThere) {
  Scene scene = scene_with(R"(
      walls: [{points: [[-5, 0], [5, 0]]}],
      bodies: [{name: "a", size: [0.4, 0.2], mass: 1, position: [-0.9, 0.1], velocity: [0.8, 0]},
               {name: "b", size: [0.4, 0.2], mass: 2, position: [0.5, 0.1], velocity: [-0.2, 0]}])");
  ASSERT_TRUE(runs_until(scene, "a.vx < 0"));
  EXPECT_NEAR(scene.world.time(), 1, 1e-9);
  EXPECT_NEAR(reading(scene, "a.x"), -0.1, 1e-9);
  EXPECT_NEAR(reading(scene, "a.vx"), -1.6 / 3, 1e-9);
  EXPECT_NEAR(reading(scene, "a.vy"), 0, 1e-6);
}

TEST(Until, ASavedRunGoesOnFromThatMoment) {
  Scene scene =
      scene_with(kDrop + R"(, emitters: [{position: [20, 0], rate: 7, lifetime: 1, radius: 0.1}])");
  ASSERT_TRUE(runs_until(scene, "ball.y < 2"));
  const double moment = scene.world.time();
  World opened = read_scene(save_run(scene)).world;
  EXPECT_EQ(summary_json(opened), summary_json(scene.world));
  for (int step = 0; step < 60; ++step) {
    opened.step();
    scene.world.step();
  }
  EXPECT_EQ(summary_json(opened), summary_json(scene.world));
  EXPECT_EQ(opened.time(), moment + 1);
  const double to_apex = 2 * std::sqrt(0.6) - opened.time();
  EXPECT_NEAR(reading(scene, "ball.y"), 3.1 - 5 * to_apex * to_apex, 1e-11);
  EXPECT_EQ(opened.emitted(opened.emitters()[0]), 11U);
}

TEST(Until, ABirthJustAfterAStepIsBookedInFull) {
  Scene scene =
      scene_with("emitters: [{position: [0, 5], rate: 60, radius: 0.01, mass: 1, speed: 9}]");
  ASSERT_TRUE(runs_until(scene, "t > 0.5 + 1e-9"));
  EXPECT_NEAR(scene.world.energy().error, 0, 1e-9);
}

TEST(Until, ItWorksAtAnyScaleOfTime) {
  for (const char* rate : {"1e14", "1e-5"}) {
    Scene scene =
        read_scene(std::string("{parameters: {r: ") + rate + R"(}, rate: "r", bounds: "open",
        bodies: [{name: "ball", radius: 1, velocity: ["r", 0]}]})");
    ASSERT_TRUE(runs_until(scene, "ball.x > pi"));
    EXPECT_NEAR(scene.world.time() * std::stod(rate), std::numbers::pi, 1e-14);
  }
}

}  // namespace
}  // namespace carom
