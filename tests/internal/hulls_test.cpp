// The vector narrow phase, held against the general one.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#include "base/random.hpp"
#include "collide/manifold.hpp"
#include "wide/hull_kernel.hpp"

namespace carom {
namespace {

/// A polygon, and how it stands.
struct Posed {
  Polygon polygon;
  double radius;
  MovingFrame frame;
};

Posed any_posed(Random& random, std::size_t corners, double rounding, Vec2 position) {
  const double size = 0.5 + random.fraction();
  std::vector<Vec2> points;
  for (std::size_t at = 0; at < corners; ++at) {
    const double turns =
        (static_cast<double>(at) + 0.4 * random.fraction()) / static_cast<double>(corners);
    points.push_back(corners == 1 ? Vec2{} : unit(2 * std::numbers::pi * turns) * size);
  }
  return {{points, rounding}, (corners == 1 ? 0 : size) + rounding, {{position, random.heading()}}};
}

/// For one pair, in every lane. Each body gets to its angle from another, by turning at its rim.
FoundPoints points_of(const Posed& a, const Posed& b, double turn) {
  std::array<Quad, 2> positions;
  std::array<WideFrame, 2> frames;
  const std::array hulls{Hull(a.polygon, a.radius), Hull(b.polygon, b.radius)};
  const std::array hull_by_place{hulls.data(), hulls.data() + 1};
  for (std::size_t place = 0; place < 2; ++place) {
    const Posed& body = place == 0 ? a : b;
    const Vec2 first_turn = turned(body.frame.turn, -turn);
    positions[place] = {static_cast<float>(body.frame.position.x),
                        static_cast<float>(body.frame.position.y),
                        static_cast<float>(turn * body.radius)};
    frames[place] = {static_cast<float>(first_turn.x), static_cast<float>(first_turn.y),
                     static_cast<float>(body.radius), static_cast<float>(body.polygon.rounding)};
  }
  ManifoldBlock block{};
  block.b.fill(WideBlock::kFloatsPerQuad);
  block.points[0].force.fill(1);  // So that a graze counts.
  FoundPoints found{};
  find_points_of_hulls(
      block, {}, {positions.data(), nullptr, nullptr, nullptr, frames.data(), hull_by_place.data()},
      found);
  return found;
}

TEST(Hulls, TouchWhereTheirPolygonsDo) {
  Random random(1);
  int touching = 0;
  for (std::size_t trial = 0; trial < 20'000; ++trial) {
    const std::size_t corners_a = 1 + trial % Hull::kMostCorners;
    const std::size_t corners_b = 2 + trial / Hull::kMostCorners % (Hull::kMostCorners - 1);
    const auto rounding_for = [&](std::size_t corners) {
      return corners < 3 || trial % 3 == 0 ? 0.3 : 0;
    };
    const Posed a = any_posed(random, corners_a, rounding_for(corners_a), {});
    const Posed b = any_posed(random, corners_b, rounding_for(corners_b),
                              random.heading() * (0.5 + 2 * random.fraction()));
    const ConvexPair pair{Convex::of(a.polygon), Convex::of(b.polygon)};
    const Manifold exact = collide(pair, a.frame, b.frame, {});
    // Deeper than its rounding, a shape has more than one way out.
    if (exact.separation > 0 || exact.separation < -0.1) continue;
    ++touching;

    SCOPED_TRACE(trial);
    const FoundPoints found = points_of(a, b, 20 * random.fraction() - 10);
    const Vec2 normal{found.normal_x[0], found.normal_y[0]};
    const auto& [first, second] = found.points;
    const FoundPoints::Point& deepest = first.gap[0] <= second.gap[0] ? first : second;
    ASSERT_NEAR(found.separation[0], exact.separation, 1e-4);
    ASSERT_NEAR(deepest.gap[0], exact.separation, 1e-4);
    ASSERT_GT(dot(normal, exact.normal), 0.999);

    // The point is on both surfaces, but for their overlap.
    const Vec2 point = normal * deepest.height_a[0] - perpendicular(normal) * deepest.lever_a[0];
    const Polygon dot_at_origin(std::array{Vec2{}}, 1e-9);
    for (const Posed* body : {&a, &b}) {
      ASSERT_LT(std::abs(separation(dot_at_origin, {point}, body->polygon, body->frame)),
                1e-4 - exact.separation);
    }
    ASSERT_NEAR(deepest.lever_b[0], cross(point - b.frame.position, normal), 1e-4);
  }
  EXPECT_GT(touching, 500);
}

}  // namespace
}  // namespace carom
