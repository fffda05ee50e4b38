// Rigid rods do no work, but a substep that is too long for a jerk makes them take some. That is
// owed to the bodies, and is paid by scaling their motion (an energy projection: Hairer, Lubich and
// Wanner 2006, IV.4).
#pragma once

#include <span>

#include "dynamics/rigid_bodies.hpp"

namespace carom {

/// The most that one substep scales a motion by, as a share. Any more would be a jerk of its own.
constexpr double kMostScaling = 0.02;

/// Adding a multiple s of some impulses changes the kinetic energy by s·slope + s²·curvature / 2.
struct EnergyParabola {
  double slope = 0;
  double curvature = 0;

  [[nodiscard]] double at(double multiple) const {
    return multiple * (slope + multiple * curvature / 2);
  }
  /// The larger multiple that makes this change, or else the one that comes nearest.
  [[nodiscard]] double multiple_for(double change) const;
};

/// Takes out of the free bodies' `motion` the rigid motion that has its momentum and its angular
/// momentum. Their spins do not count.
void remove_rigid_motion(std::span<const RigidBody> bodies, std::span<Twist> motion);

/// What some rods have taken from their bodies and not given back.
struct EnergyDebt {
  double taken = 0;        // Below 0, they made energy.
  double restitution = 1;  // The least of theirs.
  bool is_anchored = false;
  /// Leapfrog's energy wavers by about this much and returns by itself, so it is left alone.
  double tolerated = 0;
  /// The part of the velocities that a payment scales. Unless anchored, it has neither momentum.
  ArenaList<Twist> motion{};

  /// Finds those two. Returns how much of `owed` is to be paid, and books what the restitution
  /// keeps as `lost`. `applied` are the bodies' accelerations.
  double assess(const RigidBodies& bodies, std::span<const Twist> applied, double substep,
                double owed, double& lost);
  /// Adds a multiple of `motion`, within ± `most`, that changes the kinetic energy by as much of
  /// `amount` as it can. Returns that change, and leaves the multiple in `motion`.
  double pay(RigidBodies& bodies, double amount, double most);
};

}  // namespace carom
