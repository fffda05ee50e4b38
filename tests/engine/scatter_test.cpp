#include <algorithm>
#include <cmath>
#include <set>

#include "expect.hpp"

namespace carom::lab {
namespace {

void expect_nothing_overlaps(const World& world) {
  EXPECT_EQ(overlaps(world).worst, 0);
  EXPECT_LE(worst_wall_overlap(world), 1e-12);
}

/// How many of the bodies lie whole within the box.
long count_within(const World& world, const Box& box) {
  return std::ranges::count_if(world.bodies(), [&](BodyId body) {
    const Vec2 offset = world.position(body) - Vec2{box.x, box.y};
    return std::min({offset.x, offset.y, box.width - offset.x, box.height - offset.y}) >=
           world.radius(body);
  });
}

TEST(Scatter, SeedDecidesTheLayout) {
  const auto layout = [](std::uint64_t seed) {
    return positions(make_gas({.count = 15}, {.seed = seed}));
  };
  EXPECT_EQ(layout(1), layout(1));
  EXPECT_NE(layout(1), layout(2));
}

TEST(Scatter, DrawsEachValueFromItsRange) {
  World world;
  const Box region{100, 50, 600, 500};
  const std::vector<BodyId> made = world.scatter({.count = 2000,
                                                  .radius = {2, 4},
                                                  .speed = {60, 180},
                                                  .region = region,
                                                  .mass_per_radius = 0.5,
                                                  .angle = {1, 2},
                                                  .spin = {-3, 1}});
  ASSERT_EQ(made, world.bodies());
  EXPECT_EQ(count_within(world, region), 2000);
  const auto expect_uniform = [&](const auto& read, Range range) {
    std::vector<double> values;
    values.reserve(made.size());
    for (const BodyId body : made) values.push_back(std::invoke(read, world, body));
    std::ranges::sort(values);
    const double width = range.high - range.low;
    EXPECT_TRUE(values.front() >= range.low && values.back() <= range.high);
    EXPECT_NEAR(values[500], range.low + width / 4, width / 20);
    EXPECT_NEAR(values[1500], range.high - width / 4, width / 20);
  };
  expect_uniform(&World::radius, {2, 4});
  expect_uniform(&World::mass, {1, 2});
  expect_uniform([](const World& its, BodyId body) { return its.angle(body); }, {1, 2});
  expect_uniform(&World::spin, {-3, 1});
  expect_uniform(speed, {60, 180});
  const auto heading = [](const World& of, BodyId body) {
    return std::atan2(of.velocity(body).y, of.velocity(body).x);
  };
  expect_uniform(heading, {-kPi, kPi});
}

TEST(Scatter, PassesOnNamesColoursAndMaterial) {
  World world;
  const std::vector<BodyId> made = world.scatter({.count = 40,
                                                  .colors = {{.red = 1}, {.red = 2}},
                                                  .name = "ball",
                                                  .velocity = {7, 0},
                                                  .restitution = 0.5,
                                                  .group = 2});
  EXPECT_EQ(world.find_body("ball39"), made.back());
  EXPECT_EQ(velocities(world), std::vector(40, Vec2{7, 0}));
  EXPECT_TRUE(world.restitution(made[5]) == 0.5 && world.group(made[5]) == 2);
  std::set<int> reds;
  for (const BodyId body : made) reds.insert(world.color(body).value_or(Color{}).red);
  EXPECT_EQ(reds, (std::set{1, 2}));
}

TEST(Scatter, ColoursDoNotChangeThePhysics) {
  World plain;
  World painted;
  plain.scatter({.count = 9, .speed = 50});
  painted.scatter({.count = 9, .speed = 50, .colors = {{.red = 1}, {.blue = 1}}});
  EXPECT_EQ(plain.hash(), painted.hash());
}

TEST(Scatter, AvoidsAGiantWallsAndEarlierScatters) {
  World world;
  world.add_disc({.position = {250, 300}, .radius = 200});
  world.add_wall({.center = Vec2{630, 200}, .radius = 120, .thickness = 9});
  world.add_wall({.points = {{800, 0}, {480, 600}}});
  WallDef zigzag;
  for (int point = 0; point < 2000; ++point) {
    zigzag.points.push_back({0.4 * point, 540 + 40 * std::sin(point * 0.05)});
  }
  world.add_wall(zigzag);
  world.scatter({.count = 2500, .radius = {1, 5}});
  for (int call = 0; call < 100; ++call) world.scatter({.count = 2, .radius = 3});
  ASSERT_EQ(world.body_count(), 2701);
  expect_nothing_overlaps(world);
}

TEST(Scatter, AvoidsBodiesAcrossWrappedEdges) {
  World world({.bounds = kWrap});
  world.add_disc({.position = {10, 590}, .radius = 200});
  world.scatter({.count = 300, .radius = 5, .region = Box{-300, -250, 600, 500}});
  world.scatter({.count = 1000, .radius = 5});
  expect_nothing_overlaps(world);
  EXPECT_EQ(escaped(world), 0);
}

TEST(Scatter, LargeCrowdIsEvenOverWhatAnObstacleLeaves) {
  World world({.size = {2000, 1000}});
  world.add_disc({.position = {500, 500}, .radius = 450, .fixed = true});
  const std::vector<BodyId> discs = world.scatter({.count = 20'000, .radius = {1, 3}});
  const auto on_the_left = [&](BodyId disc) { return world.position(disc).x < 1000; };
  const double room_on_the_left = 1e6 - kPi * 452 * 452;
  // The order of creation says nothing about the place. The tolerance is 4 standard deviations.
  for (const auto first : {discs.begin(), discs.begin() + 10'000}) {
    EXPECT_NEAR(static_cast<double>(std::count_if(first, first + 10'000, on_the_left)),
                10'000 * room_on_the_left / (room_on_the_left + 1e6), 180);
  }
}

TEST(Scatter, FillsDenselyWhereRandomPlacementJams) {
  for (const GasDef& gas : {GasDef{.count = 1000, .cover = 0.6, .radius = 3},
                            GasDef{.count = 1000, .cover = 0.82, .radius = 3},
                            GasDef{.count = 3000, .cover = 0.7, .radius = {2, 4}}}) {
    const World world = make_gas(gas);
    const auto [width, height] = world.settings().size;
    expect_nothing_overlaps(world);
    EXPECT_TRUE(near(center_of_mass(world), {width / 2, height / 2}, 0.05 * width)) << gas.cover;
  }
}

TEST(Scatter, FillsDenselyAroundObstacles) {
  World world;
  world.add_disc({.position = {400, 300}, .radius = 200});
  world.scatter({.count = 3300, .radius = 5});  // 73% of what is left.
  expect_nothing_overlaps(world);
}

TEST(Scatter, FitsATubeAsWideAsADisc) {
  World world({.size = {20, 600}});
  world.scatter({.count = 29});
  expect_nothing_overlaps(world);
}

TEST(Scatter, DiscsThatPassThroughEachOtherNeedNoRoom) {
  for (ScatterDef ghosts : {ScatterDef{.collides = false}, ScatterDef{.ignores = {0}}}) {
    World world({.size = {100, 100}});
    world.add_disc({.position = {50, 75}, .radius = 20});
    world.add_wall({.points = {{0, 50}, {100, 50}}, .group = 1});
    ghosts.count = 500;
    EXPECT_EQ(world.scatter(ghosts).size(), 500);
    EXPECT_LE(worst_wall_overlap(world), 1e-12);
  }
}

TEST(Scatter, GivesUpOnARegionThatIsTaken) {
  World world;
  world.add_disc({.position = {400, 300}, .radius = 1000, .fixed = true});
  EXPECT_THROW(world.scatter({.count = 10, .radius = 1e-6}), Error);
}

}  // namespace
}  // namespace carom::lab
