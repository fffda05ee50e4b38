#include "outline/solid.hpp"

#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "outline/moments.hpp"
#include "outline/region.hpp"
#include "outline/shape_check.hpp"
#include "world/check.hpp"

namespace carom {
namespace {

Transform placement_of(const ShapeDef& shape) { return {shape.position, unit(shape.angle)}; }

std::vector<Region> regions_of(std::span<const ShapeDef> shapes, bool is_compound) {
  std::vector<Region> regions;
  std::size_t corners = 0;
  for (const ShapeDef& shape : shapes) {
    try {
      check_shape(shape);
      regions.push_back(region_of(shape));
    } catch (const Error& error) {
      if (!is_compound) throw;
      throw Error("shapes[" + std::to_string(regions.size()) + "]." + error.field(),
                  error.reason());
    }
    for (const Outline& outline : regions.back().outlines) corners += outline.points.size();
    check_at_most("shapes", corners, limits::kMaxCorners, "corners");
  }
  return regions;
}

void add_part(Geometry& geometry, const Piece& piece, double rounding, const Transform& frame,
              std::uint32_t shape) {
  std::vector<Vec2> points;
  points.reserve(piece.size());
  for (const PieceCorner& corner : piece) points.push_back(frame.direction_in_world(corner.point));
  // Its normals come first, since moving it far would round a short edge askew.
  Polygon polygon(points, rounding);
  polygon.center += frame.position;

  Extent extent;
  for (std::size_t at = 0; at < piece.size(); ++at) {
    Corner& corner = polygon.corners[at];
    corner.point += frame.position;
    corner.is_inner = piece[at].is_inner;
    extent.include(Extent::around(corner.point, rounding));
    geometry.radius = std::max(geometry.radius, length(corner.point) + rounding);
  }
  geometry.tree.add(extent, static_cast<std::uint32_t>(geometry.parts.size()));
  geometry.parts.push_back({std::move(polygon), shape});
}

bool fits_hull(const Geometry& geometry) {
  if (geometry.parts.size() != 1) return false;
  const std::size_t corners = geometry.parts[0].polygon.corners.size();
  return corners > 1 && corners <= Hull::kMostCorners &&
         OwnMaterial::of(geometry.shapes[geometry.parts[0].shape]) == OwnMaterial{};
}

/// Of some of the shapes, by their places, about a centre of mass.
Geometry assemble(std::span<const ShapeDef> shapes, std::span<const std::uint32_t> places,
                  std::span<Region> regions, Vec2 center) {
  Geometry geometry;
  geometry.shapes.assign(shapes.begin(), shapes.end());
  geometry.center = center;
  double perimeter = 0;
  for (const std::uint32_t shape : places) {
    Region& region = regions[shape];
    const Transform frame = placement_of(shapes[shape]);
    const Transform about_center{frame.position - center, frame.turn};
    for (const Piece& piece : region.pieces) {
      add_part(geometry, piece, region.outlines[0].rounding, about_center, shape);
    }
    geometry.area += region.moments.mass;
    for (Outline& outline : region.outlines) {
      perimeter += perimeter_of(outline);
      for (Vec2& point : outline.points) point = frame.in_world(point);
      outline.shape = shape;
      outline.color = shapes[shape].color;
      outline.is_sensor = shapes[shape].sensor;
      geometry.outlines.push_back(std::move(outline));
    }
  }
  geometry.thickness = 2 * geometry.area / perimeter;
  geometry.tree.build();
  geometry.has_hull = fits_hull(geometry);
  if (geometry.has_hull) geometry.hull = {geometry.parts[0].polygon, geometry.radius};
  return geometry;
}

}  // namespace

Solid make_solid(std::span<const ShapeDef> shapes, double density, bool is_compound) {
  if (shapes.empty()) throw Error("shapes", "must have at least one shape");
  check_at_most("shapes", shapes.size(), limits::kMaxCorners, "shapes");
  check_positive("density", density, kLeastMass, kMostMass);
  std::vector<Region> regions = regions_of(shapes, is_compound);

  std::vector<std::uint32_t> massive;
  std::vector<std::uint32_t> massless;
  const bool any_solid = !std::ranges::all_of(shapes, &ShapeDef::sensor);
  for (std::uint32_t at = 0; at < shapes.size(); ++at)
    (shapes[at].sensor && any_solid ? massless : massive).push_back(at);

  Moments whole;
  for (const std::uint32_t at : massive) {
    const Moments& own = regions[at].moments;
    const double own_density = shapes[at].density.value_or(density);
    whole.add({own.mass * own_density, placement_of(shapes[at]).in_world(own.center),
               own.inertia * own_density});
  }

  auto geometry = std::make_shared<Geometry>(assemble(shapes, massive, regions, whole.center));
  if (!massless.empty()) {
    geometry->sensor =
        std::make_shared<Geometry>(assemble(shapes, massless, regions, whole.center));
    std::ranges::merge(geometry->outlines, geometry->sensor->outlines,
                       std::back_inserter(geometry->outlines_with_sensor), {}, &Outline::shape,
                       &Outline::shape);
  }
  return {std::move(geometry), whole.mass, whole.inertia / whole.mass};
}

}  // namespace carom
