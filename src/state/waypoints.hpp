#pragma once

#include <cstdint>
#include <vector>

#include "collide/arc.hpp"
#include "state/bodies.hpp"

namespace carom {

/// Where a body was as its path changed. It went on to its next waypoint with these accelerations.
struct Waypoint {
  std::uint32_t row = 0;
  double time = 0;  // Since the world began.
  Vec2 offset;      // From Bodies::previous, so that wrapping leaves it right.
  double angle = 0;
  Vec2 acceleration{};
  double angular_acceleration = 0;
};

/// The ways that bodies take through a step, for sensors to look at once it is over.
struct Waypoints {
  bool are_wanted = false;
  std::vector<Waypoint> all;  // Those of one body are in time order.

  /// The list doubles as it grows, as its length does with the number of substeps.
  void add(const Waypoint& waypoint) { all.push_back(waypoint); }
  /// For a path from `time` on, whose angle counts from the one in `bodies`.
  void add(const Bodies& bodies, std::uint32_t row, double time, const Arc& arc,
           const Rotation& rotation) {
    add({row, time, arc.position - bodies.previous[row].position,
         bodies.motion[row].angle + rotation.angle, arc.acceleration, rotation.acceleration});
  }
};

}  // namespace carom
