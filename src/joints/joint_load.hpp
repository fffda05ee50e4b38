// What joints carry, as the solvers note it in their JointLoads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "joints/joint_shape.hpp"
#include "joints/link_substeps.hpp"
#include "joints/motor.hpp"

namespace carom {

/// What one of a joint's rows does. The first three lock a Freedom.
enum class JointRole : std::uint8_t { kAlong, kAcross, kTurn, kMotor, kLowLimit, kHighLimit };

constexpr JointRole lock_of(Freedom freedom) { return static_cast<JointRole>(freedom); }

/// As the last kick ended.
inline double& force_in(JointLoad& load, JointRole role) {
  return load.row_forces[static_cast<std::size_t>(role)];
}

/// The sum of those, along the joint's axis and across it.
inline Vec2 last_force(const Joint& joint, JointLoad& load) {
  Vec2 force{force_in(load, JointRole::kAlong), force_in(load, JointRole::kAcross)};
  if (joint.slides())
    force.x += force_in(load, JointRole::kLowLimit) - force_in(load, JointRole::kHighLimit);
  if (drive_of(joint) == Freedom::kAlong) force.x += force_in(load, JointRole::kMotor);
  return force;
}

/// The same about the joint's place, from the limits of one that does not slide.
inline double limit_torque(JointLoad& load) {
  return force_in(load, JointRole::kLowLimit) - force_in(load, JointRole::kHighLimit);
}

// Of the peak load, in each interval. Where energy is lost anyway, substeps may follow the load.
constexpr double kDampedPeakKept = 0.5;

/// A load on an arm swings a body about its centre, as a pendulum. This is the square of the faster
/// one's angular frequency, for each unit of force.
inline double swing_of(const Interval& interval, std::uint32_t tie) {
  const Joint& joint = joint_at(interval, tie);
  const Tie& ends = interval.graph[tie];
  if (joint.type == JointType::kGear) return 0;
  double fastest = 0;
  for (const std::size_t at : {0U, 1U}) {
    if (!ends[at].moves() || interval.movers.mover[ends[at].mover].is_driven()) continue;
    const Mover& body = interval.movers.mover[ends[at].mover];
    const bool is_rail = at == 0 && joint.slides();
    const double lever =
        length(ends[at].arm + (is_rail ? span_from(ends, interval.movers, 0).position : Vec2{}));
    // Unless the joint slides, a turn also drags the two bodies past each other.
    const double dragged =
        joint.slides()
            ? 0
            : square(lever) / (body.inverse_mass + inverse_mass_of(interval.movers, ends[1 - at]));
    fastest =
        std::max(fastest, lever * body.inverse_inertia / (1 + dragged * body.inverse_inertia));
  }
  return fastest;
}

/// An unlimited motor stops at the limits by itself.
inline bool is_driven_to_limits(const Joint& joint) {
  return has_unlimited_motor(joint) && drive_of(joint) == travel_of(joint);
}

/// Adds an impulse on the second body to the means over the step.
inline void add_reaction(const Interval& interval, JointLoad& load, const Twist& impulse) {
  load.force += impulse.linear * interval.state.settings.rate;
  load.torque += impulse.angular * interval.state.settings.rate;
}

/// The share of its strength that a joint will have used in this step, after one more impulse.
inline double strain_after(const Interval& interval, std::uint32_t tie, const Twist& impulse) {
  JointLoad load = joint_load_at(interval, tie);
  add_reaction(interval, load, impulse);
  return load_on(joint_at(interval, tie), load) / joint_at(interval, tie).strength;
}

}  // namespace carom
