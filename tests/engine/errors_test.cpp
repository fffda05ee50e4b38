// A bad value gets a message that names it, and changes nothing.
#include <array>
#include <functional>
#include <limits>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <typename Def>
using Mistakes = std::vector<std::pair<Def, std::string>>;

/// A running world, with one body of each kind that has rules of its own.
struct Errors : testing::Test {
  World world{{.gravity = kDown}};
  BodyId ball = world.add_disc({.name = "ball1", .position = {400, 300}, .mass = 1});
  BodyId puck = world.add_disc({.position = {100, 300}, .rotates = false});
  BodyId peg = world.add_disc({.position = {-50, 300}, .fixed = true});

  void SetUp() override { world.step(); }

  void expect_refused(const std::function<void()>& call, const std::string& message) const {
    const World before = world;
    EXPECT_EQ(refusal_of(call), message);
    EXPECT_TRUE(world.hash() == before.hash() && world.bodies() == before.bodies() &&
                world.energy().added == before.energy().added)
        << message;
  }

  template <typename Def, typename Result>
  void expect_all_refused(Result (World::*add)(const Def&), const Mistakes<Def>& mistakes) {
    for (const auto& mistake : mistakes) {
      expect_refused([&] { (world.*add)(mistake.first); }, mistake.second);
    }
  }
};

TEST_F(Errors, SplitIntoFieldAndReason) {
  const Error error("points[2]", "too: far");
  EXPECT_STREQ(error.what(), "points[2]: too: far");
  EXPECT_EQ(error.field(), "points[2]");
  EXPECT_EQ(error.reason(), "too: far");
}

TEST_F(Errors, PrintTheFewestDigitsThatReadBack) {
  const Mistakes<double> numbers{
      {-1, "-1"},           {-0.1, "-0.1"},           {-0.1 - 0.2, "-0.30000000000000004"},
      {-1200, "-1200"},     {-12.5, "-12.5"},         {-0.000025, "-0.000025"},
      {-2.5e-7, "-2.5e-7"}, {-1e300, "-1e300"},       {-5e-324, "-5e-324"},
      {-0.0, "0"},          {-kInfinity, "-Infinity"}};
  for (const auto& number : numbers) {
    expect_refused([&] { world.set_radius(ball, number.first); },
                   "radius: must be above 0, got " + number.second);
  }
}

TEST_F(Errors, BadSettings) {
  const Mistakes<WorldDef> mistakes{
      {{.size = {800, 0}}, "size: must be above 0, got 0"},
      {{.bounds = {.restitution = 2}}, "bounds.restitution: must be at most 1, got 2"},
      {{.bounds = {.friction = -1}}, "bounds.friction: must be at least 0, got -1"},
      {{.gravity = {0, kNaN}}, "gravity: must be finite, got [0, NaN]"},
      {{.rate = 1e-21}, "rate: must be at least 1e-20, got 1e-21"},
      {{.restitution = 1.5}, "restitution: must be at most 1, got 1.5"},
      {{.friction = kInfinity}, "friction: must be finite, got Infinity"}};
  for (const auto& mistake : mistakes) {
    expect_refused([&] { world = World(mistake.first); }, mistake.second);
  }
  expect_refused([&] { world.set_gravity({2e30, 0}); },
                 "gravity: must be within 1e30 of 0, got [2e30, 0]");
  expect_refused([&] { world.set_default_restitution(-1); },
                 "restitution: must be at least 0, got -1");
  expect_refused([&] { world.set_default_friction(-1); }, "friction: must be at least 0, got -1");
  expect_refused([&] { world.set_threads(-2); }, "threads: must be at least 0, got -2");
}

TEST_F(Errors, BadDiscs) {
  expect_all_refused<DiscDef>(
      &World::add_disc,
      {{{.name = "ball1"}, "name: another body is already called \"ball1\""},
       {{.position = {900, 300}},
        "position: must be inside the bounds, from [0, 0] to [800, 600], got [900, 300]"},
       {{.position = {kNaN, 0}}, "position: must be finite, got [NaN, 0]"},
       {{.velocity = {1, 0}, .fixed = true}, "velocity: must be 0 for a fixed body, got [1, 0]"},
       {{.angle = kNaN}, "angle: must be finite, got NaN"},
       {{.spin = 1, .fixed = true}, "spin: must be 0 for a fixed body, got 1"},
       {{.spin = 1, .rotates = false}, "spin: must be 0 for a body that does not rotate, got 1"},
       {{.radius = 301}, "radius: must be at most 300 to fit the bounds, got 301"},
       {{.radius = 1e-31}, "radius: must be at least 1e-30, got 1e-31"},
       {{.mass = 0}, "mass: must be above 0, got 0"},
       {{.mass = 1, .density = 1}, "density: cannot be given together with mass"},
       {{.density = -2}, "density: must be above 0, got -2"},
       {{.radius = 1, .density = 1e50},
        "density: must give a mass from 1e-50 to 1e50, got 3.1415926535897932e50"},
       {{.restitution = 1.1}, "restitution: must be at most 1, got 1.1"},
       {{.friction = -1}, "friction: must be at least 0, got -1"},
       {{.group = 32}, "group: must be at most 31, got 32"}});
}

TEST_F(Errors, BadScatters) {
  const Color red{.red = 255};
  expect_all_refused<ScatterDef>(
      &World::scatter,
      {{{.count = 4'999'998}, "count: must keep the world within 5000000 bodies, got 5000001"},
       {{.count = 5000, .radius = 40},
        "count: cannot fit 5000 discs, which would cover 5236% of the region, beside what is there "
        "already"},
       {{.count = 5, .region = Box{0, 0, 41, 41}},
        "count: cannot fit 5 discs, which would cover 93% of the region"},
       {{.radius = {0, 4}}, "radius: must be above 0, got 0"},
       {{.radius = {4, 2}}, "radius: must run from low to high, got [4, 2]"},
       {{.speed = {-1, 1}}, "speed: must be at least 0, got -1"},
       {{.speed = {0, 1}, .fixed = true}, "speed: must be 0 for fixed bodies, got 1"},
       {{.spin = {0, kNaN}}, "spin: must be finite, got NaN"},
       {{.region = Box{790, 0, 100, 100}},
        "region: leaves no room for a disc of radius 10 inside the bounds"},
       {{.mass_per_radius = 1, .mass = 1},
        "mass_per_radius: cannot be given together with mass or density"},
       {{.colors = {red}, .color = red}, "colors: cannot be given together with color"},
       {{.count = 3, .name = "ball"}, "name: another body is already called \"ball1\""}});
  EXPECT_EQ(world.find_body("ball0"), std::nullopt);
}

TEST_F(Errors, BadWallsAndForces) {
  const std::vector<Vec2> line{{0, 0}, {1, 1}};
  expect_all_refused<WallDef>(
      &World::add_wall,
      {{{}, "points: must hold at least 2 different points"},
       {{.points = {{1, 1}, {1, 1}}}, "points: must hold at least 2 different points"},
       {{.points = {{0, 0}, {kNaN, 1}}}, "points[1]: must be finite, got [NaN, 1]"},
       {{.points = line, .radius = 5}, "points: cannot be given together with center or radius"},
       {{.radius = 5}, "center: must be given for a ring"},
       {{.center = Vec2{}}, "radius: must be given for a ring"},
       {{.center = Vec2{}, .radius = 0}, "radius: must be above 0, got 0"},
       {{.center = Vec2{}, .radius = 5, .thickness = 10},
        "thickness: must be below the ring's diameter, got 10"},
       {{.points = line, .thickness = -1}, "thickness: must be at least 0, got -1"},
       {{.points = line, .restitution = 2}, "restitution: must be at most 1, got 2"},
       {{.points = line, .group = -1}, "group: must be at least 0, got -1"}});
  expect_all_refused<DragDef>(&World::add_drag,
                              {{{.constant = -1}, "constant: must be at least 0, got -1"},
                               {{.linear = kNaN}, "linear: must be finite, got NaN"},
                               {{.quadratic = 1e31}, "quadratic: must be at most 1e30, got 1e31"}});
}

TEST_F(Errors, BadChanges) {
  const Mistakes<std::function<void()>> mistakes{
      {[&] { world.set_name(puck, "ball1"); }, "name: another body is already called \"ball1\""},
      {[&] { world.set_position(ball, {5, -1}); },
       "position: must be inside the bounds, from [0, 0] to [800, 600], got [5, -1]"},
      {[&] { world.set_fixed(peg, false); },
       "position: must be inside the bounds, from [0, 0] to [800, 600], got [-50, 300]"},
      {[&] { world.set_velocity(peg, {0, 1}); },
       "velocity: must be 0 for a fixed body, got [0, 1]"},
      {[&] { world.set_spin(puck, 2); }, "spin: must be 0 for a body that does not rotate, got 2"},
      {[&] { world.set_radius(ball, 400); },
       "radius: must be at most 300 to fit the bounds, got 400"},
      {[&] { world.set_mass(ball, 1e51); }, "mass: must be at most 1e50, got 1e51"},
      {[&] { world.set_restitution(ball, kNaN); }, "restitution: must be finite, got NaN"},
      {[&] { world.set_group(ball, 99); }, "group: must be at most 31, got 99"},
      {[&] { world.set_ignores(ball, {1, 32}); }, "group: must be at most 31, got 32"},
      {[&] { world.apply_force(peg, {kNaN, 0}); }, "force: must be finite, got [NaN, 0]"},
      {[&] { world.apply_force(ball, {1, 0}, {kNaN, 0}); }, "point: must be finite, got [NaN, 0]"},
      {[&] { world.apply_torque(ball, 1e40); },
       "torque: would give the body an acceleration above 1e30"},
      {[&] { world.apply_impulse(ball, {1e308, 1e308}, {-9, -9}); },
       "impulse: would give the body a speed or spin above 1e30"}};
  for (const auto& [call, message] : mistakes) expect_refused(call, message);

  world.apply_force(ball, {1, 0});
  expect_refused([&] { world.set_mass(ball, 1e-40); },
                 "mass: would give the body an acceleration above 1e30");
}

TEST_F(Errors, BadReads) {
  std::array<Vec2, 3> out;
  expect_refused([&] { world.read_positions(std::span(out).first(2)); },
                 "out: must have room for 3 values, got 2");
  expect_refused([&] { world.read_positions(out, 1.5); }, "blend: must be at most 1, got 1.5");
  EXPECT_EQ(refusal_of([&] { return world.query_box({0, 0, -1, 1}); }),
            "box: must have a width and height of at least 0, got [-1, 1]");
  EXPECT_EQ(refusal_of([&] { return world.cast_ray({.to = {kNaN, 0}}); }),
            "to: must be finite, got [NaN, 0]");
}

TEST_F(Errors, StaleIds) {
  const WallId wall = world.add_wall({.points = {{0, 0}, {1, 1}}});
  const ForceId drag = world.add_drag({});
  world.remove(wall);
  world.remove(drag);
  world.remove(ball);
  world.add_disc({});  // Takes over the ball's storage.
  for (const BodyId body : {ball, BodyId{}, BodyId{~0ULL}}) {
    EXPECT_EQ(refusal_of([&] { return world.position(body); }), "body: is not in this world");
    expect_refused([&] { world.set_name(body, "x"); }, "body: is not in this world");
    expect_refused([&] { world.remove(body); }, "body: is not in this world");
  }
  expect_refused([&] { world.remove(wall); }, "wall: is not in this world");
  expect_refused([&] { world.set_drag(drag, {}); }, "force: is not in this world");
}

TEST_F(Errors, BoundsDecideWhatFits) {
  const DiscDef giant{.position = {-5000, 0}, .radius = 1000, .fixed = true};
  EXPECT_EQ(refusal_of([&] { return world.add_disc(giant); }), "accepted");
  world = World({.bounds = kWrap});
  expect_refused([&] { world.add_disc(giant); },
                 "radius: must be at most 300 to fit the bounds, got 1000");
}

TEST_F(Errors, BadClocks) {
  EXPECT_EQ(refusal_of([] { return Clock({.rate = 0}); }), "rate: must be above 0, got 0");
  EXPECT_EQ(refusal_of([] { return Clock({.rate = 1000, .catch_up = 1e7}); }),
            "catch_up: must be at most 1000000, got 10000000");
  EXPECT_EQ(refusal_of([] { return Clock().advance(-1); }), "seconds: must be at least 0, got -1");
}

}  // namespace
}  // namespace carom::lab
