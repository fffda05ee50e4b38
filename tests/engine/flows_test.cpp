// Fluids and wind, and the regions and groups that limit any force.
#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

TEST(Fluid, TerminalSpeedIsWeightOverResistance) {
  for (const double rate : {2.0, 60.0}) {
    World world({.bounds = kOpen, .gravity = kDown, .rate = rate});
    world.add_fluid({.linear = 0.5});
    const BodyId light = add_ball(world, {0, 0}, {}, 1);
    const BodyId heavy = add_ball(world, {100, 0}, {}, 4);
    const BodyId wide = world.add_disc({.position = {200, 0}, .radius = 20, .mass = 4});
    run(world, 10);
    EXPECT_NEAR(speed(world, light), 100, 1e-6);
    EXPECT_NEAR(speed(world, heavy), 400, 1e-6);
    EXPECT_NEAR(speed(world, wide), 200, 1e-6);
    EXPECT_EQ(world.energy().added, 0);
    EXPECT_NEAR(world.energy().error, 0, 1e-12 * world.energy().lost.drag);
  }
}

TEST(Fluid, SkydiverFollowsTheHyperbolicTangent) {
  World world({.bounds = kOpen, .gravity = {0, 9.8}});
  world.add_fluid({.quadratic = 0.25});
  const BodyId diver = world.add_disc({.radius = 0.5, .mass = 80});
  run(world, 6);
  const double terminal = std::sqrt(80 * 9.8 / 0.25);
  const double ripeness = 9.8 * 6 / terminal;
  EXPECT_NEAR(speed(world, diver) / (terminal * std::tanh(ripeness)), 1, 1e-5);
  EXPECT_NEAR(world.position(diver).y / (terminal * terminal / 9.8 * std::log(std::cosh(ripeness))),
              1, 1e-5);
}

TEST(Fluid, DiscFloatsWhereItDisplacesItsWeight) {
  // A disc with its centre half a radius above the surface has this share of its area under.
  const double under = 1.0 / 3 - std::sqrt(3.0) / (4 * kPi);
  World world({.gravity = kDown, .restitution = 0.3});
  world.add_fluid({.linear = 100, .density = 2, .region = Box{0, 300, 800, 300}});
  const BodyId cork = world.add_disc({.position = {100, 500}, .density = 2 * under});
  const BodyId wood = world.add_disc({.position = {200, 100}, .density = 1});
  const BodyId stone = world.add_disc({.position = {300, 100}, .density = 5});
  run(world, 20);
  EXPECT_NEAR(world.position(cork).y, 295, 1e-6);
  EXPECT_NEAR(world.position(wood).y, 300, 1e-6);
  EXPECT_NEAR(world.position(stone).y, 590, 1e-6);
  EXPECT_NEAR(world.energy().error, 0, 1e-6 * world.energy().start);
}

TEST(Fluid, CurrentCarriesLightBodiesOffFirst) {
  World world({.bounds = kOpen});
  world.add_fluid({.linear = 0.05, .velocity = {100, 0}});
  const BodyId light = add_ball(world, {0, 0}, {}, 1);
  const BodyId heavy = add_ball(world, {0, 100}, {}, 10);
  run(world, 1);
  EXPECT_NEAR(speed(world, light), 100 * (1 - std::exp(-1)), 0.01);
  EXPECT_NEAR(speed(world, heavy), 100 * (1 - std::exp(-0.1)), 0.01);
  EXPECT_NEAR(world.energy().added, kinetic_energy(world), 1e-9);
}

TEST(Fluid, OfAnyStrengthNeverReversesABody) {
  World world({.bounds = kOpen});
  world.add_fluid({.linear = 1e30, .quadratic = 1e30});
  const BodyId ball = add_ball(world, {0, 0}, {1000, 0}, 1e-50);
  world.step();
  EXPECT_GE(world.velocity(ball).x, 0);
  EXPECT_LT(world.velocity(ball).x, 1e-3);
}

TEST(Wind, BringsEveryMassToItsVelocityAlike) {
  World world({.bounds = kOpen});
  world.add_wind({.velocity = {300, -400}, .linear = 2});
  const std::vector<BodyId> balls{add_ball(world, {0, 0}), add_ball(world, {100, 0}, {}, 50)};
  run(world, 1);
  for (const BodyId ball : balls) {
    EXPECT_TRUE(near(world.velocity(ball), Vec2{300, -400} * (1 - std::exp(-2)), 0.1));
  }
  EXPECT_NEAR(world.energy().added / kinetic_energy(world), 1, 1e-12);
}

TEST(Wind, FrictionHoldsABodyAgainstIt) {
  World world({.gravity = kDown, .restitution = 0, .friction = 0.5});
  world.add_wind({.velocity = {300, 0}});
  const BodyId crate = world.add_disc({.position = {400, 590}, .rotates = false});
  run(world, 3);
  EXPECT_TRUE(near(world.position(crate), {400, 590}, 1e-6));
}

/// The air's velocity at a point, step by step, from the acceleration of a body put there at rest.
std::vector<Vec2> air_at(Vec2 point, std::uint64_t seed) {
  constexpr double kFaint = 1e-6;
  World world({.bounds = kOpen, .seed = seed});
  world.add_wind({.velocity = {600, 0}, .linear = kFaint, .gust = 0.5});
  const BodyId probe = add_ball(world, point);
  std::vector<Vec2> air;
  while (world.time() < 30) {
    world.set_velocity(probe, {});
    world.step();
    air.push_back(world.velocity(probe) * (60 / kFaint));
  }
  return air;
}

TEST(Wind, GustsKeepTheirMeanAndLimitAndTravelDownwind) {
  const std::vector<Vec2> here = air_at({0, 0}, 1);
  const std::vector<Vec2> downwind = air_at({100, 0}, 1);
  Vec2 mean;
  double most_across = 0;
  for (std::size_t step = 0; step + 10 < here.size(); ++step) {
    mean += here[step] / static_cast<double>(here.size() - 10);
    most_across = std::max(most_across, std::abs(here[step].y));
    ASSERT_TRUE(near(here[step], {600, 0}, 300));
    ASSERT_TRUE(near(downwind[step + 10], here[step], 0.1));
  }
  EXPECT_TRUE(near(mean, {600, 0}, 6));
  EXPECT_GT(most_across, 240);
  EXPECT_EQ(air_at({0, 0}, 1), here);
  EXPECT_NE(air_at({0, 0}, 2), here);
}

TEST(Regions, DragTakesItsTollForEachUnitCrossedAtAnySpeed) {
  // The last crosses the whole strip in a thirtieth of a step.
  for (const double start : {100.0, 1000.0, 36'100.0}) {
    World world({.bounds = kOpen});
    world.add_drag({.linear = 2, .region = Box{700, -50, 20, 100}});
    const BodyId ball = world.add_disc({.velocity = {start, 0}, .radius = 2});
    const BodyId beside = add_ball(world, {0, 100}, {start, 0});
    while (world.position(ball).x < 1500) world.step();
    EXPECT_NEAR(start - speed(world, ball), 40, 0.8) << start;
    EXPECT_EQ(speed(world, beside), start);
  }
}

TEST(Regions, ReachAcrossWrappingBounds) {
  World world({.bounds = kWrap});
  world.add_drag({.linear = 1, .region = Box{0, 0, 800, 600}});
  const BodyId ball = add_ball(world, {700, 2}, {300, 0});
  run(world, 1);
  EXPECT_NEAR(speed(world, ball), 300 * std::exp(-1), 1e-9);
}

TEST(Regions, ConstantDragHoldsOnlyWhatIsInside) {
  World world({.bounds = kOpen, .gravity = {0, 10}});
  world.add_drag({.constant = 20, .region = Box{-50, -50, 100, 100}});
  const BodyId inside = add_ball(world, {0, 0});
  const BodyId outside = add_ball(world, {200, 0});
  run(world, 1);
  EXPECT_EQ(world.position(inside), Vec2{});
  EXPECT_NEAR(world.position(outside).y, 5, 1e-9);
}

TEST(Groups, EveryForceLeavesOtherBodiesAlone) {
  const Groups chosen{1, 31};
  for (int type = 0; type < 5; ++type) {
    World world({.bounds = kOpen});
    if (type == 0) world.add_drag({.linear = 1, .groups = chosen});
    if (type == 1) world.add_fluid({.linear = 10, .groups = chosen});
    if (type == 2) world.add_wind({.velocity = {50, 0}, .groups = chosen});
    if (type == 3) world.add_attractor({.position = {0, -200}, .strength = 1e6, .groups = chosen});
    if (type == 4) world.add_gravitation({.constant = 1000, .groups = chosen});
    const BodyId member = world.add_disc({.velocity = {0, 10}, .group = 1});
    world.add_disc({.position = {200, 0}, .group = 31});
    const BodyId other = world.add_disc({.position = {0, 100}, .velocity = {0, 10}});
    const BodyId peg = world.add_disc({.position = {-200, -99}, .fixed = true, .group = 1});
    const BodyId driven =
        world.add_disc({.position = {-99, 0}, .velocity = {0, 10}, .group = 1, .driven = true});
    run(world, 1);
    EXPECT_FALSE(near(world.velocity(member), {0, 10}, 1)) << type;
    EXPECT_EQ(world.velocity(other), (Vec2{0, 10})) << type;
    EXPECT_EQ(world.velocity(driven), (Vec2{0, 10})) << type;
    EXPECT_EQ(world.velocity(peg), Vec2{}) << type;
  }
}

TEST(ForceKeys, AreTheFieldsOfTheDefinitions) {
  const Box box{1, 2, 3, 4};
  World world;
  world.add_drag({1, 2, 3, box, {4}});
  world.add_fluid({1, 2, 3, {4, 5}, box, {6}});
  world.add_wind({{1, 2}, 3, 4, 5, 6, box, {7}});
  world.add_attractor({{1, 2}, -3, 4, box, {5, 6}});
  world.add_gravitation({2, 3, {4}});
  const World read = read_scene(R"({forces: [
    {type: "drag", constant: 1, linear: 2, quadratic: 3, region: [1, 2, 3, 4], groups: [4]},
    {type: "fluid", linear: 1, quadratic: 2, density: 3, velocity: [4, 5], region: [1, 2, 3, 4],
     groups: [6]},
    {type: "wind", velocity: [1, 2], linear: 3, quadratic: 4, gust: 5, gust_period: 6,
     region: [1, 2, 3, 4], groups: [7]},
    {type: "attractor", position: [1, 2], strength: -3, softening: 4, region: [1, 2, 3, 4],
     groups: [5, 6]},
    {type: "gravitation", constant: 2, softening: 3, groups: [4]}]})")
                         .world;
  EXPECT_EQ(read.hash(), world.hash());
  world.set_gravitation(world.forces().back(), {2, 3, {5}});
  EXPECT_NE(read.hash(), world.hash());
}

TEST(ForceIds, NameForcesOfEveryTypeInOrder) {
  World world;
  const std::vector<ForceId> ids{world.add_wind({.gust = 0.5}), world.add_gravitation({}),
                                 world.add_drag({}), world.add_attractor({.strength = 3}),
                                 world.add_fluid({.density = 2})};
  EXPECT_EQ(world.forces(), ids);
  EXPECT_EQ(world.type(ids[3]), ForceType::kAttractor);
  EXPECT_EQ(world.fluid(ids[4]).density, 2);
  const std::uint64_t hash = world.hash();
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(refusal_of([&] { return world.drag(ids[0]); }), "force: is wind, not drag");
  EXPECT_EQ(refusal_of([&] { world.set_wind(ids[0], {.gust_period = 0}); }),
            "gust_period: must be above 0, got 0");
  EXPECT_EQ(refusal_of([&] { return world.add_gravitation({.constant = -1}); }),
            "constant: must be at least 0, got -1");
  EXPECT_TRUE(
      refusal_of([&] { return world.add_attractor({.strength = kNan}); }).starts_with("strength"));
  EXPECT_TRUE(refusal_of([&] {
                return world.add_fluid({.region = Box{0, 0, -1, 1}});
              }).starts_with("region"));
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(world.wind(ids[0]).gust, 0.5);

  world.set_attractor(ids[3], {.strength = 4});
  EXPECT_EQ(world.attractor(ids[3]).strength, 4);
  for (const ForceId id : ids) world.remove(id);
  EXPECT_TRUE(world.forces().empty());
  EXPECT_EQ(refusal_of([&] { return world.gravitation(ids[1]); }), "force: is not in this world");
}

}  // namespace
}  // namespace carom::lab
