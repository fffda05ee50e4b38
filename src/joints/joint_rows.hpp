#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "dynamics/body_gatherer.hpp"
#include "dynamics/direct_solver.hpp"
#include "dynamics/kick_columns.hpp"
#include "dynamics/work.hpp"
#include "joints/implicit_spring.hpp"
#include "joints/joint_load.hpp"
#include "joints/joint_shape.hpp"
#include "joints/motor.hpp"
#include "joints/rattle.hpp"
#include "joints/reel.hpp"

namespace carom {

/// A joint as rows of a Block: one for each freedom that it locks, one for its motor, and one for
/// each limit. See rattle.hpp. Where a function has the name of one of Rod's, it does the same.
class JointRows {
 public:
  /// Appends its rows. `is_damped` is as in Articulation.
  JointRows(const Interval& interval, std::uint32_t tie, bool is_damped, BodyGatherer& gatherer,
            DirectSolver& solver);

  void linearize(DirectSolver& solver, double duration);
  void prepare(const Interval& interval, const Kick& kick, bool is_compliant,
               const KickColumns& columns, DirectSolver& solver);
  void aim(const Kick& kick, Aim aim, int iteration, DirectSolver& solver) const;
  [[nodiscard]] bool is_stable(const Kick& kick, const DirectSolver& solver) const;
  [[nodiscard]] bool holds(const Kick& kick, const DirectSolver& solver) const;
  double advance_spring(const Kick& kick, const DirectSolver& solver, double& heat);
  void add_work(const DirectSolver& solver, std::span<const Twist> velocities, Work& work) const;
  void record(const Interval& interval, const Kick& kick, const DirectSolver& solver);

  /// The share of its strength that it will have used with these impulses. Above 1 it must snap.
  [[nodiscard]] double strain(const Interval& interval, const DirectSolver& solver) const;
  /// Fixes its impulses at what it had left to give. In later kicks it gives none.
  void snap(const Interval& interval, DirectSolver& solver);

  /// Whether it needs weigh_servo().
  [[nodiscard]] bool plans_braking() const {
    return motor_ != nullptr && motor_->target && effort_of(*motor_);
  }
  /// Finds the inertia that its motor moves, from a solver whose active rows are all that hold it.
  void weigh_servo(DirectSolver& solver, std::span<double> scratch);

  /// Zeroes the values, by row, of its motor and of limits that damp.
  void leave_out_lossy(std::span<double> by_row) const;
  /// Whether its motor makes up any loss of energy: it holds a speed, or strains against a jam.
  [[nodiscard]] bool is_powered(const DirectSolver& solver) const;
  [[nodiscard]] bool is_set_going(const Interval& interval, const RigidBodies& bodies) const;
  /// Whether it has limits that it is not being reeled back to, and no motor that stops it there.
  [[nodiscard]] bool has_free_limits() const;
  /// As a length.
  [[nodiscard]] double reeled() const { return reeled_; }
  [[nodiscard]] bool is_adjusted() const { return is_adjusted_; }
  [[nodiscard]] std::uint32_t tie() const { return tie_; }
  [[nodiscard]] JointLoad& load() const { return *load_; }

 private:
  /// A row's *error* is sign × (its freedom − rest). For a limit that is the room that is left.
  struct Part {
    JointRole role = JointRole::kAlong;
    Freedom freedom = Freedom::kAlong;
    bool is_locked = false;  // A limit is too, while it is reeled in.
    double sign = 1;
    double rest = 0;
    Reel reel{};  // The error that it is held at.
    // In this kick: the speeds that it aims for.
    double speed = 0;
    double steady_speed = 0;  // With Aim::kSpeed, or as the interval ends.

    [[nodiscard]] double error(const JointPose& pose) const {
      return sign * (pose[freedom] - rest);
    }
  };

  void list_parts();
  void plan_reels(const Interval& interval, const RigidBodies& bodies);
  void prepare_lock(const Interval& interval, const Kick& kick, double inverse_mass, Part& part,
                    Row& row) const;
  void prepare_limit(const Interval& interval, const Kick& kick, const KickColumns& columns,
                     Part& part, Row& row) const;
  void prepare_motor(const Interval& interval, const Kick& kick, const KickColumns& columns,
                     const RigidBodies& bodies, Part& part, Row& row) const;
  [[nodiscard]] MotorLoad motor_load(const RigidBodies& bodies) const;
  [[nodiscard]] Twist reaction(const DirectSolver& solver) const;
  [[nodiscard]] double speed_of(const Part& part, const RigidBodies& bodies) const;
  [[nodiscard]] double size_of(const Part& part) const {
    return part.freedom == Freedom::kTurn ? 1 : size_;
  }
  [[nodiscard]] double rounding_of(const Part& part) const {
    return part.freedom == Freedom::kTurn ? kExact : rounding_;
  }
  [[nodiscard]] bool is_sprung(const Part& part) const {
    return spring_ && part.role == lock_of(travel_of(*joint_));
  }
  [[nodiscard]] bool is_lossy(const Part& part) const {
    return part.role == JointRole::kMotor || (!part.is_locked && joint_->restitution < 1);
  }

  /// Calls `visit(part, row)`.
  static void for_each_row(auto& self, auto& rows, const auto& visit) {
    for (std::uint32_t at = 0; at < self.count_; ++at)
      visit(self.parts_[at], rows[self.first_row_ + at]);
  }

  const Joint* joint_;
  JointLoad* load_;
  const Motor* motor_ = nullptr;  // Unless it has no row.
  JointShape shape_;
  std::optional<ImplicitSpring> spring_;
  std::array<Part, JointLoad::kMostRows> parts_{};
  std::uint32_t count_ = 0;
  std::uint32_t first_row_;
  std::uint32_t tie_;
  bool is_damped_;
  bool is_adjusted_ = false;
  double size_;
  double swing_;
  double rounding_;  // Of a length.
  double reeled_ = 0;
  double first_error_ = 0;  // The worst, in sizes, as the interval began.
  double servo_inertia_ = 0;
  Vec2 total_impulse_;
  JointPose pose_;  // In this kick.
};

}  // namespace carom
