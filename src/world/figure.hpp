// Bodies, walls and links as they stand, for queries and for finding free places.
#pragma once

#include <carom/definitions.hpp>
#include <carom/reports.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include "collide/extent.hpp"
#include "collide/sector.hpp"
#include "state/link_geometry.hpp"
#include "state/state.hpp"
#include "state/wrapping.hpp"
#include "world/bodies.hpp"

namespace carom {

/// The points whose distance from a core segment is `ring`, give or take `reach`. That describes a
/// disc (no length, no ring), a link or a polyline's segment (no ring) and a ring wall (no length).
/// An arc is the part of a ring between two `angles`, with round ends.
struct Figure {
  Vec2 from;
  Vec2 to;
  double reach = 0;
  double ring = 0;
  Range angles{};

  /// None unless it is an arc.
  [[nodiscard]] std::optional<Sector> sector() const {
    return ring > 0 ? Sector::between(angles) : std::nullopt;
  }
  /// The disc that ends an arc in this direction.
  [[nodiscard]] constexpr Figure end_toward(Vec2 direction) const {
    return {from + direction * ring, from + direction * ring, reach};
  }
  [[nodiscard]] constexpr Figure moved_by(Vec2 shift) const {
    return {from + shift, to + shift, reach, ring, angles};
  }
};

constexpr Figure disc_figure(Vec2 center, double radius) { return {center, center, radius, 0}; }

inline Figure link_figure(const State& state, const Link& link, std::size_t leg = 0) {
  const auto [from, to] = leg_of(state, link, leg);
  return {from, to, link.thickness / 2, 0};
}

/// A ring has one part, and a polyline one for each segment.
inline Figure wall_figure(const WallDef& wall, std::size_t part) {
  const double reach = wall.thickness / 2;
  if (wall.center && wall.radius)
    return {*wall.center, *wall.center, reach, *wall.radius, wall.angles.value_or(Range{})};
  return {wall.points[part], wall.points[part + 1], reach, 0};
}

/// The sides of walled bounds, in the order of Target::part.
constexpr std::array<Figure, 4> sides_of(Vec2 size) {
  const Vec2 top_right{size.x, 0};
  const Vec2 bottom_left{0, size.y};
  return {{{{}, bottom_left}, {top_right, size}, {{}, top_right}, {bottom_left, size}}};
}

constexpr Extent extent_of(const Box& box) {
  return {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
}

constexpr Extent extent_of(const Figure& figure) {
  const double margin = figure.ring + figure.reach;
  const auto [left, right] = std::minmax(figure.from.x, figure.to.x);
  const auto [top, bottom] = std::minmax(figure.from.y, figure.to.y);
  return {{left - margin, top - margin}, {right + margin, bottom + margin}};
}

/// How far rounding may have moved whatever is worked out within this extent.
inline double blur_of(const Extent& extent) {
  constexpr double kRoundings = 0x1p-49;  // 16 of them.
  return kRoundings * std::max(largest_component(extent.low), largest_component(extent.high));
}

/// From the figure's surface; negative inside it.
double distance(const Figure& figure, Vec2 point);
bool meet(const Figure& figure, const Extent& box);
/// Only the first may be an arc, and neither a whole ring.
bool meet(const Figure& a, const Figure& b);
/// Where the ray from `start` along the unit vector `heading` first enters the figure. The hit's
/// target is left to the caller.
std::optional<RayHit> first_entry(const Figure& figure, Vec2 start, Vec2 heading);

/// Calls `visit(target, filter, figure)` for each wall's parts, then each solid link.
template <typename Visit>
void for_each_wall_or_link(const State& state, const Visit& visit) {
  for (const auto& [id, wall] : state.walls.entries()) {
    Target target{.kind = Target::Kind::kWall, .wall = id};
    const Filter filter = filter_of(wall.group, wall.ignores);
    if (wall.center) visit(target, filter, wall_figure(wall, 0));
    for (std::size_t end = 1; end < wall.points.size(); ++end, ++target.part) {
      const Figure segment = wall_figure(wall, end - 1);
      if (segment.from != segment.to) visit(target, filter, segment);
    }
  }
  const Links& links = state.links;
  for (std::size_t row = 0; row < links.rows(); ++row) {
    const Link& link = links.all[row];
    if (!link.solid || links.is_hole(row)) continue;
    visit(Target{.kind = Target::Kind::kLink, .link = links.identity[row].id}, link.filter,
          link_figure(state, link));
  }
}

/// The same, after each body in order of creation.
template <typename Visit>
void for_each_figure(const State& state, const Visit& visit) {
  const Bodies& bodies = state.bodies;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.is_hole(row)) continue;
    visit(Target{.body = bodies.identity[row].id}, bodies.matter[row].filter,
          disc_figure(bodies.motion[row].position, bodies.matter[row].radius));
  }
  for_each_wall_or_link(state, visit);
}

/// Calls `visit(target, figure)` for those that a disc with this filter could collide with.
template <typename Visit>
void for_each_obstacle(const State& state, Filter filter, bool collides, const Visit& visit) {
  for_each_figure(state, [&](const Target& target, Filter other, const Figure& figure) {
    if (!can_meet(filter, other) || (!collides && !target.wall)) return;
    const auto row = state.bodies.find(target.body);
    if (!row || state.bodies.collides(*row)) visit(target, figure);
  });
}

/// Calls `visit(image)` for the figure and, if the bounds wrap, each of its repeats, as long as its
/// extent meets `box`. The box comes from wrap_box().
template <typename Visit>
void for_each_image(const Wrapping& wrapping, const Figure& figure, const Extent& box,
                    const Visit& visit) {
  wrapping.for_each_image(extent_of(figure), box,
                          [&](Image image) { visit(figure.moved_by(wrapping.offset(image))); });
}

}  // namespace carom
