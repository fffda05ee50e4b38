// One-way surfaces, as a platform game uses them.
#include <carom/scene.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "surfaces.hpp"

namespace carom::lab {
namespace {

constexpr Vec2 kUpward{0, -1};

enum class Ledge : std::uint8_t { kWall, kThickWall, kPolyline, kFixedBox, kTiles, kDrivenBox };

/// Its top runs from x = -2 to 2, at y = -2.
void add_ledge(World& world, Ledge kind) {
  BodyDef box{.position = {0, -1.85}, .size = {{4, 0.3}}, .fixed = true, .one_way = kUpward};
  switch (kind) {
    case Ledge::kWall:
      world.add_wall({.points = {{-2, -2}, {2, -2}}, .one_way = kUpward});
      return;
    case Ledge::kThickWall:
      world.add_wall({.points = {{2, -1.9}, {-2, -1.9}}, .thickness = 0.2, .one_way = kUpward});
      return;
    case Ledge::kPolyline:
      world.add_wall(
          {.points = {{-2, -2}, {0, -2}, {0.1, -2}, {1, -2}, {2, -2}}, .one_way = kUpward});
      return;
    case Ledge::kTiles:
      box.size = {1, 0.3};
      box.position.x = -1.5;
      world.add_row({.first = box, .count = 4, .step = {.position = {1, 0}}});
      return;
    case Ledge::kDrivenBox:
      box.fixed = false;
      box.driven = true;
      break;
    case Ledge::kFixedBox:
      break;
  }
  world.add_body(box);
}

/// Calls `play(world, hero)` for each shape on a smooth floor, under each kind of ledge.
void for_each_level(const auto& play) {
  for (const Ledge kind : {Ledge::kWall, Ledge::kThickWall, Ledge::kPolyline, Ledge::kFixedBox,
                           Ledge::kTiles, Ledge::kDrivenBox}) {
    int shape = 0;
    for (const BodyDef& def : upright_bodies()) {
      SCOPED_TRACE(testing::Message()
                   << "ledge " << static_cast<int>(kind) << ", shape " << shape++);
      World world = make_air(0, 0);
      world.add_wall({.points = {{-100, 0}, {100, 0}}});
      add_ledge(world, kind);
      play(world, world.add_body(def));
    }
  }
}

Vec2 jump_of(double height) { return {0, -std::sqrt(2 * kEarth * height)}; }

/// Steps, and returns the farthest that the body gets from its parabola.
double stray_in(World& world, BodyId body, double seconds) {
  const Vec2 start = world.center(body);
  const Vec2 velocity = world.velocity(body);
  const double began = world.time();
  double farthest = 0;
  while (world.time() - began < seconds - 1 / world.settings().rate) {
    world.step();
    const double time = world.time() - began;
    const Vec2 free = start + (velocity + world.settings().gravity * (time / 2)) * time;
    farthest = std::max(farthest, length(world.center(body) - free));
  }
  return farthest;
}

TEST(OneWay, LetsAJumpThroughAndBearsItsLanding) {
  for (const double height : {2.02, 2.6, 30.0}) {
    for_each_level([&](World& world, BodyId hero) {
      world.set_velocity(hero, jump_of(height));
      const double flight = std::sqrt(2 * height / kEarth) + std::sqrt(2 * (height - 2) / kEarth);
      EXPECT_LT(stray_in(world, hero, flight), 1e-9);
      run(world, 3);
      EXPECT_TRUE(near(world.position(hero), {0, -2.5}, 1e-6));
    });
  }
}

TEST(OneWay, DropsAJumpThatGetsPartOfTheWayThrough) {
  for (const double height : {0.9, 1.5, 1.8, 1.97}) {
    for_each_level([&](World& world, BodyId hero) {
      world.set_velocity(hero, jump_of(height));
      EXPECT_LT(stray_in(world, hero, 2 * std::sqrt(2 * height / kEarth)), 1e-9);
    });
  }
}

TEST(OneWay, DropsWhatIsBornInsideAndBearsWhatIsBornOnTop) {
  for_each_level([](World& world, BodyId hero) {
    for (const double y : {-2.45, -2.0, -1.6}) {
      World inside = world;
      inside.set_position(hero, {0.05, y});
      EXPECT_LT(stray_in(inside, hero, 0.45), 1e-9) << y;
    }
    world.set_position(hero, {0.05, -2.5});
    run(world, 3);
    EXPECT_TRUE(near(world.position(hero), {0.05, -2.5}, 1e-6));
  });
}

TEST(OneWay, LetsAWalkerOverItsSeamsAndOffItsEnd) {
  for_each_level([](World& world, BodyId hero) {
    world.set_position(hero, {-1.8, -2.5});
    world.set_velocity(hero, {3, 0});
    run(world, 1.2);
    EXPECT_TRUE(near(world.position(hero), {1.8, -2.5}, 1e-3));
    run(world, 2);
    EXPECT_NEAR(world.position(hero).y, -0.5, 1e-6);
    EXPECT_NEAR(world.velocity(hero).x, 3, 0.01);
  });
}

TEST(OneWay, LetsAWalkerInAtItsEnd) {
  for (const double top : {0.05, 0.3, 0.6, 0.95}) {  // Above the walker's feet.
    for_each_level([&](World& world, BodyId hero) {
      world.add_wall({.points = {{-100, top - 2}, {100, top - 2}}});
      world.set_position(hero, {-4, top - 2.5});
      world.set_velocity(hero, {2, 0});
      run(world, 4);
      EXPECT_TRUE(near(world.position(hero), {4, top - 2.5}, 1e-3)) << top;
    });
  }
}

TEST(OneWay, WakesAndDropsWhatIsPutIntoIt) {
  for_each_level([](World& world, BodyId hero) {
    world.set_position(hero, {0.5, -2.6});
    run(world, 3);
    world.set_position(hero, world.position(hero) + Vec2{0, 0.3});
    run(world, 1);
    EXPECT_NEAR(world.position(hero).y, -0.5, 1e-6);
  });
}

TEST(OneWay, IsListedAmongContactsOnlyOnceItBears) {
  for_each_level([](World& world, BodyId hero) {
    world.set_velocity(hero, jump_of(2.5));
    for (int step = 0; step < 60; ++step) {  // It lands after 1.03 s.
      world.step();
      ASSERT_TRUE(world.contacts(hero).empty()) << step;
    }
    run(world, 3);
    const std::vector<BodyContact> contacts = world.contacts(hero);
    ASSERT_FALSE(contacts.empty());
    double force = 0;
    for (const BodyContact& contact : contacts)
      force += contact.force * dot(contact.normal, kUpward);
    EXPECT_NEAR(force / (3 * kEarth), 1, 1e-3);
  });
}

TEST(OneWay, DropsWhatIgnoresItForAMoment) {
  for (BodyDef def : upright_bodies()) {
    World world = make_air(0, 1);
    world.add_wall({.points = {{-2, 2}, {2, 2}}});
    world.add_wall({.points = {{-2, 0}, {2, 0}}, .group = 1, .one_way = kUpward});
    def.position.y -= 0.1;
    const BodyId hero = world.add_body(def);
    run(world, 3);
    world.set_ignores(hero, {1});
    run(world, 0.1);
    world.set_ignores(hero, {});
    run(world, 1);
    EXPECT_TRUE(near(world.position(hero), {0, 1.5}, 1e-6));
  }
}

TEST(OneWay, AsARampIsClimbedFromItsFootAndPassedFromBehind) {
  for (const double side : {1.0, -1.0}) {
    for (BodyDef def : upright_bodies()) {
      World world = make_floor(0, 0);
      world.add_wall({.points = {{-3, 0}, {3, -2}, {30, -2}}, .one_way = kUpward});
      def.position.x = -5 * side;
      def.velocity.x = 9 * side;
      const BodyId hero = world.add_body(def);
      run(world, 2.5);
      EXPECT_NEAR(world.position(hero).y, side > 0 ? -2.5 : -0.5, 1e-6);
      EXPECT_GT(world.position(hero).x * side, 9);
    }
  }
}

TEST(OneWay, CarriesARiderOnAMovingPlatform) {
  for (BodyDef def : upright_bodies()) {
    World world = make_air(0, 1);
    const BodyId lift =
        world.add_body({.position = {0, 0.1},
                        .size = {{4, 0.2}},
                        .motion = {{.amplitude = {1, 1.5}, .omega = 1.5, .phase = -kPi / 2}},
                        .one_way = kUpward});
    def.position += world.position(lift) - Vec2{0, 0.1};
    const BodyId hero = world.add_body(def);
    for (int step = 0; step < 600; ++step) {
      world.step();
      ASSERT_TRUE(near(world.position(hero) - world.position(lift), {0, -0.6}, 1e-3)) << step;
    }
  }
}

TEST(OneWay, PassesABodyOnItsWayDownAndLiftsItOnItsWayUp) {
  for (const BodyDef& def : upright_bodies()) {
    World world = make_floor(0, 0.5);
    const BodyId hero = world.add_body(def);
    const BodyId lift = world.add_body({.position = {0, -1.5},
                                        .velocity = {0, 1},
                                        .size = {{4, 0.2}},
                                        .driven = true,
                                        .one_way = kUpward});
    run(world, 2);
    EXPECT_TRUE(near(world.position(hero), {0, -0.5}, 1e-9));
    world.set_velocity(lift, {0, -1});
    run(world, 2);
    EXPECT_TRUE(near(world.position(hero), {0, -2.1}, 1e-3));
  }
}

TEST(OneWay, AsAFreeBodyStandsOnTheFloorAndIsWalkedThrough) {
  for (BodyDef def : upright_bodies()) {
    World world = make_floor(0, 0);
    def.one_way = turned_by(kUpward, -def.angle);
    const BodyId crate = world.add_body(def);
    const BodyId rider =
        world.add_box({.position = {0, -1.1}, .size = {{0.2, 0.2}}, .mass = 1, .rotates = false});
    const BodyId walker =
        world.add_box({.position = {-2, -0.2}, .velocity = {2, 0}, .size = {{0.4, 0.4}}});
    run(world, 2);
    EXPECT_TRUE(near(world.position(crate), {0, -0.5}, 1e-6));
    EXPECT_TRUE(near(world.position(rider), {0, -1.1}, 1e-6));
    EXPECT_TRUE(near(world.position(walker), {2, -0.2}, 1e-6));
  }
}

TEST(OneWay, TurnsWithItsBody) {
  for (const bool is_fixed : {true, false}) {
    for (const double side : {1.0, -1.0}) {
      World world = make_air(1, 0, {});
      world.add_body(
          {.angle = kPi / 2, .size = {{4, 0.2}}, .mass = 1, .fixed = is_fixed, .one_way = kUpward});
      const BodyId ball = world.add_disc(
          {.position = {side, 0}, .velocity = {-side * 500, 0}, .radius = 0.1, .mass = 1});
      world.step();
      const double blocked = is_fixed ? 500 : 0;
      EXPECT_NEAR(world.velocity(ball).x, side > 0 ? blocked : 500, 1e-9);
    }
  }
}

TEST(OneWay, SortsAGasAsMaxwellsDemonWouldAndKeepsItsEnergy) {
  for (const bool has_corners : {false, true}) {
    World world({.size = {200, 200}});
    world.add_wall({.points = {{100, 0}, {100, 200}}, .one_way = Vec2{1, 0}});
    world.scatter({.count = has_corners ? 40U : 100U,
                   .radius = 2,
                   .speed = {200, 400},
                   .sides = has_corners ? std::optional<std::size_t>(4) : std::nullopt});
    const double energy = kinetic_energy(world);
    std::vector<bool> is_in(world.body_count());
    for (int step = 0; step < 480; ++step) {
      world.step();
      const std::vector<Vec2> all = positions(world);
      for (std::size_t at = 0; at < all.size(); ++at) {
        ASSERT_FALSE(is_in[at] && all[at].x < 100);
        is_in[at] = is_in[at] || all[at].x > 102;
      }
    }
    EXPECT_GT(std::ranges::count(is_in, true), 0.9 * static_cast<double>(is_in.size()));
    EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-9);
  }
}

TEST(OneWay, BearsAPileOfHundreds) {
  for (const bool is_driven : {false, true}) {
    World world({.size = {300, 600}, .gravity = kDown, .restitution = 0.2, .friction = 0.3});
    world.add_body({.position = {150, 505},
                    .size = {{400, 10}},
                    .fixed = !is_driven,
                    .driven = is_driven,
                    .one_way = kUpward});
    const std::vector<BodyId> pile =
        world.scatter({.count = 400, .radius = {3, 6}, .region = {{0, 0, 300, 490}}});
    run(world, 4);
    for (const BodyId body : pile) ASSERT_LT(world.position(body).y, 500);
  }
}

TEST(OneWay, CatchesChainsAndClothThatAreThrownUpThroughIt) {
  for (const bool is_cloth : {false, true}) {
    World world({.bounds = kOpen, .gravity = kDown, .restitution = 0, .friction = 0.6});
    world.add_wall({.points = {{-500, 0}, {33, 0}, {500, 0}}, .one_way = kUpward});
    const Vec2 velocity{0, -600};
    const Parts parts = is_cloth ? world.add_cloth({.position = {0, 20},
                                                    .columns = 8,
                                                    .rows = 8,
                                                    .spacing = 10,
                                                    .velocity = velocity})
                                 : world.add_chain({.from = Vec2{0, 20},
                                                    .to = Vec2{100, 60},
                                                    .pinned = PinnedEnds::kNone,
                                                    .velocity = velocity});
    EXPECT_LT(stray_in(world, parts.bodies.back(), 0.6), 0.01);
    run(world, 2);
    for (const BodyId node : parts.bodies) ASSERT_LT(world.position(node).y, 0);
  }
}

TEST(OneWay, OnAnArcBlocksOnlyFromItsSide) {
  for (const double side : {1.0, -1.0}) {  // A dome, and a bowl.
    for (BodyDef def : upright_bodies()) {
      World world = make_air(0, 1);
      world.add_wall({.center = {{0, 5 * side}},
                      .radius = 5,
                      .one_way = kUpward,
                      .angles = {{-side * kPi / 2 - 1, -side * kPi / 2 + 1}}});
      def.position = {0, 1};
      def.velocity = jump_of(2);
      const BodyId hero = world.add_body(def);
      EXPECT_LT(stray_in(world, hero, 0.8), 1e-9);
      run(world, 1);
      EXPECT_TRUE(near(world.position(hero), {0, -0.5}, 0.01));
    }
  }
}

TEST(OneWay, GoesOnAlikeInASavedRun) {
  for_each_level([](World& world, BodyId hero) {
    world.set_velocity(hero, jump_of(2.3) + Vec2{1, 0});
    World twin = world;
    for (int step = 0; step < 180; ++step) {
      world.step();
      twin.step();
      if (step % 20 == 0) twin = read_scene(save_run(twin)).world;
    }
    EXPECT_EQ(twin.hash(), world.hash());
  });
}

}  // namespace
}  // namespace carom::lab
