// The bodies that rows act on.
#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/trigonometry.hpp"
#include "dynamics/row.hpp"

namespace carom {

struct RigidBody {
  Vec2 position;  // Of its centre of mass.
  double angle = 0;
  double inverse_mass = 0;  // 0 for the ground, and for a driven body.
  double inverse_inertia = 0;

  [[nodiscard]] bool is_free() const { return inverse_mass > 0; }
  void move_by(const Twist& displacement) {
    position += displacement.linear;
    angle += displacement.angular;
  }
  /// The change in velocity.
  [[nodiscard]] Twist response_to(const Twist& impulse) const {
    return {impulse.linear * inverse_mass, impulse.angular * inverse_inertia};
  }
  /// Leaves out the freedoms that no impulse can change.
  [[nodiscard]] Twist momentum_at(const Twist& velocity) const {
    return {is_free() ? velocity.linear / inverse_mass : Vec2{},
            inverse_inertia > 0 ? velocity.angular / inverse_inertia : 0};
  }
};

/// A point that moves with a body.
struct Anchor {
  std::uint32_t body = kGround;
  Vec2 arm{};     // From its centre, at angle 0.
  Vec2 offset{};  // Added to that: whole tiles of a wrapping area, or a place on the ground.
};

/// Where an anchor is. The parts are kept apart, so that a short arm far from the origin keeps its
/// digits.
struct AnchorPoint {
  Vec2 center;
  Vec2 arm;

  [[nodiscard]] Vec2 seen_from(const AnchorPoint& other) const {
    return (center - other.center) + (arm - other.arm);
  }
};

struct RigidBodies {
  ArenaList<RigidBody> all;
  ArenaList<Twist> velocities;

  /// These two leave only the ground.
  void restart(Arena& arena) {
    restart_all(arena, all, velocities);
    clear();
  }
  void clear() {
    all.clear();
    velocities.clear();
    add({}, {});
  }
  std::uint32_t add(const RigidBody& body, const Twist& velocity) {
    all.push_back(body);
    velocities.push_back(velocity);
    return count() - 1;
  }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(all.size()); }

  /// After `time` more at the present velocities.
  [[nodiscard]] AnchorPoint locate(const Anchor& anchor, double time) const {
    const RigidBody& body = all[anchor.body];
    const Twist& velocity = velocities[anchor.body];
    return {body.position + velocity.linear * time + anchor.offset,
            anchor.arm == Vec2{} ? Vec2{}
                                 : rotated(anchor.arm, unit(body.angle + velocity.angular * time))};
  }
  /// How much an impulse of 1 would change a row's speed, if there were no other.
  [[nodiscard]] double inverse_mass(const Row& row) const {
    double sum = 0;
    for (const auto& [body, jacobian] : row.terms())
      sum += dot(jacobian, all[body].response_to(jacobian));
    return sum;
  }

  /// Whenever its Jacobian or its compliance has changed.
  void weigh(Row& row) const {
    row.inverse_mass = inverse_mass(row) + row.compliance;
    row.mass = row.inverse_mass > 0 ? 1 / row.inverse_mass : 0;
  }

  /// Along a row: with an impulse for velocities, or a force for accelerations.
  void push(const Row& row, double amount, std::span<Twist> column) const {
    for (const auto& [body, jacobian] : row.terms())
      column[body] += all[body].response_to(jacobian * amount);
  }

  /// The part of a row's speed that driven bodies make. Times minus the impulse, it is their work.
  [[nodiscard]] double driven_speed(const Row& row, const auto& at) const {
    double sum = 0;
    for (const auto& [body, jacobian] : row.terms()) {
      if (!all[body].is_free()) sum += dot(jacobian, at[body]);
    }
    return sum;
  }
};

}  // namespace carom
