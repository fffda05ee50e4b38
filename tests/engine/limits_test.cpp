// What is beyond the limits is refused, and what is within them ends, and says what it gave up.
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "expect.hpp"
#include "trial.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t kEndless = ~std::size_t{0};

/// Steps it and a copy that is made half way, which must give up at the same points.
void expect_survives(World& world, int steps, std::string_view warning) {
  for (int step = 1; step < steps; ++step) world.step();
  World copy = world;
  world.step();
  copy.step();
  EXPECT_EQ(flaw_in(world), "");
  EXPECT_TRUE(warns(world, warning)) << warning;
  EXPECT_EQ(copy.hash(), world.hash());
}

TEST(Limits, EveryMakerRefusesTooManyBodiesOrLinks) {
  World world({.bounds = kOpen});
  world.add_disc({});
  const std::string too_many = ": must keep the world within 5000000 bodies, got 5000001";
  EXPECT_EQ(refusal_of([&] { return world.scatter({.count = limits::kMaxBodies}); }),
            "count" + too_many);
  EXPECT_EQ(refusal_of([&] { return world.add_row({.count = limits::kMaxBodies}); }),
            "count" + too_many);
  EXPECT_EQ(refusal_of([&] { return world.add_blob({.count = limits::kMaxBodies}); }),
            "count" + too_many);
  EXPECT_EQ(refusal_of([&] { return world.add_chain({.to = Vec2{1, 0}, .count = 4'999'999}); }),
            "count" + too_many);
  EXPECT_EQ(refusal_of([&] { return world.add_cloth({.columns = 1000, .rows = 5000}); }),
            "rows" + too_many);
  EXPECT_EQ(refusal_of([&] { return world.add_cloth({.columns = 2000, .rows = 2000}); }),
            "rows: must keep the world within 5000000 links, got 7996000");
  // No sum or product may wrap around.
  EXPECT_NE(refusal_of([&] { return world.scatter({.count = kEndless}); }), "accepted");
  EXPECT_NE(refusal_of([&] { return world.add_cloth({.columns = kEndless, .rows = kEndless}); }),
            "accepted");
  EXPECT_EQ(world.body_count(), 1U);
}

TEST(Limits, ForcesAndEmittersAreCounted) {
  World world;
  for (std::size_t count = 0; count < limits::kMaxForces; ++count) world.add_drag({});
  EXPECT_EQ(refusal_of([&] { return world.add_wind({}); }),
            "forces: must keep the world within 10000 forces, got 10001");
  world.remove(world.forces().back());
  EXPECT_EQ(refusal_of([&] { return world.add_wind({}); }), "accepted");

  for (std::size_t count = 0; count < limits::kMaxEmitters; ++count) world.add_emitter({});
  EXPECT_EQ(refusal_of([&] { return world.add_emitter({}); }),
            "emitters: must keep the world within 10000 emitters, got 10001");
}

TEST(Limits, WhatEachBodyWouldCopyIsShort) {
  World world;
  const std::string name(limits::kMaxNameBytes + 1, 'n');
  const std::string too_long = "name: must have at most 256 bytes, got 257";
  const BodyId body = world.add_disc({.name = name.substr(1)});
  EXPECT_EQ(refusal_of([&] { world.set_name(body, name); }), too_long);
  EXPECT_EQ(refusal_of([&] { return world.scatter({.name = name}); }), too_long);
  EXPECT_EQ(refusal_of([&] { return world.add_emitter({.name = name}); }), too_long);
  EXPECT_EQ(refusal_of([&] { return world.add_cloth({.name = name}); }), too_long);
  EXPECT_EQ(refusal_of([&] { return world.add_row({.first = {.name = name}}); }),
            "first." + too_long);

  std::vector<Harmonic> motion(limits::kMaxHarmonics);
  EXPECT_EQ(
      refusal_of([&] { return world.add_row({.first = {.motion = motion}, .count = 10'001}); }),
      "count: must be at most 10000 for a motion of so many terms, got 10001");
  motion.emplace_back();
  EXPECT_EQ(refusal_of([&] { world.set_motion(body, motion); }),
            "motion: must have at most 1000 terms, got 1001");
}

TEST(Limits, WallsAreShortAndNearAWrappingArea) {
  World world({.bounds = kWrap});
  EXPECT_EQ(refusal_of([&] {
              return world.add_wall({.points = std::vector<Vec2>(limits::kMaxWallPoints + 1)});
            }),
            "points: must have at most 1000000 points, got 1000001");
  EXPECT_EQ(refusal_of([&] { return world.add_wall({.points = {{6401, 0}, {6401, 600}}}); }),
            "points: must keep the wall within 7 widths and heights of the area, since the bounds "
            "wrap");

  // The farthest that is accepted has its effect.
  world.add_wall({.points = {{6399, 0}, {6399, 600}}});
  const BodyId ball = add_ball(world, {700, 300}, {600, 0});
  run(world, 0.5);
  EXPECT_EQ(world.velocity(ball), (Vec2{-600, 0}));
}

TEST(Extremes, CrowdUnderCrushingGravityStaysInItsBox) {
  World world({.size = {200, 200}, .gravity = {0, 1e30}});
  world.scatter({.count = 60, .radius = 8});
  world.step();
  EXPECT_EQ(flaw_in(world), "");
  EXPECT_FALSE(world.warnings().empty());
}

TEST(Extremes, HeapSettlesAtTwoStepsASecond) {
  World world =
      make_gas({.count = 300}, {.gravity = kDown, .rate = 2, .restitution = 0.4, .friction = 0.3});
  run(world, 3);
  EXPECT_LT(overlaps(world).worst, 0.25);
  EXPECT_LT(rms_speed(world), 1);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Extremes, CrowdOfBulletsIsHeldBackAndGainsNoEnergy) {
  World world({.bounds = kWrap});
  world.scatter({.count = 300, .radius = 3, .speed = 1e20});
  const double energy = kinetic_energy(world);
  world.step();
  EXPECT_EQ(flaw_in(world), "");
  EXPECT_TRUE(warns(world, "too much work"));
  EXPECT_LE(kinetic_energy(world), energy * (1 + 1e-9));
}

TEST(Extremes, DrivenBodyKeepsItsCourseThroughAStepThatIsGivenUp) {
  World world;
  const BodyId driven = world.add_disc(
      {.position = {100, 100}, .velocity = {60, 0}, .motion = {{.amplitude = {0, 9}, .omega = 6}}});
  const BodyId falling = add_ball(world, {700, 100}, {0, 60});
  // Every disc of one row overlaps every peg of the other.
  world.add_row({.first = {.position = {400, 300}, .fixed = true}, .count = 6000});
  world.add_row({.first = {.position = {400, 300}, .ignores = {1}}, .count = 1200});
  expect_survives(world, 2, "too much work");
  EXPECT_TRUE(near(world.position(driven), {102, 100 + 9 * std::sin(0.2)}, 1e-9));
  EXPECT_EQ(world.position(falling), (Vec2{700, 100}));
  EXPECT_EQ(world.velocity(falling), (Vec2{0, 60}));
}

TEST(Extremes, DrivenBulletInAWrappingWorldGoesOnUnwatched) {
  World world({.bounds = kWrap});
  world.add_disc({.velocity = {1e13, 0}, .driven = true});
  world.step();
  EXPECT_TRUE(warns(world, "too fast to watch"));
  EXPECT_EQ(world.velocity(world.bodies()[0]), (Vec2{1e13, 0}));
}

TEST(Extremes, ThousandsOfDiscsInOnePlaceBeginToPart) {
  World world;
  world.add_row({.first = {.position = {400, 300}, .radius = 1}, .count = 4000});
  expect_survives(world, 3, "too many bodies in one place");
  double spread = 0;
  for (const Vec2 position : positions(world)) spread += length(position - Vec2{400, 300}) / 4000;
  EXPECT_GT(spread, 0.3);
  EXPECT_EQ(kinetic_energy(world), 0);
}

TEST(Extremes, ThousandsOfMassesInOnePlacePullSoftly) {
  World world({.bounds = kOpen});
  world.add_gravitation({.softening = 1e3});
  world.add_row({.first = {.collides = false}, .count = 6000});
  const BodyId probe = world.add_disc({.position = {1e5, 0}, .mass = 1e-9, .collides = false});
  world.step();
  EXPECT_TRUE(warns(world, "too close"));
  EXPECT_NEAR(world.velocity(probe).x * 60 / (-6000 * 100 * kPi / 1e10), 1, 1e-3);
}

TEST(Extremes, BodyThatLeavesTheRangeOfNumbersIsStoppedAlone) {
  World world({.bounds = kOpen});
  const BodyId light = world.add_disc({.mass = limits::kMinMass});
  world.add_spring({.from = light, .to = Vec2{1e30, 0}, .length = 0, .stiffness = 1e80});
  const BodyId other = add_ball(world, {0, 100}, {0, 60});
  expect_survives(world, 2, "was stopped");
  EXPECT_TRUE(near(world.position(other), {0, 102}, 1e-12));
}

TEST(Extremes, ClampsThatCostExactnessSaySo) {
  World buzzer;
  buzzer.add_disc({.motion = {{.amplitude = {1, 0}, .omega = 1e7}}});
  expect_survives(buzzer, 1, "too fast to watch");

  World speck({.bounds = kOpen});
  speck.add_disc({.position = {1e15, 0}, .radius = 1});
  expect_survives(speck, 1, "too small for its distance");
}

TEST(Room, DiscsThatCannotFitSaySo) {
  World full({.size = {100, 100}});
  full.add_row({.first = {.position = {50, 50}}, .count = 33});
  expect_survives(full, 1, "no room");

  World ring;
  ring.add_wall({.center = Vec2{400, 300}, .radius = 40});
  ring.add_row({.first = {.position = {400, 300}}, .count = 16});
  expect_survives(ring, 120, "no room");

  World slot;
  for (const double x : {395, 405}) slot.add_wall({.points = {{x, 0}, {x, 600}}});
  add_ball(slot, {401, 300});
  expect_survives(slot, 10, "no room");
}

TEST(Room, DiscsThatCanFitPartInSilence) {
  World world({.size = {100, 100}});
  world.add_row({.first = {.position = {50, 50}}, .count = 16});
  run(world, 2);
  EXPECT_LT(overlaps(world).worst, 1e-3);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Ledger, TakesNoRoundingForAnError) {
  World world({.bounds = kWrap});
  world.add_drag({.linear = 1});
  world.add_cloth(
      {.position = {10.1, 10.1}, .columns = 6, .rows = 6, .spacing = 13.7, .shear = true});
  run(world, 0.1);
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Ledger, BooksThePartingOfLinkedDiscsExactly) {
  World world({.bounds = kOpen});
  const BodyId ball = add_ball(world, {1, 0});
  world.add_disc({.fixed = true});
  world.add_spring({.from = ball, .to = Vec2{30, 0}, .length = 0, .stiffness = 4});
  run(world, 0.1);
  EXPECT_GT(world.position(ball).x, 19);
  EXPECT_LT(std::abs(world.energy().error), 1e-4 * world.energy().start);
}

TEST(Ledger, BooksTheWorkOfAReelInABlow) {
  World world({.bounds = kOpen});
  const BodyId bob = add_ball(world, {200, 0});
  world.add_rod({.from = Vec2{}, .to = bob, .length = 50});
  add_ball(world, {170, 0});
  world.step();
  world.step();
  ASSERT_GT(world.impact_count(), 0U);
  EXPECT_NEAR(world.energy().added / kinetic_energy(world), 1, 1e-6);
}

TEST(Ledger, BooksTheGravitationOfManyBirthsAndDeathsAtOnce) {
  World world({.bounds = kOpen});
  world.add_gravitation({.constant = 1e-3, .softening = 50});
  world.add_emitter(
      {.rate = 18'000, .lifetime = 0.04, .region = Box{0, 0, 800, 600}, .collides = false});
  run(world, 0.1);
  world.scatter({.count = 300, .collides = false});
  EXPECT_GT(world.body_count(), 600U);
  EXPECT_EQ(world.gravitation(world.forces()[0]).constant, 1e-3);
  EXPECT_LT(std::abs(world.energy().error / world.energy().potential), 1e-4);
}

TEST(Emitters, GiveUpBirthsThatAStepCannotAfford) {
  World world;
  world.add_row({.first = {.position = {400, 300}, .fixed = true}, .count = 2000});
  const EmitterId emitter =
      world.add_emitter({.position = {400, 300}, .rate = 3e8, .lifetime = 1e-12});
  world.step();
  EXPECT_TRUE(warns(world, "too many births"));
  EXPECT_LT(world.emitted(emitter), 200'000U);
}

}  // namespace
}  // namespace carom::lab
