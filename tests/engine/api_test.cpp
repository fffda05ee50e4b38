// Making, reading, changing and removing things, and the clock.
#include <algorithm>
#include <array>
#include <set>

#include "expect.hpp"

namespace carom::lab {
namespace {

constexpr Color kRed{.red = 255};

TEST(Bodies, ReadBackAsDefined) {
  World world;
  const BodyId body = world.add_disc({.name = "撞球",
                                      .position = {1, 2},
                                      .velocity = {3, 4},
                                      .angle = 5,
                                      .spin = 6,
                                      .radius = 7,
                                      .mass = 8,
                                      .restitution = 0.25,
                                      .friction = 9,
                                      .color = kRed,
                                      .collides = false,
                                      .group = 31,
                                      .ignores = {0, 31}});
  EXPECT_EQ(world.name(body), "撞球");
  EXPECT_EQ(world.position(body), (Vec2{1, 2}));
  EXPECT_EQ(world.velocity(body), (Vec2{3, 4}));
  EXPECT_EQ((std::array{world.angle(body), world.spin(body), world.radius(body), world.mass(body),
                        world.inertia(body), world.restitution(body), world.friction(body)}),
            (std::array<double, 7>{5, 6, 7, 8, 196, 0.25, 9}));
  EXPECT_EQ(world.color(body), kRed);
  EXPECT_TRUE(!world.fixed(body) && world.rotates(body) && !world.collides(body));
  EXPECT_EQ(world.group(body), 31);
  EXPECT_EQ(world.ignores(body), (Groups{31, 0}));
}

TEST(Bodies, SettersGiveTheSameBodyAsADefinition) {
  World defined;
  defined.add_disc({.position = {1, 2},
                    .velocity = {3, 4},
                    .angle = 5,
                    .spin = 6,
                    .radius = 7,
                    .mass = 8,
                    .restitution = 0.5,
                    .friction = 2,
                    .collides = false,
                    .group = 3,
                    .ignores = {4}});
  World changed;
  const BodyId body = changed.add_disc({});
  changed.set_position(body, {1, 2});
  changed.set_velocity(body, {3, 4});
  changed.set_angle(body, 5);
  changed.set_spin(body, 6);
  changed.set_mass(body, 8);
  changed.set_radius(body, 7);
  changed.set_restitution(body, 0.5);
  changed.set_friction(body, 2);
  changed.set_collides(body, false);
  changed.set_group(body, 3);
  changed.set_ignores(body, {4});
  changed.set_color(body, kRed);
  EXPECT_EQ(changed.hash(), defined.hash());
  EXPECT_EQ(changed.color(body), kRed);
}

TEST(Bodies, MassIsDensityTimesArea) {
  World world;
  EXPECT_DOUBLE_EQ(world.mass(world.add_disc({.radius = 2})), 4 * kPi);
  EXPECT_DOUBLE_EQ(world.mass(world.add_disc({.radius = 2, .density = 3})), 12 * kPi);
}

TEST(Bodies, FollowTheDefaultMaterialUnlessTheyHaveTheirOwn) {
  World world({.restitution = 0.5, .friction = 0.1});
  const BodyId bouncy = world.add_disc({.restitution = 0.9});
  const BodyId rough = world.add_disc({});
  world.set_friction(rough, 2);
  world.set_default_restitution(0.25);
  world.set_default_friction(0.3);
  const auto material = [&](BodyId body) {
    return std::pair{world.restitution(body), world.friction(body)};
  };
  EXPECT_EQ(material(bouncy), std::pair(0.9, 0.3));
  EXPECT_EQ(material(rough), std::pair(0.25, 2.0));

  world.set_restitution(bouncy, std::nullopt);
  world.set_friction(rough, std::nullopt);
  EXPECT_EQ(material(bouncy), material(rough));
  world.set_default_restitution(1);
  world.set_default_friction(0);
  EXPECT_EQ(material(bouncy), std::pair(1.0, 0.0));
  EXPECT_EQ(material(rough), std::pair(1.0, 0.0));
}

TEST(Bodies, FixingStopsABodyAndFreeingLetsItFall) {
  World world({.gravity = kDown});
  const BodyId body = world.add_disc({.position = {400, 50}, .velocity = {5, 5}, .spin = 1});
  world.apply_force(body, {1e6, 0});
  world.set_fixed(body, true);
  world.step();
  EXPECT_EQ(world.position(body), (Vec2{400, 50}));
  EXPECT_EQ(world.spin(body), 0);
  world.set_fixed(body, false);
  run(world, 1);
  EXPECT_TRUE(near(world.position(body), {400, 550}, 1e-9));
}

TEST(Bodies, IdsSurviveRemovalsAndNeverComeBack) {
  World world({.bounds = kOpen});
  std::set<BodyId> seen;
  std::vector<BodyId> live;
  for (int made = 0; made < 300; ++made) {
    live.push_back(add_ball(world, {30.0 * made, 0}));
    ASSERT_TRUE(seen.insert(live.back()).second);
    if (made % 3 != 0) {
      const auto doomed = live.begin() + made % std::ssize(live);
      world.remove(*doomed);
      live.erase(doomed);
    }
    if (made % 100 == 0) world.step();
  }
  EXPECT_EQ(world.bodies(), live);
  EXPECT_EQ(std::ranges::count_if(seen, [&](BodyId id) { return world.contains(id); }), 100);
  EXPECT_LT(seen.rbegin()->value, 1ULL << 53U);
  for (const BodyId body : live) {
    EXPECT_EQ(world.position(body).x, 30 * static_cast<double>(world.number(body)));
  }
}

TEST(Bodies, NamesAreFreedByRenamingAndRemoval) {
  World world;
  const BodyId first = world.add_disc({.name = "cue"});
  world.set_name(first, "cue");
  EXPECT_EQ(world.find_body("cue"), first);
  world.set_name(first, "old");
  const BodyId second = world.add_disc({.name = "cue"});
  world.remove(first);
  EXPECT_EQ(world.find_body("cue"), second);
  EXPECT_EQ(world.find_body("old"), std::nullopt);
  world.set_name(second, "");
  EXPECT_EQ(world.name(second), "");
  EXPECT_EQ(world.find_body(""), std::nullopt);
}

TEST(BulkReads, AreInOrderOfCreationWithoutTheRemoved) {
  World world;
  world.add_disc({.position = {1, 1}, .velocity = {2, 2}, .angle = 3, .spin = 4, .mass = 5});
  const BodyId removed = world.add_disc({});
  world.add_disc({.position = {6, 6}, .radius = 7, .mass = 8, .color = kRed});
  world.remove(removed);
  EXPECT_EQ(positions(world), (std::vector<Vec2>{{1, 1}, {6, 6}}));
  EXPECT_EQ(velocities(world), (std::vector<Vec2>{{2, 2}, {0, 0}}));

  std::array<double, 9> numbers{};
  const std::span<double> out(numbers);
  world.read_angles(out);
  world.read_spins(out.subspan(2));
  world.read_radii(out.subspan(4));
  world.read_masses(out.subspan(6));
  EXPECT_EQ(numbers, (std::array<double, 9>{3, 0, 4, 0, 10, 7, 5, 8, 0}));
  std::array<std::optional<Color>, 2> colors;
  world.read_colors(colors);
  EXPECT_TRUE(!colors[0] && colors[1] == kRed);
}

TEST(BulkReads, BlendThroughTheLastStepButNotThroughATeleport) {
  World world;
  const BodyId body = world.add_disc({.position = {100, 100}, .velocity = {240, 0}});
  world.step();
  std::array<Vec2, 1> position;
  world.read_positions(position, 0.25);
  EXPECT_TRUE(near(position[0], {101, 100}, 1e-12));

  world.set_position(body, {500, 500});
  world.set_angle(body, 2);
  std::array<double, 1> angle{};
  world.read_positions(position, 0.25);
  world.read_angles(angle, 0.25);
  EXPECT_EQ(position[0], (Vec2{500, 500}));
  EXPECT_EQ(angle[0], 2);
}

TEST(World, TimeIsStepsOverRate) {
  World world({.rate = 2.5});
  run(world, 4);
  EXPECT_EQ(world.steps(), 10);
  EXPECT_EQ(world.time(), 4);
}

TEST(World, ListsItsWallsAndForcesInOrder) {
  World world;
  const WallId line = world.add_wall({.points = {{0, 0}, {0, 0}, {5, 5}}});
  const WallId ring = world.add_wall({.center = Vec2{9, 9}, .radius = 4, .thickness = 1});
  const ForceId air = world.add_drag({.linear = 1});
  const ForceId felt = world.add_drag({.constant = 2});
  EXPECT_EQ(world.walls(), (std::vector{line, ring}));
  EXPECT_EQ(world.forces(), (std::vector{air, felt}));

  world.remove(line);
  world.remove(air);
  world.set_drag(felt, {.quadratic = 3});
  EXPECT_TRUE(!world.contains(line) && world.contains(ring));
  EXPECT_TRUE(!world.contains(air) && world.contains(felt));
  EXPECT_EQ(world.wall(ring).radius, 4);
  EXPECT_EQ(world.drag(felt).quadratic, 3);
}

TEST(Clock, UnevenFramesAddUpToTrueTime) {
  Clock clock;
  int steps = 0;
  double seconds = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    const double duration = 0.003 * (frame % 17);
    seconds += duration;
    steps += clock.advance(duration);
    ASSERT_NEAR(steps + clock.blend(), seconds * 60, 1e-9);
    ASSERT_TRUE(clock.blend() >= 0 && clock.blend() < 1);
  }
  EXPECT_EQ(clock.dropped(), 0);
}

TEST(Clock, FramesOfOneStepGiveOneStepEach) {
  for (const double rate : {49.0, 60.0, 59.94, 144.0}) {
    Clock clock({.rate = rate});
    for (int frame = 0; frame < 1000; ++frame) ASSERT_EQ(clock.advance(1 / rate), 1) << rate;
  }
}

TEST(Clock, CatchingUpIsBounded) {
  Clock clock({.rate = 100, .catch_up = 0.5});
  EXPECT_EQ(clock.advance(3600), 50);
  EXPECT_EQ(clock.advance(0), 0);
  EXPECT_EQ(clock.dropped(), 3599.5);
}

}  // namespace
}  // namespace carom::lab
