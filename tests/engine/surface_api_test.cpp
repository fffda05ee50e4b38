// Special surfaces and a body's own forces, as the API presents them. Their laws are tested
// elsewhere.
#include <functional>
#include <numbers>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

TEST(SurfaceApi, EveryWayToMakeABodyPassesThemOn) {
  const auto special = [](auto def) {
    def.rolling_resistance = 0.25;
    def.surface_speed = 2;
    def.one_way = Vec2{0, -3};
    def.sensor = true;
    def.gravity_scale = -4;
    def.linear_drag = 5;
    def.spin_drag = 6;
    return def;
  };
  World world;
  const BodyId plain = world.add_disc({.position = {700, 500}});
  world.add_disc(special(DiscDef{.position = {50, 50}}));
  world.add_row({.first = special(BodyDef{.position = {150, 50}, .size = Vec2{9, 9}})});
  world.scatter(special(ScatterDef{}));
  world.add_emitter(special(EmitterDef{.position = {300, 300}}));
  world.step();
  EXPECT_EQ(world.gravity_scale(plain), 1);
  EXPECT_FALSE(world.one_way(plain));
  world.remove(plain);
  ASSERT_EQ(world.body_count(), 4U);
  for (const BodyId body : world.bodies()) {
    EXPECT_EQ(world.rolling_resistance(body), 0.25);
    EXPECT_EQ(world.surface_speed(body), 2);
    EXPECT_EQ(world.one_way(body), (Vec2{0, -1}));
    EXPECT_TRUE(world.sensor(body));
    EXPECT_EQ(world.gravity_scale(body), -4);
    EXPECT_EQ(world.linear_drag(body), 5);
    EXPECT_EQ(world.spin_drag(body), 6);
  }
}

TEST(SurfaceApi, EachChangeAltersTheHashAndUndoingItRestoresIt) {
  World world;
  const BodyId body = world.add_disc({.position = {50, 50}});
  const WallId wall = world.add_wall({.points = {{0, 90}, {90, 90}}});
  const std::uint64_t plain = world.hash();
  for (const auto& set : std::vector<std::function<void(bool)>>{
           [&](bool on) { world.set_default_rolling_resistance(on ? 1 : 0); },
           [&](bool on) { world.set_rolling_resistance(body, on ? 1 : 0); },
           [&](bool on) { world.set_surface_speed(body, on ? 1 : 0); },
           [&](bool on) { world.set_surface_speed(wall, on ? 1 : 0); },
           [&](bool on) { world.set_one_way(body, on ? std::optional(Vec2{1, 0}) : std::nullopt); },
           [&](bool on) { world.set_sensor(body, on); },
           [&](bool on) { world.set_gravity_scale(body, on ? 0 : 1); },
           [&](bool on) { world.set_linear_drag(body, on ? 1 : 0); },
           [&](bool on) { world.set_spin_drag(body, on ? 1 : 0); }}) {
    set(true);
    EXPECT_NE(world.hash(), plain);
    set(false);
    EXPECT_EQ(world.hash(), plain);
  }
}

TEST(SurfaceApi, RollingResistanceFollowsTheWorldsUnlessItIsItsOwn) {
  World world({.rolling_resistance = 0.1});
  const BodyId plain = world.add_disc({});
  const BodyId own = world.add_disc({.rolling_resistance = 0});
  EXPECT_EQ(world.rolling_resistance(plain), 0.1);
  world.set_default_rolling_resistance(0.2);
  world.set_friction(own, 1);
  EXPECT_EQ(world.rolling_resistance(plain), 0.2);
  EXPECT_EQ(world.rolling_resistance(own), 0);
  world.set_rolling_resistance(own, std::nullopt);
  EXPECT_EQ(world.rolling_resistance(own), 0.2);
}

TEST(SurfaceApi, ArcRunsTheGrowingWayRoundForATurnAtMost) {
  constexpr double kTurn = 2 * std::numbers::pi;
  World world;
  const auto end_of_arc = [&](double from, double to) {
    const WallId arc = world.add_wall({.center = Vec2{}, .radius = 9, .angles = Range{from, to}});
    EXPECT_EQ(world.wall(arc).angles.value().low, from);
    return world.wall(arc).angles.value().high;
  };
  EXPECT_EQ(end_of_arc(-1, 2), 2);
  EXPECT_NEAR(end_of_arc(5, 1), 1 + kTurn, 1e-14);
  EXPECT_NEAR(end_of_arc(20, 1), 1 + 4 * kTurn, 1e-14);
  EXPECT_EQ(end_of_arc(0, 7), kTurn);
}

TEST(SurfaceApi, ScatterTakesNoNoticeOfASensor) {
  World world;
  world.add_box({.position = {400, 300}, .size = Vec2{800, 600}, .fixed = true, .sensor = true});
  EXPECT_EQ(world.scatter({.count = 5}).size(), 5U);
}

TEST(SurfaceApi, BadValuesAreRefusedAndChangeNothing) {
  World world;
  const BodyId body = world.add_disc({});
  const std::uint64_t before = world.hash();
  EXPECT_EQ(refusal_of([&] { world.set_one_way(body, Vec2{}); }),
            "one_way: must have a direction, got [0, 0]");
  EXPECT_EQ(refusal_of([&] { world.set_spin_drag(body, -1); }),
            "spin_drag: must be at least 0, got -1");
  EXPECT_EQ(refusal_of([&] { return world.scatter({.linear_drag = -1}); }),
            "linear_drag: must be at least 0, got -1");
  EXPECT_EQ(refusal_of([&] { return world.add_emitter({.one_way = Vec2{}}); }),
            "one_way: must have a direction, got [0, 0]");
  EXPECT_EQ(refusal_of([&] { return world.add_body({.shapes = {{.rolling_resistance = -1}}}); }),
            "shapes[0].rolling_resistance: must be at least 0, got -1");
  EXPECT_EQ(refusal_of([] { return World({.bounds = {.rolling_resistance = -1}}); }),
            "bounds.rolling_resistance: must be at least 0, got -1");
  EXPECT_EQ(refusal_of([&] {
              return world.add_wall({.center = Vec2{}, .radius = 9, .angles = Range{1, 1}});
            }),
            "angles: must be two different angles, got [1, 1]");
  EXPECT_EQ(refusal_of([&] {
              return world.add_wall({.points = {{0, 0}, {9, 9}}, .angles = Range{1, 2}});
            }),
            "angles: needs a ring, with a center and a radius");
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace carom::lab
