#pragma once

#include <carom/shapes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "broad/box_tree.hpp"
#include "collide/convex.hpp"
#include "collide/hull.hpp"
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
  std::vector<Outline> outlines;  // In the body's frame.
  Vec2 center;                    // Of mass, in that frame.

  std::vector<Part> parts;  // About the centre of mass, along the axes of that frame.
  BoxTree tree;             // Of those, by their places.
  double area = 0;
  double radius = 0;  // Of the circle about the centre of mass that holds it.
  /// Twice its area over its perimeter: a disc's radius, half of a square's side, and the thickness
  /// of a plate. Tolerances are shares of this.
  double thickness = 0;
  bool has_hull = false;  // It is one part of few corners, and of the body's own material.
  Hull hull;

  /// The sensor shapes that it has beside solid ones, about the same centre. They have no share in
  /// any of the above but `shapes`, so they change no motion.
  std::shared_ptr<const Geometry> sensor;
  std::vector<Outline> outlines_with_sensor;  // Empty without those.

  /// In the order of the shapes.
  [[nodiscard]] const std::vector<Outline>& all_outlines() const {
    return sensor ? outlines_with_sensor : outlines;
  }
  /// Whether it has no solid shape, which makes its body a sensor.
  [[nodiscard]] bool is_all_sensor() const { return outlines.front().is_sensor; }

  /// Of a part, on a body of the given material.
  [[nodiscard]] Material material_of(std::uint32_t part, Material body) const {
    return OwnMaterial::of(shapes[parts[part].shape]).over(body);
  }

  [[nodiscard]] std::size_t corner_count() const {
    std::size_t count = 0;
    for (const Outline& outline : all_outlines()) count += outline.points.size();
    return count;
  }
};

/// A shape about a centre of mass.
struct Collider {
  const Geometry* geometry = nullptr;  // Null for a disc.
  double radius = 0;

  [[nodiscard]] double thickness() const {
    return geometry != nullptr ? geometry->thickness : radius;
  }
};

inline Collider collider_of(const Bodies& bodies, std::size_t row) {
  return {bodies.geometry[row].get(), bodies.matter[row].radius};
}

/// About its centre of mass. A disc's frame does not turn.
inline MovingFrame frame_of(const Bodies& bodies, std::size_t row) {
  const Motion& motion = bodies.motion[row];
  if (!bodies.geometry[row]) return {{motion.position}, motion.velocity};
  return {{motion.position, unit(motion.angle)}, motion.velocity, motion.spin};
}

/// Of a disc too.
inline double thickness_of(const Bodies& bodies, std::size_t row) {
  return collider_of(bodies, row).thickness();
}

}  // namespace carom
