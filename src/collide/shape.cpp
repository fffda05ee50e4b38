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

/// Cuts time wherever a disc passes an end of a face or an arc, at which `one` or `other` is zero.
/// `delay_in(start, end)` looks for a touch in each stretch in turn.
double first_between_ends(const Quadratic& one, const Quadratic& other, double horizon,
                          const auto& delay_in) {
  std::array cuts{one.falling_root(), one.rising_root(), other.falling_root(), other.rising_root(),
                  horizon};
  sort_fully(cuts.begin(), cuts.end());

  double start = 0;
  for (const double end : cuts) {
    if (end <= start || end > horizon) continue;
    if (const double delay = delay_in(start, end); delay != kNever) return start + delay;
    start = end;
  }
  return kNever;
}

double time_to_touch_face(const Shape& face, const Arc& arc, double clearance, ToiQuery query) {
  const Quadratic height = project(arc, face.normal);
  Quadratic to_line = height.value < 0 ? -height : height;
  to_line.value -= clearance;
  if (to_line.value > 0 && time_to_close(to_line, {query.horizon}) == kNever) return kNever;

  const Quadratic along = project(arc, perpendicular(face.normal));
  // Most paths pass neither end, and need no roots. The margin is against rounding.
  const double travel =
      1.001 * (std::abs(along.slope) + std::abs(along.curve) * query.horizon) * query.horizon;
  if (along.value + travel < 0 || along.value - travel > face.size) return kNever;
  if (along.value - travel > 0 && along.value + travel < face.size && query.horizon > 0)
    return time_to_close(to_line, query);

  const Quadratic beyond{along.value - face.size, along.slope, along.curve};
  return first_between_ends(along, beyond, query.horizon, [&](double start, double end) {
    const double midway = along.at((start + end) / 2);
    if (midway < 0 || midway > face.size) return kNever;
    Quadratic gap = height.at(start) < 0 ? -height.from(start) : height.from(start);
    gap.value -= clearance;
    return time_to_close(gap, {end - start, query.slack});
  });
}

double time_to_touch_circle(const Shape& shape, const Arc& arc, double clearance, ToiQuery query) {
  if (shape.size > 0 && is_inside_ring(shape, length(arc.position), clearance)) {
    return time_to_leave_circle(arc, shape.size - clearance, query);
  }
  return time_to_enter_circle(arc, shape.size + clearance, query);
}

double time_to_touch_arc(const Shape& shape, const Arc& path, double clearance, ToiQuery query) {
  const Sector sector = shape.sector();
  const auto [first, last] = sector.ends();
  return first_between_ends(project(path, perpendicular(first)), project(path, perpendicular(last)),
                            query.horizon, [&](double start, double end) {
                              if (!sector.covers(path.position_at((start + end) / 2)))
                                return kNever;
                              return time_to_touch_circle(shape, path.from(start), clearance,
                                                          {end - start, query.slack});
                            });
}

/// The curvature is still the arc's, which a disc on this tangent is about to follow.
Proximity beyond_arc(const Shape& shape, Vec2 offset, double clearance) {
  const Vec2 outward = shape.sector().end_nearer(offset);
  const double height = dot(offset, outward) - shape.size;
  if (height >= 0) return {outward, height - clearance, 1 / (shape.size + clearance), false};
  const double room = shape.size - clearance;
  return {-outward, -height - clearance, room > 0 ? -1 / room : 0, false};
}

/// As of a polyline around it. Its cuts are left out, since another part lies beyond each.
double time_to_touch_polygon(const Shape& shape, const Arc& center, double clearance,
                             ToiQuery query) {
  const Transform frame = shape.frame();
  const Arc arc{frame.in_frame(center.position), frame.direction_in_frame(center.velocity),
                frame.direction_in_frame(center.acceleration)};
  const std::span<const Corner> corners = shape.polygon->corners;
  const auto is_behind = [&](const Corner& edge) {
    return dot(arc.position - edge.point, edge.normal) < 0;
  };
  if (std::ranges::all_of(corners, is_behind)) return kNever;  // It is on its way out.

  double time = kNever;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Corner& corner = corners[at];
    const Arc seen = arc.relative_to(corner.point);
    time = std::min(time, time_to_enter_circle(seen, clearance, query));
    if (corner.is_inner || corners.size() == 1) continue;
    const double size = length(corners[(at + 1) % corners.size()].point - corner.point);
    time = std::min(time, time_to_touch_face({Shape::Kind::kFace, {}, corner.normal, size}, seen,
                                             clearance, query));
  }
  return time;
}

}  // namespace

Proximity polygon_proximity(const Shape& shape, Vec2 center, double clearance) {
  const Transform frame = shape.frame();
  const Vec2 point = frame.in_frame(center);
  const std::span<const Corner> corners = shape.polygon->corners;
  const auto height = [&](const Corner& edge) { return dot(point - edge.point, edge.normal); };

  const Corner* edge = &*std::ranges::max_element(corners, {}, height);
  if (height(*edge) < 0) {  // The way out from inside is not through a cut.
    edge = &*std::ranges::max_element(
        corners, {}, [&](const Corner& each) { return std::pair(!each.is_inner, height(each)); });
    return {frame.direction_in_world(edge->normal), height(*edge) - clearance};
  }

  const Vec2 end =
      corners[static_cast<std::size_t>(edge - corners.data() + 1) % corners.size()].point;
  const bool is_before = dot(point - edge->point, end - edge->point) < 0;
  if (corners.size() > 1 && !is_before && dot(point - end, end - edge->point) <= 0)
    return {frame.direction_in_world(edge->normal), height(*edge) - clearance, 0, !edge->is_inner};
  return circle_proximity({}, frame.direction_in_world(point - (is_before ? edge->point : end)),
                          clearance);
}

Proximity circle_proximity(const Shape& shape, Vec2 offset, double clearance) {
  if (shape.is_arc() && !shape.sector().covers(offset)) return beyond_arc(shape, offset, clearance);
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
  if (shape.kind == Shape::Kind::kPolygon)
    return time_to_touch_polygon(shape, center, clearance, query);
  if (shape.kind == Shape::Kind::kFace) return time_to_touch_face(shape, arc, clearance, query);
  if (shape.is_arc()) return time_to_touch_arc(shape, arc, clearance, query);
  return time_to_touch_circle(shape, arc, clearance, query);
}

bool is_within(const Shape& shape, Vec2 point, double reach) {
  const Vec2 offset = point - shape.origin;
  const double clearance = reach + shape.padding;
  if (shape.kind == Shape::Kind::kPlane) return dot(offset, shape.normal) <= clearance;
  if (shape.kind == Shape::Kind::kPolygon)
    return polygon_proximity(shape, point, clearance).gap <= 0;
  if (shape.is_arc()) return shape.sector().distance(shape.size, offset) <= clearance;
  if (shape.kind == Shape::Kind::kRing) return std::abs(length(offset) - shape.size) <= clearance;

  const Vec2 direction = perpendicular(shape.normal);
  const Vec2 nearest = direction * std::clamp(dot(offset, direction), 0.0, shape.size);
  return length_squared(offset - nearest) <= square(clearance);
}

Extent extent_of(const Shape& shape) {
  if (shape.kind == Shape::Kind::kPolygon) {
    Extent extent;
    for (const Corner& corner : shape.polygon->corners)
      extent.include(Extent::around(shape.frame().in_world(corner.point), shape.padding));
    return extent;
  }
  if (shape.is_arc()) {
    const Sector sector = shape.sector();
    Extent extent;
    const auto include = [&](Vec2 direction) {
      extent.include(Extent::around(shape.origin + direction * shape.size, shape.padding));
    };
    std::ranges::for_each(sector.ends(), include);
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
      if (sector.covers(axis)) include(axis);
    }
    return extent;
  }
  if (shape.kind != Shape::Kind::kFace) {
    return Extent::around(shape.origin, shape.size + shape.padding);
  }
  Extent extent = Extent::around(shape.origin, shape.padding);
  extent.include(
      Extent::around(shape.origin + perpendicular(shape.normal) * shape.size, shape.padding));
  return extent;
}

}  // namespace carom
