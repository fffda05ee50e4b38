// From the shape keys of a BodyDef, a ScatterDef or an EmitterDef to a Solid.
#pragma once

#include <carom/definitions.hpp>

#include <numbers>
#include <optional>
#include <string_view>
#include <vector>

#include "base/vec2.hpp"
#include "outline/solid.hpp"

namespace carom {

/// What a definition has if it is given no radius.
constexpr double kDefaultRadius = 10;

constexpr double disc_area(double radius) { return std::numbers::pi * square(radius); }
/// The moment of inertia of a uniform disc, over its mass.
constexpr double disc_unit_inertia(double radius) { return square(radius) / 2; }

/// The first of the keys that make a shape other than a disc, if it has any.
std::string_view shape_key_of(const auto& def) {
  if (def.size) return "size";
  if (!def.points.empty()) return "points";
  if (!def.path.empty()) return "path";
  if (def.sides) return "sides";
  if (def.length) return "length";
  if (!def.holes.empty()) return "holes";
  return def.rounding != 0 ? "rounding" : "";
}

/// Whether its radius plays a part in its shape.
bool takes_radius(const auto& def) {
  return !def.size && def.points.empty() && def.path.empty() && def.shapes.empty();
}

/// A disc has no geometry.
Solid disc_solid(double radius, double density);
Solid simple_solid(const ShapeDef& shape, double density);
/// Throws if the body has a `stray_key` of a simple shape as well.
Solid compound_solid(std::vector<ShapeDef> shapes, double density, std::string_view stray_key);

/// Throws for a bad shape. make_solid() gives the same geometry again from its `shapes`, at a
/// density of 1.
Solid solid_of(const auto& def, double radius) {
  const double density = def.density.value_or(1);
  const std::string_view key = shape_key_of(def);
  const bool has_radius = radius != kDefaultRadius;
  if (!def.shapes.empty()) return compound_solid(def.shapes, density, has_radius ? "radius" : key);
  if (key.empty()) return disc_solid(radius, density);
  return simple_solid({.size = def.size,
                       .points = def.points,
                       .holes = def.holes,
                       .path = def.path,
                       .fill_rule = def.fill_rule,
                       .sides = def.sides,
                       .length = def.length,
                       .radius = has_radius ? std::optional(radius) : std::nullopt,
                       .rounding = def.rounding},
                      density);
}

/// The key that gave a body its size, for an error to name.
std::string_view size_key_of(const Geometry* geometry);

/// Of the circle about the centre of mass that holds a body with this `radius` key.
inline double bounding_radius(const Solid& solid, double radius) {
  return solid.geometry ? solid.geometry->radius : radius;
}

inline std::size_t corner_count(const Solid& solid) {
  return solid.geometry ? solid.geometry->corner_count() : 0;
}

/// Whether they were made of the same shapes.
bool are_alike(const Geometry& one, const Geometry& other);

}  // namespace carom
