// Scattering shapes, and scattering among them. Overlaps are judged from the corners alone.
#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

std::vector<Segment> edges_of(const World& world, BodyId body) {
  const std::vector<Vec2> corners = world.corners(body);
  std::vector<Segment> edges;
  std::size_t first = 0;
  for (const Outline& outline : world.outlines(body)) {
    const std::size_t count = outline.points.size();
    for (std::size_t at = 0; at < count; ++at) {
      edges.push_back({corners[first + at], corners[first + (at + 1) % count]});
    }
    first += count;
  }
  return edges;
}

double distance_between(const Segment& a, const Segment& b) {
  const auto straddles = [](const Segment& line, const Segment& other) {
    const Vec2 along = line.to - line.from;
    return cross(along, other.from - line.from) * cross(along, other.to - line.from) < 0;
  };
  if (straddles(a, b) && straddles(b, a)) return -1;
  const auto from = [](Vec2 point, const Segment& to) {
    return to.from == to.to ? length(point - to.from) : distance_to_segment(point, to.from, to.to);
  };
  return std::min({from(a.from, b), from(a.to, b), from(b.from, a), from(b.to, a)});
}

/// The lines of a body, and how far it reaches beyond them.
struct Skeleton {
  std::vector<Segment> edges;
  double rounding = 0;

  Skeleton(const World& world, BodyId body) : edges(edges_of(world, body)) {
    rounding = edges.empty() ? world.radius(body) : world.outlines(body)[0].rounding;
    if (edges.empty()) edges.push_back({world.position(body), world.position(body)});
  }

  [[nodiscard]] bool encloses(Vec2 point) const {
    const auto passes_on_the_right = [&](const Segment& edge) {
      return (edge.from.y > point.y) != (edge.to.y > point.y) &&
             (cross(edge.to - edge.from, point - edge.from) > 0) == (edge.to.y > edge.from.y);
    };
    return std::ranges::count_if(edges, passes_on_the_right) % 2 == 1;
  }

  [[nodiscard]] bool overlaps(const Skeleton& other) const {
    for (const Segment& edge : edges) {
      for (const Segment& theirs : other.edges) {
        if (distance_between(edge, theirs) < rounding + other.rounding - 1e-9) return true;
      }
    }
    return encloses(other.edges[0].from) || other.encloses(edges[0].from);
  }
};

int count_overlaps(const World& world) {
  std::vector<Skeleton> earlier;
  int count = 0;
  for (const BodyId body : world.bodies()) {
    const Skeleton next(world, body);
    for (const Skeleton& other : earlier) count += next.overlaps(other) ? 1 : 0;
    earlier.push_back(next);
  }
  return count;
}

constexpr Range kAnyAngle{0, 2 * kPi};

TEST(ShapeScatter, OverlapsNothingOfAnyShape) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    World world({.size = {300, 300}, .seed = seed});
    world.add_box({.position = {150, 250}, .angle = 0.3, .size = Vec2{250, 20}, .fixed = true});
    world.add_polygon({.position = {120, 20}, .angle = 1, .path = "M0 0H90V30H30V90H0Z"});
    world.scatter({.count = 30, .angle = kAnyAngle, .path = "M5 5H29V11H11V29H5Z"});
    world.scatter({.count = 30, .radius = {5, 10}, .angle = kAnyAngle, .sides = 5});
    world.scatter({.count = 30, .radius = {2, 4}, .angle = kAnyAngle, .length = 20});
    world.scatter({.count = 30, .angle = kAnyAngle, .size = Vec2{20, 10}, .rounding = 3});
    world.scatter({.count = 100, .radius = {1, 4}});
    EXPECT_EQ(count_overlaps(world), 0);
  }
}

TEST(ShapeScatter, PacksPlanksMoreTightlyThanTheirCircles) {
  World world;
  const Box region{100, 100, 400, 60};
  const std::vector<BodyId> planks =
      world.scatter({.count = 40, .region = region, .size = Vec2{100, 2}});
  EXPECT_EQ(count_overlaps(world), 0);
  for (const BodyId plank : planks) {
    EXPECT_EQ(world.outlines(plank).data(), world.outlines(planks[0]).data());
    for (const Vec2 corner : world.corners(plank)) {
      EXPECT_TRUE(std::abs(corner.x - 300) <= 200 && std::abs(corner.y - 130) <= 30) << corner;
    }
  }
}

TEST(ShapeScatter, DrawsSizesAndAngles) {
  World world;
  std::set<double> radii;
  std::set<double> angles;
  for (const BodyId body :
       world.scatter({.count = 50, .radius = {5, 10}, .angle = {1, 2}, .sides = 4})) {
    EXPECT_NEAR(world.mass(body), 2 * world.radius(body) * world.radius(body), 1e-9);
    radii.insert(world.radius(body));
    angles.insert(world.angle(body));
  }
  EXPECT_TRUE(radii.size() == 50 && *radii.begin() >= 5 && *radii.rbegin() <= 10);
  EXPECT_TRUE(angles.size() == 50 && *angles.begin() >= 1 && *angles.rbegin() <= 2);
}

TEST(ShapeScatter, FillsAHollowBody) {
  World world;
  const BodyId frame =
      world.add_polygon({.position = {400, 300}, .path = "M-60-60H60V60H-60Z M-50-50V50H50V-50Z"});
  world.scatter({.count = 20, .radius = 3, .region = Box{340, 240, 120, 120}});
  world.scatter({.count = 20, .region = Box{340, 240, 120, 120}, .size = Vec2{11, 11}});
  EXPECT_EQ(count_overlaps(world), 0);

  // What the scatter has kept must follow a turn.
  for (const BodyId body : world.bodies()) {
    if (body != frame) world.remove(body);
  }
  world.scatter({.radius = 1, .region = Box{398, 298, 4, 4}});
  world.set_angle(frame, kPi / 4);
  world.scatter({.count = 100, .radius = 3, .region = Box{340, 240, 120, 120}});
  EXPECT_EQ(count_overlaps(world), 0);
}

TEST(ShapeScatter, KeepsToEitherSideOfWalls) {
  World world({.size = {200, 200}});
  const Vec2 center{100, 100};
  const Segment wall{{0, 20}, {200, 40}};
  world.add_wall({.center = center, .radius = 50, .thickness = 4});
  world.add_wall({.points = {wall.from, wall.to}, .thickness = 4});
  int inside = 0;
  for (const BodyId body : world.scatter({.count = 150, .angle = kAnyAngle, .size = Vec2{16, 4}})) {
    const bool is_inside = length(world.position(body) - center) < 50;
    inside += is_inside ? 1 : 0;
    for (const Segment& edge : edges_of(world, body)) {
      EXPECT_GE(distance_between(edge, wall), 2);
      EXPECT_TRUE(is_inside ? length(edge.from - center) <= 48
                            : distance_between(edge, {center, center}) >= 52);
    }
  }
  EXPECT_GT(inside, 10);
}

TEST(ShapeScatter, RefusesWhatCannotFit) {
  World world;
  const Box region{0, 0, 100, 100};
  EXPECT_EQ(refusal_of([&] {
              return world.scatter({.count = 95, .region = region, .size = Vec2{10, 10}});
            }),
            "count: cannot fit 95 bodies, which would cover 95% of the region");
  EXPECT_EQ(refusal_of([&] { return world.scatter({.region = region, .size = Vec2{120, 10}}); }),
            "region: leaves no room for a body that spans [120, 10] inside the bounds");
  EXPECT_EQ(world.hash(), World().hash());
}

}  // namespace
}  // namespace carom::lab
