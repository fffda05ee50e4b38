#include "outline/shape_check.hpp"

#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "world/check.hpp"

namespace carom {
namespace {

void check_one_kind(const ShapeDef& shape) {
  const std::array<std::pair<std::string_view, bool>, 5> kinds{{
      {"size", shape.size.has_value()},
      {"points", !shape.points.empty()},
      {"path", !shape.path.empty()},
      {"sides", shape.sides.has_value()},
      {"length", shape.length.has_value()},
  }};
  std::string kind;
  for (const auto& [field, is_given] : kinds) {
    if (!is_given) continue;
    if (!kind.empty()) throw Error(field, "cannot be given with " + kind);
    kind = field;
  }
  const bool is_round = kind.empty() || shape.length;
  if (shape.radius && !is_round && !shape.sides) {
    throw Error("radius", "cannot be given with " + kind + "; rounding rounds corners");
  }
  if (shape.rounding != 0 && is_round) {
    throw Error("rounding", "needs corners to round: give size, points, path or sides");
  }
  if (!shape.holes.empty() && shape.points.empty()) {
    throw Error("holes", "needs points for the outline around them");
  }
}

void check_ring(std::span<const Vec2> points, std::string_view field) {
  if (points.size() < 3) {
    refuse(field, "must have at least 3 points", static_cast<double>(points.size()));
  }
  for (std::size_t at = 0; at < points.size(); ++at) {
    // Naming every point would take longer than all the rest.
    if (std::abs(points[at].x) <= kLargest && std::abs(points[at].y) <= kLargest) continue;
    check_magnitude(element_of(field, at), points[at]);
  }
}

void check_rings(const ShapeDef& shape) {
  check_at_most("points", shape.points.size(), limits::kMaxCorners, "points");
  check_ring(shape.points, "points");
  std::size_t corners = shape.points.size();
  for (std::size_t at = 0; at < shape.holes.size(); ++at) {
    corners += shape.holes[at].size();
    check_at_most("holes", corners, limits::kMaxCorners, "points, with those of the outline");
    check_ring(shape.holes[at], element_of("holes", at));
  }
}

}  // namespace

void check_shape(const ShapeDef& shape) {
  check_one_kind(shape);
  check_magnitude("position", shape.position);
  check_magnitude("angle", shape.angle);
  if (shape.size) {
    check_length("size", shape.size->x);
    check_length("size", shape.size->y);
  }
  if (!shape.points.empty()) check_rings(shape);
  check_at_most("path", shape.path.size(), limits::kMaxPathBytes, "bytes");
  if (shape.fill_rule != FillRule::kNonZero && shape.fill_rule != FillRule::kEvenOdd) {
    throw Error("fill_rule", "must be the non-zero or the even-odd rule");
  }
  if (shape.sides) {
    check_between("sides", static_cast<double>(*shape.sides), 3, limits::kMaxCorners);
  }
  if (shape.length) check_not_negative("length", *shape.length);
  if (shape.radius) check_length("radius", *shape.radius);
  check_not_negative("rounding", shape.rounding);
  if (shape.density) check_positive("density", *shape.density, kLeastMass, kMostMass);
  check_restitution(shape.restitution);
  check_friction(shape.friction);
  check_friction(shape.static_friction, "static_friction");
  check_friction(shape.rolling_resistance, "rolling_resistance");
}

std::string element_of(std::string_view list, std::size_t index) {
  return std::string(list) + '[' + std::to_string(index) + ']';
}

}  // namespace carom
