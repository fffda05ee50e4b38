// Which pairs the contact solver holds.
#pragma once

#include <algorithm>
#include <cmath>

#include "dynamics/interval.hpp"
#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/encounter.hpp"

namespace carom {

// In steps of free fall.
constexpr double kBuriedSpeed = 8;

/// How two bodies, or a body and a surface, stand as an interval begins.
struct Situation {
  Encounter encounter;
  Material material;
  double radius;        // The smaller one.
  double tolerance;     // For touching.
  double speed;         // Relative, in whatever direction.
  double acceleration;  // The larger of those that they would have in free flight.
  bool loaded;          // The contact carried force as the last step ended.
  bool crowded;
  bool jammed;
  bool resisted;
  bool buried;       // In another body.
  bool has_company;  // It is among bodies that can press on it.
};

/// Born deep inside each other, and barely moving. Where forces press such a clump together, its
/// bounces would never end.
inline bool is_buried(const Interval& interval, const Situation& it) {
  return it.encounter.gap < -kToleratedInPile * it.radius &&
         it.speed < kBuriedSpeed * it.acceleration * interval.duration;
}

/// Whether a lone body slides onto a face at `time`, as at the corner of a fine polyline. However
/// slowly it closes, that is an impact, and no sign of rest or of a collapse. A contact would turn
/// it by all the corners of a substep at once, and take the square of their sum for the sum of
/// their squares.
inline bool turns_corner(const Interval& interval, const Pair& pair, const Encounter& meeting,
                         double time) {
  // The tangent of a corner of 14°. Sharper ones come too few in a step to pass for a collapse.
  constexpr double kSteepest = 0.25;
  const Mover& mover = interval.movers.mover[pair.a];
  if (mover.crowded || mover.tethered || mover.shaped ||
      interval.neighbours.surface(pair.b).shape.kind != Shape::Kind::kFace) {
    return false;
  }
  const double sliding =
      std::abs(cross(meeting.normal, interval.movers.path[pair.a].from(time).velocity));
  return meeting.closing < kSteepest * sliding &&
         sliding > rest_speed(1, meeting.pull, interval.duration);
}

inline bool is_lasting(const Interval& interval, const Situation& it) {
  const auto& [normal, gap, closing, pressing, pull] = it.encounter;
  const double restitution = it.material.restitution;
  const bool is_near = gap <= kNear * it.radius;
  const double slow = crowd_speed(it.acceleration, it.radius, interval.duration);

  // Impacts have failed here, or would only go on without end.
  if (it.jammed && (is_near || interval.dissipates(it.material))) return true;
  if (it.crowded && it.has_company && (restitution < 1 || it.buried)) return true;
  if (it.crowded && it.speed <= slow) return true;

  // It bore load and still does, or is about to.
  if ((it.loaded || it.crowded) && is_near && std::abs(closing) <= slow) return true;

  // At rest, where forces may be about to load it.
  if (gap <= it.tolerance &&
      std::abs(closing) < rest_speed(1, it.acceleration, interval.duration)) {
    return true;
  }
  // Landing too softly to bounce.
  const double landing_speed_squared = square(closing) + 2 * pressing * std::max(gap, 0.0);
  return pressing > 0 &&
         landing_speed_squared <= square(rest_speed(settling_restitution(it.material, it.resisted),
                                                    pressing, interval.duration));
}

}  // namespace carom
