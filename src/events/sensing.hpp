// Which sensor senses which body, and from how near.
#pragma once

#include <cstdint>

#include "collide/distance.hpp"
#include "dynamics/shape_pair.hpp"
#include "dynamics/thresholds.hpp"
#include "state/geometry.hpp"

namespace carom {

/// Whether it is a sensor, or has sensor shapes.
inline bool has_sensor(const Bodies& bodies, std::size_t row) {
  return bodies.is_sensor(row) || (bodies.geometry[row] && bodies.geometry[row]->sensor);
}

/// Calls `visit(collider)` for each of the at most two that a body senses with.
void for_each_sensor(const Bodies& bodies, std::size_t row, const auto& visit) {
  if (bodies.is_sensor(row)) visit(collider_of(bodies, row));
  if (const Geometry* const geometry = bodies.geometry[row].get(); geometry && geometry->sensor)
    visit(Collider{geometry->sensor.get(), geometry->sensor->radius});
}

/// Whether a link or a joint between two bodies lets them pass through each other.
bool are_excused(const State& state, BodyId one, BodyId other);

/// A sensor senses the solid shapes of other bodies, unless both bodies are fixed or are set to
/// pass through each other.
bool can_sense(const State& state, std::uint32_t sensor, std::uint32_t row);

/// A sensor's collider as `a` and a body as `b`, as they stand.
class SensorPair {
 public:
  /// `tiles` lead to the copy of the body that is meant.
  SensorPair(const Bodies& bodies, std::uint32_t sensor, const Collider& collider,
             std::uint32_t row, Vec2 tiles);

  ShapePair shapes;

  /// An overlap that has begun lasts until this gap, so that one at rest on the edge stays.
  [[nodiscard]] double margin() const { return kStillTouching * shapes.thickness; }
  /// Its gap is below 0 only if they overlap by more than rounding.
  [[nodiscard]] Distance distance(const ConvexPair& parts, const Transform& a,
                                  const Transform& b) const {
    Distance distance = distance_between(parts, a, b);
    distance.gap += shapes.tolerance;
    return distance;
  }
  [[nodiscard]] bool overlaps(bool did_before) const;
};

}  // namespace carom
