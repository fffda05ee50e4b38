// Shapes become convex parts that tile them, with the mass and inertia of the closed forms.
#include <gtest/gtest.h>

#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "outline/solid.hpp"
#include "tiling.hpp"

namespace carom {
namespace {

using Points = std::vector<Vec2>;
using std::numbers::pi;

Solid solid_of(const ShapeDef& shape) { return make_solid({&shape, 1}, 1); }

Points square_about(Vec2 center, double half) {
  return {center + Vec2{-half, -half}, center + Vec2{half, -half}, center + Vec2{half, half},
          center + Vec2{-half, half}};
}

Points ell() { return {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}; }

void expect_moments(const Solid& solid, double mass, Vec2 center, double inertia) {
  EXPECT_NEAR(solid.mass / mass, 1, 1e-11);
  EXPECT_LE(length(solid.geometry->center - center), 1e-11 * solid.geometry->radius);
  EXPECT_NEAR(solid.mass * solid.unit_inertia / inertia, 1, 1e-10);
}

std::string complaint_about(const ShapeDef& shape) {
  try {
    solid_of(shape);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Outline, MassAndInertiaAreThoseOfTheClosedForms) {
  expect_moments(solid_of({.size = Vec2{4, 2}, .density = 3}), 24, {}, 40);
  expect_moments(solid_of({.radius = 2}), 4 * pi, {}, 8 * pi);
  expect_moments(solid_of({.length = 2, .radius = 1}), 4 + pi, {}, 16.0 / 3 + 1.5 * pi);
  expect_moments(solid_of({.points = ell()}), 5, {1.1, 1.1}, 217.0 / 30);
  expect_moments(solid_of({.points = square_about({}, 2), .holes = {square_about({}, 1)}}), 12, {},
                 40);
  for (const std::size_t sides : {3U, 6U, 16U, 17U, 1000U}) {
    const double step = 2 * pi / static_cast<double>(sides);
    const double area = pi * std::sin(step) / step;
    const Solid solid = solid_of({.sides = sides, .radius = 1});
    expect_moments(solid, area, {}, area * (2 + std::cos(step)) / 6);
    EXPECT_EQ(tiling::breach_of(solid), "");
    const Points& corners = solid.geometry->outlines[0].points;
    EXPECT_EQ(corners.front().y, corners.back().y);
    EXPECT_NEAR(corners.front().y, std::cos(step / 2), 1e-15);
  }
}

TEST(Outline, ACompoundWeighsEachShapeByItsDensity) {
  const std::vector<ShapeDef> shapes{{.position = {-3, 1}, .angle = pi / 2, .size = Vec2{2, 1}},
                                     {.position = {1, 1}, .size = Vec2{1, 1}, .density = 12}};
  const Solid solid = make_solid(shapes, 2, true);
  expect_moments(solid, 16, {0, 1}, 4 * (5.0 / 12 + 9) + 12 * (1.0 / 6 + 1));
  EXPECT_EQ(solid.geometry->parts[1].shape, 1U);
  EXPECT_EQ(tiling::parts_over(*solid.geometry, {-3, 1.9}), 1);
  EXPECT_EQ(tiling::parts_over(*solid.geometry, {-2.1, 1}), 0);
}

TEST(Outline, RepeatedAndCollinearPointsAreDroppedAndTheRestKeptExactly) {
  const Points corners{{0.1, 0.1}, {3.1, 0.4}, {1.3, 1.1}, {0.1, 2.9}};
  Points given{corners[0], corners[0], {1.1, 0.2}, {2.1, 0.3}, corners[1],
               corners[2], corners[3], {0.1, 1.7}, corners[0]};
  EXPECT_EQ(solid_of({.points = given}).geometry->outlines[0].points, corners);
  std::ranges::reverse(given);
  EXPECT_EQ(solid_of({.points = given}).geometry->outlines[0].points, corners);
}

TEST(Outline, RingsMayTouch) {
  // A hole with a corner on a slanted side, and one that is reached by a cut of no width.
  const Solid leaning = solid_of(
      {.points = {{0, 0}, {3, 0}, {0, 0.9}}, .holes = {{{1, 0.6}, {0.5, 0.1}, {1.5, 0.1}}}});
  EXPECT_NEAR(leaning.mass, 1.35 - 0.25, 1e-12);
  EXPECT_EQ(tiling::breach_of(leaning), "");
  const Points keyhole{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}, {-2, -2},
                       {-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
  expect_moments(solid_of({.points = keyhole}), 12, {}, 40);
}

Points star(Random& random, Vec2 center, Range radii, std::size_t count) {
  Points points;
  for (std::size_t at = 0; at < count; ++at) {
    const double turns =
        (static_cast<double>(at) + random.fraction() / 2) / static_cast<double>(count);
    points.push_back(center + unit(2 * pi * turns) * random.within(radii));
  }
  return points;
}

Points spiral(std::size_t count) {
  Points points(count);
  for (std::size_t at = 0; at < count / 2; ++at) {
    const double angle = 0.1 * static_cast<double>(at);
    points[at] = unit(angle) * (angle + 4);
    points[count - 1 - at] = unit(angle) * (angle + 1);
  }
  return points;
}

Points comb(std::size_t teeth, double lean) {
  const auto width = static_cast<double>(2 * teeth);
  Points points{{0, -1}, {width, -1}};
  for (std::size_t tooth = teeth; tooth > 0; --tooth) {
    const auto x = static_cast<double>(2 * tooth);
    points.insert(points.end(),
                  {{x, 0}, {x + lean * width, width}, {x - 1 + lean * width, width}, {x - 1, 0}});
  }
  return points;
}

/// The outline runs in the positive sense, and so do the holes.
void expect_tiled(ShapeDef shape, Random& random) {
  tiling::Sums sums;
  sums.add_ring(shape.points);
  for (const Points& hole : shape.holes) sums.add_ring(Points(hole.rbegin(), hole.rend()));
  if (random.fraction() < 0.5) std::ranges::reverse(shape.points);

  const Solid solid = solid_of(shape);
  const Vec2 center = sums.first / sums.area;
  expect_moments(solid, sums.area, center, sums.second - sums.area * length_squared(center));
  EXPECT_EQ(tiling::breach_of(solid), "");
  EXPECT_NEAR(tiling::outer_length(*solid.geometry) / sums.perimeter, 1, 1e-11);
  EXPECT_NEAR(solid.geometry->thickness * sums.perimeter / sums.area, 2, 1e-10);
  for (int probe = 0; probe < 20; ++probe) {
    const Vec2 point = center + random.heading() * (random.fraction() * solid.geometry->radius);
    EXPECT_LE(tiling::parts_over(*solid.geometry, point), 1);
  }
}

TEST(Outline, PartsTileRandomOutlinesWithHolesInAnyUnits) {
  Random random(1);
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const double scale = std::pow(10, random.within({-12, 12}));
    ShapeDef shape{.points = star(random, {}, {scale, 3 * scale}, 8 + random.bits() % 60)};
    for (const double x : {-0.4, 0.0, 0.4}) {
      if (random.fraction() < 0.5) continue;
      shape.holes.push_back(
          star(random, {x * scale, 0}, {0.05 * scale, 0.19 * scale}, 4 + random.bits() % 20));
    }
    expect_tiled(shape, random);
  }
}

// The work is held to a multiple of the points, so these would be refused if it were quadratic.
TEST(Outline, PartsTileLongSpiralsCombsAndStars) {
  Random random(2);
  expect_tiled({.points = spiral(10'000)}, random);
  expect_tiled({.points = comb(2500, 0)}, random);
  expect_tiled({.points = comb(2500, 0.5)}, random);
  expect_tiled({.points = star(random, {}, {1, 3}, 10'000)}, random);
}

TEST(Outline, PartsAreFew) {
  EXPECT_EQ(solid_of({.points = ell()}).geometry->parts.size(), 2U);
  EXPECT_EQ(solid_of({.points = square_about({}, 2), .holes = {square_about({}, 1)}})
                .geometry->parts.size(),
            4U);
  EXPECT_LE(solid_of({.sides = 64}).geometry->parts.size(), 8U);
}

TEST(Outline, RoundingLeavesTheSidesWhereTheyAre) {
  // A cross of rectangles, and four quarters of a disc about the corners (±1.5, ±0.5).
  const double cross_inertia = 6 * (9 + 4) / 12.0 + 2 * 0.5 * (1.25 / 12 + 1.75 * 1.75);
  const double quarters = pi / 4 * (0.125 + 2.5) + 4 * 2 * (1.5 + 0.5) * 0.125 / 3;
  const Points oblong{{-2, -1}, {2, -1}, {2, 1}, {-2, 1}};
  for (ShapeDef shape : {ShapeDef{.size = Vec2{4, 2}}, ShapeDef{.points = oblong}}) {
    shape.rounding = 0.5;
    expect_moments(solid_of(shape), 7 + pi / 4, {}, cross_inertia + quarters);
    shape.rounding = 1;
    expect_moments(solid_of(shape), 4 + pi, {}, 16.0 / 3 + 1.5 * pi);
    EXPECT_EQ(solid_of(shape).geometry->parts[0].polygon.corners.size(), 2U);
    shape.rounding = 1.001;
    EXPECT_TRUE(complaint_about(shape).starts_with("rounding: must be"));
  }
  // The circle within a triangle of sides 3, 4 and 5.
  expect_moments(solid_of({.points = {{0, 0}, {4, 0}, {0, 3}}, .rounding = 1}), pi, {1, 1}, pi / 2);
  // A chamfer that is smaller than the rounding goes with it.
  const Points chamfered{{-2, -1}, {2, -1}, {2, 0.9}, {1.9, 1}, {-2, 1}};
  EXPECT_NEAR(solid_of({.points = chamfered, .rounding = 0.5}).mass, 7 + pi / 4, 1e-12);
  // Only the five outer corners are rounded.
  EXPECT_NEAR(solid_of({.points = ell(), .rounding = 0.2}).mass, 5 - 5 * 0.04 * (1 - pi / 4),
              1e-12);
}

TEST(Outline, MistakesAreNamed) {
  const Points frame = square_about({}, 4);
  const std::vector<std::pair<ShapeDef, std::string>> mistakes{
      {{.points = {{0, 0}, {1, 1}}}, "points: must have at least 3"},
      {{.points = {{0, 0}, {0.1, 0.3}, {0.3, 0.9}}}, "points: must enclose an area"},
      {{.points = {{0, 0}, {1, 1}, {1, 0}, {0, 1}}},
       "points[2]: the edge from here crosses the edge from points[0]"},
      {{.points = {{0, 0}, {0, 3}, {3, 3}, {-1, 1}}},
       "points[0]: the edge from here crosses the edge from points[2]"},
      {{.points = {{0, 0}, {1, 1}, {2, 2}, {2, 0}, {1, 1}, {0, 2}}}, "points["},
      {{.points = {{0, 0}, {1, NAN}, {0, 1}}}, "points[1]: must be finite"},
      {{.points = {{0, 0}, {1, 0}, {0, 1e31}}}, "points[2]: must be within"},
      {{.points = square_about({}, 1e-35)}, "points: must be at least 1e-30 across"},
      {{.points = Points(limits::kMaxCorners + 1)}, "points: must have at most"},
      {{.points = frame, .holes = {square_about({9, 0}, 1)}}, "holes[0]["},
      {{.points = frame, .holes = {square_about({4, 0}, 1)}}, "holes[0]["},
      {{.points = frame, .holes = {square_about({}, 3), square_about({}, 1)}}, "holes[1]["},
      {{.points = frame, .holes = {{{0, 0}, {1, 1}, {2, 2}}}}, "holes[0]: must enclose an area"},
      {{.points = frame, .holes = {frame}}, "points: must enclose an area"},
      {{.holes = {frame}}, "holes: needs points"},
      {{.size = Vec2{1, 1}, .points = frame}, "points: cannot be given with size"},
      {{.size = Vec2{1, 1}, .radius = 1}, "radius: cannot be given with size"},
      {{.size = Vec2{1, 0}}, "size: must be above 0"},
      {{.sides = 2}, "sides: must be at least 3"},
      {{.length = 1, .rounding = 1}, "rounding: needs corners"},
      {{.points = ell(), .rounding = 0.6}, "rounding: must be"},
      {{.points = frame, .holes = {square_about({}, 3)}, .rounding = 0.6}, "rounding: must be"},
  };
  for (const auto& [shape, start] : mistakes) {
    EXPECT_EQ(complaint_about(shape).substr(0, start.size()), start);
  }
  try {
    make_solid(std::vector<ShapeDef>{{}, {.sides = 1}}, 1, true);
    ADD_FAILURE();
  } catch (const Error& error) {
    EXPECT_EQ(error.field(), "shapes[1].sides");
  }
}

}  // namespace
}  // namespace carom
