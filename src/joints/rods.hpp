#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "joints/articulations.hpp"
#include "joints/energy_debt.hpp"
#include "joints/rod.hpp"

namespace carom {

/// What a kick finds, by the bodies of a DirectSolver.
struct KickColumns {
  ArenaList<Twist> incoming;       // The velocities before it.
  ArenaList<Twist> unconstrained;  // After it, but for the rows.
  ArenaList<Twist> applied;        // The accelerations from forces.
  ArenaList<Twist> last;           // The whole accelerations, over the kick before.
};

/// The rods and ropes of a Block, which are its last rows, and the energy that they owe.
class Rods {
 public:
  /// Appends their rows.
  void load(const Interval& interval, std::span<const Articulation* const> articulations,
            BodyGatherer& gatherer, DirectSolver& solver);

  /// As in Rod, for each.
  void linearize(DirectSolver& solver, double duration);
  void prepare(const Interval& interval, const Kick& kick, const KickColumns& columns,
               DirectSolver& solver);
  void aim(const Kick& kick, Rod::Aim aim, int iteration, DirectSolver& solver);
  [[nodiscard]] bool are_stable(const Kick& kick, const DirectSolver& solver) const;
  [[nodiscard]] bool hold(const Kick& kick, const DirectSolver& solver) const;

  /// Before any payment, which is no force of theirs. Returns the energy that they take up.
  double advance_springs(const Interval& interval, const Kick& kick, const DirectSolver& solver);

  /// Given the work that lossless rows do in the kick as it stands, changes the kick to pay any
  /// debt. Returns whether it did.
  bool pay(const Interval& interval, const Kick& kick, const KickColumns& columns, double work,
           DirectSolver& solver);
  /// Ends the kick, with that work as it came out.
  void record(const Interval& interval, const Kick& kick, const KickColumns& columns, double work,
              const DirectSolver& solver);
  /// For energy that the method takes from the bodies between kicks.
  void owe(double energy) { debt_.taken += energy; }

  /// Whether the last kick did more than hold the rods at their lengths.
  [[nodiscard]] bool were_jerked() const { return was_jerked_ || is_scaled_; }
  /// What is left when there are no rods to pay it.
  [[nodiscard]] double stranded_debt() const { return rods_.empty() ? debt_.taken : 0; }

  /// The sum of the lengths that they are reeled by in this interval.
  [[nodiscard]] double reeled() const { return reeled_; }
  [[nodiscard]] std::span<const Rod> all() const { return rods_; }
  [[nodiscard]] std::size_t first_row() const { return first_row_; }

 private:
  [[nodiscard]] bool is_users_kick(const Kick& kick) const {
    return is_adjusted_ || (is_set_going_ && kick.time == 0);
  }
  [[nodiscard]] bool any_set_going(const Interval& interval, const RigidBodies& bodies) const;
  void keep_to_rows(DirectSolver& solver);
  double pay_by_rebound(const KickColumns& columns, double amount, DirectSolver& solver);

  ArenaList<Rod> rods_;
  std::size_t first_row_ = 0;
  bool are_compliant_ = false;
  double reeled_ = 0;
  bool is_adjusted_ = false;   // A reel that the user set going turns.
  bool is_set_going_ = false;  // The user gave ends a speed along their rod.
  bool was_jerked_ = false;    // In the last kick, whose forces are then no guide to this one's.

  EnergyDebt debt_;
  double unpaid_ = 0;       // What was owed after the last kick.
  bool is_scaled_ = false;  // In this one. The debt's `motion` is then the change that this made.
  ArenaList<double> changes_;  // Scratch.
};

}  // namespace carom
