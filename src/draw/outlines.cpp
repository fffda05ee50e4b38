#include "draw/outlines.hpp"

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"

#include <algorithm>
#include <cmath>

namespace carom::draw {
namespace {

struct Measures {
  double area = 0;
  double perimeter = 0;
};

/// By Steiner's formulas, which are exact for a convex outline and close for any other.
Measures measures_of(std::span<const Outline> outlines) {
  Measures sum;
  for (const Outline& outline : outlines) {
    const Vec2 first = outline.points.front();
    const double arcs = (outline.is_hole ? -kFullTurn : kFullTurn) * outline.rounding;
    double sides = 0;
    Vec2 last = outline.points.back();
    for (const Vec2 point : outline.points) {
      sum.area += cross(last - first, point - first) / 2;
      sides += length(point - last);
      last = point;
    }
    sum.area += (sides + arcs / 2) * outline.rounding;
    sum.perimeter += sides + arcs;
  }
  return sum;
}

void add_arc(Contour& contour, Vec2 center, Vec2 arm, double angle, double flatness) {
  constexpr double kMostChords = 1024;  // However far one zooms in.
  const double chords =
      std::clamp(std::ceil(angle * std::sqrt(length(arm) / (8 * flatness))), 1.0, kMostChords);
  const Vec2 step = turn_by(angle / chords);
  for (int chord = 0; chord <= static_cast<int>(chords); ++chord) {
    contour.push_back(center + arm);
    arm = rotated(arm, step);
  }
}

}  // namespace

double area_of(std::span<const Outline> outlines) { return measures_of(outlines).area; }

double thickness_of(std::span<const Outline> outlines) {
  const Measures measures = measures_of(outlines);
  return 2 * measures.area / measures.perimeter;
}

double thickness_of(const World& world, BodyId body) {
  const std::span<const Outline> outlines = world.outlines(body);
  return outlines.empty() ? world.radius(body) : thickness_of(outlines);
}

Vec2 local_center(const World& world, BodyId body) {
  return rotated(world.center(body) - world.position(body), turn_by(-world.angle(body)));
}

Extent extent_of(const World& world, BodyId body, double angle) {
  const std::span<const Outline> outlines = world.outlines(body);
  Extent extent;
  if (outlines.empty()) extent.hold({}, world.radius(body));
  const Vec2 turn = turn_by(angle);
  for (const Outline& outline : outlines) {
    for (const Vec2 point : outline.points) extent.hold(rotated(point, turn), outline.rounding);
  }
  return extent;
}

Contour contour_of(const Outline& outline, double margin, double flatness) {
  const std::vector<Vec2>& points = outline.points;
  const std::size_t count = points.size();
  const double radius = outline.rounding + margin;
  if (radius == 0) return points;

  Contour contour;
  if (count == 1) {
    add_arc(contour, points[0], {radius, 0}, kFullTurn, flatness);
    contour.pop_back();
    return contour;
  }
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 corner = points[index];
    const Vec2 before = corner - points[(index + count - 1) % count];
    const Vec2 after = points[(index + 1) % count] - corner;
    const Vec2 from = perpendicular(before) * (-radius / length(before));
    const Vec2 to = perpendicular(after) * (-radius / length(after));
    const double angle =
        count == 2 ? kFullTurn / 2 : std::atan2(cross(before, after), dot(before, after));
    if (angle > 0) {
      add_arc(contour, corner, from, angle, flatness);
    } else if (2 * radius * std::tan(-angle / 2) < std::min(length(before), length(after))) {
      contour.push_back(corner + (from + to) / (1 + std::cos(angle)));
    } else {
      // The sides are too short to meet. The loop that this makes lies inside the solid.
      contour.insert(contour.end(), {corner + from, corner, corner + to});
    }
  }
  return contour;
}

std::vector<Vec2> points_of(const Arc& arc, double flatness) {
  std::vector<Vec2> points;
  add_arc(points, arc.center, turn_by(arc.angles.low) * arc.radius,
          arc.angles.high - arc.angles.low, flatness);
  return points;
}

}  // namespace carom::draw
