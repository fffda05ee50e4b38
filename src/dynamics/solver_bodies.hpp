#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/arena_list.hpp"
#include "dynamics/rigid_bodies.hpp"
#include "state/constraint_graph.hpp"
#include "state/movers.hpp"

namespace carom {

/// As of its path's time 0. The angle counts from the start of the interval.
inline RigidBody rigid_body_of(const Movers& movers, std::uint32_t mover) {
  const Mover& body = movers.mover[mover];
  return {movers.path[mover].arc.position, body.rotation.angle, body.inverse_mass,
          body.inverse_inertia};
}

inline Twist velocity_of(const Movers& movers, std::uint32_t mover) {
  return {movers.path[mover].arc.velocity, movers.mover[mover].rotation.spin};
}

/// Reads like a column that holds a weighted sum of two.
struct Blend {
  const ArenaList<Twist>& a;
  const ArenaList<Twist>& b;
  double weight_a;
  double weight_b;

  Twist operator[](std::size_t slot) const { return a[slot] * weight_a + b[slot] * weight_b; }
};

/// A substepped body between kicks: see SolverBodies.
struct SubstepMotion {
  Arc arc;
  Rotation rotation;
};

/// Gives a mover the path that it ends the interval on.
inline void end_path(Movers& movers, std::uint32_t mover, double time,
                     const SubstepMotion& motion) {
  Path& path = movers.path[mover];
  path.arc = {motion.arc.position, motion.arc.velocity, {}};
  path.since = time;
  movers.mover[mover].rotation = {motion.rotation.angle, motion.rotation.spin};
}

/// Numbers movers by their slots, where a BodyGatherer would number them anew.
struct Slots {
  const Movers& movers;

  [[nodiscard]] std::uint32_t body_of(std::uint32_t mover) const {
    return movers.mover[mover].slot;
  }
};

/// `numbering.body_of(mover)` says which body of the rows a mover is.
inline Anchor anchor_of(const End& end, auto&& numbering) {
  return {end.moves() ? numbering.body_of(end.mover) : kGround, end.arm, end.offset};
}

/// The bodies of a batch, each in a *slot*, and the leapfrog that moves them. Between kicks, a
/// position is that at the end of the current substep, and a velocity that in its middle.
class SolverBodies : public RigidBodies {
 public:
  ArenaList<Twist> velocities_before;  // As the last kick began.
  ArenaList<Twist> accelerations;      // Over the last kick.
  ArenaList<Twist> applied;            // The part of those which is not from contacts or rods.

  /// Gives the movers their slots, from 1 on.
  void load(Movers& movers, std::span<const std::uint32_t> members, Arena& arena);

  /// Calls `add_forces`, to add to `applied` all that changes from one kick to the next.
  template <typename AddForces>
  void reapply(const AddForces& add_forces) {
    std::swap(applied, applied_before_);
    std::ranges::copy(steady_, applied.begin());
    add_forces();
    for (std::uint32_t slot = 1; slot < count(); ++slot)
      accelerations[slot] += applied[slot] - applied_before_[slot];
  }

  /// Guesses that this kick will be like the last one. The solvers then only correct the guess.
  void begin_kick(double duration);
  /// Measures the kick, and then moves for `drift` seconds.
  void end_kick(double duration, double drift);

  /// Parks a slot far away, where its contacts let go and nothing moves it.
  void abandon(std::uint32_t slot);
  static bool is_abandoned(const RigidBody& body) { return body.position.x >= kFarAway; }

  [[nodiscard]] SubstepMotion motion_of(std::uint32_t slot) const {
    return {{all[slot].position, velocities[slot].linear, accelerations[slot].linear},
            {all[slot].angle, velocities[slot].angular, accelerations[slot].angular}};
  }
  /// Before a kick: a guess at the velocities `time` later.
  [[nodiscard]] Blend velocities_after(double time) const {
    return {velocities, accelerations, 1, time};
  }
  /// After a kick: an impulse in it times these is its work, exactly.
  [[nodiscard]] Blend mean_velocities() const { return {velocities_before, velocities, 0.5, 0.5}; }

 private:
  // Beyond any scene; its square is still a double.
  static constexpr double kFarAway = 1e90;

  ArenaList<Twist> steady_;  // The accelerations of free flight.
  ArenaList<Twist> applied_before_;
};

}  // namespace carom
