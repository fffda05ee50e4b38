#pragma once

#include <carom/carom.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

using namespace carom;

constexpr Color kPinnedRed{255, 0, 0};
constexpr Color kPinnedBlue{.red = 0, .green = 0, .blue = 255, .alpha = 255};

inline void step_for(World& world, double seconds) {
  for (long due = std::lround(seconds * world.settings().rate); due > 0; --due) world.step();
}

inline testing::AssertionResult is_near(Vec2 actual, Vec2 expected, double tolerance = 1e-6) {
  if (std::hypot(actual.x - expected.x, actual.y - expected.y) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it is [" << actual.x << ", " << actual.y << ']';
}

/// Each test gives its body or link this surface.
template <typename Tag>
void expect_surface(const World& world, Id<Tag> id) {
  EXPECT_EQ(world.restitution(id), 0.5);
  EXPECT_EQ(world.friction(id), 0.25);
  EXPECT_EQ(world.color(id), kPinnedRed);
  EXPECT_EQ(world.group(id), 1);
  EXPECT_EQ(world.ignores(id), Groups{2});
}

#define SURFACE \
  .restitution = 0.5, .friction = 0.25, .color = kPinnedRed, .group = 1, .ignores = {2}

/// The same for a free disc, whose fields have others in between.
#define FREE_DISC                                                                             \
  .restitution = 0.5, .friction = 0.25, .color = kPinnedRed, .fixed = false, .rotates = true, \
  .collides = true, .group = 1, .ignores = {2}, .driven = false, .motion = {},                \
  .pulse = std::nullopt
