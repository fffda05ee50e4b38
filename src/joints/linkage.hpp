#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/kick_columns.hpp"
#include "dynamics/work.hpp"
#include "joints/articulations.hpp"
#include "joints/energy_debt.hpp"
#include "joints/joint_rows.hpp"
#include "joints/rod.hpp"

namespace carom {

/// The rods, ropes and joints of a Block, which are its last rows, and the energy that they owe.
class Linkage {
 public:
  /// Appends their rows.
  void load(const Interval& interval, std::span<const Articulation* const> articulations,
            BodyGatherer& gatherer, DirectSolver& solver);

  /// Once the rows have their Jacobians.
  void weigh_servos(const Interval& interval, DirectSolver& solver);
  /// As in Rod and JointRows, for each.
  void linearize(DirectSolver& solver, double duration);
  void prepare(const Interval& interval, const Kick& kick, const KickColumns& columns,
               DirectSolver& solver);
  void aim(const Kick& kick, Aim aim, int iteration, DirectSolver& solver);
  [[nodiscard]] bool are_stable(const Kick& kick, const DirectSolver& solver) const;
  [[nodiscard]] bool hold(const Kick& kick, const DirectSolver& solver) const;

  /// Breaks the joint that the impulses load farthest past its strength. Returns whether there is
  /// one.
  bool snap_weakest(const Interval& interval, DirectSolver& solver);
  /// `velocities` are the means over the kick.
  void add_work(const DirectSolver& solver, std::span<const Twist> velocities, Work& work) const;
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

  /// Whether the last kick did more than hold the rods and joints together.
  [[nodiscard]] bool were_jerked() const { return was_jerked_ || is_scaled_; }
  /// What is left when there is no row to pay it.
  [[nodiscard]] double stranded_debt() const { return empty() ? debt_.taken : 0; }

  /// The sum of the lengths that they are reeled by in this interval.
  [[nodiscard]] double reeled() const { return reeled_; }
  /// Whether each articulation is.
  [[nodiscard]] bool is_damped() const { return is_damped_; }
  [[nodiscard]] bool empty() const { return rods_.empty() && joints_.empty(); }
  [[nodiscard]] std::span<const Rod> rods() const { return rods_; }
  [[nodiscard]] std::span<const JointRows> joints() const { return joints_; }

 private:
  [[nodiscard]] bool is_users_kick(const Kick& kick) const {
    return is_adjusted_ || (is_set_going_ && kick.time == 0);
  }
  [[nodiscard]] bool any_set_going(const Interval& interval, const RigidBodies& bodies) const;
  void keep_to_rows(DirectSolver& solver);
  /// For a LinkLoad or a JointLoad. Islands form anew in each interval, so between intervals these
  /// hold the debt.
  void take_up_debt(auto& load, bool& rings);
  void leave_debt(auto& load, const Interval& interval, const RigidBodies& bodies) const;
  double pay_by_rebound(const KickColumns& columns, double amount, DirectSolver& solver);

  ArenaList<Rod> rods_;
  ArenaList<JointRows> joints_;
  std::size_t first_row_ = 0;
  bool are_compliant_ = false;
  bool is_damped_ = false;
  double reeled_ = 0;
  bool is_adjusted_ = false;   // A reel that the user set going turns.
  bool is_set_going_ = false;  // The user gave bodies a speed along a row.
  bool was_jerked_ = false;    // In the last kick, whose forces are then no guide to this one's.

  EnergyDebt debt_;
  double unpaid_ = 0;       // What was owed after the last kick.
  bool is_scaled_ = false;  // In this one. The debt's `motion` is then the change that this made.
                            // Scratch.
  ArenaList<double> changes_;
  ArenaList<double> impulses_;
};

}  // namespace carom
