// Discs and pegs against solid links.
#include <cmath>
#include <cstddef>

#include "expect.hpp"

namespace carom::lab {
namespace {

TEST(SolidLinks, HammockCatchesAMarbleAtAnySpeed) {
  for (const double speed : {0.0, 1500.0, 1e5}) {
    World world({.bounds = kOpen, .gravity = kDown, .restitution = 0, .friction = 0.5});
    const Parts hammock = world.add_chain(
        {.from = Vec2{}, .to = Vec2{400, 0}, .count = 12, .length = 520, .mass = 1});
    const BodyId marble = world.add_disc(
        {.position = {207, -100}, .velocity = {0, speed}, .radius = 2, .mass = 0.01});
    world.add_drag({.linear = 3});
    const auto height = [&] {
      return world.position(hammock.bodies[6]).y - world.position(marble).y;
    };
    while (world.time() < 0.5) {
      world.step();
      ASSERT_GT(height(), -20) << speed;
    }
    if (speed > 1e4) continue;  // It has run up the side and flown out.
    run(world, 4.5);
    EXPECT_NEAR(height(), 5, 5) << speed;
    EXPECT_LT(lab::speed(world, marble), 0.5) << speed;
  }
}

TEST(SolidLinks, HammockCarriesAHeap) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0.2, .friction = 0.3});
  const Parts hammock =
      world.add_chain({.from = Vec2{}, .to = Vec2{200, 0}, .count = 16, .length = 400, .mass = 20});
  const std::vector<BodyId> balls =
      world.scatter({.count = 25, .radius = 8, .region = Box{40, 0, 120, 110}, .mass = 100});
  world.add_drag({.linear = 2});
  run(world, 5);
  double carried = 0;
  for (const LinkId rod : {hammock.links.front(), hammock.links.back()}) {
    const auto [from, to] = world.segment(rod);
    carried += world.tension(rod) * std::abs(to.y - from.y) / length(to - from);
  }
  EXPECT_NEAR(carried / (kG * (25 * 100 + 15 * 20)), 1, 0.01);
  EXPECT_LT(rms_speed(world), 1);
}

TEST(SolidLinks, ClothStopsASmallFastBall) {
  World world({.bounds = kOpen, .restitution = 0.5});
  world.add_cloth({.columns = 12, .rows = 12, .pinned = {Pin::Place::kEdges}, .mass = 1});
  const BodyId ball =
      world.add_disc({.position = {50, 50}, .velocity = {2e4, 7e3}, .radius = 1, .mass = 2});
  while (world.time() < 0.5) {
    world.step();
    ASSERT_TRUE(near(world.position(ball), {50, 50}, 22));  // It never leaves its cell.
  }
}

TEST(SolidLinks, ClothKeepsOutABallOfAnySize) {
  // The largest is too wide to reach between two nodes.
  for (const double radius : {3.0, 12.0, 60.0}) {
    World world({.bounds = kOpen, .restitution = 0.3});
    const Parts cloth = world.add_cloth(
        {.columns = 20, .rows = 20, .spacing = 10, .pinned = {Pin::Place::kCorners}, .mass = 1});
    const BodyId ball = world.add_disc(
        {.position = {-radius - 40, 95}, .velocity = {900, 0}, .radius = radius, .mass = 10});
    while (world.time() < 0.2) {
      world.step();
      for (const LinkId rod : cloth.links) {
        const auto [from, to] = world.segment(rod);
        ASSERT_GT(distance_to_segment(world.position(ball), from, to), radius - 0.3) << radius;
      }
    }
    EXPECT_LT(world.position(ball).x, 0) << radius;
  }
}

TEST(SolidLinks, ChainHangsOverAPeg) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0, .friction = 1});
  world.add_disc({.position = {0, 10}, .radius = 3, .fixed = true});
  const Parts chain = world.add_chain(
      {.from = Vec2{-110, 0}, .to = Vec2{110, 0}, .count = 11, .pinned = PinnedEnds::kNone});
  world.add_drag({.linear = 4});
  run(world, 4);
  EXPECT_NEAR(world.position(chain.bodies[5]).y, 7, 1);
  EXPECT_NEAR(world.position(chain.bodies[0]).y, 107, 1);
}

TEST(SolidLinks, ChainSlidesOffATableWithoutCatching) {
  World world({.bounds = kOpen, .gravity = kDown, .restitution = 0});
  world.add_wall({.points = {{-400, 0}, {0, 0}}});
  const Parts chain = world.add_chain(
      {.from = Vec2{-250, -1.25}, .to = Vec2{50, -1.25}, .count = 30, .pinned = PinnedEnds::kNone});
  // A guide at the edge would make it take √(L/g)·acosh(L/x₀), or 1.4 s.
  run(world, 1.2);
  EXPECT_LT(world.position(chain.bodies[0]).x, 0);
  run(world, 0.6);
  EXPECT_GT(world.position(chain.bodies[0]).y, 10);
}

TEST(SolidLinks, RingOfRodsKeepsAnElasticGasIn) {
  World world({.size = {400, 400}, .bounds = kWrap});
  const std::vector<BodyId> gas = world.scatter(
      {.count = 12, .radius = 4, .speed = 400, .region = Box{20, 20, 60, 60}, .mass = 1});
  std::vector<BodyId> corners;
  for (const Vec2 place : {Vec2{5, 5}, Vec2{165, 5}, Vec2{5, 165}}) {
    corners.push_back(add_ball(world, place, {-200, -90}, 10));
  }
  for (std::size_t side = 0; side < 3; ++side) {
    world.add_rod({.from = corners[side], .to = corners[(side + 1) % 3], .solid = true});
  }
  const double energy = kinetic_energy(world);
  const Vec2 momentum = total_momentum(world);
  run(world, 3);
  EXPECT_NEAR(kinetic_energy(world) / energy, 1, 1e-3);
  EXPECT_TRUE(near(total_momentum(world), momentum, 1e-6));
  for (const LinkId side : world.links()) {
    const auto [from, to] = world.segment(side);
    for (const BodyId disc : gas) {
      const Vec2 offset = world.position(disc) - (from + to) / 2;
      EXPECT_GT(cross(to - from, {std::remainder(offset.x, 400), std::remainder(offset.y, 400)}),
                0);
    }
  }
}

}  // namespace
}  // namespace carom::lab
