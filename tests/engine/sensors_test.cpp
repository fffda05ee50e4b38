// Sensors miss nothing, tell the true times, and change no motion.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <numbers>
#include <vector>

#include "event_log.hpp"
#include "rigid.hpp"

namespace carom::lab {
namespace {

BodyId add_gate(World& world, Vec2 position, Vec2 size) {
  return world.add_box({.position = position, .size = size, .fixed = true, .sensor = true});
}

double time_to_fall(double height) { return std::sqrt(2 * height / kEarth); }

TEST(Sensors, TimeAFallAtAnyRate) {
  for (const double rate : {1.0, 7.0, 60.0, 1000.0}) {
    World world({.bounds = kOpen, .gravity = {0, kEarth}, .rate = rate});
    const BodyId ball = world.add_disc({.radius = 0.1});
    const BodyId gate = add_gate(world, {0, 2}, {1, 0.2});
    EventLog log(world);
    ASSERT_EQ(log.run(1).types(), (std::vector{EventType::kEnter, EventType::kExit}));
    expect_times(log.all(), {time_to_fall(1.8), time_to_fall(2.2)}, 1e-9);
    EXPECT_EQ(log.all()[0].a.body, gate);
    EXPECT_EQ(log.all()[0].b.body, ball);
    EXPECT_TRUE(near(log.all()[0].point, {0, 1.8}, 1e-8));
    EXPECT_TRUE(near(world.position(ball), {0, kEarth / 2}, 1e-9));
  }
}

TEST(Sensors, MissNoBulletWhicheverOfTheTwoMoves) {
  for (const double speed : {1e2, 1e5, 1e8}) {
    for (const double share : {0.0, 0.3, 1.0}) {
      World world({.bounds = kOpen});
      world.add_disc(
          {.position = {-0.004 * speed, 0}, .velocity = {speed * (1 - share), 0}, .radius = 0.01});
      world.add_box({.velocity = {-speed * share, 0}, .size = Vec2{0.01, 30}, .sensor = true});
      expect_times(EventLog(world).run(0.1).all(), {0.004 - 0.015 / speed, 0.004 + 0.015 / speed},
                   1e-5 / speed);
    }
  }
}

TEST(Sensors, TellAGrazeFromANearMiss) {
  for (const double clearance : {-1e-4, 1e-4}) {
    World world({.bounds = kOpen});
    world.add_disc({.position = {-10, 3 + clearance}, .velocity = {1000, 0}, .radius = 1});
    world.add_disc({.radius = 2, .fixed = true, .sensor = true});
    const double half = std::sqrt(std::abs(9 - std::pow(3 + clearance, 2))) / 1000;
    expect_times(EventLog(world).run(0.1).all(),
                 clearance < 0 ? std::vector{0.01 - half, 0.01 + half} : std::vector<double>{},
                 1e-9);
  }
}

TEST(Sensors, SeeTheTopOfAThrowWithinOneStep) {
  World world({.bounds = kOpen, .gravity = {0, 10}, .rate = 0.5});
  world.add_disc({.velocity = {0, -10}, .radius = 0.1});  // Its top rises to 5.1.
  add_gate(world, {0, -5.55}, {1, 1});
  expect_times(EventLog(world).run(2).all(), {0.9, 1.1}, 1e-8);
}

TEST(Sensors, FollowABodyThroughItsBounces) {
  World world({.size = {10, 10}, .rate = 1});
  world.add_disc({.position = {1, 5}, .velocity = {32, 0}, .radius = 1});
  add_gate(world, {5, 5}, {2, 10});
  EventLog log(world);
  log.run(1);
  expect_times(log.of(EventType::kEnter), {1 / 16., 5 / 16., 9 / 16., 13 / 16.}, 1e-9);
  expect_times(log.of(EventType::kExit), {3 / 16., 7 / 16., 11 / 16., 15 / 16.}, 1e-9);
}

TEST(Sensors, TimeASpinningBarWhicheverOfTheTwoSenses) {
  constexpr double kSpin = 500;
  const double half = std::asin((0.1 + 0.2) / 3) / kSpin;
  for (const bool bar_senses : {false, true}) {
    World world({.bounds = kOpen});
    world.add_box({.spin = kSpin, .size = Vec2{10, 0.2}, .sensor = bar_senses});
    world.add_disc({.position = {0, 3}, .radius = 0.2, .sensor = !bar_senses});
    std::vector<double> times;
    for (int pass = 0; pass < 16; ++pass) {
      for (const double side : {-half, half}) times.push_back((pass + 0.5) * kPi / kSpin + side);
    }
    expect_times(EventLog(world).run(0.1).all(), times, 1e-9);
  }
}

TEST(Sensors, TimeASwingOnASpringAndADrivenOne) {
  constexpr double kOmega = 2 * kPi;
  for (const bool is_driven : {false, true}) {
    World world({.bounds = kOpen});
    const BodyId bob = world.add_disc({.velocity = {100 * kOmega, 0}, .radius = 10, .mass = 1});
    if (is_driven) {
      world.set_velocity(bob, {});
      world.set_motion(bob, {{.amplitude = {100, 0}, .omega = kOmega}});
    } else {
      world.add_spring({.from = Vec2{-500, 0}, .to = bob, .stiffness = kOmega * kOmega});
    }
    add_gate(world, {160, 0}, {200, 50});  // Reached at half of the amplitude.
    expect_times(EventLog(world).run(1).all(), {1 / 12., 5 / 12.}, 3e-4);
  }
}

TEST(Sensors, TimeAPendulum) {
  constexpr double kSpeed = 300;
  World world({.bounds = kOpen});
  const BodyId bob = world.add_disc({.position = {100, 0}, .velocity = {0, kSpeed}, .radius = 5});
  world.add_rod({.from = Vec2{}, .to = bob});
  world.add_disc({.position = {-100, 0}, .radius = 5, .fixed = true, .sensor = true});
  const double half = 2 * std::asin(0.05);
  expect_times(EventLog(world).run(2).all(), {(kPi - half) / 3, (kPi + half) / 3}, 5e-4);
}

TEST(Sensors, TimeABladeThatAMotorTurns) {
  World world({.bounds = kOpen});
  const BodyId blade = world.add_box({.spin = 20, .size = Vec2{10, 0.2}, .sensor = true});
  world.add_hinge({.to = blade, .motor = Motor{.speed = 20}});
  world.add_disc({.position = {0, 3}, .radius = 0.2});
  const double half = std::asin(0.1);
  expect_times(EventLog(world).run(0.2).all(), {(kPi / 2 - half) / 20, (kPi / 2 + half) / 20},
               1e-6);
}

TEST(Sensors, TimeABoxThatSlidesToAStop) {
  World world = make_floor(0, 0.5);
  world.add_box({.position = {0, -0.5}, .velocity = {6, 0}, .size = Vec2{1, 1}});
  add_gate(world, {2, -1}, {0.2, 2});
  const auto time_to = [](double way) { return (6 - std::sqrt(36 - kEarth * way)) / (kEarth / 2); };
  EventLog log(world);
  log.run(2);
  expect_times(log.of(EventType::kEnter), {time_to(1.4)}, 1e-5);
  expect_times(log.of(EventType::kExit), {time_to(2.6)}, 1e-5);
}

TEST(Sensors, ReachAcrossWrappingBounds) {
  for (const double rate : {1.0, 60.0}) {
    World world({.size = {100, 100}, .bounds = kWrap, .rate = rate});
    world.add_disc({.position = {50, 50}, .velocity = {300, 0}, .radius = 2});
    add_gate(world, {1, 50}, {6, 10});
    expect_times(EventLog(world).run(1).all(),
                 {46 / 300., 56 / 300., 146 / 300., 156 / 300., 246 / 300., 256 / 300.}, 1e-9);
  }
}

TEST(Sensors, OfManyPartsTellOnceAndLeaveTheirHolesOut) {
  World world({.bounds = kOpen});
  world.add_disc({.position = {-20, 0.5}, .velocity = {100, 0}, .radius = 1});
  world.add_polygon({.points = {{-10, -10}, {10, -10}, {10, 10}, {-10, 10}},
                     .holes = {{{-4, -4}, {4, -4}, {4, 4}, {-4, 4}}},
                     .fixed = true,
                     .sensor = true});
  expect_times(EventLog(world).run(1).all(), {0.09, 0.17, 0.23, 0.31}, 1e-9);
}

TEST(Sensors, ShapeBesideSolidOnesHasNoMassAndPushesNothing) {
  World world({.bounds = kOpen});
  const BodyId ship = world.add_body(
      {.velocity = {10, 0},
       .shapes = {{.size = Vec2{2, 2}}, {.position = {0, 5}, .radius = 2, .sensor = true}}});
  const BodyId coin = world.add_disc({.position = {10, 5}, .radius = 1});
  EXPECT_EQ(world.mass(ship), 4);
  EventLog log(world);
  log.run(1);
  EXPECT_EQ(world.overlaps(ship), std::vector{coin});
  expect_times(log.run(1).all(), {0.7, 1.3}, 1e-9);
  EXPECT_EQ(world.velocity(coin), Vec2{});
}

TEST(Sensors, SeeEachEmittedBodyFromItsBirth) {
  World world({.bounds = kOpen, .rate = 10});
  world.add_emitter({.rate = 33, .radius = 1, .speed = 1000, .spread = 0, .count = 20});
  add_gate(world, {12, 0}, {2, 10});
  std::vector<double> times(20);
  for (std::size_t at = 0; at < times.size(); ++at) times[at] = static_cast<double>(at) / 33 + 0.01;
  expect_times(EventLog(world).run(1).of(EventType::kEnter), times, 1e-9);
}

TEST(Sensors, HoldABodyThatRestsAndSleepsInThem) {
  World world({.gravity = kDown, .restitution = 0.3, .friction = 0.5});
  const BodyId ball = add_ball(world, {100, 500});
  const BodyId zone = add_gate(world, {100, 575}, {100, 50});
  EventLog log(world);
  log.run(10);
  EXPECT_EQ(log.count(EventType::kEnter), 1U);
  EXPECT_EQ(log.count(EventType::kExit), 0U);
  EXPECT_EQ(world.overlaps(zone), std::vector{ball});

  // A sensor that comes by sees the sleeper too.
  log.forget();
  world.add_disc({.position = {20, 590},
                  .velocity = {100, 0},
                  .radius = 5,
                  .sensor = true,
                  .gravity_scale = 0});
  expect_times(log.run(1).all(), {10.65, 10.95}, 1e-6);
}

TEST(Sensors, ChangesBetweenStepsBeginAndEndOverlapsAsTheNextStarts) {
  using GateEdit = std::function<void(World&, BodyId gate, BodyId ball)>;
  for (const GateEdit& change : std::vector<GateEdit>{
           [](World& world, BodyId, BodyId ball) { world.remove(ball); },
           [](World& world, BodyId gate, BodyId) { world.remove(gate); },
           [](World& world, BodyId, BodyId ball) { world.set_position(ball, {500, 500}); },
           [](World& world, BodyId gate, BodyId) { world.set_position(gate, {131, 100}); },
           [](World& world, BodyId gate, BodyId) { world.set_sensor(gate, false); },
           [](World& world, BodyId gate, BodyId) { world.set_ignores(gate, {0}); }}) {
    World world;
    const BodyId gate = add_gate(world, {100, 100}, {40, 40});
    const BodyId ball = add_ball(world, {100, 100});
    EventLog log(world);
    log.run(1);
    change(world, gate, ball);
    log.run(1);
    expect_times(log.of(EventType::kEnter), {0}, 0);
    expect_times(log.of(EventType::kExit), {1}, 0);
  }
}

TEST(Sensors, PassOverOtherSensorsAndWhatCannotMeetThem) {
  World world;
  const BodyId gate = add_gate(world, {100, 100}, {100, 100});
  world.add_disc({.position = {70, 70}, .fixed = true});
  world.add_disc({.position = {130, 70}, .sensor = true});
  world.add_disc({.position = {70, 130}, .ignores = {0}});
  const BodyId ghost = world.add_disc({.position = {130, 130}, .collides = false});
  EXPECT_EQ(world.overlaps(gate), std::vector{ghost});
  EXPECT_EQ(EventLog(world).run(1).all().size(), 1U);
  EXPECT_FALSE(world.cast_ray({.from = {100, 10}, .to = {100, 200}}));
}

/// Holds the events to the bodies' places after each step. Returns how many entries there were.
std::size_t watch_discs(World& world, double seconds) {
  const Vec2 size = world.settings().size;
  const std::vector<BodyId> discs = world.bodies();
  const Vec2 center{size.x * 0.4, size.y * 0.7};
  const double radius = size.x / 5;
  World plain = world;
  const BodyId zone =
      world.add_disc({.position = center, .radius = radius, .fixed = true, .sensor = true});
  const auto gap = [&](BodyId disc, Vec2 at) {
    return length(at - center) / (radius + world.radius(disc)) - 1;
  };

  EventLog log(world);
  while (world.time() < seconds) {
    log.step();
    plain.step();
    const std::vector<BodyId> listed = world.overlaps(zone);
    for (const BodyId disc : discs) {
      const bool is_inside = log.is_inside(zone, disc);
      EXPECT_EQ(std::ranges::count(listed, disc), is_inside ? 1 : 0);
      const double now = gap(disc, world.position(disc));
      EXPECT_TRUE(is_inside ? now < 1e-3 : now > -1e-9) << now << " at " << world.time();
      EXPECT_EQ(world.position(disc), plain.position(disc));
    }
    if (testing::Test::HasFailure()) break;
  }
  for (const WorldEvent& event : log.of(EventType::kEnter)) {
    if (event.time == 0) continue;
    EXPECT_NEAR(gap(event.b.body, event.point), 0, 1e-3) << "at " << event.time;
  }
  return log.count(EventType::kEnter);
}

TEST(Sensors, AgreeWithPlacesAndChangeNothingInAGas) {
  for (const Bounds& bounds : {Bounds{}, kWrap}) {
    for (const Vec2 gravity : {Vec2{}, Vec2{0, 100}}) {
      World world = make_gas({.count = 300}, {.bounds = bounds, .gravity = gravity});
      EXPECT_GT(watch_discs(world, 1), 100U);
    }
  }
}

TEST(Sensors, AgreeWithPlacesAndChangeNothingInAGasUnderForces) {
  World world = make_gas({.count = 300});
  world.add_wind({.velocity = {100, 0}, .linear = 0.5});
  world.add_attractor({.position = world.settings().size / 2, .strength = 1e6, .softening = 100});
  EXPECT_GT(watch_discs(world, 1), 100U);
}

TEST(Sensors, AgreeWithPlacesAndChangeNothingInAPileOrACloth) {
  World pile = make_gas({.count = 300}, {.gravity = kDown, .restitution = 0.2, .friction = 0.4});
  EXPECT_GT(watch_discs(pile, 4), 50U);
  World cloth({.size = {200, 200}, .gravity = {200, 500}});
  cloth.add_cloth({.position = {40, 20}, .columns = 8, .rows = 8, .pinned = {Pin::Place::kTop}});
  EXPECT_GT(watch_discs(cloth, 2), 5U);
}

// A world that takes one step for a hundred of another's must tell the same.
TEST(Sensors, TellTheSameAtAnyRateForTumblingShapes) {
  std::size_t total = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    std::map<double, std::vector<double>> times;
    for (const double rate : {2.0, 200.0}) {
      World world(
          {.size = {200, 200}, .bounds = kOpen, .gravity = {0, 50}, .rate = rate, .seed = seed});
      ScatterDef def{.count = 4, .radius = {8, 25}, .speed = {0, 150}, .angle = {0, 6}};
      def.spin = {-20, 20};
      def.collides = false;
      def.sides = 3 + seed % 3;
      world.scatter(def);
      def.sides.reset();
      def.points = {{0, 0}, {60, 0}, {60, 5}, {5, 5}, {5, 40}, {0, 40}};
      def.radius = 10;
      def.sensor = true;
      world.scatter(def);
      EventLog log(world);
      for (const WorldEvent& event : log.run(1).all()) times[rate].push_back(event.time);
      if (rate == 200) expect_times(log.all(), times[2], 1e-8);
    }
    total += times[2].size();
  }
  EXPECT_GT(total, 100U);
}

}  // namespace
}  // namespace carom::lab
