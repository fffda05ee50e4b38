// A world as a program meets it between steps: events, groups, wrapping, and changes on the way.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "expect.hpp"

namespace carom::lab {
namespace {

TEST(Events, GiveTheTimePointAndImpulseOfAnImpact) {
  World world({.bounds = kOpen, .restitution = 0.5});
  const BodyId peg = world.add_disc({.position = {0, 0}, .radius = 30, .fixed = true});
  const BodyId ball = add_ball(world, {-103, -24}, {100, 0}, 2);
  const std::vector<Impact> impacts = record(world, 1);
  ASSERT_EQ(impacts.size(), 1);
  const Impact& hit = impacts.front();
  EXPECT_TRUE(hit.a == Target{.body = ball} && hit.b == Target{.body = peg});
  EXPECT_NEAR(hit.time, 0.71, 1e-12);
  EXPECT_TRUE(near(hit.point, {-24, -18}, 1e-9));
  EXPECT_TRUE(near(hit.normal, {-0.8, -0.6}, 1e-12));
  EXPECT_NEAR(hit.speed, 80, 1e-9);
  EXPECT_NEAR(hit.impulse, 2 * 1.5 * 80, 1e-9);
}

TEST(Events, NameTheSegmentOrTheSideThatWasHit) {
  World world;
  const WallId wall =
      world.add_wall({.points = {{0, 500}, {100, 500}, {100, 500}, {700, 500}}, .thickness = 20});
  add_ball(world, {400, 300}, {0, 1000});
  const std::vector<Impact> impacts = record(world, 1);
  ASSERT_EQ(impacts.size(), 2);
  EXPECT_EQ(impacts[0].b, (Target{.kind = Target::Kind::kWall, .wall = wall, .part = 2}));
  EXPECT_TRUE(near(impacts[0].point, {400, 490}, 1e-9));
  EXPECT_EQ(impacts[1].b, (Target{.kind = Target::Kind::kBounds, .part = 2}));
  EXPECT_NEAR(impacts[1].time, 0.65, 1e-12);
}

TEST(Events, ComeInTimeOrderAndExplainEveryChangeOfVelocity) {
  World world = make_gas({.count = 300});
  std::vector<Vec2> expected = velocities(world);
  const std::vector<Impact> impacts = record(world, 1);
  EXPECT_EQ(impacts.size(), world.impact_count());
  EXPECT_TRUE(std::ranges::is_sorted(impacts, {}, &Impact::time));
  for (const Impact& hit : impacts) {
    expected[world.number(hit.a.body)] += hit.normal * hit.impulse / world.mass(hit.a.body);
    if (hit.b.kind != Target::Kind::kBody) continue;
    expected[world.number(hit.b.body)] -= hit.normal * hit.impulse / world.mass(hit.b.body);
  }
  for (const BodyId body : world.bodies()) {
    ASSERT_TRUE(near(world.velocity(body), expected[world.number(body)], 1e-8));
  }
}

TEST(Events, LetBodiesBeRemovedAndAddedWhileLoopingOverThem) {
  World world = make_gas({.count = 200});
  int replaced = 0;
  while (world.time() < 1) {
    world.step();
    for (const Impact& hit : world.impacts()) {
      if (hit.b.kind != Target::Kind::kBounds || !world.contains(hit.a.body)) continue;
      world.remove(hit.a.body);
      world.scatter({.radius = 3, .speed = 100});
      ++replaced;
    }
  }
  EXPECT_GT(replaced, 50);
  EXPECT_EQ(world.body_count(), 200);
  EXPECT_NEAR(world.energy().error, 0, 1e-10 * world.energy().start);
}

/// Whether a disc that is sent to the right gets past whatever stands at (200, 300).
bool gets_through(World world, DiscDef disc) {
  disc.position = {100, 300};
  disc.velocity = {200, 0};
  const BodyId body = world.add_disc(disc);
  run(world, 1);
  return near(world.position(body), {300, 300}, 1e-9);
}

TEST(Groups, ThingsPassIfEitherIgnoresTheOther) {
  std::array<World, 3> worlds;
  worlds[0].add_disc({.position = {200, 300}, .group = 1, .ignores = {2}});
  worlds[1].add_disc({.position = {200, 300}, .fixed = true, .group = 1, .ignores = {2}});
  worlds[2].add_wall({.points = {{200, 0}, {200, 600}}, .group = 1, .ignores = {2}});
  for (const World& world : worlds) {
    EXPECT_TRUE(gets_through(world, {.group = 2}));
    EXPECT_TRUE(gets_through(world, {.ignores = {1}}));
    EXPECT_FALSE(gets_through(world, {.group = 1, .ignores = {0, 2}}));
  }
  EXPECT_TRUE(gets_through(worlds[0], {.collides = false}));
  EXPECT_TRUE(gets_through(worlds[1], {.collides = false}));
  EXPECT_FALSE(gets_through(worlds[2], {.collides = false}));
}

TEST(Groups, NothingPassesTheBounds) {
  World world;
  world.scatter({.count = 50, .speed = 900, .collides = false, .ignores = {0}});
  run(world, 2);
  EXPECT_LT(worst_wall_overlap(world), 1e-9);
}

TEST(Wrap, BodiesComeBackOnTheFarSideWithoutStreaking) {
  World world({.bounds = kWrap});
  const BodyId ball = add_ball(world, {-1, 1201}, {240, -240});
  EXPECT_EQ(world.position(ball), (Vec2{799, 1}));
  world.step();
  EXPECT_TRUE(near(world.position(ball), {3, 597}, 1e-9));
  std::array<Vec2, 1> halfway;
  world.read_positions(halfway, 0.5);
  EXPECT_TRUE(near(halfway[0], {1, 599}, 1e-9));
}

TEST(Wrap, DiscsCollideAcrossEdgesAndCorners) {
  for (const bool fixed : {false, true}) {
    for (const Vec2 heading : {Vec2{1, 0}, Vec2{0, -1}, Vec2{0.8, 0.6}}) {
      World world({.bounds = kWrap});
      const BodyId striker = add_ball(world, -55 * heading, 100 * heading);
      world.add_disc({.position = 8 * heading, .mass = 1, .fixed = fixed});
      run(world, 1);
      EXPECT_TRUE(near(world.velocity(striker), (fixed ? -100 : 0) * heading, 1e-9)) << heading;
    }
  }
}

TEST(Wrap, BulletMeetsADiscAfterSeveralLaps) {
  // Each lap takes it 30 further down, so it passes the target three times before it hits.
  World world({.bounds = kWrap});
  add_ball(world, {0, 100}, Vec2{800, 30} * 240);
  const BodyId target = add_ball(world, {400, 205});
  world.step();
  EXPECT_TRUE(near(world.velocity(target), Vec2{800, 30} * 240, 1e-3));
}

TEST(Wrap, EndlessFallKeepsTheLedgerTrue) {
  World world({.bounds = kWrap, .gravity = kDown});
  add_ball(world, {400, 300});
  run(world, 5);
  EXPECT_NEAR(world.energy().error, 0, 1e-3);
}

/// A ball that has come to rest on a peg.
struct Changes : testing::Test {
  World world{{.gravity = kDown, .restitution = 0}};
  BodyId earlier = add_ball(world, {50, 590});
  BodyId peg = world.add_disc({.position = {400, 300}, .fixed = true});
  BodyId ball = add_ball(world, {400, 275});

  void SetUp() override { run(world, 1); }

  /// Where the ball rests after that change to a running world.
  double level_after(const std::function<void(World&)>& change) const {
    World changed = world;
    changed.step();
    change(changed);
    run(changed, 2);
    return changed.position(ball).y;
  }
};

TEST_F(Changes, BallFallsWhenItsSupportGoes) {
  EXPECT_NEAR(level_after([&](World& it) { it.remove(earlier); }), 280, 0.1);
  EXPECT_NEAR(level_after([&](World& it) { it.remove(peg); }), 590, 0.1);
  EXPECT_NEAR(level_after([&](World& it) { it.set_position(peg, {400, 400}); }), 380, 0.1);
  EXPECT_NEAR(level_after([&](World& it) { it.set_fixed(peg, false); }), 570, 0.2);
  EXPECT_NEAR(level_after([&](World& it) { it.set_collides(peg, false); }), 590, 0.1);
  EXPECT_NEAR(level_after([&](World& it) { it.set_ignores(peg, {0}); }), 590, 0.1);
  EXPECT_NEAR(level_after([&](World& it) { it.set_gravity(-kDown); }), 10, 0.1);
}

TEST_F(Changes, BallFollowsANewRadiusOrMass) {
  EXPECT_NEAR(level_after([&](World& it) { it.set_radius(peg, 40); }), 250, 0.5);
  EXPECT_NEAR(level_after([&](World& it) { it.set_radius(ball, 4); }), 286, 0.1);
  EXPECT_NEAR(level_after([&](World& it) { it.set_mass(ball, 1e-6); }), 280, 0.1);
  EXPECT_NEAR(level_after([&](World& it) { it.set_mass(ball, 1e6); }), 280, 0.1);
}

TEST_F(Changes, WallsComeAndGo) {
  const WallId shelf = world.add_wall({.points = {{300, 450}, {500, 450}}});
  world.remove(peg);
  run(world, 2);
  EXPECT_NEAR(world.position(ball).y, 440, 0.1);
  world.remove(shelf);
  run(world, 2);
  EXPECT_NEAR(world.position(ball).y, 590, 0.1);
}

TEST_F(Changes, NewDefaultRestitutionReachesEverySurface) {
  world.add_wall({.points = {{500, 450}, {700, 450}}});
  world.step();
  world.set_default_restitution(1);
  world.set_position(ball, {400, 100});
  add_row(world, 2, {200, 100}, {400, 0});
  const double energy = total_energy(world);
  run(world, 1.5);
  EXPECT_NEAR(total_energy(world) / energy, 1, 1e-4);
}

TEST(Limits, WedgedBulletEndsWithAWarning) {
  World world({.size = {20, 600}});
  add_ball(world, {10, 300}, {1e6, 0});
  run(world, 0.1);
  EXPECT_FALSE(world.warnings().empty());
  EXPECT_EQ(escaped(world), 0);
}

TEST(Limits, AtomsAndStarsCollideAlike) {
  struct Scale {
    double length, mass, time;
  };
  for (const auto [length, mass, time] : {Scale{1e-11, 7e-26, 1e-12}, Scale{7e8, 2e30, 1e5},
                                          Scale{1e-30, 1e-50, 1e-18}, Scale{1e28, 1e50, 1e18}}) {
    World world({.size = Vec2{20, 10} * length, .rate = 60 / time});
    const Vec2 velocity{7 * length / time, 0};
    const DiscDef disc{.position = Vec2{10, 5} * length, .radius = length, .mass = mass};
    const BodyId struck = world.add_disc(disc);
    const BodyId striker = world.add_disc(disc);
    world.set_position(striker, Vec2{4, 5} * length);
    world.set_velocity(striker, velocity);
    run(world, time);
    EXPECT_TRUE(near(world.position(struck) / length, {13, 5}, 1e-9)) << length;
    EXPECT_NEAR(world.energy().error / world.energy().start, 0, 1e-12) << length;
  }
}

}  // namespace
}  // namespace carom::lab
