// How a segment whose ends move stands to the origin.
#pragma once

#include "base/budget.hpp"
#include "collide/arc.hpp"
#include "collide/time_of_impact.hpp"

namespace carom {

struct Nearest {
  double share = 0;  // Of the way from the first end to the second.
  double distance = 0;
  Vec2 normal;  // Toward the origin.
};

Nearest nearest_on(Vec2 from, Vec2 to);

struct MovingSegment {
  Arc first;
  Arc second;

  [[nodiscard]] MovingSegment from(double time) const {
    return {first.from(time), second.from(time)};
  }
  [[nodiscard]] Nearest nearest_at(double time) const {
    return nearest_on(first.position_at(time), second.position_at(time));
  }
  /// The motion of the origin, as seen from the point that is `share` of the way along.
  [[nodiscard]] Arc origin_seen_from(double share) const {
    const auto blend = [&](Vec2 a, Vec2 b) { return a * (share - 1) - b * share; };
    return {blend(first.position, second.position), blend(first.velocity, second.velocity),
            blend(first.acceleration, second.acceleration)};
  }
};

/// When it comes within `clearance` of the origin, by the rules of time_of_impact.hpp. It may miss
/// a graze that is over within the horizon and no deeper than a twentieth of the clearance.
double time_to_touch(const MovingSegment& segment, double clearance, ToiQuery query,
                     Budget& budget);

}  // namespace carom
