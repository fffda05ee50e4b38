// Limits may widen, and never narrow.
#include "common.hpp"

#include <carom/limits.hpp>
#include <carom/scene.hpp>

static_assert(limits::kMaxBodies >= 5'000'000 && limits::kMaxLinks >= 5'000'000);
static_assert(limits::kMaxWalls >= 1'000'000 && limits::kMaxWallPoints >= 1'000'000);
static_assert(limits::kMaxForces >= 10'000 && limits::kMaxEmitters >= 10'000);
static_assert(limits::kMaxHarmonics >= 1000 && limits::kMaxHarmonicsInBulk >= 10'000'000);
static_assert(limits::kMaxNameBytes >= 256 && limits::kMaxWraps >= 7);
static_assert(limits::kMinLength <= 1e-30 && limits::kMaxMagnitude >= 1e30);
static_assert(limits::kMinMass <= 1e-50 && limits::kMaxMass >= 1e50);
static_assert(limits::kMinRate <= 1e-20 && limits::kMaxRate >= 1e20);
static_assert(limits::kMaxForce >= 1e80 && limits::kMaxAttractorStrength >= 1e50);
static_assert(limits::kMaxSceneBytes >= 1ULL << 31U);

TEST(V1Limits, WhatIsBeyondThemIsRefused) {
  World world;
  EXPECT_THROW(world.scatter({.count = limits::kMaxBodies + 1, .radius = 1e-3}), Error);
  EXPECT_THROW(world.set_gravity({0, 2 * limits::kMaxMagnitude}), Error);
  EXPECT_NO_THROW(world.set_gravity({0, limits::kMaxMagnitude}));
}
