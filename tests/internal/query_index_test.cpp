// Queries keep an index. That must save work, and change no answer.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <functional>
#include <thread>
#include <tuple>
#include <vector>

#include "base/random.hpp"
#include "broad/lazy_index.hpp"
#include "world/internals.hpp"

namespace carom {
namespace {

Vec2 anywhere(Random& random) { return {random.within({20, 780}), random.within({20, 580})}; }

BodyId add_any_body(World& world, Random& random) {
  BodyDef def{.position = anywhere(random), .velocity = random.heading() * 300, .ignores = {0}};
  if (random.fraction() < 0.5) def.points = {{0, 0}, {15, 0}, {4, 4}, {0, 15}};
  return world.add_body(def);
}

WallId add_any_wall(World& world, Random& random) {
  const Vec2 start = anywhere(random);
  return world.add_wall({.points = {start, start + Vec2{40, 0}, start + random.heading() * 40}});
}

LinkId add_any_link(World& world, Random& random) {
  const BodyId body = add_any_body(world, random);
  const Vec2 anchor = world.position(body) + random.heading() * 19;
  return world.add_rod(
      {.from = anchor, .to = body, .solid = random.fraction() < 0.5, .ignores = {0}});
}

World cluttered_world(BoundsType bounds, Random& random) {
  World world({.bounds = {.type = bounds}});
  for (int count = 0; count < 150; ++count) add_any_body(world, random);
  for (int count = 0; count < 20; ++count) add_any_wall(world, random);
  for (int count = 0; count < 30; ++count) add_any_link(world, random);
  return world;
}

/// To one query of each kind.
auto answers(const World& world, std::uint64_t seed) {
  Random random(seed);
  const Vec2 at{random.within({-50, 850}), random.within({-50, 650})};
  const RayHit hit = world.cast_ray({at, anywhere(random)}).value_or(RayHit{});
  return std::tuple(world.query_point(at), world.query_box({at.x, at.y, 200, 200}),
                    world.query_shape({.position = at, .sides = 3, .radius = 90}),
                    world.query_links(at, 150), hit.target, hit.distance);
}

TEST(QueryIndex, AnswersAreThoseOfAScanAfterAnyChange) {
  Random random(1);
  const auto any_of = [&](const auto& ids) { return ids[random.bits() % ids.size()]; };
  const std::vector<std::function<void(World&)>> changes{
      [&](World& world) { world.step(); },
      [&](World& world) { add_any_body(world, random); },
      [&](World& world) { add_any_wall(world, random); },
      [&](World& world) { add_any_link(world, random); },
      [&](World& world) { world.scatter({.count = 3, .radius = 2, .ignores = {0}}); },
      [&](World& world) { world.remove(any_of(world.bodies())); },
      [&](World& world) { world.remove(any_of(world.walls())); },
      [&](World& world) { world.remove(any_of(world.links())); },
      [&](World& world) { world.set_position(any_of(world.bodies()), anywhere(random)); },
      [&](World& world) { world.set_solid(any_of(world.links()), true); },
      [&](World& world) { world.set_thickness(any_of(world.links()), 30); },
      [&](World& world) {
        for (const BodyId body : world.bodies()) {
          if (!world.outlines(body).empty()) world.set_angle(body, random.within({-0.5, 0.5}));
        }
      },
      [&](World& world) {
        // Enough that the holes are closed.
        std::vector<BodyId> added(1000);
        for (BodyId& body : added) body = world.add_disc({.position = anywhere(random)});
        world.remove(world.bodies()[0]);
        for (const BodyId body : added) world.remove(body);
      }};
  for (const BoundsType bounds : {BoundsType::kOpen, BoundsType::kWrap}) {
    World world = cluttered_world(bounds, random);
    for (std::size_t change = 0; change < 2 * changes.size(); ++change) {
      changes[change % changes.size()](world);
      for (int query = 0; query < 30; ++query) {
        const std::uint64_t seed = random.bits();
        // A copy has no index yet.
        ASSERT_TRUE(answers(world, seed) == answers(World(world), seed)) << change;
      }
    }
  }
}

TEST(QueryIndex, ThreadsMayAskAtOnce) {
  Random random(2);
  World world = cluttered_world(BoundsType::kOpen, random);
  for (int round = 0; round < 10; ++round) {
    world.set_position(add_any_body(world, random), anywhere(random));
    const auto ask = [](const World& asked) {
      std::vector<decltype(answers(asked, 0))> all(50);
      for (std::size_t seed = 0; seed < all.size(); ++seed) all[seed] = answers(asked, seed);
      return all;
    };
    const auto alone = ask(World(world));
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads)
      thread = std::thread([&] { EXPECT_TRUE(ask(world) == alone); });
    for (std::thread& thread : threads) thread.join();
  }
}

TEST(QueryIndex, ALoneQueryBuildsNothingAndManyShareOneTree) {
  constexpr std::uint64_t kCount = 2000;
  World world;
  const std::vector<BodyId> bodies = world.scatter({.count = kCount, .radius = 1});
  const LazyIndex& index = Internals::indexes(world).bodies;
  for (int step = 0; step < 20; ++step) {
    world.step();
    (void)world.query_point({1, 1});
  }
  EXPECT_EQ(index.work(), 20 * kCount);
  for (std::size_t query = 0; query < 500; ++query) {
    EXPECT_EQ(world.query_point(world.position(bodies[query])).size(), 1U);
    world.remove(bodies[query]);
  }
  EXPECT_LE(index.work(), 24 * kCount);
}

TEST(QueryIndex, StraysDoNotSpoilTheTree) {
  Random random(3);
  PackedTree tree;
  for (std::uint64_t item = 0; item < 20'000; ++item) {
    tree.add(Extent::around(anywhere(random) * (item % 5000 == 0 ? 1e12 : 1), 1), item);
  }
  tree.build();
  int looks = 0;
  for (int query = 0; query < 100; ++query) {
    const Extent place = Extent::around(anywhere(random), 0);
    const auto distance = [&](const Extent& box) {
      ++looks;
      return box.meets(place) ? 0.0 : 1.0;
    };
    tree.search_nearest(distance, 0.0, [](std::uint64_t) {});
  }
  EXPECT_LT(looks, 100 * 200);
}

}  // namespace
}  // namespace carom
