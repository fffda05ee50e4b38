#pragma once

#include "dynamics/rigid_bodies.hpp"
#include "state/state.hpp"

namespace carom {

/// What rows do to the energy of bodies in a kick.
struct Work {
  double by_drivers = 0;
  double lossless = 0;  // Of rods, and along the normals of contacts that do not damp.
  Energy::Lost lost;

  /// Notes the part that driven bodies, belts and motors do, and returns the rest. `velocities` are
  /// the means over the kick.
  double of(const Row& row, const RigidBodies& bodies, const auto& velocities) {
    if (row.impulse == 0) return 0;
    double relative = -row.impulse * row.drive;
    by_drivers += row.impulse * row.drive;
    for (const auto& [body, jacobian] : row.terms()) {
      const double part = row.impulse * dot(jacobian, velocities[body]);
      relative += part;
      if (!bodies.all[body].is_free()) by_drivers -= part;
    }
    return relative;
  }

  void book(Tally& tally) const {
    tally.added_energy += by_drivers;
    tally.lost.impacts += lost.impacts;
    tally.lost.friction += lost.friction;
    tally.lost.breaks += lost.breaks;
  }
};

}  // namespace carom
