#pragma once

#include <algorithm>

#include "collide/arc.hpp"
#include "collide/shape.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {

/// How a body stands to another thing at one moment.
struct Encounter {
  Vec2 normal;  // Toward the body.
  double gap = 0;
  double closing = 0;   // The speed at which the gap shrinks.
  double pressing = 0;  // The acceleration with which it does.
  double pull = 0;      // The size of their relative acceleration, in whatever direction.

  /// Whether they close too slowly for even an elastic bounce to be followed.
  [[nodiscard]] bool is_still(double duration) const {
    return closing <= rest_speed(1, std::max(pressing, pull), duration);
  }
};

/// `arc` is the body's motion relative to the other thing.
inline Encounter encounter(const Proximity& near, const Arc& arc) {
  const double sliding = cross(near.normal, arc.velocity);
  return {near.normal, near.gap, -dot(arc.velocity, near.normal),
          -dot(arc.acceleration, near.normal) - near.curvature * square(sliding),
          arc.acceleration == Vec2{} ? 0 : length(arc.acceleration)};
}

inline Encounter encounter(const Shape& shape, const Arc& arc, double radius) {
  return encounter(proximity(shape, arc.position, radius), arc);
}

/// For a point of a manifold. `acceleration` is that of one centre relative to the other.
inline Encounter encounter(Vec2 normal, const Quadratic& gap, Vec2 acceleration) {
  return {normal, gap.value, -gap.slope, -2 * gap.curve, length(acceleration)};
}

/// For a point that must stay within `radius` of the origin.
inline Encounter encounter_inside(const Arc& arc, double radius) {
  const double distance = length(arc.position);
  return encounter(Proximity{-arc.position / distance, radius - distance, -1 / distance}, arc);
}

/// For two discs whose radii add up to `reach`.
inline Encounter encounter(const Arc& arc, double reach) {
  const double distance = length(arc.position);
  if (distance == 0) return encounter(Proximity{{0, -1}, -reach}, arc);
  const double curvature = 1 / distance;
  return encounter(Proximity{arc.position * curvature, distance - reach, curvature}, arc);
}

}  // namespace carom
