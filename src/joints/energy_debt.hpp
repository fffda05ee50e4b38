// Rigid rods do no work, but a substep that is too long for a jerk makes them take some. That is
// owed to the bodies, and is paid by scaling their motion (an energy projection: Hairer, Lubich and
// Wanner 2006, IV.4).
#pragma once

#include <span>

#include "dynamics/rigid_bodies.hpp"
#include "state/state.hpp"

namespace carom {

/// The most that one substep scales a motion by, as a share. Any more would be a jerk of its own.
constexpr double kMostScaling = 0.02;

/// What an island's rods have taken from its bodies and not given back. Below 0, they made energy.
struct EnergyDebt {
  double taken = 0;

  /// Books the part of `owed` that rods of this restitution keep, and returns the rest.
  double write_off(double owed, double restitution, double& lost) {
    const double kept = std::max(owed, 0.0) * (1 - square(restitution));
    lost += kept;
    taken -= kept;
    return owed - kept;
  }
};

/// Leapfrog's energy wavers by about this much and returns by itself, so a smaller debt is left
/// alone. `motion` is as from scalable_motion(), and `applied` are the accelerations.
double tolerated_debt(std::span<const RigidBody> bodies, std::span<const Twist> motion,
                      std::span<const Twist> applied, double substep);

/// Fills `motion` with the part of the velocities that a payment may scale. Unless the bodies are
/// anchored, it has no momentum and no angular momentum.
void scalable_motion(const RigidBodies& bodies, bool is_anchored, std::span<Twist> motion);

/// Adds a multiple of `motion`, within ± `most`, that changes the kinetic energy by as much of
/// `amount` as it can. Returns that change, and leaves the multiple in `motion`.
double pay_by_scaling(RigidBodies& bodies, std::span<Twist> motion, double amount, double most);

}  // namespace carom
