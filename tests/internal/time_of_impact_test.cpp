#include "collide/time_of_impact.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "collide/shape.hpp"

namespace carom {
namespace {

TEST(TimeOfImpact, DropOntoAPostTakesTheTimeOfFreeFall) {
  const Arc drop{{6, -108}, {}, {0, 1000}};
  EXPECT_NEAR(time_to_enter_circle(drop, 10, {1}), std::sqrt(2 * 100 / 1000.0), 1e-15);
  EXPECT_EQ(time_to_enter_circle(drop, 10, {0.4}), kNever);
}

TEST(TimeOfImpact, ThrowOffACircleComesBackToIt) {
  EXPECT_NEAR(time_to_enter_circle({{0, -10}, {0, -50}, {0, 1000}}, 10, {1}), 0.1, 1e-15);
  EXPECT_NEAR(time_to_leave_circle({{0, 10}, {0, -50}, {0, 1000}}, 10, {1}), 0.1, 1e-15);
}

TEST(TimeOfImpact, OverlapHitsAtOnceOnlyIfItDeepens) {
  EXPECT_EQ(time_to_enter_circle({{5, 0}, {-1, 0}, {}}, 10, {1}), 0);
  EXPECT_EQ(time_to_enter_circle({{5, 0}, {1, 0}, {}}, 10, {1}), kNever);
}

TEST(TimeOfImpact, GrazeWithinTheSlackIsNoImpact) {
  const Arc graze{{-100, 9.999}, {200, 0}, {}};
  EXPECT_EQ(time_to_enter_circle(graze, 10, {1, 0.002}), kNever);
  EXPECT_LT(time_to_enter_circle(graze, 10, {1, 0.0005}), 0.5);
}

TEST(TimeOfImpact, FarOffBulletLandsOnTheCircle) {
  const Arc bullet{{-1e8, 0.6}, {1e9, 0}, {}};
  EXPECT_NEAR(bullet.position_at(time_to_enter_circle(bullet, 1, {1})).x, -0.8, 1e-7);
}

/// The first of many instants at which the disc overlaps one of the shapes.
double first_sampled_overlap(std::span<const Shape> shapes, const Arc& arc, double radius) {
  constexpr int kSamples = 2000;
  for (int sample = 0; sample <= kSamples; ++sample) {
    const double time = static_cast<double>(sample) / kSamples;
    for (const Shape& shape : shapes) {
      if (is_within(shape, arc.position_at(time), radius)) return time;
    }
  }
  return kNever;
}

TEST(TimeOfImpact, TouchesAndIsNeverLaterThanSampling) {
  using Kind = Shape::Kind;
  const std::vector<std::vector<Shape>> obstacles{{{Kind::kPlane, {0, 20}, {0, -1}}},
                                                  {{Kind::kPost, {}, {}, 0, 8}},
                                                  {{Kind::kRing, {}, {}, 25, 1}},
                                                  {{Kind::kFace, {0, -15}, {1, 0}, 30},
                                                   {Kind::kPost, {0, -15}, {}},
                                                   {Kind::kPost, {0, 15}, {}}}};
  constexpr double kRadius = 3;

  Random random(7);
  for (const std::vector<Shape>& shapes : obstacles) {
    int hits = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const Arc arc{random.heading() * random.within({0, 40}),
                    random.heading() * random.within({0, 150}),
                    random.heading() * (trial % 3 * 200)};
      const double sampled = first_sampled_overlap(shapes, arc, kRadius);
      if (sampled == 0) continue;

      double time = kNever;
      for (const Shape& shape : shapes)
        time = std::min(time, time_to_touch(shape, arc, kRadius, {1}));
      ASSERT_LE(time, sampled);
      if (time == kNever) continue;
      ++hits;
      const auto is_near = [&](double reach) {
        return std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
          return is_within(shape, arc.position_at(time), reach);
        });
      };
      ASSERT_TRUE(is_near(kRadius + 1e-10) && !is_near(kRadius - 1e-10));
    }
    EXPECT_GT(hits, 30);
  }
}

}  // namespace
}  // namespace carom
