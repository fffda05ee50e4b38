// The broad phase against the obvious way: trying all pairs.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include "broad/neighbours.hpp"
#include "state/surfaces.hpp"

namespace carom {
namespace {

constexpr double kDuration = 1.0 / 60;

using Key = std::tuple<std::uint32_t, std::uint32_t, int, int>;

Key key_of(const Pair& pair) { return {pair.a, pair.b, pair.image.x, pair.image.y}; }
Key unordered_key_of(const Pair& pair) {
  return key_of(pair.a < pair.b ? pair : Pair{pair.b, pair.a, -pair.image});
}

enum class Layout : std::uint8_t { kEven, kRow, kDiagonal, kTwoClouds, kStrays, kOnePoint };

/// A random crowd, searched once.
struct Crowd {
  State state;
  Budget budget{0, 0, 60};
  Neighbours neighbours;
  Random random;
  double unit;

  Crowd(std::uint64_t seed, int count, Layout layout, bool wraps, double size_ratio)
      : random(seed), unit(std::pow(10.0, random.within({-6, 6}))) {
    state.settings.size = Vec2{random.within({80, 600}), random.within({80, 600})} * unit;
    state.settings.bounds.type = wraps ? BoundsType::kWrap : BoundsType::kOpen;
    for (int index = 0; index < count; ++index) {
      const double radius = 30 * unit / std::pow(size_ratio, std::sqrt(random.fraction()));
      state.bodies.add({place(wraps ? Layout::kEven : layout, index),
                        random.heading() * (radius * random.within({0, 200}))},
                       {.radius = radius, .mass = 1, .material = {}, .filter = {}});
    }
  }

  Vec2 place(Layout layout, int index) {
    const Vec2 size = state.settings.size;
    const Vec2 point{random.within({0, size.x}), random.within({0, size.y})};
    switch (layout) {
      case Layout::kEven:
        break;
      case Layout::kRow:
        return {20 * point.x, 0};
      case Layout::kDiagonal:
        return Vec2{point.x, point.x} * 20;
      case Layout::kTwoClouds:
        return point + size * (index % 2 * 1e7);
      case Layout::kStrays:
        return index % 16 < 2 ? size * std::pow(1e3, index / 16 % 6) + point / 100 : point;
      case Layout::kOnePoint:
        return {};
    }
    return point;
  }

  void search() {
    Workers workers(1);
    neighbours.find(state, std::vector<Vec2>(state.bodies.rows()), kDuration, workers, budget);
  }

  [[nodiscard]] std::uint32_t count() const {
    return static_cast<std::uint32_t>(neighbours.mover_count());
  }

  [[nodiscard]] std::vector<Image> images() const {
    std::vector<Image> all;
    const int most = state.settings.bounds.type == BoundsType::kWrap ? 2 : 0;
    for (int x = -most; x <= most; ++x) {
      for (int y = -most; y <= most; ++y) {
        all.push_back({static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)});
      }
    }
    return all;
  }

  /// Whether `found` holds every pair that mover `a` has with movers from `first` on.
  [[nodiscard]] bool lists_all(const std::set<Key>& found, std::uint32_t a,
                               std::uint32_t first) const {
    const Wrapping wrapping(state.settings);
    for (const Image image : images()) {
      for (std::uint32_t b = first; b < count(); ++b) {
        const Envelope other = neighbours.envelope(b).moved_by(wrapping.offset(image));
        if (a != b && neighbours.envelope(a).meets(other) &&
            !found.contains(unordered_key_of({a, b, image}))) {
          return false;
        }
      }
    }
    return true;
  }

  std::set<Key> body_pairs() {
    std::set<Key> keys;
    for (const Pair& pair : neighbours.body_pairs()) keys.insert(unordered_key_of(pair));
    return keys;
  }
};

Crowd any_crowd() {
  const auto between = [](int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
  };
  const auto seed = static_cast<std::uint64_t>(between(1, 1'000'000));
  const int count = between(1, 250);
  const auto layout = static_cast<Layout>(between(0, 5));
  const bool wraps = between(0, 2) == 0;
  return {seed, count, layout, wraps, std::pow(3.0, between(1, 6))};
}

RC_GTEST_PROP(BroadPhase, ListsEveryPairThatMeetsExactlyOnce, ()) {
  Crowd crowd = any_crowd();
  crowd.search();
  const std::set<Key> found = crowd.body_pairs();
  RC_ASSERT(found.size() == crowd.neighbours.body_pairs().size());
  for (std::uint32_t a = 0; a < crowd.count(); ++a) RC_ASSERT(crowd.lists_all(found, a, a + 1));
}

RC_GTEST_PROP(BroadPhase, RenewedEnvelopeFindsEveryNeighbourExactlyOnce, ()) {
  Crowd crowd = any_crowd();
  crowd.search();
  for (int renewal = 0; renewal < 100; ++renewal) {
    const auto mover = static_cast<std::uint32_t>(crowd.random.bits() % crowd.count());
    const Arc arc{crowd.place(Layout::kEven, 0), crowd.random.heading() * (1000 * crowd.unit), {}};
    crowd.neighbours.renew(crowd.state, mover, arc, kDuration, 0);

    const std::set<Key> found = crowd.body_pairs();
    RC_ASSERT(found.size() == crowd.neighbours.body_pairs().size());
    RC_ASSERT(crowd.lists_all(found, mover, 0));
  }
}

RC_GTEST_PROP(BroadPhase, ListsExactlyTheSurfacesInEachEnvelope, ()) {
  Crowd crowd = any_crowd();
  for (int wall = 0; wall < 20; ++wall) {
    const Vec2 from = crowd.place(Layout::kEven, 0);
    crowd.state.walls.add(
        {.points = {from, crowd.place(Layout::kEven, 0)}, .thickness = wall % 3 * crowd.unit});
  }
  crowd.state.walls.add({.center = crowd.state.settings.size / 2, .radius = 35 * crowd.unit});
  crowd.search();

  const Wrapping wrapping(crowd.state.settings);
  std::vector<Surface> surfaces;
  list_surfaces(crowd.state, surfaces);
  std::multiset<Key> wanted;
  for (const Image image : crowd.images()) {
    for (std::uint32_t mover = 0; mover < crowd.count(); ++mover) {
      const Envelope seen = crowd.neighbours.envelope(mover).moved_by(-wrapping.offset(image));
      for (std::uint32_t index = 0; index < surfaces.size(); ++index) {
        if (is_within(surfaces[index].shape, seen.center, seen.reach)) {
          wanted.insert(key_of({mover, index, image}));
        }
      }
    }
  }
  std::multiset<Key> found;
  for (const Pair& pair : crowd.neighbours.surface_pairs()) found.insert(key_of(pair));
  RC_ASSERT(found == wanted);
}

TEST(BroadPhase, GiantAndStraysAddOnlyTheirOwnPairs) {
  const auto pairs_with = [](const std::vector<Envelope>& extras) {
    Crowd crowd(1, 0, Layout::kEven, false, 1);
    const auto add = [&](Vec2 position, double radius) {
      crowd.state.bodies.add({position, {}},
                             {.radius = radius, .mass = 1, .material = {}, .filter = {}});
    };
    for (int y = 0; y < 50; ++y) {
      for (int x = 0; x < 50; ++x) add({2.05 * x, 2.05 * y}, 1);
    }
    for (const Envelope& extra : extras) add(extra.center, extra.reach);
    crowd.search();
    return crowd.neighbours.body_pairs().size();
  };
  EXPECT_EQ(pairs_with({}), 2U * 50 * 49);
  EXPECT_EQ(pairs_with({{{-2000, 0}, 1000}, {{1e9, 3}, 1}, {{-1e20, 1e20}, 1}}), pairs_with({}));
}

}  // namespace
}  // namespace carom
