#include "outline/region.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <numbers>
#include <string>
#include <utility>

#include "base/numbers.hpp"
#include "collide/extent.hpp"
#include "collide/polygon.hpp"
#include "outline/boundary.hpp"
#include "outline/inset.hpp"
#include "outline/path.hpp"
#include "outline/simple_boundary.hpp"
#include "world/check.hpp"

namespace carom {
namespace {

constexpr double kDefaultRadius = 10;  // As for a body that is a disc.

Region region_within(std::vector<Ring> rings, double rounding, std::vector<Piece> pieces) {
  Region region{.outlines = {}, .pieces = std::move(pieces), .moments = {}};
  for (Ring& ring : rings) {
    const bool is_hole = signed_area(ring) < 0;
    region.outlines.push_back(
        {.points = std::move(ring), .rounding = rounding, .is_hole = is_hole});
  }
  region.moments = moments_of(region.outlines);
  return region;
}

Piece whole_piece(const Ring& ring) {
  Piece piece;
  for (const Vec2 point : ring) piece.push_back({point});
  return piece;
}

std::vector<Piece> cut(std::span<const Ring> rings, std::string_view field) {
  return pieces_of(Tessellation(rings, Grid(rings), FillRule::kNonZero, field));
}

// Shapes that are given by their measures.

Ring box_corners(Vec2 size, double rounding) {
  check_between("rounding", rounding, 0, std::min(size.x, size.y) / 2);
  const Vec2 half = size / 2 - Vec2{rounding, rounding};
  return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
}

Ring regular_corners(std::size_t sides, double radius, double rounding) {
  const double half_step = std::numbers::pi / static_cast<double>(sides);
  const double apothem = radius * unit(half_step).x;
  check_between("rounding", rounding, 0, apothem);
  Ring ring(sides);
  for (std::size_t at = 0; at < sides; ++at) {
    // Corners come in mirror images, so that the flat edge is level to the last bit.
    const std::size_t mirror = sides - 1 - at;
    ring[at] = mirror < at ? Vec2{-ring[mirror].x, ring[mirror].y}
                           : perpendicular(unit(half_step * static_cast<double>(2 * at + 1))) *
                                 (radius * (1 - rounding / apothem));
  }
  return ring;
}

Region measured_region(const ShapeDef& shape) {
  const double radius = shape.radius.value_or(kDefaultRadius);
  double rounding = shape.rounding;
  std::vector<Ring> rings(1);
  Ring& ring = rings[0];
  if (shape.size) {
    ring = box_corners(*shape.size, rounding);
  } else if (shape.sides) {
    ring = regular_corners(*shape.sides, radius, rounding);
  } else {
    const double half = shape.length.value_or(0) / 2;
    ring = {{-half, 0}, {half, 0}};
    rounding = radius;
  }
  if (rounding > 0) {
    // It may have taken up whole sides.
    const std::vector<Ring> reach{{{rounding, 0}}, ring};
    ring = corners_of(ring, Grid(reach).tolerance());
  }
  std::vector<Piece> pieces = ring.size() <= Polygon::kMostCorners
                                  ? std::vector<Piece>{whole_piece(ring)}
                                  : cut(rings, "sides");
  Region region = region_within(std::move(rings), rounding, std::move(pieces));
  region.moments.center = {};  // By symmetry, with no rounding.
  return region;
}

// Shapes that are drawn.

std::vector<Ring> path_boundary(const ShapeDef& shape) {
  const std::vector<Ring> rings = flatten(read_path(shape.path));
  const Grid grid(rings);
  return boundary_of(Tessellation(rings, grid, shape.fill_rule, "path"), grid.tolerance());
}

Region rounded_region(std::vector<Ring> rings, double rounding) {
  const auto refuse_rounding = [&] {
    refuse("rounding", "must be under half of the shape's thickness everywhere", rounding);
  };
  const double tolerance = Grid(rings).tolerance();
  for (Ring& ring : rings) {
    Ring moved = inset(ring, rounding, tolerance).value_or(Ring{});
    if (rings.size() == 1 && (moved.size() == 1 || moved.size() == 2)) {
      return region_within({moved}, rounding, {whole_piece(moved)});
    }
    if (signed_area(moved) * signed_area(ring) <= 0) refuse_rounding();
    ring = std::move(moved);
  }
  const Tessellation tessellation(rings, Grid(rings), std::nullopt, "rounding");
  if (tessellation.flaw()) refuse_rounding();
  std::vector<Piece> pieces = pieces_of(tessellation);
  if (pieces.empty()) refuse_rounding();
  return region_within(std::move(rings), rounding, std::move(pieces));
}

Region drawn_region(const ShapeDef& shape) {
  const std::string_view field = shape.path.empty() ? "points" : "path";
  std::vector<Ring> rings =
      shape.path.empty() ? simple_boundary(shape.points, shape.holes) : path_boundary(shape);
  Extent extent;
  std::size_t corners = 0;
  for (const Ring& ring : rings) {
    corners += ring.size();
    for (const Vec2 point : ring) extent.include(Extent::around(point, 0));
  }
  check_at_most(field, corners, limits::kMaxCorners, "corners");
  if (!rings.empty() && largest_component(extent.high - extent.low) < kSmallest) {
    refuse(field, "must be at least " + to_text(kSmallest) + " across", extent.high - extent.low);
  }

  if (!rings.empty() && shape.rounding > 0) return rounded_region(std::move(rings), shape.rounding);
  std::vector<Piece> pieces = cut(rings, field);
  if (pieces.empty()) throw Error(field, "must enclose an area");
  return region_within(std::move(rings), 0, std::move(pieces));
}

}  // namespace

Region region_of(const ShapeDef& shape) {
  return shape.points.empty() && shape.path.empty() ? measured_region(shape) : drawn_region(shape);
}

}  // namespace carom
