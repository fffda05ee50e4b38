// How much overlap the repair leaves alone.
#pragma once

#include <algorithm>
#include <cstdint>

#include "collide/time_of_impact.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {

// How far a body may be moved in one step, in radii. It is too little to reach across a wall that
// is not among the body's neighbours.
constexpr double kRepairRange = 0.5;

// Shares of the smaller radius.
constexpr double kToleratedInPile = 0.1;  // While bodies that the user placed are being parted.
constexpr double kToleratedInCrowd = 0.01;
constexpr double kToleratedOnSurface = 0.001;

/// Whether forces press both bodies into a crowd. Overlap there is undone by the contacts, as
/// shoving bodies about without regard to their loads would crush the small ones.
inline bool is_in_pile(const Interval& interval, const Pair& pair) {
  return interval.movers.mover[pair.a].crowded && interval.movers.mover[pair.b].crowded &&
         (interval.movers.free_acceleration(pair.a) != Vec2{} ||
          interval.movers.free_acceleration(pair.b) != Vec2{});
}

/// The overlap that is left alone, beyond any compression. Mending every trace of it in a crowd
/// would keep the crowd from falling quiet.
inline double tolerated_overlap(const Interval& interval, const Pair& pair) {
  const double a = interval.movers.thickness(pair.a);
  const double b = interval.movers.thickness(pair.b);
  if (is_in_pile(interval, pair))
    return interval.state.parting_spawns ? kToleratedInPile * std::min(a, b) : kNever;
  const bool crowded =
      interval.movers.mover[pair.a].crowded || interval.movers.mover[pair.b].crowded;
  return kToleratedRounding * touch_tolerance(a + b, interval.movers.path[pair.a].arc.position) +
         (crowded ? kToleratedInCrowd * std::min(a, b) : 0);
}

inline double tolerated_surface_overlap(const Interval& interval, std::uint32_t mover) {
  const double thickness = interval.movers.thickness(mover);
  return kToleratedRounding * touch_tolerance(thickness, interval.movers.path[mover].arc.position) +
         (interval.movers.mover[mover].crowded ? kToleratedOnSurface * thickness : 0);
}

}  // namespace carom
