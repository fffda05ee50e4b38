#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "joints/articulations.hpp"
#include "joints/rod.hpp"
#include "joints/skyline.hpp"

namespace carom {

/// An articulation whose rods are solved all at once, by RATTLE. That keeps their lengths to
/// rounding under any load, and neither damps nor pumps.
class Frame {
 public:
  /// The share of a rod's error that one substep undoes. Impacts and supports leave small errors,
  /// and undoing them at once would fling a taut chain about.
  static constexpr double kMending = 0.05;
  /// `ends_by_slot` is scratch, with nothing in it for these bodies.
  void load(const Interval& interval, const Articulation& articulation, SolverBodies& bodies,
            ArenaLists<std::uint32_t>& ends_by_slot);
  void solve(const Interval& interval, const Kick& kick, SolverBodies& bodies);
  /// Books the kick, and returns the work done on the bodies.
  double account(const Interval& interval, const Kick& kick, const SolverBodies& bodies);
  /// Its rods are about to take energy in earnest, which must not pass for the error of leapfrog.
  void jolt() { is_jolted_ = true; }
  /// What its rods did in an impact, by bearing it while they opened.
  void add_work(double work) { work_ += work; }
  [[nodiscard]] const RodWork& totals() const { return totals_; }

  [[nodiscard]] bool shares_impacts() const { return articulation_->shares_impacts(); }
  /// Whether its rods open by their give alone.
  [[nodiscard]] bool gives() const { return give_ > 0 && !is_adjusted_; }
  /// Prepares for share_out(), at `ahead` of the slots' positions.
  void brace(const SolverBodies& bodies, double ahead);
  /// Adds to `change`, in the members' velocities, what keeps the rods at their lengths. Returns
  /// the impulse in each. Ropes take no part: they snap taut as events of their own.
  std::span<const double> share_out(FreedomColumn& change);

  [[nodiscard]] std::span<const std::uint32_t> members() const { return articulation_->members; }
  [[nodiscard]] std::span<const Rod> rods() const { return rods_; }
  [[nodiscard]] std::span<const Axis> braced_axes() const { return axes_; }

 private:
  /// Two links that share a body, and which end of each is on it.
  struct Joint {
    std::array<std::uint32_t, 2> rods;
    std::array<std::uint8_t, 2> ends;
  };

  void plan_slack(const Interval& interval, const Kick& kick);
  void factor(double give, bool with_ropes);
  bool settle(const Interval& interval, const Kick& kick, SolverBodies& bodies);
  bool converge(const Interval& interval, const Kick& kick, SolverBodies& bodies);
  void stop_opening(SolverBodies& bodies);
  void add_solution(SolverBodies& bodies);
  void note_strain(const Interval& interval, const Kick& kick, const SolverBodies& bodies);
  [[nodiscard]] double work_at_end_of_interval(const Interval& interval, const Kick& kick,
                                               const SolverBodies& bodies) const;
  bool revise_ropes(const Interval& interval, const Kick& kick, SolverBodies& bodies);

  const Articulation* articulation_ = nullptr;
  ArenaList<Rod> rods_;
  ArenaList<Axis> axes_;  // Those that the matrix was made from.
  ArenaList<Joint> joints_;
  ArenaList<Skyline::Row> rows_;
  ArenaList<double> entries_;
  ArenaList<double> unknowns_;
  double give_ = 0;
  double tolerance_ = 0;  // A length.
  double work_ = 0;       // In this interval.
  RodWork totals_;
  bool has_ropes_ = false;
  bool is_jolted_ = false;
  bool reels_ = false;
  bool is_adjusted_ = false;  // A reel that the user set going turns.
  bool is_strained_ = false;
};

}  // namespace carom
