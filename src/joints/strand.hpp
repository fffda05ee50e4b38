#pragma once

#include <array>
#include <cstdint>

#include "base/trigonometry.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/solver_bodies.hpp"
#include "joints/link_load.hpp"
#include "state/constraint_graph.hpp"

namespace carom {

/// An End, in a batch. One that stays put is on the ground.
struct Grip {
  std::uint32_t slot = kGround;
  bool is_driven = false;
  bool has_arm = false;
  double inverse_mass = 0;
  double inverse_inertia = 0;
  Vec2 arm;
  Vec2 offset;

  Grip() = default;
  Grip(const Movers& movers, const End& end)
      : has_arm(end.arm != Vec2{}), arm(end.arm), offset(end.offset) {
    if (!end.moves()) return;
    const Mover& body = movers.mover[end.mover];
    slot = body.slot;
    is_driven = body.is_driven();
    inverse_mass = body.inverse_mass;
    inverse_inertia = body.inverse_inertia;
  }

  [[nodiscard]] Vec2 arm_on(const RigidBody& body) const {
    return has_arm ? rotated(arm, unit(body.angle)) : Vec2{};
  }
  /// A `lever` is the torque for each unit of push along `direction`.
  [[nodiscard]] double speed(const auto& velocities, Vec2 direction, double lever) const {
    return dot(velocities[slot], Twist{direction, lever});
  }
  void push(std::span<Twist> column, Vec2 direction, double lever, double amount) const {
    column[slot] += {direction * (amount * inverse_mass), lever * amount * inverse_inertia};
  }
  [[nodiscard]] double inverse_mass_along(double lever) const {
    return inverse_mass + square(lever) * inverse_inertia;
  }
};

/// The line of a link at one moment.
struct Axis {
  Vec2 direction;  // From the first end to the second.
  double distance = 0;
  std::array<double, 2> levers{};
};

/// A link, in a batch.
struct Strand {
  std::array<Grip, 2> grips;

  Strand(const Interval& interval, std::uint32_t link)
      : grips{Grip(interval.movers, interval.graph[link][0]),
              Grip(interval.movers, interval.graph[link][1])} {}

  [[nodiscard]] Vec2 span(const RigidBodies& bodies) const {
    const RigidBody& first = bodies.all[grips[0].slot];
    const RigidBody& second = bodies.all[grips[1].slot];
    return ((second.position + grips[1].offset) - (first.position + grips[0].offset)) +
           (grips[1].arm_on(second) - grips[0].arm_on(first));
  }

  [[nodiscard]] Axis axis(const RigidBodies& bodies) const {
    return axis(bodies.all[grips[0].slot], bodies.all[grips[1].slot]);
  }

  [[nodiscard]] Axis axis(const RigidBody& first, const RigidBody& second) const {
    const Vec2 first_arm = grips[0].arm_on(first);
    const Vec2 second_arm = grips[1].arm_on(second);
    const Vec2 whole = ((second.position + grips[1].offset) - (first.position + grips[0].offset)) +
                       (second_arm - first_arm);
    const double distance = length(whole);
    // Ends that coincide may part in any direction.
    const Vec2 direction = distance > 0 ? whole * (1 / distance) : Vec2{0, 1};
    if (!grips[0].has_arm && !grips[1].has_arm) return {direction, distance};
    return {direction, distance, {cross(first_arm, direction), cross(second_arm, direction)}};
  }

  /// How fast it lengthens.
  [[nodiscard]] double opening(const auto& velocity, const Axis& axis) const {
    return grips[1].speed(velocity, axis.direction, axis.levers[1]) -
           grips[0].speed(velocity, axis.direction, axis.levers[0]);
  }
  /// The part of that which driven ends make. Times the tension, it is the power that they give.
  [[nodiscard]] double driven_opening(const auto& velocity, const Axis& axis) const {
    return (grips[1].is_driven ? grips[1].speed(velocity, axis.direction, axis.levers[1]) : 0) -
           (grips[0].is_driven ? grips[0].speed(velocity, axis.direction, axis.levers[0]) : 0);
  }
  /// Draws the ends together: with a force for accelerations, or an impulse for velocities.
  void pull(std::span<Twist> column, const Axis& axis, double amount) const {
    grips[0].push(column, axis.direction, axis.levers[0], amount);
    grips[1].push(column, axis.direction, axis.levers[1], -amount);
  }
  /// How much an impulse of 1 slows the opening.
  [[nodiscard]] double inverse_mass_along(const Axis& axis) const {
    return grips[0].inverse_mass_along(axis.levers[0]) +
           grips[1].inverse_mass_along(axis.levers[1]);
  }
};

/// The most that an impulse of 1 can change an end's speed.
inline double inverse_mass_of(const Movers& movers, const End& end) {
  if (!end.moves()) return 0;
  const Mover& body = movers.mover[end.mover];
  return body.inverse_mass + length_squared(end.arm) * body.inverse_inertia;
}

/// Adds a link's force to its ends' paths, for the contact plan. `force` is that on the first end.
inline void foresee(Movers& movers, const Tie& tie, Vec2 force) {
  for (const End& end : tie) {
    if (end.moves()) {
      movers.path[end.mover].arc.acceleration += force * movers.mover[end.mover].inverse_mass;
    }
    force = -force;
  }
}

}  // namespace carom
