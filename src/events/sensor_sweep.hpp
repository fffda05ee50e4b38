// When a sensor and a body begin and cease to overlap, along their trajectories.
#pragma once

#include <vector>

#include "events/sensing.hpp"
#include "events/trajectories.hpp"

namespace carom {

/// Of one convex part of the body, into or out of one of the sensor.
struct PartCrossing {
  double time = 0;
  bool is_exit = false;

  friend constexpr auto operator<=>(const PartCrossing&, const PartCrossing&) = default;
};

struct SensorSweep {
  const SensorPair& pair;  // As the step ended.
  Trajectory sensor;
  Trajectory body;
  Vec2 tiles;
  bool did_overlap = false;  // As the step began.

  /// Appends the crossings of all of their parts. Two that overlap at the start enter then.
  void find(std::vector<PartCrossing>& crossings) const;
};

}  // namespace carom
