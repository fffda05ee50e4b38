#include "outline/region.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <numbers>

#include "collide/polygon.hpp"
#include "world/check.hpp"

namespace carom {
namespace {

constexpr double kDefaultRadius = 10;  // As for a body that is a disc.

std::vector<Vec2> box_corners(Vec2 size, double rounding) {
  check_between("rounding", rounding, 0, std::min(size.x, size.y) / 2);
  const Vec2 half = size / 2 - Vec2{rounding, rounding};
  return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
}

std::vector<Vec2> regular_corners(std::size_t sides, double radius, double rounding) {
  const double half_step = std::numbers::pi / static_cast<double>(sides);
  const double apothem = radius * unit(half_step).x;
  check_between("rounding", rounding, 0, apothem);
  std::vector<Vec2> points(sides);
  for (std::size_t at = 0; at < sides; ++at) {
    points[at] = perpendicular(unit(half_step * static_cast<double>(2 * at + 1))) *
                 (radius * (1 - rounding / apothem));
  }
  return points;
}

Outline convex_outline(const ShapeDef& shape) {
  const double radius = shape.radius.value_or(kDefaultRadius);
  if (shape.size) return {box_corners(*shape.size, shape.rounding), shape.rounding};
  if (shape.sides) return {regular_corners(*shape.sides, radius, shape.rounding), shape.rounding};
  if (!shape.points.empty()) return {shape.points};
  const double half = shape.length.value_or(0) / 2;
  return {{{-half, 0}, {half, 0}}, radius};
}

}  // namespace

Region region_of(const ShapeDef& shape) {
  if (!shape.path.empty()) throw Error("path", "is not supported yet");
  if (!shape.holes.empty()) throw Error("holes", "are not supported yet");
  Region region;
  region.outlines = {convex_outline(shape)};
  std::vector<Vec2>& points = region.outlines[0].points;
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() > 1 && points.back() == points[0]) points.pop_back();
  if (moments_of(region.outlines).mass < 0) std::reverse(points.begin(), points.end());
  region.moments = moments_of(region.outlines);
  if (!(region.moments.mass > 0)) throw Error("points", "must enclose an area");
  if (shape.points.empty()) region.moments.center = {};

  const std::size_t count = points.size();
  if (count > Polygon::kMostCorners) throw Error("points", "are too many as yet");
  region.pieces.emplace_back();
  for (std::size_t at = 0; at < count; ++at) {
    const Vec2 next = points[(at + 1) % count];
    if (cross(next - points[at], points[(at + 2) % count] - next) < 0) {
      throw Error("points", "must be convex as yet");
    }
    region.pieces[0].push_back({points[at]});
  }
  return region;
}

}  // namespace carom
