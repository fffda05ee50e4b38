#pragma once

#include <cstdint>
#include <span>

#include "dynamics/contact_memory.hpp"
#include "dynamics/contact_plan.hpp"
#include "dynamics/contact_shape.hpp"
#include "dynamics/direct_solver.hpp"
#include "dynamics/substep_force.hpp"

namespace carom {

/// Contacts that are about to be struck, and were left to the impact loop for a substep.
struct StruckPairs {
  ArenaList<Pair> bodies;
  ArenaList<Pair> surfaces;
};

/// A lasting contact of any kind, as rows of a DirectIsland: its normal, and then its friction if
/// it has any. It ends each drift no deeper than it began.
class RigidContact {
 public:
  /// These two append its rows.
  RigidContact(const Interval& interval, ContactShape::Kind kind, Contact& contact, double substep,
               BodyGatherer& gatherer, DirectSolver& solver);
  RigidContact(const Interval& interval, LinkPair& pair, double substep, BodyGatherer& gatherer,
               DirectSolver& solver);

  /// Also gives the rows the impulses of the last forces, over `duration`.
  void linearize(DirectSolver& solver, double duration);
  /// After that: its bounds in a kick. `incoming` are the velocities before it.
  void prepare(const Interval& interval, const Kick& kick, std::span<const Twist> incoming,
               DirectSolver& solver, StruckPairs& struck);
  /// Sets the target from the present velocities, as Newton's method does.
  void aim(const Kick& kick, int iteration, DirectSolver& solver) const;
  /// Notes the kick's forces.
  void record(const Interval& interval, const Kick& kick, const DirectSolver& solver);
  void store(const Interval& interval, ContactMemory& memory) const;

  /// How much of its overlap to undo in this interval, or minus its gap. As of linearize().
  [[nodiscard]] double recovery() const;
  [[nodiscard]] std::uint32_t normal_row() const { return row_; }
  [[nodiscard]] bool has_friction() const { return material_.friction > 0; }
  /// See Interval::damps().
  [[nodiscard]] bool damps() const { return damps_; }

 private:
  void add_rows(const Interval& interval, const ContactLoad& load, DirectSolver& solver);
  [[nodiscard]] std::span<Row> rows_in(DirectSolver& solver) const {
    return std::span(solver.rows).subspan(row_, has_friction() ? 2 : 1);
  }
  [[nodiscard]] bool is_released(const Interval& interval) const;

  ContactShape shape_;
  Material material_;
  Contact* contact_ = nullptr;  // Unless it is on a link.
  ContactMemory::Key key_{};    // Unless it is between bodies.
  std::uint32_t mover_;
  std::uint32_t row_ = 0;
  double radius_;  // The smaller one.
  double rounding_ = 0;
  double hair_ = 0;
  double bounce_speed_ = 0;
  double most_recovery_ = 0;
  bool is_crowded_ = false;
  bool damps_ = false;

  // As of the last kick.
  ContactPoint point_;
  double normal_force_ = 0;
  double tangent_force_ = 0;
  bool is_held_ = true;
};

}  // namespace carom
