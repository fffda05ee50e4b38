#pragma once

#include <array>
#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/solver_bodies.hpp"

namespace carom {

/// One kick of a batch. Times are in seconds.
struct Kick {
  std::uint8_t rung = 0;
  double time = 0;  // Of the slots' positions, from the start of the interval.
  double substep = 0;
  double duration = 0;  // A substep, or half of one at either end of the interval.
  double lag = 0;       // How much older the slots' velocities are than their positions.
  double drift = 0;     // The substep that follows it, or 0 at the end of the interval.
};

/// A force that changes too fast to be taken as constant through an interval.
class SubstepForce {
 public:
  SubstepForce() = default;
  SubstepForce(const SubstepForce&) = delete;
  SubstepForce& operator=(const SubstepForce&) = delete;
  SubstepForce(SubstepForce&&) = delete;
  SubstepForce& operator=(SubstepForce&&) = delete;
  virtual ~SubstepForce() = default;

  /// Joins and tethers the movers that it acts on. It also adds its present acceleration to their
  /// paths, which is how the contact table knows what presses on what.
  virtual void enrol(const Interval& interval, Islands& islands) = 0;
  /// Returns whether it acts on this batch, which may have fewer substeps than it asked for.
  virtual bool load(const Interval& interval, std::uint8_t rung) = 0;
  /// Before a kick: adds to `bodies.applied`.
  virtual void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) = 0;
  /// Once contacts and rods have answered: may stop a body, by adding to `bodies.applied` too.
  virtual void hold(const Interval& /*interval*/, const Kick& /*kick*/, SolverBodies& /*bodies*/) {}
  /// After it: books work that no potential accounts for.
  virtual void account(const Interval& /*interval*/, const Kick& /*kick*/,
                       const SolverBodies& /*bodies*/) {}
  /// The same, for an impact that takes a mover this much further than the kicks around it can
  /// tell.
  virtual void account_detour(const Interval& /*interval*/, std::uint32_t /*mover*/,
                              const Twist& /*detour*/) {}
  /// The part of a mover's acceleration in the last kick that only turned its velocity. Its path
  /// leaves that out, since an impact on a path that bent to it would make it do work.
  [[nodiscard]] virtual Vec2 deflection_of(std::uint32_t /*mover*/) const { return {}; }
};

/// A list for each batch.
template <typename Item>
using ByRung = std::array<ArenaList<Item>, kSubstepLadder.size()>;

}  // namespace carom
