#include "general_solver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "lab.hpp"

namespace carom::lab {
namespace {

void expect_same_ledgers(const World& got, const World& want) {
  const double rounding = 1e-9 * std::abs(want.energy().start);
  EXPECT_EQ(got.impact_count(), want.impact_count());
  EXPECT_NEAR(got.pressure(), want.pressure(), 1e-7 * want.pressure());
  EXPECT_NEAR(got.energy().lost.impacts, want.energy().lost.impacts, rounding);
  EXPECT_NEAR(got.energy().lost.friction, want.energy().lost.friction, rounding);
  EXPECT_NEAR(got.energy().lost.drag, want.energy().lost.drag, rounding);
  EXPECT_NEAR(got.energy().added, want.energy().added, rounding);
  EXPECT_NEAR(got.energy().error, want.energy().error, 1e-13 * std::abs(want.energy().start));
}

}  // namespace

void make_no_gas(World& world) { world.add_gravitation({.constant = 1, .groups = {31}}); }

void add_scenery(World& world) {
  const Vec2 size = world.settings().size;
  world.add_wall({.points = {size * 0.3, {size.x * 0.5, size.y * 0.4}, size * 0.7}});
  world.add_wall({.center = Vec2{size.x * 0.25, size.y * 0.75}, .radius = size.x / 8});
  world.add_disc({.position = {size.x * 0.7, size.y * 0.2}, .radius = 12, .fixed = true});
}

void expect_same_impacts(std::span<const Impact> got, std::span<const Impact> want) {
  ASSERT_EQ(got.size(), want.size());
  EXPECT_TRUE(std::is_sorted(got.begin(), got.end(),
                             [](const Impact& a, const Impact& b) { return a.time < b.time; }));
  const auto by_subject = [](std::span<const Impact> impacts) {
    std::vector<std::tuple<BodyId, BodyId, WallId, double, double>> all;
    for (const Impact& hit : impacts) {
      all.emplace_back(std::max(hit.a.body, hit.b.body), std::min(hit.a.body, hit.b.body),
                       hit.b.wall, hit.time, hit.impulse);
    }
    std::sort(all.begin(), all.end());
    return all;
  };
  const auto wanted = by_subject(want);
  std::size_t at = 0;
  for (const auto& [a, b, wall, time, impulse] : by_subject(got)) {
    const auto& [want_a, want_b, want_wall, want_time, want_impulse] = wanted[at++];
    ASSERT_TRUE(a == want_a && b == want_b && wall == want_wall) << "at " << time;
    ASSERT_NEAR(time, want_time, 1e-7);
    ASSERT_NEAR(impulse, want_impulse, 1e-2);
  }
}

std::size_t expect_steps_as_any_world(World& world, int steps,
                                      const std::function<void(World&)>& before_step) {
  World general = world;
  make_no_gas(general);
  for (int step = 0; step < steps; ++step) {
    if (before_step) {
      before_step(world);
      before_step(general);
    }
    world.step();
    general.step();
    expect_same_impacts(world.impacts(), general.impacts());
  }
  double farthest = 0;
  std::size_t rounded_apart = 0;
  for (const BodyId body : world.bodies()) {
    farthest = std::max({farthest, length(world.position(body) - general.position(body)),
                         std::abs(world.angle(body) - general.angle(body))});
    rounded_apart += world.position(body) == general.position(body) ? 0 : 1;
  }
  EXPECT_LT(farthest, 1e-6);
  expect_same_ledgers(world, general);
  return rounded_apart;
}

}  // namespace carom::lab
