#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "dynamics/body_gatherer.hpp"
#include "dynamics/direct_solver.hpp"
#include "dynamics/substep_force.hpp"
#include "joints/implicit_spring.hpp"
#include "joints/link_shape.hpp"
#include "joints/rattle.hpp"
#include "joints/reel.hpp"

namespace carom {

/// A rod, a rope or an ImplicitSpring, as one row of a Block. See rattle.hpp.
class Rod {
 public:
  /// Appends its row. `triangles` are those of its articulation.
  Rod(const Interval& interval, std::uint32_t link, std::size_t triangles, BodyGatherer& gatherer,
      DirectSolver& solver);

  /// Also gives the row the impulse of the last force, over `duration`.
  void linearize(const RigidBodies& bodies, double duration, Row& row);
  /// After that: its bounds and its compliance in a kick. `accelerations` are those of the last.
  void prepare(const Interval& interval, const Kick& kick, bool is_compliant,
               const DirectSolver& solver, std::span<const Twist> accelerations, Row& row);
  /// Sets the target from the present velocities, as Newton's method does.
  void aim(const RigidBodies& bodies, const Kick& kick, Aim aim, int iteration, Row& row) const;
  /// Whether the substep is short enough for that pull, which otherwise makes energy.
  [[nodiscard]] bool is_stable(const Kick& kick, const Row& row) const;
  /// Whether it ends the drift near enough to its length.
  [[nodiscard]] bool holds(const DirectSolver& solver, const Kick& kick, const Row& row) const;
  /// See ImplicitSpring::advance().
  double advance_spring(const Kick& kick, const Row& row, double& heat) {
    return spring_ ? spring_->advance(kick, row.impulse, row.impulse == row.most, heat) : 0;
  }
  /// Notes the kick's pull.
  void record(const Interval& interval, const Kick& kick, const DirectSolver& solver,
              const Row& row);

  /// Whether its ends move along it so fast that stopping them is a jerk.
  [[nodiscard]] bool is_set_going(const Interval& interval, const RigidBodies& bodies) const;
  [[nodiscard]] bool is_rope() const { return is_rope_; }
  [[nodiscard]] double reeled() const { return std::abs(reel_.end - reel_.start); }
  [[nodiscard]] bool reels() const { return reel_.turns(); }
  /// Whether the user set that going.
  [[nodiscard]] bool is_adjusted() const { return is_adjusted_; }
  [[nodiscard]] std::uint32_t link() const { return link_; }
  [[nodiscard]] std::uint32_t row() const { return row_; }

 private:
  void start_reel(const Interval& interval, const RigidBodies& bodies);
  [[nodiscard]] bool is_about_to_snap(const Interval& interval, const Kick& kick,
                                      const RigidBodies& bodies,
                                      std::span<const Twist> accelerations, const Row& row) const;

  LinkShape shape_;
  Reel reel_;
  std::optional<ImplicitSpring> spring_;
  std::uint32_t link_;
  std::uint32_t row_;
  bool is_rope_;
  bool is_adjusted_ = false;
  double least_yield_;   // The share of its compliance that it has at its length.
  double rounding_ = 0;  // Of its length.
  double force_;         // In the last kick.
  double total_impulse_ = 0;

  // In this kick.
  double distance_ = 0;
  double inverse_mass_ = 0;
  double next_length_ = 0;
  double steady_speed_ = 0;  // Its target, if it only aims for a speed.
};

}  // namespace carom
