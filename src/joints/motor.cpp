#include "joints/motor.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// The share of a servo's effort that it plans to brake with. The rest is for any weight that it
// lowers.
constexpr double kBrakingShare = 0.5;
// A servo with no limit on its speed or its effort closes its gap with this time constant, in
// seconds.
constexpr double kSettlingTime = 0.05;
// An unlimited motor has this many times the effort that bears every force on its bodies, or that
// turns their motion to its own in an interval.
constexpr double kStallingEffort = 100;

double servo_speed(const Motor& motor, double gap, double inertia, double substep) {
  double speed = std::min(gap / substep, motor.speed.value_or(Row::kUnbounded));
  if (const auto effort = effort_of(motor)) {
    if (inertia > 0)
      speed = std::min(speed, std::sqrt(2 * kBrakingShare * *effort / inertia * gap));
  } else if (!motor.speed) {
    speed = std::min(speed, gap / kSettlingTime);
  }
  return speed;
}

}  // namespace

double wanted_speed(const Motor& motor, std::optional<Range> limits, double position,
                    double inertia, double substep) {
  const auto [low, high] = limits.value_or(Range{-Row::kUnbounded, Row::kUnbounded});
  if (motor.target) {
    const double gap = std::clamp(*motor.target, low, high) - position;
    return std::copysign(servo_speed(motor, std::abs(gap), inertia, substep), gap);
  }
  const double speed = motor.speed.value_or(0);
  if (effort_of(motor)) return speed;
  return std::clamp(speed, std::min(low - position, 0.0) / substep,
                    std::max(high - position, 0.0) / substep);
}

double MotorLoad::inertia() const {
  double sum = 0;
  for (const RigidBody& body : bodies.all) {
    const Twist unit_motion =
        pivot ? Twist{perpendicular(body.position - *pivot), 1} : Twist{{1, 0}};
    sum += dot(body.momentum_at(unit_motion), unit_motion);
  }
  return sum;
}

double MotorLoad::stalling_impulse(const Kick& kick, const KickColumns& columns, double speed,
                                   double interval) const {
  double moving = inertia() * std::abs(speed);
  double pushed = 0;
  for (std::uint32_t at = 1; at < bodies.count(); ++at) {
    const auto size_of = [&](const Twist& velocity) {
      const auto [linear, angular] = bodies.all[at].momentum_at(velocity);
      return pivot ? length(linear) * length(bodies.all[at].position - *pivot) + std::abs(angular)
                   : length(linear);
    };
    moving += size_of(columns.incoming[at]);
    pushed += size_of(columns.unconstrained[at] - columns.incoming[at]);
  }
  return kStallingEffort * pushed +
         moving * std::max(kStallingEffort * kick.duration / interval, 1.0);
}

}  // namespace carom
