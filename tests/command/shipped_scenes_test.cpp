// The scenes in scenes/ do what their comments say.
#include "text.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <functional>
#include <limits>
#include <numbers>
#include <tuple>
#include <utility>

namespace carom {
namespace {

namespace fs = std::filesystem;

void run_until(World& world, double seconds) {
  while (world.time() < seconds) world.step();
}

World after(double seconds, const std::string& name) {
  const fs::path path = fs::path(CAROM_SOURCE_DIR) / "scenes" / (name + ".json5");
  World world = read_scene(contents_of(path), {.source = name}).world;
  run_until(world, seconds);
  return world;
}

BodyId named(const World& world, std::string_view name) { return world.find_body(name).value(); }

JointId joint_named(const World& world, std::string_view name) {
  return world.find_joint(name).value();
}

double distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// The least and the most of `measure()` over the steps until `seconds`.
template <typename Measure>
Range range_until(World& world, double seconds, const Measure& measure) {
  Range range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  while (world.time() < seconds) {
    world.step();
    range = {std::min(range.low, measure()), std::max(range.high, measure())};
  }
  return range;
}

/// How far a body goes along x until `seconds`, across wrapping edges too.
double travel_until(World& world, double seconds, BodyId body,
                    const std::function<void()>& check_step) {
  double travel = 0;
  while (world.time() < seconds) {
    const double before = world.position(body).x;
    world.step();
    travel += std::remainder(world.position(body).x - before, world.settings().size.x);
    check_step();
  }
  return travel;
}

template <typename Test>
double count_bodies(const World& world, const Test& test) {
  const std::vector<BodyId> bodies = world.bodies();
  return static_cast<double>(std::count_if(bodies.begin(), bodies.end(), test));
}

TEST(ShippedScenes, AllRunWithoutWarningsAndAccountForTheirEnergy) {
  int count = 0;
  for (const auto& entry : fs::directory_iterator(fs::path(CAROM_SOURCE_DIR) / "scenes")) {
    SCOPED_TRACE(entry.path());
    Scene scene = read_scene(contents_of(entry.path()));
    World& world = scene.world;
    run_until(world, std::min(3 * scene.speed, scene.duration.value_or(3)));
    EXPECT_TRUE(world.warnings().empty());
    const Energy energy = world.energy();
    EXPECT_LE(std::abs(energy.error), 0.01 * (std::abs(energy.start) + std::abs(energy.added)));
    ++count;
  }
  EXPECT_GE(count, 24);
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

TEST(ShippedScenes, LargestDominoStandsUntilItsTurnAndThenFalls) {
  World world = after(3, "dominoes");
  const BodyId giant = named(world, "large8");
  EXPECT_NEAR(world.angle(giant), 0, 1e-3);
  run_until(world, 10);
  EXPECT_LT(world.angle(giant), -1);
}

TEST(ShippedScenes, PyramidStandsUntilItIsHit) {
  World world = after(0.8, "pyramid");
  const BodyId top = world.bodies().back();
  EXPECT_LT(distance(world.position(top), {707, 175}), 0.5);
  run_until(world, 3);
  EXPECT_GT(world.position(top).y, 250);
}

TEST(ShippedScenes, TumblerHoldsItsLoad) {
  const World world = after(5, "tumbler");
  const Vec2 axle = world.center(named(world, "drum"));
  EXPECT_LT(distance(axle, {320, 330}), 0.01);
  EXPECT_EQ(
      count_bodies(world, [&](BodyId body) { return distance(world.center(body), axle) < 274; }),
      81);
}

TEST(ShippedScenes, LettersLandOnTheirFeetAndKeepTheirHoles) {
  const World world = after(4, "falling-letters");
  for (const auto& [name, outlines] : {std::pair{"C", 1U}, {"A", 2U}, {"R", 2U}, {"M", 1U}}) {
    const BodyId letter = named(world, name);
    EXPECT_EQ(world.outlines(letter).size(), outlines) << name;
    EXPECT_NEAR(world.angle(letter), 0, 0.4) << name;
    EXPECT_NEAR(world.position(letter).y, 445, 20) << name;
  }
}

TEST(ShippedScenes, LogsFloatFlatOrCornerUp) {
  const World world = after(30, "floating-logs");
  for (const auto& [name, sine] : {std::pair{"balsa", 0}, {"cedar", 1}, {"birch", 1}, {"oak", 0}}) {
    EXPECT_NEAR(std::abs(std::sin(2 * world.angle(named(world, name)))), sine, 0.01) << name;
  }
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

TEST(ShippedScenes, OscillatorAndWaveAreSines) {
  const World oscillator = after(2, "oscillator");
  EXPECT_NEAR(oscillator.position(named(oscillator, "disc")).x, 400 + 200 * std::sin(3.6), 1e-9);

  const World wave = after(2, "wave");
  ASSERT_EQ(wave.body_count(), 20U);
  std::array<double, 20> radii{};
  wave.read_drawn_radii(radii);
  for (const BodyId disc : wave.bodies()) {
    const auto i = static_cast<double>(wave.number(disc));
    EXPECT_LT(distance(wave.position(disc), {400 + 150 * std::sin(2.4 + 0.3 * i), 50 + 28 * i}),
              1e-9);
    EXPECT_NEAR(2 * radii.at(wave.number(disc)), 10 + 10 * std::sin(6 + 0.5 * i), 1e-9);
  }
}

TEST(ShippedScenes, SpringSettlesByHookesLaw) {
  const World world = after(20, "spring");
  EXPECT_LT(distance(world.position(named(world, "bob")), {400, 255}), 0.01);
}

TEST(ShippedScenes, OnlyTheTunedSpringResonates) {
  for (const std::string name : {"bob0", "bob1", "bob2", "bob3", "bob4"}) {
    World world = after(20, "resonance");
    const Range swing =
        range_until(world, 22, [&] { return world.position(named(world, name)).y; });
    const double gain = (swing.high - swing.low) / 24;
    EXPECT_TRUE(name == "bob2" ? std::abs(gain - 12.5) < 0.2 : gain < 3) << name << ' ' << gain;
  }
}

TEST(ShippedScenes, DoublePendulumsAgreeAndThenPart) {
  World world = after(0, "double-pendulum");
  const auto gap = [&] {
    return distance(world.position(named(world, "red tip")),
                    world.position(named(world, "blue tip")));
  };
  EXPECT_LT(range_until(world, 2, gap).high, 2);
  EXPECT_GT(range_until(world, 15, gap).high, 200);
}

TEST(ShippedScenes, PendulumWaveLinesUpAgain) {
  const World start = after(0, "pendulum-wave");
  World world = start;
  for (const double seconds : {15, 30}) {
    run_until(world, seconds);
    for (const BodyId bob : world.bodies()) {
      const double side = seconds == 15 && world.number(bob) % 2 == 1 ? -1 : 1;
      EXPECT_NEAR(world.position(bob).x - 400, side * (start.position(bob).x - 400), 0.5);
    }
  }
}

TEST(ShippedScenes, LastBallOfTheHangingCradleRisesAsFarAsTheFirstFell) {
  World world = after(0, "hanging-cradle");
  EXPECT_NEAR(range_until(world, 1.5, [&] { return world.position(named(world, "last")).y; }).low,
              290, 0.5);
  const Range middle =
      range_until(world, 10, [&] { return world.position(named(world, "third")).x; });
  EXPECT_LT(middle.high - middle.low, 2);
}

TEST(ShippedScenes, ClothSways) {
  World world = after(2, "cloth");
  const Range hem = range_until(world, 8, [&] { return world.position(world.bodies().back()).x; });
  EXPECT_GT(hem.high - hem.low, 20);
}

TEST(ShippedScenes, FlagFliesAndThenTears) {
  World world = after(3, "flag");
  EXPECT_EQ(world.energy().lost.breaks, 0);
  const std::size_t whole = world.link_count();
  run_until(world, 8);
  EXPECT_LT(world.link_count(), whole - 10);
}

TEST(ShippedScenes, HammockHoldsEveryMarble) {
  const World world = after(4, "hammock");
  for (const BodyId body : world.bodies()) EXPECT_LT(world.position(body).y, 480);
}

TEST(ShippedScenes, BlobsFlattenAndRecover) {
  World world = after(0, "blob");
  const auto height = [&](const std::string& blob) {
    double top = 600;
    double bottom = 0;
    for (int node = 0; node < 24; ++node) {
      const double y = world.position(named(world, blob + std::to_string(node))).y;
      top = std::min(top, y);
      bottom = std::max(bottom, y);
    }
    return bottom - top;
  };
  EXPECT_LT(range_until(world, 1.5, [&] { return height("plain"); }).low, 105);
  run_until(world, 6);
  EXPECT_GT(height("plain"), 125);
  EXPECT_LT(height("soft"), height("plain"));
  EXPECT_LT(height("plain"), height("firm"));
}

TEST(ShippedScenes, FountainHoldsItsCountAndHeight) {
  const World world = after(4, "fountain");
  EXPECT_NEAR(static_cast<double>(world.body_count()), 1500, 30);
  double top = 600;
  for (const BodyId drop : world.bodies()) top = std::min(top, world.position(drop).y);
  EXPECT_NEAR(590 - top, 500, 15);
}

TEST(ShippedScenes, GaltonBoardFillsItsBinsByTheBinomial) {
  const World world = after(50, "galton-board");
  std::array<double, 11> bins{};
  double variance = 0;
  for (const BodyId ball : world.bodies()) {
    if (world.fixed(ball)) continue;
    ASSERT_GT(world.position(ball).y, 380);
    const double bin = std::round((world.position(ball).x - 400) / 40);
    ++bins.at(static_cast<std::size_t>(bin + 5));
    variance += bin * bin / 500;
  }
  EXPECT_NEAR(variance, 2.5, 0.45);  // Three standard errors.

  double chi_squared = 0;
  double expected = 500.0 / 1024;
  for (int rights = 0; rights <= 10; ++rights) {
    chi_squared += std::pow(bins.at(rights) - expected, 2) / expected;
    expected *= (10.0 - rights) / (rights + 1);
  }
  EXPECT_LT(chi_squared, 29.6);  // Which fair tosses pass once in a thousand boards.
}

TEST(ShippedScenes, HourglassRunsSteadily) {
  World world = after(0, "hourglass");
  const auto fallen_by = [&](double seconds) {
    run_until(world, seconds);
    return count_bodies(world, [&](BodyId grain) { return world.position(grain).y > 305; });
  };
  const std::array fallen{fallen_by(1.5), fallen_by(3.5), fallen_by(5.5)};
  EXPECT_NEAR((fallen[2] - fallen[1]) / (fallen[1] - fallen[0]), 1, 0.2);
}

TEST(ShippedScenes, BilliardsCountPi) { EXPECT_EQ(after(10, "pi-billiards").impact_count(), 314U); }

TEST(ShippedScenes, PollenTakesTheEnergyOfAMolecule) {
  World world = after(1, "brownian-motion");
  double sum = 0;
  // It forgets its velocity about three times a second, so the mean errs by about 6%.
  constexpr int kSteps = 6000;
  for (int step = 0; step < kSteps; ++step) {
    world.step();
    sum += 30 * std::pow(distance(world.velocity(named(world, "pollen")), {}), 2);
  }
  EXPECT_NEAR(sum / kSteps / (300 * 300), 1, 0.2);
}

TEST(ShippedScenes, CarLapsTheHillsOnWorkingSprings) {
  World world = after(1, "car");
  const BodyId car = named(world, "car");
  const JointId strut = world.joints().front();
  const double travel =
      travel_until(world, 11, car, [&] { EXPECT_LT(std::abs(world.angle(car)), 0.8); });
  // The rims go at 18 × 18 a second, along slopes of up to 0.49.
  EXPECT_GT(travel, 2 * 1200);
  EXPECT_LT(travel, 18 * 18 * 10);
  const Range stroke = range_until(world, 15, [&] { return world.offset(strut); });
  EXPECT_GT(stroke.high - stroke.low, 5);
  EXPECT_GT(stroke.low, -16.01);
  EXPECT_LT(stroke.high, 8.01);
}

TEST(ShippedScenes, RagdollTumblesDownWithinItsLimitsAndLiesStill) {
  World world = after(0, "ragdoll");
  const Range worst = range_until(world, 6, [&] {
    double excess = 0;
    for (const JointId joint : world.joints()) {
      const Range limits = world.limits(joint).value();
      const Segment ends = world.segment(joint);
      excess = std::max({excess, limits.low - world.angle(joint), world.angle(joint) - limits.high,
                         distance(ends.from, ends.to) / 20});
    }
    return excess;
  });
  EXPECT_LT(worst.high, 1e-3);
  EXPECT_GT(world.position(named(world, "head")).y, 580);
  EXPECT_LT(world.energy().kinetic, 1e-6 * world.energy().start);
}

TEST(ShippedScenes, WalkerTakesTwoStridesForEachTurnAndStaysLevel) {
  World world = after(1, "walker");
  const BodyId frame = named(world, "frame");
  const double turn = 2 * std::numbers::pi / 2.5;
  const double travel = travel_until(world, 1 + 4 * turn, frame, [&] {
    EXPECT_NEAR(world.angle(frame), 0, 0.03);
    EXPECT_NEAR(world.position(frame).y, 305, 5);
  });
  // Jansen's foot sweeps about 4.5 radii of the crank.
  EXPECT_NEAR(travel / 8, 4.5 * 30, 10);
}

TEST(ShippedScenes, TrebuchetThrowsItsStoneIntoTheTowers) {
  World world = after(2, "trebuchet");
  const BodyId stone = named(world, "stone");
  const BodyId top = named(world, "block7");
  EXPECT_FALSE(world.find_link("sling"));
  EXPECT_GT(range_until(world, 5, [&] { return world.position(stone).y; }).low, 1);
  EXPECT_LT(distance(world.position(top), {76, 22.75}), 0.05);
  EXPECT_GT(range_until(world, 10, [&] { return world.position(stone).x; }).high, 74);
  EXPECT_GT(world.position(top).y, 28);
}

TEST(ShippedScenes, EscapementStartsItsPendulumAndKeepsTime) {
  World world = after(10, "escapement");
  const BodyId hand = named(world, "hand");
  const double before = world.angle(hand);
  // Damping alone would take nine tenths of the swing in this time.
  for (const double seconds : {12, 30}) {
    run_until(world, seconds - 2);
    const Range swing =
        range_until(world, seconds, [&] { return world.angle(joint_named(world, "swing")); });
    EXPECT_NEAR(swing.high - swing.low, 0.24, 0.02) << seconds;
  }
  EXPECT_NEAR((world.angle(hand) - before) / (2 * std::numbers::pi) * 60, 20, 0.3);
}

TEST(ShippedScenes, BridgeCarriesTheCratesAndBreaksUnderTheBoulder) {
  World world = after(3, "rope-bridge");
  const auto fallen = [&](BodyId body) { return world.center(body).y > 530; };
  EXPECT_TRUE(world.find_joint("rotten"));
  EXPECT_EQ(count_bodies(world, fallen), 0);
  run_until(world, 6);
  EXPECT_FALSE(world.find_joint("rotten"));
  EXPECT_EQ(world.joint_count(), 10U);
  EXPECT_TRUE(fallen(named(world, "boulder")));
}

}  // namespace
}  // namespace carom
