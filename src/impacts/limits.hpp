// How near a rope is to coming taut, or a joint to a limit, from the paths of their bodies.
#pragma once

#include <cstdint>

#include "collide/time_of_impact.hpp"
#include "dynamics/interval.hpp"
#include "impacts/encounter.hpp"

namespace carom {

/// Of a joint, from `time` on. It is a length: an angle counts at the joint's size_of().
struct LimitRoom {
  Quadratic low;
  Quadratic high;

  /// The one that a blow at this moment is on.
  [[nodiscard]] bool is_low_nearer() const { return low.value < high.value; }
};
LimitRoom room_in_joint(const Interval& interval, std::uint32_t tie, double time);

/// For a rope over pulleys.
Quadratic slack_in_rope(const Interval& interval, std::uint32_t rope, double time);

inline Encounter encounter(const Quadratic& room) {
  return encounter({}, room, {2 * room.curve, 0});
}

/// Of a rope or a joint.
Encounter encounter_at_limit(const Interval& interval, std::uint32_t tie, double time);

}  // namespace carom
