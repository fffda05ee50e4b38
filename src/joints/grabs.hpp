#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/substep_force.hpp"

namespace carom {

/// Draws the held point of each body toward its pointer with a critically damped spring of limited
/// force. It is only a force, so walls hold, and the body keeps its velocity when it is let go.
class Grabs final : public SubstepForce {
 public:
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;
  void account_detour(const Interval& interval, std::uint32_t mover, const Twist& detour) override;

 private:
  struct Hold {
    std::uint32_t mover = 0;
    Vec2 target;
    double omega = 0;
    double firmness = 1;      // How many times its own mass the body is pulled as.
    double reach = 0;         // The distance from the target at which the pull stops growing.
    Vec2 arm{};               // To the held point, as the interval began.
    double spin_damping = 0;  // The rate at which it slows a swing about that point.
    Twist acceleration{};     // In the last kick.
  };

  [[nodiscard]] Hold hold_of(const Interval& interval, const Grab& grab, std::uint32_t row);
  [[nodiscard]] static Twist pull(const Interval& interval, const Hold& hold, const RigidBody& body,
                                  const Twist& velocity);
  /// Over a displacement, or for each second at a velocity.
  [[nodiscard]] static double work_of(const Interval& interval, const Hold& hold, const Twist& way);
  double linked_mass(const Interval& interval, std::uint32_t mover);

  DisjointSets linked_;
  ArenaList<Hold> all_;
  ByRung<Hold> holds_;
};

}  // namespace carom
