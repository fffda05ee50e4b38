#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "geometry/shape.hpp"
#include "solve/contact_memory.hpp"
#include "solve/contact_plan.hpp"
#include "solve/leg.hpp"
#include "solve/sliced_bodies.hpp"

namespace carom {

/// A batch's contacts with surfaces. They are rigid, and have the last word in each kick, so no
/// load presses a body through a wall. For a body on its own this is RATTLE: exact on a straight
/// slope, and free of damping on a curved one.
class Supports {
 public:
  struct Totals {
    double friction_heat = 0;
    double bounds_impulse = 0;
  };

  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Leg& leg, std::span<const Contact* const> contacts, double slice,
            SlicedBodies& bodies);
  /// Applies the present forces for `duration`, to the bodies that pass a test.
  template <typename Test>
  void impel(const Leg& leg, const Test& test, double duration, SlicedBodies& bodies) const {
    for (const Support& support : supports_) {
      const Mover& mover = leg.movers.mover[support.pair.a];
      if (!test(mover)) continue;
      bodies.velocity.add(mover.slot, support.force() * (duration * mover.inverse_mass),
                          -support.tangent_force * duration * mover.inverse_rim_mass());
    }
  }
  /// Keeps bodies out of surfaces for the next `drift` seconds. If that is 0, it stops the bodies
  /// that touch from closing.
  Totals solve(const Leg& leg, double kick, double drift, SlicedBodies& bodies);
  /// Appends the pairs that the last kick left to the impact loop, as they are about to be struck.
  void take_struck(ArenaList<Pair>& pairs);
  void store(const Leg& leg, ContactMemory& memory) const;

 private:
  struct Support {
    Pair pair;
    Shape shape;
    double friction = 0;
    double bounce_speed = 0;
    bool is_bounds = false;
    Proximity near;
    double normal_force = 0;
    double tangent_force = 0;
    bool may_bounce = false;  // In this kick.

    [[nodiscard]] Vec2 force() const {
      return near.normal * normal_force + perpendicular(near.normal) * tangent_force;
    }
  };
  class Body;

  template <bool kIsOnOneFlat>
  void solve_body(const Leg& leg, std::span<Support> supports, double kick, double drift,
                  SlicedBodies& bodies, Totals& totals);

  ArenaList<Pair> struck_;
  ArenaList<Support> supports_;  // In order of their movers.
};

}  // namespace carom
