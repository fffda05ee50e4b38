#include "draw/fields.hpp"

#include "base/vec2.hpp"
#include "draw/marks.hpp"
#include "draw/palette.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace carom::draw {
namespace {

// In points.
constexpr double kBetweenFieldMarks = 64;
constexpr double kFieldArrow = 34;
constexpr double kFieldRing = 6;
constexpr double kFieldLine = 1.2;

Color field_color(const Frame& frame, Color hue) {
  return faded(legible(hue, frame.background), frame.background, 0.5);
}

/// The places in view along one axis. They are spread evenly over a region, or else counted from
/// the origin, and lie a `share` of the way through each cell.
std::vector<double> lattice_along(Range seen, std::optional<Range> region, double spacing,
                                  double share) {
  double origin = 0;
  if (region) {
    const double span = region->high - region->low;
    const double cells = std::round(span / spacing);
    origin = region->low;
    seen = {std::max(seen.low, region->low), std::min(seen.high, region->high)};
    if (cells < 2) return {origin + share * span};
    spacing = span / cells;
  }
  const double first =
      origin + (std::ceil((seen.low - origin) / spacing - share) + share) * spacing;
  std::vector<double> places;
  const double room = std::min(seen.high - first, seen.high - seen.low);
  for (int cell = 0; cell * spacing <= room; ++cell) places.push_back(first + cell * spacing);
  return places;
}

std::vector<Vec2> lattice_in(const Viewport& viewport, const std::optional<Box>& region,
                             double share) {
  const auto along = [&](double Box::* low, double Box::* span) {
    const auto range_of = [&](const Box& box) { return Range{box.*low, box.*low + box.*span}; };
    return lattice_along(range_of(viewport.view),
                         region ? std::optional(range_of(*region)) : std::nullopt,
                         viewport.points(kBetweenFieldMarks), share);
  };
  const std::vector<double> columns = along(&Box::x, &Box::width);
  std::vector<Vec2> places;
  for (const double y : along(&Box::y, &Box::height)) {
    for (const double x : columns) places.push_back({x, y});
  }
  return places;
}

}  // namespace

void add_charge_sign(Frame& frame, Vec2 center, double radius, double charge, Color ground) {
  const Color color = with_alpha(ink_color(ground), ground.alpha);
  const double width = std::max(0.36 * radius, frame.viewport.points(1));
  frame.add(Stroke{center - Vec2{radius, 0}, center + Vec2{radius, 0}, width, color});
  if (charge > 0)
    frame.add(Stroke{center - Vec2{0, radius}, center + Vec2{0, radius}, width, color});
}

// The two lattices are staggered, so that crossed fields both show.
void add_electric_field(Frame& frame, const ElectricDef& electric) {
  if (electric.field == Vec2{}) return;
  const Vec2 way = electric.field / largest_component(electric.field);
  const Vec2 arrow = way * (frame.viewport.points(kFieldArrow) / length(way));
  for (const Vec2 at : lattice_in(frame.viewport, electric.region, 0.35)) {
    add_arrow(frame, at - arrow / 2, arrow, field_color(frame, kAmber), kFieldLine);
  }
}

void add_magnetic_field(Frame& frame, const MagneticDef& magnetic) {
  if (magnetic.field == 0) return;
  const Viewport& viewport = frame.viewport;
  const bool points_out = (magnetic.field > 0) == (viewport.y == YAxis::kUp);
  const Color color = field_color(frame, kCornflower);
  const double radius = viewport.points(kFieldRing);
  const double width = viewport.points(kFieldLine);
  for (const Vec2 at : lattice_in(viewport, magnetic.region, 0.65)) {
    frame.add(Ring{at, radius, width, color});
    if (points_out) {
      frame.add(spot(at, 0.3 * radius, color));
      continue;
    }
    for (const Vec2 arm : {Vec2{0.65, 0.65}, Vec2{0.65, -0.65}}) {
      frame.add(Stroke{at - arm * radius, at + arm * radius, width, color});
    }
  }
}

}  // namespace carom::draw
