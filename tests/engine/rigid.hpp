// Apparatus for bodies that are not discs. Units are SI, and the floor is the line y = 0.
#pragma once

#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "lab.hpp"

namespace carom::lab {

constexpr double kEarth = 9.81;

inline Vec2 turned_by(Vec2 vector, double angle) {
  return {vector.x * std::cos(angle) - vector.y * std::sin(angle),
          vector.x * std::sin(angle) + vector.y * std::cos(angle)};
}

/// Gravity that makes the floor a slope, downhill toward +x.
inline Vec2 on_slope(double angle) { return turned_by({0, kEarth}, -angle); }

inline World make_floor(double restitution, double friction, Vec2 gravity = {0, kEarth}) {
  World world({.bounds = kOpen,
               .gravity = gravity,
               .sleep = false,
               .restitution = restitution,
               .friction = friction});
  world.add_wall({.points = {{-1000, 0}, {1000, 0}}});
  return world;
}

inline BodyId add_block(World& world, Vec2 position, Vec2 size = {1, 1}) {
  return world.add_box({.position = position, .size = size});
}

inline double farthest_move(const World& world, const std::vector<Vec2>& start) {
  const std::vector<Vec2> now = positions(world);
  double farthest = 0;
  for (std::size_t at = 0; at < start.size(); ++at)
    farthest = std::max(farthest, length(now[at] - start[at]));
  return farthest;
}

/// Calls `visit(from, to)` for each edge of a body's outlines, in the world.
template <typename Visit>
void for_each_edge(const World& world, BodyId body, const Visit& visit) {
  const auto place = [&](Vec2 point) {
    return world.position(body) + turned_by(point, world.angle(body));
  };
  for (const Outline& outline : world.outlines(body)) {
    for (std::size_t at = 0; at < outline.points.size(); ++at)
      visit(place(outline.points[at]), place(outline.points[(at + 1) % outline.points.size()]),
            outline.rounding);
  }
}

/// How far a point is inside a body, or minus how far outside.
inline double depth_in(const World& world, BodyId body, Vec2 point) {
  if (world.outlines(body).empty()) return world.radius(body) - length(point - world.center(body));
  bool is_inside = false;
  double distance = std::numeric_limits<double>::infinity();
  double rounded = 0;
  for_each_edge(world, body, [&](Vec2 from, Vec2 to, double rounding) {
    if ((from.y > point.y) != (to.y > point.y) &&
        (cross(to - from, point - from) > 0) == (to.y > from.y))
      is_inside = !is_inside;
    distance = std::min(distance, distance_to_segment(point, from, to));
    rounded = rounding;
  });
  return (is_inside ? distance : -distance) + rounded;
}

/// The deepest that a corner of one body, or the middle of an edge, is inside another.
inline double worst_depth(const World& world) {
  double worst = 0;
  const std::vector<BodyId> bodies = world.bodies();
  for (const BodyId one : bodies) {
    for (const BodyId other : bodies) {
      if (one == other ||
          length(world.center(one) - world.center(other)) > world.radius(one) + world.radius(other))
        continue;
      if (world.outlines(one).empty())
        worst = std::max(worst, depth_in(world, other, world.center(one)) + world.radius(one));
      for_each_edge(world, one, [&](Vec2 from, Vec2 to, double rounding) {
        worst = std::max({worst, depth_in(world, other, from) + rounding,
                          depth_in(world, other, (from + to) / 2) + rounding});
      });
    }
  }
  return worst;
}

}  // namespace carom::lab
