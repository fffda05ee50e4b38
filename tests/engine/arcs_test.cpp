// Ring walls with angles. Units are SI, and y is down, so the bottom of a circle is at π/2.
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "expect.hpp"
#include "rigid.hpp"

namespace carom::lab {
namespace {

constexpr double kMarble = 0.1;  // Its radius.

World make_sky(double restitution = 1, double friction = 0, Vec2 gravity = {0, kEarth}) {
  return World(
      {.bounds = kOpen, .gravity = gravity, .restitution = restitution, .friction = friction});
}

WallId add_arc(World& world, Vec2 center, double radius, Range angles, double thickness = 0) {
  return world.add_wall(
      {.center = center, .radius = radius, .thickness = thickness, .angles = angles});
}

BodyId add_marble(World& world, Vec2 position, Vec2 velocity = {}, double spin = 0) {
  return world.add_disc(
      {.position = position, .velocity = velocity, .spin = spin, .radius = kMarble, .mass = 1});
}

/// The floor leads at the origin into three quarters of a loop, in which a marble's centre follows
/// a circle of radius 1.
void add_loop(World& world, double floor_end = 0) {
  world.add_wall({.points = {{-50, 0}, {floor_end, 0}}});
  add_arc(world, {0, -1 - kMarble}, 1 + kMarble, {-kPi, kPi / 2});
}

double energy_of(const World& world, BodyId body) {
  return kinetic_energy(world) -
         world.mass(body) * dot(world.settings().gravity, world.center(body));
}

/// Steps until `is_done()`, and returns how many impacts there were.
std::size_t impacts_until(World& world, const auto& is_done) {
  std::size_t impacts = 0;
  while (!is_done() && world.time() < 20) {
    world.step();
    impacts += world.impacts().size();
  }
  EXPECT_LT(world.time(), 20);
  return impacts;
}

TEST(Arcs, ReflectOnBothSidesAndAtTheirEndsAndAreOpenElsewhere) {
  World world = make_sky(1, 0, {});
  add_arc(world, {}, 2, {0, kPi}, 0.2);
  const BodyId inside = add_marble(world, {0, -5}, {0, 1e3});
  const BodyId outside = add_marble(world, {-3, 4}, {60, -80});
  const BodyId at_end = add_marble(world, {2, -5}, {0, 100});
  const std::vector<Impact> impacts = record(world, 0.1);
  ASSERT_EQ(impacts.size(), 3U);
  EXPECT_NEAR(impacts[0].time, 6.8e-3, 1e-12);
  EXPECT_NEAR(impacts[1].time, 2.8e-2, 1e-12);
  EXPECT_NEAR(impacts[2].time, 4.8e-2, 1e-12);
  EXPECT_TRUE(near(world.velocity(inside), {0, -1e3}, 1e-8));
  EXPECT_TRUE(near(world.velocity(outside), {-60, 80}, 1e-8));
  EXPECT_TRUE(near(world.velocity(at_end), {0, -100}, 1e-8));
}

TEST(Arcs, TakeAMarbleRoundALoopWithNoBumpAndNoLoss) {
  for (const double restitution : {0.0, 1.0}) {
    for (const double floor_end : {0.0, 50.0}) {
      for (const double start : {7.1, 9.0, 30.0}) {
        World world = make_sky(restitution);
        add_loop(world, floor_end);
        const BodyId marble = add_marble(world, {-2.03, -kMarble}, {start, 0});
        const double energy = energy_of(world, marble);
        const auto has_left = [&] {
          return world.velocity(marble).y > 0 && world.position(marble).y > -1 - kMarble;
        };
        EXPECT_EQ(impacts_until(world, has_left), 0U) << start;
        EXPECT_NEAR(energy_of(world, marble) / energy, 1, 1e-4) << start;
        EXPECT_NEAR(world.position(marble).x, -1, 1e-3) << start;
        EXPECT_NEAR(world.velocity(marble).x / start, 0, 2e-3) << start;
      }
    }
  }
}

// It leaves where its weight is more than it needs to turn: v² = gR·sin(elevation).
TEST(Arcs, DropASlowMarbleFromTheLoopAtTheTextbooksAngle) {
  for (const double sine : {0.3, 0.6, 0.9}) {
    World world = make_sky(0);
    add_loop(world);
    const BodyId marble =
        add_marble(world, {-1, -kMarble}, {std::sqrt(kEarth * (2 + 3 * sine)), 0});
    impacts_until(world, [&] { return world.velocity(marble).y > 1e-6; });
    EXPECT_NEAR(world.velocity(marble).x, -std::sqrt(kEarth * sine) * sine, 1e-3) << sine;
  }
}

TEST(Arcs, KeepARollingMarbleRollingOverHillsAndBack) {
  for (const double thickness : {0.0, 0.06}) {
    World world = make_sky(0.5, 2);
    // A floor, a bend up through 30°, a crest, a bend back to the level, and a steep bank.
    const double turn = kPi / 6;
    const double crest = 3 * std::sin(turn);
    world.add_wall({.points = {{-50, 0}, {0, 0}}, .thickness = thickness});
    add_arc(world, {0, -1}, 1, {kPi / 2 - turn, kPi / 2}, thickness);
    add_arc(world, {crest, 3 * std::cos(turn) - 1}, 2, {-kPi / 2 - turn, -kPi / 2 + turn},
            thickness);
    add_arc(world, {2 * crest, -1}, 1, {0, kPi / 2 + turn}, thickness);
    const BodyId marble = add_marble(world, {-1, -kMarble - thickness / 2}, {2.7, 0}, 27);
    double farthest = 0;
    const auto is_back = [&] {
      farthest = std::max(farthest, world.position(marble).x);
      return world.position(marble).x < -1.5;
    };
    EXPECT_EQ(impacts_until(world, is_back), 0U);
    EXPECT_GT(farthest, 2 * crest + 0.5);
    EXPECT_TRUE(near(world.velocity(marble), {-2.7, 0}, 2e-4));
    EXPECT_NEAR(world.spin(marble), -27, 2e-3);
  }
}

TEST(Arcs, TurnAPuckThatNoForcePressesOnThem) {
  World world = make_sky(0, 0, {});
  add_arc(world, {}, 1, {-kPi / 2, kPi / 2});
  const BodyId puck = add_marble(world, {-3, 1 - kMarble}, {5, 0});
  EXPECT_TRUE(record(world, 2).empty());
  EXPECT_TRUE(near(world.velocity(puck), {-5, 0}, 1e-3));
  EXPECT_NEAR(world.position(puck).x, 3 + kPi * (1 - kMarble) - 10, 1e-3);
}

TEST(Arcs, LaunchAMarbleAlongTheTangentAndStopOneFromBehind) {
  World world = make_sky();
  world.add_wall({.points = {{-50, 0}, {50, 0}}});
  add_arc(world, {0, -2}, 2, {kPi / 4, kPi / 2});
  World from_behind = world;
  const BodyId marble = add_marble(world, {-1, -kMarble}, {8, 0});
  run(world, 0.6);
  const double rise = (2 - kMarble) * (1 - std::sqrt(0.5));
  EXPECT_NEAR(world.velocity(marble).x, std::sqrt(32 - kEarth * rise), 2e-3);

  const BodyId other = add_marble(from_behind, {4, -kMarble}, {-8, 0});
  EXPECT_FALSE(record(from_behind, 1).empty());
  EXPECT_GT(from_behind.position(other).x, 1);
  EXPECT_NEAR(energy_of(from_behind, other), 32 + kEarth * kMarble, 1e-3);
}

TEST(Arcs, LetABlockSlideUpAndBack) {
  for (const double restitution : {0.0, 1.0}) {
    for (const double thickness : {0.0, 0.1}) {
      World world = make_sky(restitution);
      world.add_wall({.points = {{-50, 0}, {0, 0}}, .thickness = thickness});
      add_arc(world, {0, -2}, 2, {0, kPi / 2}, thickness);
      const BodyId block = world.add_box(
          {.position = {-1, -0.05 - thickness / 2}, .velocity = {4, 0}, .size = Vec2{0.4, 0.1}});
      EXPECT_EQ(impacts_until(world, [&] { return world.position(block).x < -1.5; }), 0U);
      EXPECT_TRUE(near(world.velocity(block), {-4, 0}, 2e-3)) << restitution << ' ' << thickness;
      EXPECT_NEAR(world.angle(block), 0, 1e-4);
    }
  }
}

TEST(Arcs, BearShapesInsideOutsideAndAcrossTheirEnds) {
  World world = make_sky(0.2, 0.8);
  add_arc(world, {0, 0}, 1, {0, kPi});
  add_arc(world, {5, 0}, 1, {kPi, 2 * kPi});
  add_arc(world, {10, 0}, 1, {0, kPi});
  const BodyId inside = add_block(world, {0, -1}, {1.2, 0.2});
  const BodyId outside = add_block(world, {5, -1.5}, {3, 0.2});
  const BodyId lid = add_block(world, {10.1, -0.5}, {3, 0.2});
  run(world, 4);
  EXPECT_TRUE(near(world.position(inside), {0, 0.7}, 2e-3));
  EXPECT_TRUE(near(world.position(outside), {5, -1.1}, 2e-3));
  EXPECT_TRUE(near(world.position(lid), {10.1, -0.1}, 2e-3));
}

TEST(Arcs, AreNeverCrossedByTumblingShapesWhichKeepTheirEnergy) {
  std::mt19937 random(5);  // NOLINT(*-msc*): the same scenes in each run.
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random()) * 0x1p-32;
  };
  for (int trial = 0; trial < 12; ++trial) {
    World world({.size = {4, 4}});
    const double from = between(-4, 4);
    const WallId arc = add_arc(world, {2, 2}, between(0.3, 1.3), {from, from + between(0.5, 5.5)},
                               trial % 2 == 0 ? 0 : 0.1);
    const Vec2 size{between(0.2, 1), between(0.05, 0.3)};
    const BodyId plank = world.scatter({.count = 1, .speed = {5, 30}, .size = size})[0];
    world.scatter({.count = 2, .radius = 0.2, .speed = {5, 30}, .sides = 3});
    world.scatter({.count = 1, .radius = 0.05, .speed = {5, 30}, .length = 0.5});
    const double energy = kinetic_energy(world);
    for (int step = 0; step < 240; ++step) {
      world.step();
      const std::vector<Target> met = world.query_shape(
          {.position = world.position(plank), .angle = world.angle(plank), .size = size * 0.97});
      ASSERT_TRUE(std::ranges::none_of(met, [&](const Target& each) { return each.wall == arc; }))
          << trial << ' ' << step;
    }
    EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-6) << trial;
  }
}

TEST(Arcs, HoldAGasInAndWorkAcrossAWrappingEdge) {
  for (const Bounds& bounds : {Bounds{}, kWrap}) {
    World world({.size = {10, 10}, .bounds = bounds});
    const Vec2 center{bounds.type == BoundsType::kWrap ? 0.0 : 5.0, 5};
    add_arc(world, center, 3, {1, 4});
    add_arc(world, center, 3, {4, 1});
    world.scatter({.count = 300, .radius = 0.05, .speed = {5, 20}});
    const auto count_inside = [&] {
      return std::ranges::count_if(positions(world), [&](Vec2 place) {
        return std::hypot(std::remainder(place.x - center.x, 10), place.y - center.y) < 3;
      });
    };
    const auto before = count_inside();
    const double energy = kinetic_energy(world);
    run(world, 3);
    EXPECT_EQ(count_inside(), before);
    EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-9);
  }
}

TEST(Arcs, StopASolidLinkOnlyWhereTheyAre) {
  const auto fall_onto = [](Range angles) {
    World world = make_sky(0, 0.5);
    add_arc(world, {}, 1, angles);
    const BodyId left = add_marble(world, {-2, -2});
    const BodyId right = add_marble(world, {2, -2});
    world.add_rod({.from = left, .to = right, .solid = true});
    run(world, 2);
    return world.position(left).y;
  };
  EXPECT_NEAR(fall_onto({-3, -0.5}), -1, 0.02);
  // On its two ends, from which a link keeps about as far as the bodies on it would.
  EXPECT_NEAR(fall_onto({kPi / 6, 5 * kPi / 6}), 0.5 - kMarble, 0.02);
}

TEST(Arcs, AnswerQueriesAndRays) {
  World world = make_sky();
  const WallId arc = add_arc(world, {}, 2, {0, kPi}, 0.2);
  EXPECT_EQ(world.query_point({0, 2.05}).at(0).wall, arc);
  EXPECT_EQ(world.query_point({2, -0.09}).size(), 1U);
  EXPECT_TRUE(world.query_point({0, -2}).empty());
  EXPECT_TRUE(world.query_box({-3, -3, 6, 2.8}).empty());
  EXPECT_EQ(world.query_box({-0.1, 1, 0.2, 5}).size(), 1U);
  EXPECT_EQ(world.query_box({-9, -9, 18, 18}).size(), 1U);
  EXPECT_TRUE(world.query_shape({.position = {0, -2}, .size = Vec2{1, 7}}).empty());
  EXPECT_EQ(world.query_shape({.position = {0, 0}, .size = Vec2{1, 7}}).size(), 1U);

  const auto hit = [&](Vec2 from, Vec2 to) {
    return world.cast_ray({from, to}).value_or(RayHit{});
  };
  EXPECT_TRUE(near(hit({0, -5}, {0, 5}).point, {0, 1.9}, 1e-12));
  EXPECT_TRUE(near(hit({0, 5}, {0, -5}).point, {0, 2.1}, 1e-12));
  EXPECT_TRUE(near(hit({2, -5}, {2, 5}).point, {2, -0.1}, 1e-12));
  EXPECT_FALSE(world.cast_ray({{-5, -1}, {5, -1}}));
}

TEST(Arcs, LeaveTheRestOfTheirCircleToAScatter) {
  World world({.size = {6, 6}});
  add_arc(world, {3, 3}, 2, {0, kPi}, 0.4);
  int on_circle = 0;
  for (const BodyId disc : world.scatter({.count = 300, .radius = 0.1})) {
    const Vec2 offset = world.position(disc) - Vec2{3, 3};
    if (std::abs(length(offset) - 2) >= 0.3) continue;
    EXPECT_LT(offset.y, 0);
    ++on_circle;
  }
  EXPECT_GT(on_circle, 10);
}

}  // namespace
}  // namespace carom::lab
