// Which bodies single precision will do for, and in what units.
#pragma once

#include "dynamics/interval.hpp"

namespace carom {

/// Of a typical body.
struct WideScale {
  double length = 1;
  double mass = 1;
};

/// Chooses one for the interval, and marks the movers that fit a wide solver: they are near enough
/// to it, and their surfaces have nothing but a restitution and one friction. A mover only stays
/// piled if it does, and has a hull.
WideScale mark_wide_movers(const Interval& interval);

/// A body that was just placed may be inside another, and only manifolds would tell of that.
inline bool may_be_piled(const Interval& interval, const Mover& body) {
  return body.fits_pile && !(interval.state.parting_spawns &&
                             interval.state.bodies.history[body.row].packing == Packing::kUnknown);
}

constexpr bool fits_wide_solver(const Material& material) {
  return material.static_friction + material.rolling_resistance == 0;
}

/// A wide solver measures in bodies and substeps, so that no choice of units can overflow a float.
struct WideUnits {
  // In these units. A body this fast would still not take a square out of range in a whole
  // interval.
  static constexpr double kLargest = 1e9;

  WideUnits() = default;
  WideUnits(const WideScale& scale, double substep)
      : length(scale.length),
        mass(scale.mass),
        time(substep),
        speed(length / substep),
        force(mass * speed / substep),
        per_length(1 / length),
        per_mass(1 / mass),
        per_speed(substep / length),
        per_acceleration(substep * substep / length) {}

  double length = 0, mass = 0, time = 0, speed = 0, force = 0;
  double per_length = 0, per_mass = 0, per_speed = 0, per_acceleration = 0;
};

}  // namespace carom
