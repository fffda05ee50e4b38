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
struct Figure {
  Vec2 from;
  Vec2 to;
  double reach = 0;
  double ring = 0;
};

constexpr Figure disc_figure(Vec2 center, double radius) { return {center, center, radius, 0}; }

/// An upright rectangle, by its corners.
struct Rect {
  Vec2 low;
  Vec2 high;
};

constexpr Rect rect_of(const Box& box) {
  return {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
}

constexpr Rect rect_of(const Figure& figure) {
  const double margin = figure.ring + figure.reach;
  const auto [left, right] = std::minmax(figure.from.x, figure.to.x);
  const auto [top, bottom] = std::minmax(figure.from.y, figure.to.y);
  return {{left - margin, top - margin}, {right + margin, bottom + margin}};
}

constexpr bool meet(const Rect& a, const Rect& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// From the figure's surface; negative inside it.
double distance(const Figure& figure, Vec2 point);
bool meet(const Figure& figure, const Rect& box);
/// Where the ray from `start` along the unit vector `heading` first enters the figure. The hit's
/// target is left to the caller.
std::optional<RayHit> first_entry(const Figure& figure, Vec2 start, Vec2 heading);

/// Calls `visit(target, filter, figure)` for each body in order of creation, then each wall's
/// parts.
template <typename Visit>
void for_each_figure(const State& state, const Visit& visit) {
  const Bodies& bodies = state.bodies;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.is_hole(row)) continue;
    visit(Target{.body = bodies.identity[row].id}, bodies.matter[row].filter,
          disc_figure(bodies.motion[row].position, bodies.matter[row].radius));
  }
  for (const auto& [id, wall] : state.walls.entries()) {
    Target target{.kind = Target::Kind::kWall, .wall = id};
    const Filter filter = filter_of(wall.group, wall.ignores);
    const double reach = wall.thickness / 2;
    if (wall.center && wall.radius) {
      visit(target, filter, Figure{*wall.center, *wall.center, reach, *wall.radius});
    }
    for (std::size_t end = 1; end < wall.points.size(); ++end, ++target.part) {
      const Figure segment{wall.points[end - 1], wall.points[end], reach, 0};
      if (segment.from != segment.to) visit(target, filter, segment);
    }
  }
}

/// Calls `visit(image)` for the figure and, if the bounds wrap, each of its repeats, as long as its
/// extent meets `box`. The box comes from wrap_box().
template <typename Visit>
void for_each_image(const WorldDef& world, const Figure& figure, const Rect& box,
                    const Visit& visit) {
  const Rect extent = rect_of(figure);
  // A figure can overhang the area on any side, and the box reaches up to one period past its end.
  const int first = wraps(world) ? -1 : 0;
  const int last = wraps(world) ? 2 : 0;
  for (int column = first; column <= last; ++column) {
    const double dx = column * world.size.x;
    if (extent.low.x + dx > box.high.x || extent.high.x + dx < box.low.x) continue;
    for (int row = first; row <= last; ++row) {
      const Vec2 shift{dx, row * world.size.y};
      if (!meet(Rect{extent.low + shift, extent.high + shift}, box)) continue;
      visit(Figure{figure.from + shift, figure.to + shift, figure.reach, figure.ring});
    }
  }
}

}  // namespace carom
