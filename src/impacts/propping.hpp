#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"
#include "impacts/hit.hpp"

namespace carom {

/// Lets a free disc that just came to rest on a surface slide, roll or stand on it, by adding the
/// surface's force to its path. This lasts until its next impact, or until the contact solver takes
/// over in the next step.
class Props {
 public:
  void restart(Arena& arena) { restart_all(arena, propped_, belt_powers_, measured_); }
  void begin(const Interval& interval, const Hit& hit, double now);
  /// Lets the body fly, if it is propped, and books the heat of its slipping and rolling.
  void end(const Interval& interval, std::uint32_t index, double now);
  /// As the interval ends.
  void end_all(const Interval& interval) {
    for (const std::uint32_t mover : propped_) end(interval, mover, interval.duration);
  }

 private:
  /// A body whose forces are measured, while it is propped.
  struct Measured {
    Pair pair;
    Vec2 normal;
    double since = 0;
  };

  void note_support(const Interval& interval, std::uint32_t index, double now);
  void rub(const Interval& interval, const Hit& hit, const Proximity& near, double normal_force,
           double now);
  void book(const Interval& interval, std::uint32_t index, double now, double sign) const;

  ArenaList<std::uint32_t> propped_;  // At some time in the interval.
  ArenaList<double> belt_powers_;     // By mover, once a belt has propped any.
  ArenaList<Measured> measured_;
};

}  // namespace carom
