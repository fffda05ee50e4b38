#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "dynamics/minimum_degree.hpp"
#include "dynamics/rigid_bodies.hpp"
#include "dynamics/row.hpp"
#include "dynamics/sparse_ldl.hpp"

namespace carom {

/// Solves rows all at once, so that no ratio of masses and no length of chain makes them soft.
///
/// A Gauss-Seidel sweep finds which rows are *active*, that is, within their bounds. A sparse
/// factorization then solves those exactly. The two take turns until they agree (projected
/// Gauss-Seidel with subspace minimization: Morales, Nocedal and Smelyanskiy 2008).
class DirectSolver {
 public:
  RigidBodies bodies;
  /// From warm_start() until clear(), there are as many, and each keeps its bodies. All else in
  /// them may change.
  ArenaList<Row> rows;
  /// Whether they are already in an order that is cheap to factor. Finding one takes as long as
  /// several factorizations.
  bool is_ordered = false;

  void restart(Arena& arena);
  void clear();

  /// Whenever the Jacobians or the compliances have changed. Applies the rows' impulses.
  void warm_start();
  /// Leaves no impulses, and the velocities that there were without them.
  void take_back(std::span<const Twist> unconstrained);
  /// Takes the impulses back if they are farther from the solution than none, as are those that
  /// stopped a blow in the last kick. Then they would throw it back wherever iterations run out.
  /// Returns whether it did.
  bool drop_bad_guess(std::span<const Twist> unconstrained);
  void set_impulse(std::size_t row, double impulse);

  /// Whether every row is within its tolerance.
  [[nodiscard]] bool is_solved() const;
  void iterate();
  /// Iterates until it is solved, or else ends with a sweep.
  void solve(int most_iterations);
  /// Over the rows that have bounds, or over every row. The first of them has the last word.
  void sweep(bool every_row = false);

  /// Takes a change in speed for each row, and gives the impulses in the active rows that make
  /// theirs. Returns the changes in velocity, by body. Nothing is applied.
  std::span<const Twist> respond(std::span<double> changes);

  [[nodiscard]] double speed(const Row& row) const { return row.speed(bodies.velocities); }
  [[nodiscard]] double shortfall(const Row& row) const { return row.shortfall(bodies.velocities); }
  [[nodiscard]] double inverse_mass(const Row& row) const { return bodies.inverse_mass(row); }
  /// In the units of a Budget, since it was last asked for.
  std::uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  /// Two rows that share a free body, and which of their terms are on it.
  struct Coupling {
    std::uint32_t place;  // In `order_`.
    std::uint32_t earlier_place;
    std::uint32_t term;
    std::uint32_t earlier_term;
  };
  enum class Pattern : std::uint8_t { kUnknown, kFound, kTooDense };

  [[nodiscard]] bool is_within_bounds(std::size_t row) const;
  void activate(std::size_t row, bool is_active);
  std::span<const Twist> response_to(std::span<const double> impulses);
  bool find_order();
  Pattern find_pattern();
  void substitute(std::span<double> by_row);
  void set_shift(double shift);
  bool factor();
  bool minimize();
  [[nodiscard]] double gain_of_clamped_step();

  ArenaList<bool> is_active_;       // By row: whether it is in the factors.
  ArenaList<std::uint32_t> order_;  // The rows, as they are eliminated.
  ArenaList<Coupling> couplings_;   // By place.
  SparseLdl factors_;
  Pattern pattern_ = Pattern::kUnknown;
  bool is_factored_ = false;
  bool was_damped_ = false;  // Since the warm start.
  double shift_ = 0;         // For the rows that only push, or only pull.
  std::uint64_t work_ = 0;

  // Scratch.
  ArenaLists<std::uint32_t> terms_by_body_;
  MinimumDegree ordering_;
  ArenaList<double> by_place_;
  ArenaList<double> step_;
  ArenaList<double> clamped_step_;
  ArenaList<Twist> response_;
};

}  // namespace carom
