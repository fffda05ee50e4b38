// What a joint's motor asks of its row.
#pragma once

#include <optional>

#include "dynamics/kick_columns.hpp"
#include "dynamics/rigid_bodies.hpp"
#include "dynamics/substep_force.hpp"
#include "state/joints.hpp"

namespace carom {

/// Its torque or its force, unless that is unlimited.
inline std::optional<double> effort_of(const Motor& motor) {
  return motor.torque ? motor.torque : motor.force;
}

/// Whether the joint's motor is one that nothing but a jam holds back, even in a blow.
inline bool has_unlimited_motor(const Joint& joint) {
  return joint.motor && !effort_of(*joint.motor);
}

/// The speed to aim for at this `position`. A servo that moves `inertia` brakes in time to stop at
/// its target. It is also held to the `limits`, which a motor without a torque would otherwise
/// fight for ever.
double wanted_speed(const Motor& motor, std::optional<Range> limits, double position,
                    double inertia, double substep);

/// All of the bodies, as a load on a motor that turns them about a `pivot` or, with none, pushes
/// them.
struct MotorLoad {
  const RigidBodies& bodies;
  std::optional<Vec2> pivot;

  /// If they were one rigid body.
  [[nodiscard]] double inertia() const;
  /// The most that an unlimited motor gives in a kick. It is far more than moving them takes, and
  /// yet finite, so that a jam stalls the motor and does not tear its joints apart.
  [[nodiscard]] double stalling_impulse(const Kick& kick, const KickColumns& columns, double speed,
                                        double interval) const;
};

}  // namespace carom
