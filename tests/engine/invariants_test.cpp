// What holds for every scene: conservation, and the same bits from the same state.
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "expect.hpp"
#include "pick.hpp"

// Needs GoogleTest first.
#include <rapidcheck/gtest.h>

namespace carom::lab {
namespace {

WorldDef any_area() {
  return {.size = {1.0 * pick("width", 150, 400), 1.0 * pick("height", 150, 400)},
          .rate = 1.0 * pick("rate", 20, 144),
          .seed = static_cast<std::uint64_t>(pick("seed", 1, 1'000'000))};
}

WorldDef lossy(WorldDef def) {
  def.restitution = pick("restitution, %", 0, 100) / 100.0;
  def.friction = pick("friction, %", 0, 100) / 100.0;
  return def;
}

WorldDef with_gravity(WorldDef def) {
  def.gravity = {1.0 * pick("gravity x", 0, 300), 1.0 * pick("gravity y", 0, 1000)};
  return def;
}

void add_any_scenery(World& world) {
  world.scatter({.count = static_cast<std::size_t>(pick("pegs", 0, 5)), .fixed = true});
  for (int walls = pick("walls", 0, 2); walls > 0; --walls) {
    const auto coordinate = [] { return 1.0 * pick("wall coordinate", 0, 150); };
    world.add_wall({.points = {{coordinate(), coordinate()}, {150.5, coordinate()}},
                    .thickness = 1.0 * pick("thickness", 0, 4)});
  }
  if (pick("rings", 0, 1) == 1) world.add_wall({.center = Vec2{100, 100}, .radius = 40});
}

void add_any_discs(World& world) {
  world.scatter({.count = static_cast<std::size_t>(pick("heavy discs", 0, 2)),
                 .radius = {5, 15},
                 .speed = {0, 300},
                 .density = pick("their density", 1, 10)});
  world.scatter({.count = static_cast<std::size_t>(pick("discs", 2, 40)),
                 .radius = {2, 7},
                 .speed = {50, 1.0 * pick("top speed", 100, 3000)},
                 .spin = {-10, 10}});
}

RC_GTEST_PROP(AnyScene, ElasticKeepsItsEnergyAndNothingOverlaps, ()) {
  World world(with_gravity(any_area()));
  add_any_scenery(world);
  add_any_discs(world);
  const double energy = total_energy(world);
  while (world.time() < 1) {
    world.step();
    RC_ASSERT(std::abs(total_energy(world) / energy - 1) < 1e-9);
    RC_ASSERT(worst_wall_overlap(world) < 1e-6);
  }
  RC_ASSERT(overlaps(world).worst < 1e-6);
  RC_ASSERT(world.warnings().empty());
}

RC_GTEST_PROP(AnyScene, LossyNeverGainsEnergyOrLetsADiscOut, ()) {
  World world(lossy(with_gravity(any_area())));
  add_any_scenery(world);
  add_any_discs(world);
  const double start = total_energy(world);
  for (double least = start; world.time() < 1.5; least = std::min(least, total_energy(world))) {
    world.step();
    RC_ASSERT(total_energy(world) < least + 1e-3 * start);
    RC_ASSERT(worst_wall_overlap(world) < 0.5);
  }
  RC_ASSERT(overlaps(world).worst < 0.5);
  RC_ASSERT(std::abs(world.energy().error) < 0.01 * start);
}

RC_GTEST_PROP(AnyScene, WithoutWallsKeepsItsMomentum, ()) {
  WorldDef def = lossy(any_area());
  def.bounds = pick("wraps", 0, 1) == 1 ? kWrap : kOpen;
  World world(def);
  add_any_discs(world);
  const Vec2 momentum = total_momentum(world);
  const double angular = angular_momentum(world);
  const double scale = std::sqrt(kinetic_energy(world) * 1e4);  // The mass is of that order.
  run(world, 1);
  RC_ASSERT(length(world.momentum() - momentum) < 1e-11 * scale);
  if (def.bounds.type == BoundsType::kOpen) {
    RC_ASSERT(std::abs(angular_momentum(world) - angular) < 1e-3 * scale);
  }
}

/// Chains of every kind, hung from pins or loose, and perhaps a cloth and a stirrer.
void add_any_links(World& world, bool with_cloth) {
  const double width = world.settings().size.x;
  for (int chain = pick("chains", 1, 2); chain > 0; --chain) {
    const double y = 25.0 * chain;
    world.add_chain({.from = Vec2{20, y},
                     .to = Vec2{width * 0.6, y},
                     .count = static_cast<std::size_t>(pick("links", 2, 6)),
                     .pinned = pick("hangs", 0, 1) == 1 ? PinnedEnds::kFrom : PinnedEnds::kNone,
                     .radius = 4,
                     .solid = pick("solid", 0, 1) == 1,
                     .frequency = pick("springy", 0, 1) == 1
                                      ? std::optional(1.0 * pick("hertz", 2, 30))
                                      : std::nullopt});
  }
  if (with_cloth) {
    world.add_cloth({.position = {20, 70},
                     .columns = 7,
                     .rows = 7,
                     .spacing = 10,
                     .radius = 2,
                     .solid = false});
  }
}

RC_GTEST_PROP(AnyLinks, ElasticKeepsItsEnergy, ()) {
  World world(with_gravity(any_area()));
  add_any_links(world, false);
  world.scatter({.count = static_cast<std::size_t>(pick("discs", 0, 8)),
                 .radius = {3, 7},
                 .speed = {50, 500}});
  const double start = total_energy(world);
  run(world, 0.4);
  RC_ASSERT(std::abs(total_energy(world) - start) <= 0.01 * start);
  RC_ASSERT(total_lost(world) == 0);
  RC_ASSERT(worst_wall_overlap(world) < 0.01);
}

RC_GTEST_PROP(AnyLinks, LossyAccountsForItsEnergyAndACopyRunsOnIdentically, ()) {
  World world(lossy(with_gravity(any_area())));
  add_any_links(world, pick("cloths", 0, 3) == 3);
  world.scatter({.count = static_cast<std::size_t>(pick("discs", 0, 8)),
                 .radius = {3, 7},
                 .speed = {50, 500}});
  run(world, 0.3);
  World copy = world;
  run(world, 0.1);
  run(copy, 0.1);
  RC_ASSERT(copy.hash() == world.hash());
  const Energy energy = world.energy();
  RC_ASSERT(energy.kinetic + energy.potential <= 1.01 * energy.start);
  RC_ASSERT(std::abs(energy.error) <= 0.01 * energy.start);
  RC_ASSERT(escaped(world) == 0);
}

void expect_same_future(World& original, World& copy, double seconds) {
  run(original, seconds);
  run(copy, seconds);
  EXPECT_EQ(copy.hash(), original.hash());
  EXPECT_EQ(copy.impact_count(), original.impact_count());
  EXPECT_EQ(copy.energy().error, original.energy().error);
  EXPECT_EQ(copy.pressure(), original.pressure());
}

RC_GTEST_PROP(AnyScene, CopyRunsOnIdentically, ()) {
  World world(lossy(with_gravity(any_area())));
  add_any_scenery(world);
  add_any_discs(world);
  run(world, pick("tenths of a second before the copy", 0, 10) / 10.0);
  World copy = world;
  run(world, 0.3);
  run(copy, 0.3);
  RC_ASSERT(copy.hash() == world.hash());
}

TEST(Copy, RunsOnIdenticallyFromTheMiddleOfAHeap) {
  World world = make_gas({.count = 400}, {.gravity = kDown, .restitution = 0.6, .friction = 0.3});
  for (int stage = 0; stage < 4; ++stage) {
    World copy = world;
    expect_same_future(world, copy, 0.4);
  }
}

TEST(Copy, RunsOnIdenticallyAfterRemovalsAndWithPushesPending) {
  World world = make_heap(200, 0.3, 0.3);
  const std::vector<BodyId> bodies = world.bodies();
  world.set_fixed(bodies[100], true);
  world.step();
  for (std::size_t index = 0; index < bodies.size(); index += 3) world.remove(bodies[index]);
  world.apply_force(bodies[1], {0, -1e6});
  World copy = make_heap(20, 0, 0);
  copy = world;
  const ScatterDef more{.count = 9, .radius = 3, .speed = 50};
  EXPECT_EQ(copy.scatter(more), world.scatter(more));
  expect_same_future(world, copy, 1);
}

TEST(Copy, IsIndependent) {
  World world;
  const BodyId ball = world.add_disc({.name = "ball", .position = {50, 50}, .velocity = {9, 0}});
  const World copy = world;
  world.step();
  world.remove(ball);
  EXPECT_EQ(copy.find_body("ball"), ball);
  EXPECT_EQ(copy.position(ball), (Vec2{50, 50}));
}

// A world has to be this large before a step is shared out.
TEST(Threads, ChangeNoBit) {
  for (const WorldDef& def : {WorldDef{.bounds = kWrap},
                              WorldDef{.gravity = kDown, .restitution = 0.5, .friction = 0.2}}) {
    World alone = make_gas({.count = 7000, .cover = 0.45}, def);
    World shared = alone;
    alone.set_threads(1);
    for (const int threads : {2, 5}) {
      shared.set_threads(threads);
      expect_same_future(alone, shared, 0.15);
    }
  }
}

TEST(Hash, FollowsEveryPartOfThePhysicalState) {
  World world({.bounds = kOpen});
  const BodyId ball = add_ball(world, {1, 1});
  const std::vector<std::function<void()>> changes{
      [&] { world.step(); },
      [&] { world.set_position(ball, {1, std::nextafter(1.0, 2.0)}); },
      [&] { world.set_velocity(ball, {1e-300, 0}); },
      [&] { world.set_angle(ball, 1); },
      [&] { world.set_spin(ball, 1); },
      [&] { world.set_radius(ball, 1); },
      [&] { world.set_mass(ball, 2); },
      [&] { world.set_friction(ball, 1); },
      [&] { world.set_ignores(ball, {1}); },
      [&] { world.apply_torque(ball, 1); },
      [&] { world.set_gravity({0, 1}); },
      [&] { world.add_wall({.points = {{0, 0}, {1, 1}}}); },
      [&] { world.add_drag({}); },
      [&] { world.remove(world.scatter({}).front()); }};
  std::set<std::uint64_t> seen{world.hash()};
  for (const auto& change : changes) {
    change();
    EXPECT_TRUE(seen.insert(world.hash()).second) << seen.size();
  }

  world.set_name(ball, "ball");
  world.set_color(ball, Color{});
  world.remove(world.add_disc({}));
  EXPECT_TRUE(seen.contains(world.hash()));
}

}  // namespace
}  // namespace carom::lab
