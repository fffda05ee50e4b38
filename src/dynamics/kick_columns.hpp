#pragma once

#include "base/arena_list.hpp"
#include "dynamics/row.hpp"

namespace carom {

/// What a kick finds, by the bodies of a DirectSolver.
struct KickColumns {
  ArenaList<Twist> incoming;       // The velocities before it.
  ArenaList<Twist> unconstrained;  // After it, but for the rows.
  ArenaList<Twist> applied;        // The accelerations from forces.
  ArenaList<Twist> last;           // The whole accelerations, over the kick before.
};

}  // namespace carom
