#include "collide/shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/sort.hpp"

namespace carom {
namespace {

/// A disc too large to fit inside a ring counts as outside it.
bool is_inside_ring(const Shape& ring, double distance, double clearance) {
  return distance < ring.size && clearance < ring.size;
}

double time_to_touch_face(const Shape& face, const Arc& arc, double clearance, ToiQuery query) {
  const Quadratic height = project(arc, face.normal);
  Quadratic to_line = height.value < 0 ? -height : height;
  to_line.value -= clearance;
  if (to_line.value > 0 && time_to_close(to_line, {query.horizon}) == kNever) return kNever;

  // Look at each stretch of time that the disc spends between the two ends.
  const Quadratic along = project(arc, perpendicular(face.normal));
  const Quadratic beyond{along.value - face.size, along.slope, along.curve};
  std::array cuts{along.falling_root(), along.rising_root(), beyond.falling_root(),
                  beyond.rising_root(), query.horizon};
  sort_fully(cuts.begin(), cuts.end());

  double start = 0;
  for (const double end : cuts) {
    if (end <= start || end > query.horizon) continue;
    const double midway = along.at((start + end) / 2);
    if (midway >= 0 && midway <= face.size) {
      Quadratic gap = height.at(start) < 0 ? -height.from(start) : height.from(start);
      gap.value -= clearance;
      const double time = time_to_close(gap, {end - start, query.slack});
      if (time != kNever) return start + time;
    }
    start = end;
  }
  return kNever;
}

}  // namespace

Proximity circle_proximity(const Shape& shape, Vec2 offset, double clearance) {
  const double distance = length(offset);
  const Vec2 outward = distance > 0 ? offset / distance : Vec2{0, -1};
  const double curvature = distance > 0 ? 1 / distance : 0;
  if (is_inside_ring(shape, distance, clearance)) {
    return {-outward, shape.size - clearance - distance, -curvature};
  }
  return {outward, distance - shape.size - clearance, curvature};
}

double time_to_touch(const Shape& shape, const Arc& center, double radius, ToiQuery query) {
  const Arc arc = center.relative_to(shape.origin);
  const double clearance = radius + shape.padding;
  if (shape.kind == Shape::Kind::kPlane) {
    Quadratic gap = project(arc, shape.normal);
    gap.value -= clearance;
    return time_to_close(gap, query);
  }
  if (shape.kind == Shape::Kind::kFace) return time_to_touch_face(shape, arc, clearance, query);
  if (is_inside_ring(shape, length(arc.position), clearance)) {
    return time_to_leave_circle(arc, shape.size - clearance, query);
  }
  return time_to_enter_circle(arc, shape.size + clearance, query);
}

bool is_within(const Shape& shape, Vec2 point, double reach) {
  const Vec2 offset = point - shape.origin;
  const double clearance = reach + shape.padding;
  if (shape.kind == Shape::Kind::kPlane) return dot(offset, shape.normal) <= clearance;
  if (shape.kind == Shape::Kind::kRing) return std::abs(length(offset) - shape.size) <= clearance;

  const Vec2 direction = perpendicular(shape.normal);
  const Vec2 nearest = direction * std::clamp(dot(offset, direction), 0.0, shape.size);
  return length_squared(offset - nearest) <= square(clearance);
}

Extent extent_of(const Shape& shape) {
  if (shape.kind != Shape::Kind::kFace) {
    return Extent::around(shape.origin, shape.size + shape.padding);
  }
  Extent extent = Extent::around(shape.origin, shape.padding);
  extent.include(
      Extent::around(shape.origin + perpendicular(shape.normal) * shape.size, shape.padding));
  return extent;
}

}  // namespace carom
