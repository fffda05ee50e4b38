#include <cmath>

#include "expect.hpp"

namespace carom::lab {
namespace {

using Targets = std::vector<Target>;

Target target(BodyId body) { return {.body = body}; }
Target target(WallId wall, int part = 0) {
  return {.kind = Target::Kind::kWall, .wall = wall, .part = part};
}

void expect_hit(const World& world, const Ray& ray, const Target& what, Vec2 point, Vec2 normal) {
  const RayHit hit = world.cast_ray(ray).value_or(RayHit{});
  EXPECT_EQ(hit.target, what);
  EXPECT_TRUE(near(hit.point, point, 1e-9));
  EXPECT_TRUE(near(hit.normal, normal, 1e-12));
  EXPECT_NEAR(hit.distance, length(point - ray.from), 1e-9);
}

TEST(Queries, PointFindsBodiesThenWalls) {
  World world;
  const WallId wall = world.add_wall({.points = {{0, 0}, {0, 100}, {200, 100}}, .thickness = 4});
  const BodyId left = add_ball(world, {95, 100});
  const BodyId right = add_ball(world, {105, 100});
  world.remove(add_ball(world, {100, 100}));
  EXPECT_EQ(world.query_point({100, 101}), (Targets{target(left), target(right), target(wall, 1)}));
  EXPECT_EQ(world.query_point({105, 110}), Targets{target(right)});
  EXPECT_EQ(world.query_point({113, 108}), Targets{});
}

TEST(Queries, BoxMeetsShapesAndNotTheirExtents) {
  World world;
  const BodyId ball = add_ball(world, {50, 500});
  const WallId slope = world.add_wall({.points = {{0, 0}, {200, 200}}});
  const WallId ring = world.add_wall({.center = Vec2{500, 300}, .radius = 100});
  EXPECT_EQ(world.query_box({57, 507, 5, 5}), Targets{target(ball)});
  EXPECT_EQ(world.query_box({58, 508, 5, 5}), Targets{});
  EXPECT_EQ(world.query_box({50, 99, 100, 2}), Targets{target(slope)});
  EXPECT_EQ(world.query_box({102, 99, 100, 2}), Targets{});
  EXPECT_EQ(world.query_box({210, 210, 20, 20}), Targets{});
  EXPECT_EQ(world.query_box({430, 230, 140, 140}), Targets{});
  EXPECT_EQ(world.query_box({430, 230, 142, 142}), Targets{target(ring)});
  EXPECT_EQ(world.query_box({-1e6, -1e6, 2e6, 2e6}).size(), 3);
}

TEST(Queries, ReachAcrossWrappedEdges) {
  World world({.bounds = kWrap});
  const Targets corner{target(add_ball(world, {2, 2}))};
  EXPECT_EQ(world.query_point({797, 597}), corner);
  EXPECT_EQ(world.query_point({8002, -5998}), corner);
  EXPECT_EQ(world.query_box({700, 500, 99, 99}), corner);
  EXPECT_EQ(world.query_box({700, 500, 90, 90}), Targets{});
  EXPECT_EQ(world.query_box({-5000, -5000, 1e4, 1e4}), corner);
}

TEST(Rays, StopAtTheFirstThingOnTheWay) {
  World world({.bounds = kOpen});
  const BodyId far = add_ball(world, {200, 0});
  const BodyId close = world.add_disc({.position = {100, 6}, .group = 3});
  expect_hit(world, {{0, 0}, {300, 0}}, target(close), {92, 0}, {-0.8, -0.6});
  expect_hit(world, {{0, 0}, {300, 0}, {3}}, target(far), {190, 0}, {-1, 0});
  EXPECT_FALSE(world.cast_ray({{0, 0}, {91, 0}}));
  EXPECT_FALSE(world.cast_ray({{0, 0}, {-300, 0}}));
  EXPECT_FALSE(world.cast_ray({{90, 6}, {90, 6}}));
}

TEST(Rays, PassOverWhatTheyStartIn) {
  World world({.bounds = kOpen});
  add_ball(world, {0, 0});
  world.add_wall({.points = {{-50, 0}, {50, 0}}, .thickness = 4});
  const BodyId other = add_ball(world, {100, 0});
  expect_hit(world, {{-5, 0}, {300, 0}}, target(other), {90, 0}, {-1, 0});
}

TEST(Rays, HitBothSidesAndTheEndsOfWalls) {
  World world({.bounds = kOpen});
  const WallId bar = world.add_wall({.points = {{0, 0}, {0, 0}, {100, 0}}, .thickness = 10});
  const WallId ring = world.add_wall({.center = Vec2{500, 0}, .radius = 50, .thickness = 2});
  expect_hit(world, {{20, -50}, {20, 50}}, target(bar, 1), {20, -5}, {0, -1});
  expect_hit(world, {{20, 50}, {20, -50}}, target(bar, 1), {20, 5}, {0, 1});
  expect_hit(world, {{200, 3}, {0, 3}}, target(bar, 1), {104, 3}, {0.8, 0.6});
  expect_hit(world, {{200, 0}, {900, 0}}, target(ring), {449, 0}, {-1, 0});
  expect_hit(world, {{480, 0}, {900, 0}}, target(ring), {549, 0}, {-1, 0});
}

TEST(Rays, HitEachSideOfWalledBounds) {
  const World world;
  const Vec2 middle{400, 300};
  int part = 0;
  for (const Vec2 reach : {Vec2{-400, 0}, Vec2{400, 0}, Vec2{0, -300}, Vec2{0, 300}}) {
    expect_hit(world, {middle, middle + 2 * reach, {0}},
               {.kind = Target::Kind::kBounds, .part = part++}, middle + reach,
               -reach / length(reach));
  }
}

TEST(Rays, NeverSlipThroughAJoint) {
  World world({.bounds = kOpen});
  WallDef polygon;
  for (int corner = 0; corner < 500; ++corner) {
    polygon.points.push_back(Vec2{std::cos(corner * kPi / 250), std::sin(corner * kPi / 250)});
  }
  polygon.points.push_back(polygon.points.front());
  world.add_wall(polygon);
  const Vec2 eye{0.3, -0.1};
  for (const Vec2 joint : polygon.points) {
    ASSERT_TRUE(world.cast_ray({eye, eye + 2 * (joint - eye)})) << joint;
  }
}

}  // namespace
}  // namespace carom::lab
