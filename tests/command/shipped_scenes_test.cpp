// The scenes in scenes/ and in the manual do what their comments say.
#include "text.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>

namespace carom {
namespace {

namespace fs = std::filesystem;

World after(double seconds, const std::string& name) {
  const fs::path path = fs::path(CAROM_SOURCE_DIR) / "scenes" / (name + ".json5");
  World world = read_scene(contents_of(path), {.source = name}).world;
  while (world.time() < seconds) world.step();
  return world;
}

BodyId named(const World& world, std::string_view name) { return world.find_body(name).value(); }

TEST(ShippedScenes, AllRunWithoutWarningsAndAccountForTheirEnergy) {
  int count = 0;
  for (const auto& entry : fs::directory_iterator(fs::path(CAROM_SOURCE_DIR) / "scenes")) {
    SCOPED_TRACE(entry.path());
    const World world = after(3, entry.path().stem().string());
    EXPECT_GT(world.impact_count(), 0U);
    EXPECT_TRUE(world.warnings().empty());
    EXPECT_LT(std::abs(world.energy().error), 0.01 * world.energy().start);
    ++count;
  }
  EXPECT_GE(count, 8);
}

TEST(ShippedScenes, MoversSlowOnlyWithDrag) {
  const Energy free = after(10, "movers").energy();
  EXPECT_NEAR(free.kinetic / free.start, 1, 1e-12);
  EXPECT_EQ(after(10, "movers-with-drag").energy().kinetic, 0);
}

TEST(ShippedScenes, FallingBallsLandTogetherAndRiseByRestitutionSquared) {
  const World world = after(1.5, "free-fall");  // The wooden ball is at the top of its rebound.
  EXPECT_NEAR(5.7 - world.position(named(world, "wood")).y, 4.9 * 0.5 * 0.5, 1e-6);
  EXPECT_NEAR(world.position(named(world, "clay")).y, 5.7, 1e-3);
}

TEST(ShippedScenes, OnlyTheLastBallLeavesTheCradle) {
  const World world = after(1, "cradle");
  for (const BodyId body : world.bodies()) {
    EXPECT_NEAR(world.velocity(body).x, body == named(world, "last") ? 300 : 0, 1e-9);
  }
}

TEST(ShippedScenes, PoolBreakIsSymmetric) {
  const World world = after(0.5, "pool-break");
  const Vec2 upper = world.position(named(world, "ball5"));
  const Vec2 lower = world.position(named(world, "ball12"));
  EXPECT_NEAR(upper.x, lower.x, 1e-3);
  EXPECT_NEAR(upper.y, 100 - lower.y, 1e-3);
}

TEST(ShippedScenes, HeapFallsQuiet) {
  const Energy energy = after(10, "heap").energy();
  EXPECT_LT(energy.kinetic, 1e-5 * energy.start);
}

TEST(ShippedScenes, ThoseInTheManualLoad) {
  const std::string page = contents_of(fs::path(CAROM_SOURCE_DIR) / "docs" / "scenes.md");
  const std::string fence = "```json5\n";
  int count = 0;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    EXPECT_GT(read_scene(page.substr(at, page.find("```", at) - at)).world.body_count(), 0U);
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace carom
