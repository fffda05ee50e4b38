// Special surfaces under bodies that are joined, against closed forms.
#include <cmath>
#include <optional>

#include "surfaces.hpp"

namespace carom::lab {
namespace {

/// A chassis of 8 on two wheels of 1 and radius 0.3, on the line y = 0. It has the inertia of a
/// mass of 11.
BodyId add_cart(World& world, Vec2 velocity, std::optional<Motor> motor = {}) {
  const BodyId chassis =
      world.add_box({.position = {0, -0.5}, .velocity = velocity, .size = {{2, 0.2}}, .mass = 8});
  for (const double x : {-0.8, 0.8}) {
    const BodyId wheel = world.add_disc({.position = {x, -0.3},
                                         .velocity = velocity,
                                         .spin = velocity.x / 0.3,
                                         .radius = 0.3,
                                         .mass = 1});
    world.add_hinge({.from = chassis, .to = wheel, .motor = motor});
  }
  return chassis;
}

TEST(JoinedSurfaces, ACartCoastsToRest) {
  World world = make_floor(0, 0.5);
  world.set_default_rolling_resistance(0.05);
  const BodyId cart = add_cart(world, {2, 0});
  run(world, 6);
  EXPECT_NEAR(world.position(cart).x, 22 / (0.05 * 10 * kEarth), 1e-3);
  EXPECT_NEAR(world.energy().lost.friction, 22, 1e-4);
}

TEST(JoinedSurfaces, ABeltPullsACartAlongByTheInertiaOfItsWheels) {
  World world = make_air(0, 0.5);
  world.add_wall({.points = {{-50, 0}, {50, 0}}, .surface_speed = 1.1});
  const BodyId cart = add_cart(world, {});
  run(world, 2);
  EXPECT_TRUE(near(world.velocity(cart), {0.1, 0}, 1e-6));
  EXPECT_NEAR(world.energy().added, 10 * 0.1 * 1.1, 1e-5);
}

TEST(JoinedSurfaces, AMotorAndABeltShareTheWorkOfACartThatIsDroppedOnIt) {
  World world = make_air(0.5, 0.5);
  world.add_wall({.points = {{-50, 1}, {50, 1}}, .rolling_resistance = 0.02, .surface_speed = -3});
  const BodyId cart = add_cart(world, {}, Motor{.speed = 5});
  const Books books(world);
  run(world, 4);
  EXPECT_TRUE(near(world.velocity(cart), {5 * 0.3 - 3, 0}, 1e-5));
  EXPECT_LT(books.unexplained(), 1e-3 * world.energy().added);
}

TEST(JoinedSurfaces, StaticFrictionHoldsABrakedCart) {
  for (const double share : {1.03, 0.97}) {
    World world = make_floor(0, 0.1, on_slope(0.3));
    world.set_default_static_friction(share * std::tan(0.3));
    const BodyId cart = add_cart(world, {}, Motor{});
    run(world, 2);
    const double slide = 2 * kEarth * (std::sin(0.3) - 0.1 * std::cos(0.3));
    EXPECT_NEAR(world.position(cart).x, share > 1 ? 0 : slide, share > 1 ? 1e-6 : 0.01 * slide);
  }
}

TEST(JoinedSurfaces, ABeltOnARailRecoilsFromWhatItCarries) {
  for (const BodyDef& def : upright_bodies()) {
    World world = make_air(0, 0.5);
    const BodyId belt =
        world.add_body({.position = {0, 0.1}, .size = {{40, 0.2}}, .mass = 9, .surface_speed = 2});
    world.add_slider({.to = belt});
    const BodyId load = world.add_body(def);
    run(world, 2);
    EXPECT_TRUE(near(world.velocity(load), {1.5, 0}, 1e-6));
    EXPECT_TRUE(near(world.velocity(belt), {-0.5, 0}, 1e-6));
    EXPECT_NEAR(world.energy().added, 3 * 1.5 * 2, 1e-5);
  }
}

TEST(JoinedSurfaces, ACartJumpsThroughAPlatformAndLandsOnIt) {
  World world = make_floor(0.5, 0.5);
  world.add_wall({.points = {{-9, -2}, {9, -2}}, .one_way = Vec2{0, -1}});
  const BodyId cart = add_cart(world, {0, -8});
  run(world, 1);
  EXPECT_NEAR(world.position(cart).y, -8.5 + kEarth / 2, 1e-6);
  run(world, 3);
  EXPECT_TRUE(near(world.position(cart), {0, -2.5}, 1e-5));
}

TEST(JoinedSurfaces, AMotorLiftsWhatJumpedOntoItsPlatformFromBelow) {
  for (BodyDef def : upright_bodies()) {
    World world = make_floor(0, 0.5);
    const BodyId lift =
        world.add_body({.position = {0, -2}, .size = {{4, 0.2}}, .one_way = Vec2{0, -1}});
    world.add_slider({.to = lift, .axis = Vec2{0, 1}, .motor = Motor{.speed = -0.3}});
    def.velocity = {0, -8};
    const BodyId hero = world.add_body(def);
    const Books books(world);
    run(world, 4);
    EXPECT_TRUE(near(world.position(hero), {0, -2.6 - 4 * 0.3}, 2e-3));
    EXPECT_LT(books.unexplained(), 1e-6);
  }
}

TEST(JoinedSurfaces, APendulumSwingsOnceThroughAGateAndKeepsItsEnergy) {
  World world = make_air(1, 0);
  world.add_wall({.points = {{0, 0.5}, {0, 2}}, .one_way = Vec2{1, 0}});
  const BodyId bob = world.add_disc({.position = {-1, 0}, .radius = 0.1, .mass = 1});
  world.add_hinge({.to = bob, .at = Vec2{}});
  const Books books(world);
  run(world, 1);
  for (int step = 0; step < 400; ++step) {
    world.step();
    ASSERT_GT(world.position(bob).x, 0.1 - 1e-6);
  }
  EXPECT_EQ(total_lost(world), 0);
  EXPECT_LT(books.unexplained(), 1e-4 * kEarth);
}

}  // namespace
}  // namespace carom::lab
