// When a point on an arc meets a line or a circle.
//
// Each function looks for the first descent of the gap that ends more than `slack` below both zero
// and its own start. It returns the time at which that descent crosses zero, or its start if the
// gap was gone by then. So things that graze or that overlap and part have no impact, and things
// that overlap and close have one at once.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "collide/arc.hpp"

namespace carom {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// The limits of a search for a time of impact.
struct ToiQuery {
  double horizon = 0;  // The last time of interest.
  double slack = 0;    // A length.
};

/// value + slope·t + curve·t².
struct Quadratic {
  double value = 0;
  double slope = 0;
  double curve = 0;

  [[nodiscard]] constexpr double at(double time) const {
    return value + (slope + curve * time) * time;
  }
  [[nodiscard]] constexpr Quadratic from(double time) const {
    return {at(time), slope + 2 * curve * time, curve};
  }
  /// Where it crosses zero downward, or upward; kNever if it does not.
  [[nodiscard]] double falling_root() const;
  [[nodiscard]] double rising_root() const { return (-*this).falling_root(); }

  friend constexpr Quadratic operator-(const Quadratic& q) {
    return {-q.value, -q.slope, -q.curve};
  }
};

/// The arc's coordinate along a unit vector.
constexpr Quadratic project(const Arc& arc, Vec2 axis) {
  return {dot(arc.position, axis), dot(arc.velocity, axis), dot(arc.acceleration, axis) / 2};
}

/// True only if the arc stays within a circle about the origin. It lies in the triangle of its two
/// ends and the point where their tangents cross.
constexpr bool stays_within(const Arc& arc, double radius, double horizon) {
  const Vec2 half_way = arc.velocity * (horizon / 2);
  const Vec2 apex = arc.position + half_way;
  const Vec2 end = apex + half_way + arc.acceleration * (square(horizon) / 2);
  return std::max(std::max(length_squared(arc.position), length_squared(apex)),
                  length_squared(end)) <= square(radius);
}

double time_to_close(const Quadratic& gap, ToiQuery query);
// The rest take a circle about the origin.

double time_to_leave_circle(const Arc& arc, double radius, ToiQuery query);
double time_to_enter_on_parabola(const Arc& arc, double radius, ToiQuery query);

inline double time_to_enter_on_line(const Arc& arc, double radius, ToiQuery query) {
  const double approach = -dot(arc.position, arc.velocity);
  if (approach <= 0) return kNever;
  const double speed_squared = length_squared(arc.velocity);
  const double nearest = std::min(approach / speed_squared, query.horizon);
  const double excess = length_squared(arc.position) - square(radius);
  const double least_excess = length_squared(arc.position_at(nearest)) - square(radius);
  if (least_excess >= std::min(excess, 0.0) - 2 * radius * query.slack) return kNever;
  if (excess <= 0) return 0;
  // In this form the discriminant does not cancel when the circle is far away.
  const double discriminant =
      speed_squared * square(radius) - square(cross(arc.position, arc.velocity));
  return std::min(excess / (approach + std::sqrt(std::max(discriminant, 0.0))), nearest);
}

inline double time_to_enter_circle(const Arc& arc, double radius, ToiQuery query) {
  return arc.acceleration == Vec2{} ? time_to_enter_on_line(arc, radius, query)
                                    : time_to_enter_on_parabola(arc, radius, query);
}

}  // namespace carom
