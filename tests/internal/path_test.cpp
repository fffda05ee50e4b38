// SVG path data means what it does in a browser.
#include "outline/path.hpp"

#include <gtest/gtest.h>

#include <carom/error.hpp>

#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "base/numbers.hpp"
#include "base/random.hpp"
#include "tiling.hpp"

namespace carom {
namespace {

Solid filled(const std::string& path, FillRule rule = FillRule::kNonZero) {
  const ShapeDef shape{.path = path, .fill_rule = rule};
  return make_solid({&shape, 1}, 1);
}

TEST(Path, SpellingsOfOneFigureAgree) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"M1 1 L4 1 L4 3 L1 3 Z", "\n m1,1h3v2H1z\t"},
      {"M1 1 L4 1 L4 3", "m1 1 3 0 0 2"},
      {"M0.5 0.5 L-0.5 10 L-2 -0.25", "M.5.5-.5+1e1-2.-25E-2"},
      {"M1 1 L2 1 L2 2 Z M1 1 L0 1 L0 0 Z M5 5 L6 5 L6 6", "M1 1h1v1zh-1v-1zm4 4h1v1"},
      {"M0 0 C0 2 3 2 3 0 C3 -2 6 -4 6 0", "m0 0c0 2 3 2 3 0s3-4 3 0"},
      {"M0 0 Q3 6 6 0 Q9 -6 12 0 Q15 6 18 0", "m0 0q3 6 6 0t6 0 6 0"},
      {"M0 0 Q3 6 6 0 C6 0 9 3 9 0", "M0 0Q3 6 6 0S9 3 9 0"},
      {"M0 0 A2 2 0 1 0 1 1", "m0 0a-2 2 0 101 1"},
      {"M0 0 A2 2 0 0 1 4 0", "M0 0A1 1 0 0 1 4 0"},
      {"M0 0 L4 0 L4 4", "M0 0A0 1 0 0 1 4 0V4"},
  };
  for (const auto& [plain, terse] : pairs) {
    EXPECT_EQ(flatten(read_path(plain)), flatten(read_path(terse))) << terse;
  }
}

TEST(Path, CurvesEncloseTheirAreas) {
  constexpr double kPi = std::numbers::pi;
  const std::vector<std::pair<std::string, double>> areas{
      {"M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0", kPi},
      {"M-1e-9 0a1e-9 1e-9 0 0 0 2e-9 0a1e-9 1e-9 0 0 0-2e-9 0", kPi * 1e-18},
      {"M0 0H1A1 1 0 0 1 0 1", kPi / 4},
      {"M0 0H1A1 1 0 0 0 0 1", 1 - kPi / 4},
      {"M0 0H1A1 1 0 1 0 0 1", 3 * kPi / 4},
      {"M0 0H1A1 1 0 1 1 0 1", 1 + 3 * kPi / 4},
      {"M-3-3A4.2426407 1 45 0 0 3 3", kPi * 4.2426407 / 2},
      {"M0 0Q1 2 2 0", 4.0 / 3},
      {"M0 0C0 1 1 1 1 0", 0.6},
  };
  for (const auto& [path, area] : areas) EXPECT_NEAR(filled(path).mass / area, 1, 0.01) << path;
  EXPECT_GT(filled("M-3-3A4.2426407 1 45 0 0 3 3").geometry->center.y, 0.25);
}

TEST(Path, ALetterIsAFewDozenPartsHoweverLongItsWord) {
  const std::string o = "a5 7 0 0 0 10 0a5 7 0 0 0-10 0zm2 0a3 5 0 0 1 6 0a3 5 0 0 1-6 0z";
  const Solid one = filled("M0 0" + o);
  EXPECT_LE(one.geometry->parts.size(), 48U);
  EXPECT_NEAR(filled("M0 0" + o + "M900 0" + o).mass / one.mass, 2, 1e-9);
}

TEST(Path, AGapFromRoundedNumbersMakesNoCorner) {
  EXPECT_EQ(filled("m0 0 30.0001 0 0 20-30-20.0001z").geometry->outlines[0].points.size(), 3U);
  EXPECT_NEAR(filled("M0 0H1000V1e-4H0").mass, 0.1, 1e-12);
}

TEST(Path, EachIslandIsFollowedByItsHoles) {
  const Solid solid = filled("M1 1v1h1V1zM5 0h3v3H5zM0 0h3v3H0zM6 1v1h1V1z");
  std::vector<std::pair<double, bool>> found;
  for (const Outline& outline : solid.geometry->outlines) {
    found.emplace_back(outline.points[0].x, outline.is_hole);
  }
  EXPECT_EQ(found, (decltype(found){{0, false}, {1, true}, {5, false}, {6, true}}));
}

int winding_about(const std::vector<Ring>& rings, Vec2 point) {
  int winding = 0;
  for (const Ring& ring : rings) {
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const Vec2 from = ring[at] - point;
      const Vec2 to = ring[(at + 1) % ring.size()] - point;
      if (from.y <= 0 && to.y > 0 && cross(from, to) > 0) ++winding;
      if (from.y > 0 && to.y <= 0 && cross(from, to) < 0) --winding;
    }
  }
  return winding;
}

/// On a coarse lattice, many lines run over each other or through one point. A turn makes them miss
/// by a rounding, and `noise` by more.
std::string scribble(Random& random, double noise) {
  const Vec2 turn = random.fraction() < 0.3 ? Vec2{1, 0} : random.heading();
  const std::uint64_t places = random.fraction() < 0.7 ? 5 : 1000;
  const auto coordinate = [&] {
    return static_cast<double>(random.bits() % places) / static_cast<double>(places) +
           noise * random.fraction();
  };
  std::string path = "M2 2h1v1z";  // So that it is never empty.
  for (std::uint64_t rings = 1 + random.bits() % 4; rings > 0; --rings) {
    path += 'M';
    for (std::uint64_t points = 3 + random.bits() % 10; points > 0; --points) {
      const Vec2 point = rotated({coordinate(), coordinate()}, turn);
      path += to_text(point.x) + ',' + to_text(point.y) + ' ';
    }
  }
  return path;
}

TEST(Path, PartsCoverJustWhatTheFillRuleDoes) {
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const double noise = trial % 3 == 0 ? std::pow(10, random.within({-14, -9})) : 0;
    const std::string path = scribble(random, noise);
    const FillRule rule = trial % 2 == 0 ? FillRule::kNonZero : FillRule::kEvenOdd;
    SCOPED_TRACE(path);
    const Solid solid = filled(path, rule);
    ASSERT_EQ(tiling::breach_of(solid), "");
    const std::vector<Ring> rings = flatten(read_path(path));
    for (int probe = 0; probe < 50; ++probe) {
      const Vec2 point = random.heading() * random.fraction();
      const int winding = winding_about(rings, point);
      const bool is_inside = (rule == FillRule::kNonZero ? winding : winding % 2) != 0;
      ASSERT_EQ(tiling::parts_over(*solid.geometry, point), is_inside ? 1 : 0);
    }
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Path, MistakesAreGivenWithTheirOffsets) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {" L1 1", "expected M or m at offset 1, got 'L'"},
      {"M0 0L1", "expected a number at offset 6, got the end"},
      {"M0 0L1,,2", "expected a number at offset 7, got ','"},
      {"M0 0X", "expected a command at offset 4, got 'X'"},
      {"M0 0z1", "expected a command at offset 5, got '1'"},
      {"M0 0\x1b", "expected a command at offset 4, got the byte 27"},
      {"M0 0L1e 1", "expected an exponent at offset 7, got ' '"},
      {"M0 0A1 1 0 2 0 1 1", "expected an arc's flag, 0 or 1, at offset 11, got '2'"},
      {"M0 0L1e999 0", "the number at offset 5 must be within 1e30 of 0"},
      {"M0 0", "must enclose an area"},
      {"M0 0L1 1 2 2z", "must enclose an area"},
      {"M0 0" + repeated("h1v1", 50'001), "must have at most 100000 lines and curves"},
      {repeated("m3 0a1 1 0 1 0 0 .1", 5000),
       "must have at most 100000 corners, with its curves as lines"},
  };
  for (const auto& [path, reason] : mistakes) {
    try {
      filled(path);
      ADD_FAILURE() << reason;
    } catch (const Error& error) {
      EXPECT_EQ(error.what(), "path: " + reason);
    }
  }
}

}  // namespace
}  // namespace carom
