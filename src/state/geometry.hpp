#pragma once

#include <carom/shapes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "broad/box_tree.hpp"
#include "collide/polygon.hpp"
#include "state/bodies.hpp"
#include "state/material.hpp"

namespace carom {

/// A convex piece of a body.
struct Part {
  Polygon polygon;
  std::uint32_t shape = 0;  // In Geometry::shapes.
};

/// The shape of a body that is not a disc. It never changes, so bodies and copies of a world share
/// it.
struct Geometry {
  std::vector<ShapeDef> shapes;   // As they were given.
  std::vector<Outline> outlines;  // In the body's frame, to draw.
  Vec2 center;                    // Of mass, in that frame.

  std::vector<Part> parts;  // About the centre of mass, along the axes of that frame.
  BoxTree tree;             // Of those, by their places.
  double area = 0;
  double radius = 0;  // Of the circle about the centre of mass that holds it.
  /// Twice its area over its perimeter: a disc's radius, half of a square's side, and the thickness
  /// of a plate. Tolerances are shares of this.
  double thickness = 0;

  /// Of a part, on a body of the given material.
  [[nodiscard]] Material material_of(std::uint32_t part, Material body) const {
    return OwnMaterial::of(shapes[parts[part].shape]).over(body);
  }

  [[nodiscard]] std::size_t corner_count() const {
    std::size_t count = 0;
    for (const Outline& outline : outlines) count += outline.points.size();
    return count;
  }
};

/// Of a disc too.
inline double thickness_of(const Bodies& bodies, std::size_t row) {
  return bodies.geometry[row] ? bodies.geometry[row]->thickness : bodies.matter[row].radius;
}

}  // namespace carom
