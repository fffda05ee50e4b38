// Integrals over what an outline encloses, as sums along its boundary (Green's theorem).
#pragma once

#include <carom/shapes.hpp>

#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"

namespace carom {

/// The integrals of 1, of the place and of its square over an area.
struct Integrals {
  double area = 0;
  Vec2 first;
  double second = 0;

  void add(const Integrals& other, double weight) {
    area += other.area * weight;
    first += other.first * weight;
    second += other.second * weight;
  }

  /// The triangle between the origin and an edge, with the sign of its winding.
  void add_edge(Vec2 from, Vec2 to) {
    const double triangle = cross(from, to - from) / 2;
    area += triangle;
    first += (from + to) * (triangle / 3);
    second += (dot(from, from) + dot(from, to) + dot(to, to)) * (triangle / 6);
  }

  /// Between two directions that are `angle` apart.
  void add_sector(Vec2 apex, double radius, Vec2 from, Vec2 to, double angle) {
    const double sector = angle * square(radius) / 2;
    const Vec2 about_apex = perpendicular(from - to) * (radius * square(radius) / 3);
    area += sector;
    first += apex * sector + about_apex;
    second += sector * (length_squared(apex) + square(radius) / 2) + 2 * dot(apex, about_apex);
  }
};

/// A rounded outline is a sector at each convex corner, and the polygon that is left without them.
/// `sums` takes those as Integrals does, with each point at `place(point)`.
void add_outline(auto& sums, const Outline& outline, const auto& place) {
  const double radius = outline.rounding;
  const std::size_t count = outline.points.size();
  Vec2 point = place(outline.points[0]);
  if (count == 1) {
    sums.add_sector(point, radius, {1, 0}, {1, 0}, 2 * std::numbers::pi);
    return;
  }

  Vec2 start;
  std::optional<Vec2> last;
  const auto line_to = [&](Vec2 to) {
    if (last) {
      sums.add_edge(*last, to);
    } else {
      start = to;
    }
    last = to;
  };
  const auto normal_of = [&](Vec2 edge) {
    return radius > 0 ? perpendicular(edge) / -length(edge) : Vec2{};
  };
  Vec2 before = normal_of(point - place(outline.points.back()));
  for (std::size_t at = 0; at < count; ++at) {
    const Vec2 next = place(outline.points[(at + 1) % count]);
    const Vec2 after = normal_of(next - point);
    const Vec2 turn{dot(before, after), cross(before, after)};
    if (radius == 0) {
      line_to(point);
    } else if (turn.y >= 0) {
      sums.add_sector(point, radius, before, after, std::abs(angle_of(turn)));
      for (const Vec2 to : {point + before * radius, point, point + after * radius}) line_to(to);
    } else {
      line_to(point + (before + after) * (2 * radius / length_squared(before + after)));
    }
    before = after;
    point = next;
  }
  line_to(start);
}

}  // namespace carom
