// Free-body diagrams, against closed forms and against Newton's second and third laws. The forces
// that hold a body are made up to its change in momentum, so these also look at how much that took.
#include <gtest/gtest.h>

#include <carom/carom.hpp>
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "base/vec2.hpp"
#include "world/internals.hpp"

namespace carom {
namespace {

using enum BodyForceType;

World world_from(const std::string& keys) { return read_scene("{" + keys + "}").world; }

void step_for(World& world, int steps) {
  for (int step = 0; step < steps; ++step) world.step();
}

void name_all(World& world) {
  for (const BodyId body : world.bodies()) {
    if (world.name(body).empty()) world.set_name(body, 'b' + std::to_string(world.number(body)));
  }
}

std::vector<BodyForce> of_type(const World& world, const char* name, BodyForceType type) {
  std::vector<BodyForce> forces = world.forces(world.find_body(name).value());
  std::erase_if(forces, [&](const BodyForce& each) { return each.type != type; });
  return forces;
}

BodyForce only(const World& world, const char* name, BodyForceType type) {
  const std::vector<BodyForce> forces = of_type(world, name, type);
  EXPECT_EQ(forces.size(), 1U) << name << ", type " << static_cast<int>(type);
  return forces.empty() ? BodyForce{} : forces[0];
}

testing::AssertionResult is_close(Vec2 got, Vec2 want, double tolerance) {
  if (length(got - want) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << got.x << ", " << got.y << " is not " << want.x << ", " << want.y;
}

/// Checks the second law for every free body in each step. Returns the median over the steps of the
/// most that had to be made up for that.
double check_second_law(World& world, int steps, double rounding = 1e-8) {
  name_all(world);
  const double rate = world.settings().rate;
  std::vector<double> shortfalls;
  for (int step = 0; step < steps; ++step) {
    const World before = world;
    world.step();
    shortfalls.push_back(Internals::state(world).free_bodies.largest_shortfall());
    for (const BodyId body : world.bodies()) {
      if (world.fixed(body) || world.driven(body)) continue;
      Vec2 sum;
      double size = 1e-4 * length(world.velocity(body)) * world.mass(body) * rate;
      for (const BodyForce& each : world.forces(body)) {
        sum += each.force;
        size += length(each.force);
      }
      const Vec2 net = (world.velocity(body) - before.velocity(body)) * (world.mass(body) * rate);
      if (const auto result = is_close(sum, net, rounding * size); !result) {
        ADD_FAILURE() << world.name(body) << " in step " << step << ": " << result.message();
        return 1;
      }
    }
  }
  std::ranges::sort(shortfalls);
  return shortfalls[shortfalls.size() / 2];
}

const std::string kSlope = R"(
    bounds: "open", gravity: [0, 10], restitution: 0, walls: [{points: [[-40, -30], [40, 30]]}],
    bodies: [{name: "block", size: [0.6, 0.2], position: [0.06, -0.08], angle: 'atan2(3, 4)',
              mass: 2}])";

// The normal acts where the weight's line meets the slope, or the block would turn.
TEST(FreeBodies, ABlockOnASlopeHasOneNormalUnderItsCentreOfMassAwakeOrAsleep) {
  World world = world_from(kSlope + ", friction: 0.9");
  for (const int steps : {0, 10, 1200}) {
    step_for(world, steps);
    EXPECT_EQ(Internals::state(world).any_asleep(), steps == 1200);
    EXPECT_EQ(world.forces(world.bodies()[0]).size(), 3U);
    EXPECT_EQ(only(world, "block", kWeight).force, (Vec2{0, 20}));
    EXPECT_TRUE(is_close(only(world, "block", kNormal).force, {9.6, -12.8}, 1e-6));
    EXPECT_TRUE(is_close(only(world, "block", kFriction).force, {-9.6, -7.2}, 1e-6));
    EXPECT_TRUE(is_close(only(world, "block", kNormal).at, {0.06, 0.045}, 1e-6));
    EXPECT_TRUE(is_close(only(world, "block", kFriction).at, {0.06, 0.045}, 1e-6));
  }
}

TEST(FreeBodies, SlidingFrictionIsItsShareOfTheNormal) {
  World world = world_from(kSlope + ", friction: 0.25");
  step_for(world, 30);
  EXPECT_TRUE(is_close(only(world, "block", kNormal).force, {9.6, -12.8}, 1e-6));
  EXPECT_TRUE(is_close(only(world, "block", kFriction).force, {-3.2, -2.4}, 1e-6));
}

TEST(FreeBodies, ABallInAGrooveHasANormalFromEitherSide) {
  World world = world_from(R"j(
      bounds: "open", gravity: [0, 10], restitution: 0, walls: [{points: [[-5, -5], [0, 0], [5, -5]]}],
      bodies: [{name: "ball", radius: 1, mass: 3, position: [0, "-sqrt(2)"]}])j");
  step_for(world, 5);
  const std::vector<BodyForce> normals = of_type(world, "ball", kNormal);
  ASSERT_EQ(normals.size(), 2U);
  for (const BodyForce& normal : normals) {
    const double side = std::copysign(1, normal.force.x);
    EXPECT_TRUE(is_close(normal.force, {15 * side, -15}, 1e-6));
    EXPECT_TRUE(is_close(normal.at, Vec2{-side, -1} / std::numbers::sqrt2, 1e-6));
  }
}

TEST(FreeBodies, AtwoodsRopePullsBothMassesAlike) {
  World world = world_from(R"(
      bounds: "open", gravity: [0, 10],
      bodies: [{name: "a", radius: 0.1, mass: 3, position: [-1, 5]},
               {name: "b", radius: 0.1, mass: 1, position: [1, 5]}],
      ropes: [{from: "a", to: "b", through: [[-1, 0], [1, 0]]}])");
  step_for(world, 20);
  for (const char* name : {"a", "b"})
    EXPECT_TRUE(is_close(only(world, name, kTension).force, {0, -15}, 1e-6));
}

TEST(FreeBodies, AHingeAndARopeHoldABeamAtItsEnds) {
  World world = world_from(R"(
      bounds: "open", gravity: [0, 10],
      bodies: [{name: "beam", size: [4, 0.2], mass: 6, position: [2, 0]}],
      hinges: [{to: "beam", at: [0, 0]}], ropes: [{from: [0, -3], to: {body: "beam", at: [2, 0]}}])");
  step_for(world, 20);
  EXPECT_TRUE(is_close(only(world, "beam", kTension).force, {-40, -30}, 1e-2));
  EXPECT_TRUE(is_close(only(world, "beam", kTension).at, {4, 0}, 1e-3));
  EXPECT_TRUE(is_close(only(world, "beam", kJoint).force, {40, -30}, 1e-2));
  EXPECT_TRUE(is_close(only(world, "beam", kJoint).at, {0, 0}, 1e-3));
}

TEST(FreeBodies, BuoyancyAndResistanceBearASinkingBallAtItsTerminalSpeed) {
  for (const char* linear : {"5", "5000"}) {  // Mild, and stiff.
    World world = world_from(R"(
        bounds: "open", gravity: [0, 10], bodies: [{name: "ball", radius: 1, mass: "4 * pi"}],
        forces: [{type: "fluid", density: 1, linear: )" +
                             std::string(linear) + "}]");
    step_for(world, 2400);
    const std::vector<BodyForce> fluid = of_type(world, "ball", kFluid);
    ASSERT_EQ(fluid.size(), 2U);
    EXPECT_TRUE(is_close(fluid[0].force, {0, -10 * std::numbers::pi}, 1e-6));
    EXPECT_TRUE(is_close(fluid[1].force, {0, -30 * std::numbers::pi}, 1e-6));
  }
}

TEST(FreeBodies, FieldsThatActTogetherAreToldApart) {
  World world = world_from(R"(
      bounds: "open", rate: 1000,
      bodies: [{name: "ball", radius: 0.1, mass: 2, velocity: [1, 0]},
               {radius: 0.1, mass: 50, position: [0, 10]}],
      forces: [{type: "gravitation", constant: 3}, {type: "drag", linear: 0.5},
               {type: "attractor", position: [-10, 0], strength: 200},
               {type: "wind", velocity: [1, 4], linear: 0.25}])");
  const BodyId ball = world.bodies()[0];
  world.apply_force(ball, {0, 7}, {0.05, 0});
  world.step();
  EXPECT_TRUE(is_close(only(world, "ball", kGravitation).force, {0, 3}, 1e-2));
  EXPECT_TRUE(is_close(only(world, "ball", kAttractor).force, {-4, 0}, 1e-2));
  EXPECT_TRUE(is_close(only(world, "ball", kDrag).force, {-1, 0}, 1e-2));
  EXPECT_TRUE(is_close(only(world, "ball", kWind).force, {0, 2}, 1e-2));
  EXPECT_TRUE(is_close(only(world, "ball", kApplied).force, {0, 7}, 1e-12));
  EXPECT_TRUE(is_close(only(world, "ball", kApplied).at - world.center(ball), {0.05, 0}, 1e-12));
}

TEST(FreeBodies, AGlancingBlowInAGasHasItsFriction) {
  World world = world_from(R"(
      bounds: "open", friction: 0.1,
      bodies: [{name: "a", radius: 1, mass: 1, position: [-2.05, -0.05], velocity: [10, 10]},
               {name: "b", radius: 1, mass: 1}])");
  world.step();
  EXPECT_TRUE(is_close(only(world, "b", kNormal).force, {600, 0}, 1e-4));
  EXPECT_TRUE(is_close(only(world, "b", kFriction).force, {0, 60}, 1e-4));
  EXPECT_TRUE(is_close(only(world, "a", kFriction).force, {0, -60}, 1e-4));
}

struct Case {
  const char* name;
  double most_made_up;
  const char* keys;
  double rounding = 1e-8;
};

// The wide solver shares the momentum that it errs by among all of its bodies, even those that
// touch nothing.
constexpr double kSinglePrecision = 1e-2;

// Not all are told of exactly: see FreeBodies::balance().
constexpr Case kCases[]{
    {"gas", 1e-9,
     "size: [200, 200], gravity: [0, 50], scatter: [{count: 80, radius: 5, speed: 200}]"},
    {"rough gas", 0.5,
     "size: [200, 200], friction: 0.3, scatter: [{count: 80, radius: 5, speed: 200}]"},
    {"small pile", 1e-9,
     "size: [60, 100], gravity: [0, 500], restitution: 0.2, friction: 0.3, scatter: [{count: 10, "
     "radius: 8}]"},
    {"soft pile", 1e-9,
     "size: [100, 140], gravity: [0, 500], restitution: 0.2, friction: 0.3, static_friction: 0.4, "
     "scatter: [{count: 70, radius: 5}]"},
    {"wide pile", 1e-3,
     "size: [200, 200], gravity: [0, 500], restitution: 0.2, friction: 0.3, scatter: [{count: 250, "
     "radius: 5}]",
     kSinglePrecision},
    {"wide boxes", 1e-3,
     "size: [200, 200], gravity: [0, 500], restitution: 0.1, friction: 0.4, scatter: [{count: 120, "
     "size: [12, 8]}]",
     kSinglePrecision},
    {"chain", 1e-3, "gravity: [0, 500], chains: [{from: [400, 100], to: [600, 100], count: 10}]"},
    {"cloth", 0.2,
     "gravity: [0, 500], cloths: [{position: [200, 100], columns: 10, rows: 10, spacing: 15}]"},
    {"blob", 1e-9,
     "gravity: [0, 500], restitution: 0.3, blobs: [{position: [400, 500], radius: 50}]"},
    {"tightrope", 1e-9, R"(
        gravity: [0, 500], restitution: 0, friction: 0.5,
        bodies: [{name: "a", position: [300, 300]}, {name: "b", position: [500, 300]}, {position: [380, 280]}],
        rods: [{from: "a", to: "b", solid: true}],
        springs: [{from: "a", to: [250, 100], frequency: 2}, {from: "b", to: [550, 100], frequency: 2}])"},
    {"linkage", 1e-9, R"(
        gravity: [0, 500],
        bodies: [{name: "a", size: [100, 10], position: [350, 300]}, {name: "b", size: [100, 10], position: [450, 300]}],
        hinges: [{to: "a", at: [300, 300]}, {from: "a", to: "b", at: [400, 300], limits: [-1, 1], stiffness: 1e4}])"},
    {"close passes", 0, R"(
        bounds: "open", scatter: [{count: 6, radius: 1, mass: 1, speed: 30, collides: false}],
        forces: [{type: "gravitation", constant: 1e6}, {type: "attractor", position: [400, 300], strength: 1e7}])",
     1e-6},
    {"media", 1e-9, R"(
        gravity: [0, 500], scatter: [{count: 4, radius: 10, speed: 300}, {count: 4, size: [30, 10]}],
        forces: [{type: "fluid", density: 0.01, linear: 30, region: [0, 300, 800, 300]},
                 {type: "wind", velocity: [90, 0], gust: 0.5}, {type: "drag", constant: 20, quadratic: 0.001}])"},
};

TEST(FreeBodies, TheyAddUpToTheChangeInMomentumInEverySolver) {
  for (const auto& [name, most_made_up, keys, rounding] : kCases) {
    SCOPED_TRACE(name);
    World world = world_from(keys);
    World nameless = world;
    EXPECT_LE(check_second_law(world, 120, rounding), most_made_up);
    step_for(nameless, 120);
    EXPECT_EQ(world.hash(), nameless.hash());
    EXPECT_EQ(summary_json(read_scene(save_run(world)).world), summary_json(world));
  }
}

TEST(FreeBodies, AGrabIsAnAppliedForceAtThePointThatIsHeld) {
  World world = world_from(
      R"(gravity: [0, 10], bodies: [{name: "box", size: [40, 40], mass: 2, position: [400, 300]}])");
  world.grab(world.bodies()[0], {400, 285});
  world.set_pointer(world.bodies()[0], {400, 200});
  EXPECT_EQ(check_second_law(world, 120), 0);
  EXPECT_TRUE(is_close(only(world, "box", kApplied).force, {0, -20}, 1e-3));
  EXPECT_TRUE(is_close(only(world, "box", kApplied).at, {400, 200}, 1e-3));
}

// Within a pile they cancel in pairs, which leaves what the bounds give: its weight.
TEST(FreeBodies, BodiesThatGetNamesLateInAPileHaveEqualAndOppositeContacts) {
  for (const char* sleep : {"true", "false"}) {
    World world = world_from(kCases[4].keys + std::string(", sleep: ") + sleep);
    step_for(world, 900);
    name_all(world);
    step_for(world, 2);
    Vec2 from_floor;
    Vec2 from_bodies;
    for (const std::vector<BodyForce>& diagram : world.forces(world.bodies())) {
      for (const BodyForce& each : diagram) {
        const bool is_on_bounds = largest_component(each.at - Vec2{100, 100}) > 99.9;
        if (each.type != kWeight) (is_on_bounds ? from_floor : from_bodies) += each.force;
      }
    }
    const double weight = 250 * world.mass(world.bodies()[0]) * 500;
    EXPECT_TRUE(is_close(from_floor, {0, -weight}, 1e-3 * weight));
    EXPECT_TRUE(is_close(from_bodies, {}, 1e-3 * weight));
  }
}

TEST(FreeBodies, OnlyNamedBodiesHaveThemAndFixedOnesHaveNone) {
  const World world =
      world_from(R"(gravity: [0, 10], bodies: [{position: [50, 50]}, {name: "peg", fixed: true}])");
  EXPECT_THROW((void)world.forces(world.bodies()[0]), Error);
  EXPECT_TRUE(world.forces(world.bodies()[1]).empty());
  const std::string summary = summary_json(world);
  EXPECT_EQ(summary.find("\"forces\""), summary.rfind("\"forces\": []"));
}

}  // namespace
}  // namespace carom
