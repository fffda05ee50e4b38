// Static friction, in each of the ways that a lasting contact is solved.
#include <cmath>
#include <functional>
#include <vector>

#include "surfaces.hpp"

namespace carom::lab {
namespace {

constexpr double kSlope = 0.3;
constexpr double kKinetic = 0.1;

/// What `fill` puts on a slope must stay while static friction is `margin` more than it needs, and
/// slide by its kinetic friction with that much less.
void expect_threshold(const std::function<void(World&)>& fill, double margin, double creep) {
  for (const double share : {1 + margin, 1 - margin}) {
    World world = make_floor(0, kKinetic, on_slope(kSlope));
    world.set_default_static_friction(share * std::tan(kSlope));
    fill(world);
    const std::vector<Vec2> start = positions(world);
    run(world, 2);
    const double slide = 2 * kEarth * (std::sin(kSlope) - kKinetic * std::cos(kSlope));
    EXPECT_NEAR(farthest_move(world, start), share > 1 ? 0 : slide,
                share > 1 ? creep : 0.02 * slide);
  }
}

TEST(StaticFriction, HoldsAnyShapeOnAWall) {
  for (const BodyDef& def : upright_bodies())
    expect_threshold([&](World& world) { world.add_body(def); }, 0.02, 1e-9);
}

TEST(StaticFriction, HoldsAnyShapeOnAnotherBody) {
  for (const BodyDef& def : upright_bodies()) {
    const auto fill = [&](World& world) {
      world.add_wall({.points = {{20, 0}, {20, -0.5}}});
      world.add_box({.position = {0, -0.5}, .size = {{40, 1}}});
      world.set_position(world.add_body(def), {0, -1.5});
    };
    expect_threshold(fill, 0.02, 1e-6);
  }
}

TEST(StaticFriction, HoldsLinkedBodies) {
  const auto fill = [](World& world) {
    const BodyId first = world.add_disc({.position = {0, -0.1}, .radius = 0.1});
    const BodyId second = world.add_disc({.position = {1, -0.1}, .radius = 0.1});
    for (const BodyId body : {first, second}) world.set_rotates(body, false);
    world.add_rod({.from = first, .to = second});
  };
  expect_threshold(fill, 0.02, 1e-6);
}

TEST(StaticFriction, HoldsInALargeSoftIsland) {
  const auto fill = [](World& world) {
    world.add_wall({.points = {{60, 0}, {60, -0.5}}});
    world.add_box({.position = {0, -0.5}, .size = {{120, 1}}});
    for (int place = 0; place < 100; ++place)
      world.add_disc({.position = {place - 55.0, -1.25}, .radius = 0.25, .rotates = false});
  };
  expect_threshold(fill, 0.1, 0.01);
}

TEST(StaticFriction, TakesHoldAgainOnceABodyHasStopped) {
  const double slowing = kEarth * (std::sin(kSlope) + kKinetic * std::cos(kSlope));
  for (BodyDef def : upright_bodies()) {
    for (int part = 0; part < 10; ++part) {  // It may stop anywhere within a step.
      const double start = 2 + slowing * part / 600;
      World world = make_floor(0, kKinetic, on_slope(kSlope));
      world.set_default_static_friction(0.33);
      def.velocity = {-start, 0};
      const BodyId body = world.add_body(def);
      run(world, 2);
      EXPECT_NEAR(world.position(body).x, -start * start / (2 * slowing), 1e-3) << part;
    }
  }
}

TEST(StaticFriction, TakesNothingFromABodyThatIsKnockedLoose) {
  for (const BodyDef& def : upright_bodies()) {
    World world = make_floor(0, kKinetic);
    world.set_default_static_friction(2);
    const BodyId body = world.add_body(def);
    run(world, 0.5);
    world.set_velocity(body, {2, 0});
    run(world, 1);
    EXPECT_NEAR(world.velocity(body).x, 2 - kKinetic * kEarth, 1e-9);
  }
}

TEST(StaticFriction, LetsADiscRollWhereKineticFrictionWouldNot) {
  World world = make_floor(0, 0.01, on_slope(kSlope));
  world.set_default_static_friction(1.02 * std::tan(kSlope) / 3);
  const BodyId disc = world.add_disc({.position = {0, -0.5}, .radius = 0.5});
  run(world, 2);
  EXPECT_NEAR(world.velocity(disc).x, 2 * kEarth * std::sin(kSlope) / 1.5, 1e-9);
  EXPECT_NEAR(world.spin(disc) * 0.5, world.velocity(disc).x, 1e-9);
}

TEST(StaticFriction, HoldsTheCornerThatABlockTopplesAbout) {
  const auto topple = [](double friction) {
    World world = make_floor(0, friction);
    world.set_default_static_friction(2);
    const BodyId block = world.add_box(
        {.position = turned_by({-0.15, -0.5}, 0.4), .angle = 0.4, .size = {{0.3, 1}}});
    run(world, 0.55);
    return world.position(block);
  };
  EXPECT_TRUE(near(topple(0.02), topple(2), 1e-6));
}

TEST(StaticFriction, CarriesABoxUpABeltThatKineticFrictionCouldNot) {
  for (BodyDef def : upright_bodies()) {
    World world = make_air(0, kKinetic, on_slope(kSlope));
    world.add_wall({.points = {{-50, 0}, {50, 0}}, .static_friction = 0.4, .surface_speed = -1});
    def.velocity = {-1, 0};
    const BodyId body = world.add_body(def);
    run(world, 2);
    EXPECT_TRUE(near(world.position(body), {-2, -0.5}, 1e-6));
  }
}

}  // namespace
}  // namespace carom::lab
