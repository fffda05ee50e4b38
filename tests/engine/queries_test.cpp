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

const std::vector<Vec2> kEll{{0, 0}, {30, 0}, {30, 10}, {10, 10}, {10, 30}, {0, 30}};

TEST(Queries, AConcaveBodyIsFoundOnItsCutsAndNotInItsHollow) {
  World world;
  const BodyId ell = world.add_body({.position = {100, 100}, .angle = 0.7, .points = kEll});
  const auto in_world = [](double x, double y) {
    return Vec2{100 + x * std::cos(0.7) - y * std::sin(0.7),
                100 + x * std::sin(0.7) + y * std::cos(0.7)};
  };
  for (int step = 1; step < 100; ++step) {
    EXPECT_EQ(world.query_point(in_world(0.1 * step, 0.1 * step)), Targets{target(ell)});
  }
  EXPECT_EQ(world.query_point(in_world(10.001, 10.001)), Targets{});
  EXPECT_EQ(world.query_box({-1e30, -1e30, 1e30, 1e30}), Targets{});
  EXPECT_EQ(world.query_box({0, 0, 1e30, 1e30}), Targets{target(ell)});
  EXPECT_EQ(world.query_box({0, 0, 800, 99.999}), Targets{});
  EXPECT_EQ(world.query_box({0, 0, 800, 100.001}), Targets{target(ell)});
  // In the hollow, and off the corner at which the cut ends.
  EXPECT_EQ(world.query_shape({.position = in_world(20, 20), .radius = 9.999}), Targets{});
  EXPECT_EQ(world.query_shape({.position = in_world(20, 20), .radius = 10.001}),
            Targets{target(ell)});
  EXPECT_EQ(world.query_shape({.position = in_world(-3, -4), .radius = 4.999}), Targets{});
  EXPECT_EQ(world.query_shape({.position = in_world(-3, -4), .radius = 5.001}),
            Targets{target(ell)});
}

TEST(Queries, ACompoundGivesEachShapeThatIsMet) {
  World world;
  const BodyId body = world.add_body({.position = {100, 100},
                                      .shapes = {{.size = Vec2{20, 20}},
                                                 {.position = {20, 0}, .size = Vec2{20, 20}},
                                                 {.position = {60, 0}, .radius = 5}}});
  const auto shape = [&](int part) { return Target{.body = body, .part = part}; };
  EXPECT_EQ(world.query_point({125, 100}), Targets{shape(1)});
  EXPECT_EQ(world.query_point({140, 100}), Targets{});
  EXPECT_EQ(world.query_box({0, 99, 800, 2}), (Targets{shape(0), shape(1), shape(2)}));
  expect_hit(world, {{1, 100}, {800, 100}}, shape(0), {90, 100}, {-1, 0});
  expect_hit(world, {{163, 1}, {163, 600}}, shape(2), {163, 96}, {0.6, -0.8});
  // From within, it passes the seam, and hits what it comes to after leaving.
  expect_hit(world, {{100, 100}, {800, 100}}, shape(2), {155, 100}, {-1, 0});
}

TEST(Queries, RaysMeetOuterEdgesAndRoundedCorners) {
  World world({.bounds = {.type = BoundsType::kOpen}});
  const BodyId frame = world.add_body({.path = "M-20-20H20V20H-20zM-10-10V10H10V-10z"});
  expect_hit(world, {{0, 0}, {50, 25}}, target(frame), {10, 5}, {-1, 0});
  expect_hit(world, {{-15, 3}, {50, 3}}, target(frame), {10, 3}, {-1, 0});
  expect_hit(world, {{-10, 3}, {50, 3}}, target(frame), {10, 3}, {-1, 0});
  EXPECT_FALSE(world.cast_ray({{-15, -15}, {-15, 50}}));
  EXPECT_FALSE(world.cast_ray({{0, 0}, {9.9, 0}}));
  EXPECT_NEAR(world.cast_ray({{0, 0}, {30, 30}}).value_or(RayHit{}).distance, std::sqrt(200), 1e-9);

  const BodyId pebble = world.add_body({.position = {100, 0}, .size = Vec2{20, 20}, .rounding = 5});
  expect_hit(world, {{108, -50}, {108, 50}}, target(pebble), {108, -9}, {0.6, -0.8});
  EXPECT_FALSE(world.cast_ray({{100, 0}, {150, 50}}));
  const BodyId pill = world.add_body({.position = {200, 0}, .length = 20, .radius = 5});
  expect_hit(world, {{150, 0}, {250, 0}}, target(pill), {185, 0}, {-1, 0});
}

TEST(Queries, AShapeMeetsEveryKindOfThingButNotWhatIsInItsHole) {
  World world;
  const BodyId ball = add_ball(world, {100, 100});
  const BodyId box = world.add_body({.position = {200, 100}, .size = Vec2{20, 20}});
  const WallId line = world.add_wall({.points = {{300, 0}, {300, 200}}});
  const WallId ring = world.add_wall({.center = Vec2{500, 300}, .radius = 50});
  const auto bar = [&](Vec2 position, double length) {
    return world.query_shape({.position = position, .size = Vec2{length, 2}});
  };
  EXPECT_EQ(bar({200, 100}, 159), Targets{target(box)});
  EXPECT_EQ(bar({200, 100}, 201), (Targets{target(ball), target(box), target(line)}));
  EXPECT_EQ(bar({200, 100}, 1), Targets{target(box)});
  EXPECT_EQ(bar({500, 300}, 99), Targets{});
  EXPECT_EQ(bar({500, 300}, 101), Targets{target(ring)});
  EXPECT_EQ(bar({500, 352}, 101), Targets{});
  EXPECT_EQ(world.query_shape({.position = {200, 200}, .angle = std::acos(0.0), .length = 170}),
            Targets{target(box)});
  EXPECT_EQ(
      world.query_shape({.position = {200, 100}, .path = "M-20-20H20V20H-20zM-11-11V11H11V-11z"}),
      Targets{});
  EXPECT_THROW((void)world.query_shape({.sides = 2}), Error);
}

TEST(Queries, ShapesReachAcrossWrappingBounds) {
  World world({.bounds = {.type = BoundsType::kWrap}});
  const BodyId box = world.add_body({.position = {795, 300}, .size = Vec2{20, 20}});
  EXPECT_EQ(world.query_point({4, 309}), Targets{target(box)});
  EXPECT_EQ(world.query_shape({.position = {8014, 300}}), Targets{target(box)});
  EXPECT_EQ(world.query_shape({.position = {8016, 300}}), Targets{});
}

}  // namespace
}  // namespace carom::lab
