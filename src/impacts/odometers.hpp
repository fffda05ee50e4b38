#pragma once

#include <cmath>
#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Adds up how far any point of a mover may have gone in an interval, path after path. Two things
/// need no look until their readings have grown by the gap between them.
class Odometers {
 public:
  struct Reading {
    double before = 0;  // Its present path.
    double after = 0;   // That, up to its horizon.
  };

  void restart(Arena& arena) { all_.restart(arena); }

  /// It must be read for each path that the mover takes, or its readings no longer compare.
  Reading read(const Interval& interval, const Batches& batches, std::uint32_t mover, double now) {
    all_.resize(interval.movers.count(), {});
    Odometer& odometer = all_[mover];
    const double horizon = batches.horizon(interval, interval.movers.mover[mover]);
    if (odometer.version == interval.movers.version[mover] && odometer.horizon == horizon)
      return odometer.reading;

    const Arc arc = interval.movers.path[mover].from(now);
    const Rotation rotation = interval.movers.rotation_from(mover, now);
    const double radius = interval.movers.path[mover].radius;
    const double time = horizon - now;
    const double speed = length(arc.velocity) + std::abs(rotation.spin) * radius;
    const double acceleration = length(arc.acceleration) + std::abs(rotation.acceleration) * radius;
    const double before = odometer.reading.after;
    odometer = {{before, before + (speed + acceleration * time / 2) * time},
                horizon,
                interval.movers.version[mover]};
    return odometer.reading;
  }

 private:
  struct Odometer {
    Reading reading;
    double horizon = -1;
    std::uint32_t version = 0;
  };

  ArenaList<Odometer> all_;
};

}  // namespace carom
