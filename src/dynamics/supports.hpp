#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "collide/shape.hpp"
#include "dynamics/contact_memory.hpp"
#include "dynamics/contact_plan.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/solver_bodies.hpp"

namespace carom {

/// A batch's contacts with surfaces. They are rigid, and have the last word in each kick, so no
/// load presses a body through a wall. For a body on its own this is RATTLE: exact on a straight
/// slope, and free of damping on a curved one.
class Supports {
 public:
  struct Totals {
    double friction_heat = 0;
    // Along the normals: of those that should take nothing, and of those that damp.
    double elastic_work = 0;
    double inelastic_work = 0;
    double bounds_impulse = 0;
  };

  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Interval& interval, std::span<Contact* const> contacts, double substep,
            SolverBodies& bodies);
  /// Applies the present forces for `duration`, to the bodies that pass a test.
  template <typename Test>
  void impel(const Interval& interval, const Test& test, double duration,
             SolverBodies& bodies) const {
    for (const Support& support : supports_) {
      const Mover& mover = interval.movers.mover[support.pair.a];
      if (!test(mover)) continue;
      bodies.velocities[mover.slot] +=
          support.response(mover, interval.movers.path[support.pair.a].radius) * duration;
    }
  }
  /// Keeps bodies out of surfaces for the next `drift` seconds. If that is 0, it stops the bodies
  /// that touch from closing.
  Totals solve(const Interval& interval, double kick, double drift, SolverBodies& bodies);
  /// Calls `visit(mover, energy)` with what each elastic support has taken so far.
  template <typename Visit>
  void for_each_elastic_loss(const Visit& visit) const {
    for (const Support& support : supports_) {
      if (support.is_elastic) visit(support.pair.a, -support.work);
    }
  }
  /// Appends the pairs that the last kick left to the impact loop, as they are about to be struck.
  void take_struck(ArenaList<Pair>& pairs);
  void store(const Interval& interval, ContactMemory& memory) const;

 private:
  struct Support {
    Pair pair;
    Shape shape;
    double friction = 0;
    double bounce_speed = 0;
    bool is_bounds = false;
    bool is_elastic = false;
    Proximity near;
    double normal_force = 0;
    double tangent_force = 0;
    bool may_bounce = false;  // In this kick.
    double work = 0;          // Along the normal, in this interval.

    [[nodiscard]] Twist response(const Mover& mover, double radius) const {
      return {force() * mover.inverse_mass, -tangent_force * radius * mover.inverse_inertia};
    }
    [[nodiscard]] Vec2 force() const {
      return near.normal * normal_force + perpendicular(near.normal) * tangent_force;
    }
  };
  class Body;

  template <bool kIsOnOneFlat>
  void solve_body(const Interval& interval, std::span<Support> supports, double kick, double drift,
                  SolverBodies& bodies, Totals& totals);

  ArenaList<Pair> struck_;
  ArenaList<Support> supports_;  // In order of their movers.
};

}  // namespace carom
