#pragma once

#include <carom/shapes.hpp>

#include <memory>
#include <span>

#include "state/geometry.hpp"

namespace carom {

/// What follows from a body's shapes.
struct Solid {
  std::shared_ptr<const Geometry> geometry;
  double mass = 0;          // By the densities. Where shapes overlap, each of them counts.
  double unit_inertia = 0;  // The moment of inertia about the centre of mass, over the mass.
};

/// `density` is for the shapes that have none. An Error names a field of the shape, such as
/// "points[3]", which in a compound comes after "shapes[i].".
Solid make_solid(std::span<const ShapeDef> shapes, double density, bool is_compound = false);

}  // namespace carom
