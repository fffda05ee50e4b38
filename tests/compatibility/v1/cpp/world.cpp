// Values, ids, the world as a whole, and what it reports.
#include "common.hpp"

#include <stdexcept>
#include <string>
#include <unordered_set>
#include <utility>

TEST(V1Values, HaveTheirArithmetic) {
  Vec2 sum{.x = 1, .y = 2};
  sum += Vec2{3, 4};
  sum -= Vec2{1, 1};
  EXPECT_EQ(sum, (Vec2{3, 5}));
  EXPECT_EQ(-(sum * 2 + 2 * sum - sum) / 3, (Vec2{-3, -5}));
  EXPECT_EQ((Box{.x = 1, .y = 2, .width = 3, .height = 4}), (Box{1, 2, 3, 4}));
  EXPECT_EQ((Segment{.from = {1, 2}, .to = {3, 4}}), (Segment{{1, 2}, {3, 4}}));
  EXPECT_EQ(Range().high, 0);
  EXPECT_EQ(Range(3).low, 3);
  EXPECT_EQ(Range(3, 4).high, 4);
  EXPECT_EQ(kPinnedRed.alpha, 255);

  Groups groups{1};
  groups.insert(4);
  EXPECT_TRUE(groups.contains(4));
  EXPECT_EQ(groups.bits(), 0b10010U);
  EXPECT_FALSE(Groups().contains(0));
  EXPECT_GE(Groups::kCount, 32);
}

TEST(V1Values, IdsCompareHashAndGoStale) {
  World world;
  const BodyId first = world.add_disc({.position = {100, 100}});
  world.remove(first);
  const BodyId second = world.add_disc({.position = {100, 100}});
  EXPECT_TRUE(first && !BodyId{});
  EXPECT_TRUE(first != second && (first < second || second < first));
  EXPECT_LT(second.value, 1ULL << 53U);
  EXPECT_EQ((std::unordered_set<BodyId>{first, second, first}.size()), 2U);
  EXPECT_FALSE(world.contains(first));
  EXPECT_THROW(world.remove(first), Error);
}

TEST(V1World, KeepsItsSettings) {
  World world(
      WorldDef{.size = {40, 30},
               .bounds = Bounds{.type = BoundsType::kWrap, .restitution = 0.5, .friction = 0.25},
               .gravity = {0, 1},
               .rate = 100,
               .seed = 7,
               .sleep = false,
               .restitution = 0.9,
               .friction = 0.1});
  world.set_gravity({0, 2});
  world.set_default_restitution(0.8);
  world.set_default_friction(0.2);
  world.set_threads(1);
  const WorldDef settings = world.settings();
  EXPECT_EQ(settings.bounds.restitution, 0.5);
  EXPECT_TRUE(settings.seed == 7 && !settings.sleep);
  EXPECT_TRUE(settings.restitution == 0.8 && settings.friction == 0.2);

  const BodyId body = world.add_disc({.position = {35, 5}, .velocity = {10, 0}, .radius = 1});
  step_for(world, 1);
  EXPECT_EQ(world.steps(), 100U);
  EXPECT_NEAR(world.time(), 1, 1e-12);
  EXPECT_TRUE(is_near(world.position(body), {5, 6}));
}

TEST(V1World, LosesNothingByDefault) {
  const WorldDef settings = World().settings();
  EXPECT_TRUE(settings.size == (Vec2{800, 600}) && settings.gravity == Vec2{});
  EXPECT_TRUE(settings.bounds.type == BoundsType::kWalls && settings.sleep);
  EXPECT_TRUE(settings.rate == 60 && settings.seed == 1);
  EXPECT_TRUE(settings.restitution == 1 && settings.friction == 0);
}

TEST(V1World, ReportsABounceAndAccountsForIt) {
  World world({.size = {2, 6}, .gravity = {0, 10}, .rate = 64.5, .restitution = 0.5});
  const BodyId ball = world.add_disc({.position = {1, 0.5}, .radius = 0.5, .mass = 2});
  while (world.impacts().empty() && world.time() < 2) world.step();

  ASSERT_EQ(world.impacts().size(), 1U);
  const Impact& hit = world.impacts()[0];
  EXPECT_EQ(hit.a, (Target{.kind = Target::Kind::kBody, .body = ball}));
  EXPECT_TRUE(hit.b.kind == Target::Kind::kBounds && hit.b.part == 3);
  EXPECT_NEAR(hit.time, 1, 1e-6);
  EXPECT_TRUE(is_near(hit.point, {1, 6}) && is_near(hit.normal, {0, -1}));
  EXPECT_NEAR(hit.speed, 10, 1e-6);
  EXPECT_NEAR(hit.impulse, 30, 1e-6);
  EXPECT_EQ(world.impact_count(), 1U);
  EXPECT_TRUE(is_near(world.momentum(), 2 * world.velocity(ball)));
  EXPECT_NEAR(world.pressure(), 30 / world.time() / 16, 1e-6);

  const Energy energy = world.energy();
  const Energy::Lost& lost = energy.lost;
  EXPECT_NEAR(energy.start, 110, 1e-6);
  EXPECT_NEAR(energy.kinetic + energy.potential, 35, 1e-6);
  EXPECT_NEAR(lost.impacts, 75, 1e-6);
  EXPECT_NEAR(lost.friction + lost.drag + lost.damping + lost.breaks + energy.added, 0, 1e-6);
  EXPECT_NEAR(energy.error, 0, 1e-6);

  const std::vector<Warning> warnings = world.warnings();
  for (const Warning& warning : warnings) {
    ADD_FAILURE() << warning.message << " at " << warning.time << " in " << warning.steps;
  }
}

TEST(V1World, ACopyRunsOnAlike) {
  World world({.gravity = {0, 100}});
  world.scatter({.count = 20, .speed = 200});
  World copy = world;
  World earlier;
  earlier = world;
  step_for(world, 1);
  step_for(copy, 1);
  World moved = std::move(copy);
  EXPECT_EQ(moved.hash(), world.hash());
  moved = std::move(earlier);
  EXPECT_NE(moved.hash(), world.hash());
}

TEST(V1World, AnswersQueries) {
  World world({.bounds = {.type = BoundsType::kOpen}});
  const BodyId body = world.add_disc({.position = {100, 100}, .group = 1});
  const WallId wall = world.add_wall({.points = {{200, 0}, {200, 200}}});
  const LinkId link = world.add_rod({.from = Vec2{300, 0}, .to = Vec2{300, 200}, .solid = true});

  EXPECT_EQ(world.query_point({105, 100}).at(0).body, body);
  const std::vector<Target> targets = world.query_box({150, 50, 200, 100});
  ASSERT_EQ(targets.size(), 2U);
  EXPECT_TRUE(targets[0].kind == Target::Kind::kWall && targets[0].wall == wall);
  EXPECT_TRUE(targets[1].kind == Target::Kind::kLink && targets[1].link == link);
  EXPECT_EQ(world.query_links({305, 100}, 10), std::vector{link});
  EXPECT_EQ(world.query_links({290, 100}, {310, 100}), std::vector{link});
  EXPECT_EQ(world.query_links({280, 100}, {295, 100}, 10), std::vector{link});

  const RayHit hit =
      world.cast_ray(Ray{.from = {0, 100}, .to = {400, 100}, .ignores = {1}}).value();
  EXPECT_EQ(hit.target.wall, wall);
  EXPECT_TRUE(is_near(hit.point, {200, 100}) && is_near(hit.normal, {-1, 0}));
  EXPECT_NEAR(hit.distance, 200, 1e-6);
}

TEST(V1World, NamesTheFieldAtFault) {
  World world;
  try {
    world.add_disc({.position = {100, 100}, .radius = -1});
    ADD_FAILURE();
  } catch (const Error& error) {
    const std::invalid_argument& base = error;
    EXPECT_EQ(base.what(), "radius: " + error.reason());
    EXPECT_EQ(error.field(), "radius");
  }
  EXPECT_EQ(world.body_count(), 0U);
  EXPECT_EQ(Error("mine", "is wrong").reason(), "is wrong");
}

TEST(V1Clock, TurnsFramesIntoSteps) {
  Clock clock(ClockDef{.rate = 8, .catch_up = 1});
  EXPECT_EQ(clock.advance(0.3125), 2);
  EXPECT_NEAR(clock.blend(), 0.5, 1e-9);
  EXPECT_EQ(clock.advance(3), 8);
  EXPECT_NEAR(clock.dropped(), 2, 1e-9);
  EXPECT_EQ(Clock().advance(1), 15);
}
