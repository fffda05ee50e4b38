// Bodies and walls as they stand, for queries and for finding free places.
#pragma once

#include <carom/definitions.hpp>
#include <carom/reports.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "state/state.hpp"
#include "world/area.hpp"
#include "world/discs.hpp"

namespace carom {

/// The points whose distance from a core segment is `ring`, give or take `reach`. That describes a
/// disc (no length, no ring), a polyline's segment (no ring) and a ring wall (no length).
struct Shape {
  Vec2 from;
  Vec2 to;
  double reach = 0;
  double ring = 0;
};

constexpr Shape disc_shape(Vec2 center, double radius) { return {center, center, radius, 0}; }

/// An upright rectangle, by its corners.
struct Extent {
  Vec2 low;
  Vec2 high;
};

constexpr Extent extent_of(const Box& box) {
  return {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
}

constexpr Extent extent_of(const Shape& shape) {
  const double margin = shape.ring + shape.reach;
  const auto [left, right] = std::minmax(shape.from.x, shape.to.x);
  const auto [top, bottom] = std::minmax(shape.from.y, shape.to.y);
  return {{left - margin, top - margin}, {right + margin, bottom + margin}};
}

constexpr bool meet(const Extent& a, const Extent& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// From the shape's surface; negative inside it.
double distance(const Shape& shape, Vec2 point);
bool meet(const Shape& shape, const Extent& box);
/// Where the ray from `start` along the unit vector `heading` first enters the shape. The hit's
/// target is left to the caller.
std::optional<RayHit> first_entry(const Shape& shape, Vec2 start, Vec2 heading);

/// Calls `visit(target, filter, shape)` for each body in order of creation, then each wall's parts.
template <typename Visit>
void for_each_shape(const State& state, const Visit& visit) {
  const Bodies& bodies = state.bodies;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.is_hole(row)) continue;
    visit(Target{.body = bodies.identity[row].id}, bodies.matter[row].filter,
          disc_shape(bodies.motion[row].position, bodies.matter[row].radius));
  }
  for (const auto& [id, wall] : state.walls.entries()) {
    Target target{.kind = Target::Kind::kWall, .wall = id};
    const Filter filter = filter_of(wall.group, wall.ignores);
    const double reach = wall.thickness / 2;
    if (wall.center && wall.radius) {
      visit(target, filter, Shape{*wall.center, *wall.center, reach, *wall.radius});
    }
    for (std::size_t end = 1; end < wall.points.size(); ++end, ++target.part) {
      const Shape segment{wall.points[end - 1], wall.points[end], reach, 0};
      if (segment.from != segment.to) visit(target, filter, segment);
    }
  }
}

/// Calls `visit(image)` for the shape and, if the bounds wrap, each of its repeats, as long as its
/// extent meets `box`. The box comes from wrap_box().
template <typename Visit>
void for_each_image(const WorldDef& world, const Shape& shape, const Extent& box,
                    const Visit& visit) {
  const Extent extent = extent_of(shape);
  // A shape can overhang the area on any side, and the box reaches up to one period past its end.
  const int first = wraps(world) ? -1 : 0;
  const int last = wraps(world) ? 2 : 0;
  for (int column = first; column <= last; ++column) {
    const double dx = column * world.size.x;
    if (extent.low.x + dx > box.high.x || extent.high.x + dx < box.low.x) continue;
    for (int row = first; row <= last; ++row) {
      const Vec2 shift{dx, row * world.size.y};
      if (!meet(Extent{extent.low + shift, extent.high + shift}, box)) continue;
      visit(Shape{shape.from + shift, shape.to + shift, shape.reach, shape.ring});
    }
  }
}

}  // namespace carom
