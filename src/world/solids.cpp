#include "world/solids.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <tuple>

#include "world/check.hpp"

namespace carom {
namespace {

/// An even density scales the mass alone, so it stays out of the geometry.
Solid scaled_by(double density, Solid solid) {
  solid.mass *= density;
  return solid;
}

}  // namespace

Solid disc_solid(double radius, double density) {
  return {nullptr, density * disc_area(radius), disc_unit_inertia(radius)};
}

Solid simple_solid(const ShapeDef& shape, double density) {
  return scaled_by(density, make_solid({&shape, 1}, 1));
}

Solid compound_solid(std::vector<ShapeDef> shapes, double density, std::string_view stray_key) {
  if (!stray_key.empty()) {
    throw Error(stray_key, "cannot be given with shapes; give it to one of them");
  }
  if (std::ranges::none_of(shapes,
                           [](const ShapeDef& shape) { return shape.density.has_value(); })) {
    return scaled_by(density, make_solid(shapes, 1, true));
  }
  check_density(density);
  for (ShapeDef& shape : shapes) shape.density = shape.density.value_or(density);
  return make_solid(shapes, 1, true);
}

bool are_alike(const Geometry& one, const Geometry& other) {
  // Unpacked, so that a new field cannot go unnoticed.
  const auto fields_of = [](const ShapeDef& shape) {
    const auto& [position, angle, size, points, holes, path, fill_rule, sides, length, radius,
                 rounding, density, restitution, friction, static_friction, color,
                 rolling_resistance, sensor] = shape;
    return std::tie(position, angle, size, points, holes, path, fill_rule, sides, length, radius,
                    rounding, density, restitution, friction, static_friction, color,
                    rolling_resistance, sensor);
  };
  return &one == &other || std::ranges::equal(one.shapes, other.shapes, {}, fields_of, fields_of);
}

std::string_view size_key_of(const Geometry* geometry) {
  if (geometry == nullptr) return "radius";
  const ShapeDef& first = geometry->shapes.front();
  const std::string_view key = shape_key_of(first);
  if (geometry->shapes.size() > 1 || key.empty()) return "shapes";
  return first.sides ? "radius" : key;
}

}  // namespace carom
