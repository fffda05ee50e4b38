// Walls, emitters and forces.
#include "common.hpp"

TEST(V1Walls, TurnABodyBack) {
  World world;
  const WallId wall = world.add_wall(WallDef{.points = {{200, 0}, {200, 200}},
                                             .center = std::nullopt,
                                             .radius = std::nullopt,
                                             .thickness = 20,
                                             SURFACE});
  const WallId ring = world.add_wall({.center = Vec2{500, 400}, .radius = 50});
  const BodyId body = world.add_disc({.position = {130, 100}, .velocity = {100, 0}});
  step_for(world, 1);
  EXPECT_TRUE(is_near(world.position(body), {155, 100}));
  EXPECT_TRUE(world.wall(wall).thickness == 20 && world.wall(ring).radius == 50);
  world.remove(wall);
  EXPECT_FALSE(world.contains(wall));
  EXPECT_EQ(world.walls(), std::vector{ring});
}

TEST(V1Emitters, MakeDiscsThatLiveOutTheirLives) {
  World world;
  const EmitterId emitter = world.add_emitter(EmitterDef{.position = {100, 100},
                                                         .rate = 4,
                                                         .lifetime = Range{2, 3},
                                                         .radius = 2,
                                                         .speed = 100,
                                                         .direction = std::numbers::pi / 2,
                                                         .spread = 0,
                                                         .fade = 1,
                                                         .ramp = {},
                                                         .region = std::nullopt,
                                                         .count = 10,
                                                         .mass_per_radius = std::nullopt,
                                                         .colors = {},
                                                         .name = "drop",
                                                         .velocity = {10, 0},
                                                         .angle = 0,
                                                         .spin = {0, 1},
                                                         .mass = 3,
                                                         .density = std::nullopt,
                                                         FREE_DISC});
  step_for(world, 0.9);
  EXPECT_EQ(world.emitted(emitter), 4U);
  const BodyId first = world.find_body("drop0").value();
  expect_surface(world, first);
  EXPECT_TRUE(is_near(world.velocity(first), {10, 100}));

  EmitterDef paused = world.emitter(emitter);
  paused.rate = 0;
  world.set_emitter(emitter, paused);
  step_for(world, 3);
  EXPECT_TRUE(world.emitted(emitter) == 4 && world.body_count() == 0);
  EXPECT_EQ(world.emitters(), std::vector{emitter});
  world.remove(emitter);
  EXPECT_FALSE(world.contains(emitter));
}

/// A disc of diameter 2 and mass 2, in the group and the region that the forces act on.
class V1Forces : public testing::Test {
 protected:
  static constexpr Box kRegion{0, 0, 800, 600};

  Vec2 velocity_after_a_second(ForceId force, ForceType type) {
    EXPECT_EQ(world.forces(), std::vector{force});
    EXPECT_EQ(world.type(force), type);
    step_for(world, 1);
    world.remove(force);
    EXPECT_FALSE(world.contains(force));
    return world.velocity(body);
  }

  World world;
  BodyId body = world.add_disc(
      {.position = {400, 300}, .velocity = {10, 0}, .radius = 1, .mass = 2, .group = 1});
};

TEST_F(V1Forces, DragSlowsEvenly) {
  const ForceId force = world.add_drag(
      DragDef{.constant = 2, .linear = 0, .quadratic = 0, .region = kRegion, .groups = {1}});
  DragDef drag = world.drag(force);
  drag.constant *= 2;
  world.set_drag(force, drag);
  EXPECT_TRUE(is_near(velocity_after_a_second(force, ForceType::kDrag), {6, 0}, 0.01));
}

TEST_F(V1Forces, AFluidCarriesAlong) {
  const ForceId force = world.add_fluid(FluidDef{
      .linear = 1, .quadratic = 0, .density = 1, .velocity = {}, .region = kRegion, .groups = {1}});
  FluidDef fluid = world.fluid(force);
  fluid.velocity = {10, 10};
  world.set_fluid(force, fluid);
  EXPECT_TRUE(is_near(velocity_after_a_second(force, ForceType::kFluid),
                      {10, 10 - 10 / std::numbers::e}, 0.01));
}

TEST_F(V1Forces, AWindBlowsBack) {
  const ForceId force = world.add_wind(WindDef{.velocity = {-10, 0},
                                               .linear = 1,
                                               .quadratic = 0,
                                               .gust = 0.5,
                                               .gust_period = 2,
                                               .region = kRegion,
                                               .groups = {1}});
  WindDef wind = world.wind(force);
  wind.gust = 0;
  world.set_wind(force, wind);
  EXPECT_TRUE(is_near(velocity_after_a_second(force, ForceType::kWind),
                      {20 / std::numbers::e - 10, 0}, 0.01));
}

TEST_F(V1Forces, AnAttractorHoldsACircularOrbit) {
  const ForceId force = world.add_attractor(AttractorDef{
      .position = {400, 310}, .strength = 1, .softening = 0, .region = kRegion, .groups = {1}});
  AttractorDef attractor = world.attractor(force);
  attractor.strength = 1000;
  world.set_attractor(force, attractor);
  EXPECT_TRUE(is_near(velocity_after_a_second(force, ForceType::kAttractor),
                      {10 * std::cos(1), 10 * std::sin(1)}, 0.01));
}

TEST_F(V1Forces, SoDoesAGravitatingBody) {
  world.add_disc({.position = {400, 310}, .radius = 1, .mass = 500, .fixed = true, .group = 1});
  const ForceId force =
      world.add_gravitation(GravitationDef{.constant = 1, .softening = 0, .groups = {1}});
  GravitationDef gravitation = world.gravitation(force);
  gravitation.constant *= 2;
  world.set_gravitation(force, gravitation);
  EXPECT_TRUE(is_near(velocity_after_a_second(force, ForceType::kGravitation),
                      {10 * std::cos(1), 10 * std::sin(1)}, 0.01));
}
