// Things that are born in each other, or in walls.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "dice.hpp"
#include "expect.hpp"

namespace carom::lab {
namespace {

Vec2 mirrored(Vec2 vector) { return {-vector.x, vector.y}; }

/// Where the discs are after two steps in a trough, if they are made in this order.
std::vector<Vec2> parted(const std::vector<DiscDef>& discs, const std::vector<std::size_t>& order,
                         bool in_mirror) {
  const auto seen = [&](Vec2 point) { return in_mirror ? mirrored(point) : point; };
  World world({.bounds = kOpen});
  world.add_wall({.points = {seen({-90, -20}), seen({-30, 45}), seen({20, 45}), seen({70, 0})}});
  std::vector<BodyId> bodies(discs.size());
  for (const std::size_t at : order) {
    DiscDef disc = discs[at];
    disc.position = seen(disc.position);
    bodies[at] = world.add_disc(disc);
  }
  world.step();
  world.step();
  std::vector<Vec2> ends(discs.size());
  std::ranges::transform(bodies, ends.begin(),
                         [&](BodyId body) { return seen(world.position(body)); });
  return ends;
}

TEST(Overlaps, PartAlikeInAnyOrderAndInAMirror) {
  const World none;
  const std::vector<std::uint64_t> no_ids;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Dice dice(seed, {}, none, no_ids);
    std::vector<DiscDef> discs(dice.count(5, 20));
    for (DiscDef& disc : discs) {
      disc = {.position = dice.vector(40), .radius = dice.number(6, 12), .mass = dice.number(1, 9)};
    }
    std::vector<std::size_t> order(discs.size());
    std::iota(order.begin(), order.end(), 0U);
    const std::vector<Vec2> ends = parted(discs, order, false);
    for (std::size_t at = order.size(); at > 1; --at)
      std::swap(order[at - 1], order[dice.below(at)]);
    for (const bool in_mirror : {false, true}) {
      const std::vector<Vec2> others = parted(discs, order, in_mirror);
      for (std::size_t at = 0; at < discs.size(); ++at)
        ASSERT_TRUE(near(others[at], ends[at], 1e-7)) << "seed " << seed;
    }
  }
}

/// The velocities after a break along y: the cue ball's, and then those of each row.
std::vector<Vec2> break_rack(int rows, double pitch) {
  World world({.bounds = kOpen});
  add_ball(world, {0, -80}, {0, 100});
  for (int row = 0; row < rows; ++row) add_row(world, row + 1, {-10.0 * row, pitch * row}, {20, 0});
  run(world, 2);
  EXPECT_NEAR(kinetic_energy(world), 5000, 1e-6);
  EXPECT_LT(overlaps(world).worst, 1e-6);
  return velocities(world);
}

TEST(Overlaps, RackWithRoundedPositionsBreaksEvenly) {
  for (const double pitch : {17.0, 17.3, 17.32, 17.3205, 17.321}) {
    SCOPED_TRACE(pitch);
    const std::vector<Vec2> ends = break_rack(5, pitch);
    for (std::size_t row = 0, first = 1; row < 5; first += ++row) {
      for (std::size_t at = 0; at <= row; ++at)
        EXPECT_TRUE(near(ends[first + at], mirrored(ends[first + row - at]), 1e-4));
    }
  }
  EXPECT_TRUE(near(break_rack(2, 17.32).back(), {34.641, 60}, 0.01));
}

TEST(Overlaps, DiscRisesStraightOutOfAFloorAndTwoPegs) {
  World world({.bounds = kOpen});
  world.add_wall({.points = {{-50, 7}, {50, 7}}});
  for (const double x : {-16.0, 16.0}) world.add_disc({.position = {x, 7}, .fixed = true});
  const BodyId ball = add_ball(world, {});
  for (int step = 0; step < 5; ++step) {
    world.step();
    EXPECT_NEAR(world.position(ball).x, 0, 1e-9);
  }
  EXPECT_NEAR(world.position(ball).y, 7 - 12, 0.1);
}

double top_speed_over(World& world, double seconds) {
  double top = 0;
  while (world.time() < seconds) {
    world.step();
    for (const Vec2 velocity : velocities(world)) top = std::max(top, length(velocity));
  }
  return top;
}

TEST(Overlaps, ClothAndChainLeaveAThickWallInOnePieceAndAtRest) {
  for (const auto& [from, to] : {std::pair<Vec2, Vec2>{{-400, 50}, {400, 50}},
                                 {{-400, 115}, {400, 115}},
                                 {{-400, -200}, {400, 330}}}) {
    for (const bool is_chain : {false, true}) {
      World world({.bounds = kOpen});
      world.add_wall({.points = {from, to}, .thickness = 40});
      if (is_chain) {
        world.add_chain({.from = Vec2{}, .to = Vec2{0, 100}, .pinned = PinnedEnds::kNone});
      } else {
        world.add_cloth({.columns = 6, .rows = 6});
      }
      const std::vector<Vec2> starts = positions(world);
      EXPECT_LT(top_speed_over(world, 4), 1e-3);
      EXPECT_LT(worst_wall_overlap(world), 0.011);
      const std::vector<Vec2> ends = positions(world);
      EXPECT_TRUE(near(ends.back() - ends[0], starts.back() - starts[0], 0.01));
      EXPECT_TRUE(world.warnings().empty());
    }
  }
}

// Nothing can part solid rods that cross, so their rows contradict each other.
TEST(Overlaps, DumbbellsThatAreBornCrossedDoNotExplode) {
  World world({.size = {200, 200}, .gravity = {0, 980}, .friction = 0});
  for (const auto& [from, to] : {std::pair<Vec2, Vec2>{{95, 114}, {111, 133}},
                                 {{103, 118}, {107, 143}},
                                 {{104, 110}, {114, 132}}}) {
    const BodyId first = world.add_disc({.position = from});
    world.add_rod({.from = first, .to = world.add_disc({.position = to}), .solid = true});
  }
  const double start = total_energy(world);
  while (world.time() < 1.5) {
    world.step();
    ASSERT_LT(kinetic_energy(world), 3 * start);
  }
}

TEST(Overlaps, ChainThatIsPinnedInAThickCeilingHangsStill) {
  World world({.bounds = kOpen, .gravity = kDown});
  world.add_wall({.points = {{-100, 0}, {100, 0}}, .thickness = 60});
  world.add_chain({.from = Vec2{}, .to = Vec2{0, 100}, .pinned = PinnedEnds::kFrom});
  EXPECT_LT(top_speed_over(world, 2), 1e-3);
  EXPECT_TRUE(near(positions(world).back(), {0, 100}, 1e-3));
  EXPECT_TRUE(world.warnings().empty());
}

}  // namespace
}  // namespace carom::lab
