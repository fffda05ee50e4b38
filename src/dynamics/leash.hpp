#pragma once

#include <cmath>
#include <cstdint>

#include "dynamics/contact_manifold.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Where a body began the interval, and how far it may go before it strays: see manifold_margin().
struct Leash {
  Vec2 position;
  double margin = kNever;  // If it has no manifolds to outrun.
  bool swings = false;

  Leash() = default;
  Leash(const Interval& interval, std::uint32_t mover)
      : position(interval.movers.path[mover].arc.position),
        margin(interval.movers.mover[mover].leashed ? manifold_margin(interval, mover) : kNever),
        swings(interval.movers.mover[mover].shaped) {}

  /// `swing` is how far the circle that holds it has turned.
  [[nodiscard]] bool is_broken(Vec2 now, double swing) const {
    return margin != kNever && length(now - position) + (swings ? std::abs(swing) : 0) > margin;
  }
};

}  // namespace carom
