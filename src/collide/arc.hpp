#pragma once

#include "base/vec2.hpp"

namespace carom {

/// A point under constant acceleration, from time 0.
struct Arc {
  Vec2 position;
  Vec2 velocity;
  Vec2 acceleration;

  [[nodiscard]] constexpr Vec2 position_at(double time) const {
    return position + (velocity + acceleration * (time / 2)) * time;
  }
  [[nodiscard]] constexpr Vec2 velocity_at(double time) const {
    return velocity + acceleration * time;
  }
  /// The same motion, with `time` as its new time 0.
  [[nodiscard]] constexpr Arc from(double time) const {
    return {position_at(time), velocity_at(time), acceleration};
  }
  [[nodiscard]] constexpr Arc relative_to(Vec2 origin) const {
    return {position - origin, velocity, acceleration};
  }
  [[nodiscard]] constexpr Arc relative_to(const Arc& other) const {
    return {position - other.position, velocity - other.velocity,
            acceleration - other.acceleration};
  }
};

/// An angle under constant acceleration, from time 0. In radians.
struct Rotation {
  double angle = 0;
  double spin = 0;
  double acceleration = 0;

  /// The same motion, with `time` as its new time 0.
  [[nodiscard]] constexpr Rotation from(double time) const {
    return {angle + (spin + acceleration * (time / 2)) * time, spin + acceleration * time,
            acceleration};
  }
};

}  // namespace carom
