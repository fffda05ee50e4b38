#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/arena_list.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/contact_shape.hpp"
#include "dynamics/substep_force.hpp"
#include "dynamics/work.hpp"

namespace carom {

/// A rigid contact as rows: its normal, and then its friction and its rolling resistance if it has
/// any. It ends each drift no deeper than it began (RATTLE): that is exact on a straight slope, and
/// does not damp on a curved one.
///
/// A kick calls these in order. `rows` are all those of its solver.
class ContactRows {
 public:
  /// Appends its rows, with the impulses that the remembered forces give in a second.
  ContactRows(const Interval& interval, Contact& contact, const ContactShape& shape, double substep,
              const RigidBodies& bodies, ArenaList<Row>& rows);

  /// See ContactShape::refresh(). Only a manifold needs it.
  void refresh(const RigidBodies& bodies, std::span<const Twist> velocities, double substep) const {
    shape_.refresh(bodies, velocities, substep);
  }
  /// Finds the point. Returns whether the Jacobians must change.
  bool locate(const RigidBodies& bodies) {
    const Vec2 normal = std::exchange(point_, shape_.locate(bodies, 0)).normal;
    return !shape_.is_flat() || normal != point_.normal;
  }
  void linearize(const RigidBodies& bodies, std::span<Row> rows) const;
  /// Gives the rows the impulses of the last forces, over `duration`.
  void guess(double duration, std::span<Row> rows) const {
    rows[row_].impulse = normal_force_ * duration;
    if (has_friction()) rows[row_ + 1].impulse = tangent_force_ * duration;
    if (rolls_) rows[rolling_row()].impulse = rolling_force_ * duration;
  }
  /// Decides from these velocities whether it pushes at all in this kick.
  bool prepare(const Interval& interval, const Kick& kick, const RigidBodies& bodies,
               std::span<const Twist> velocities, std::span<Row> rows, StruckContacts& struck);
  /// Between static and sliding friction, if it has both. `accelerations` are over the last kick.
  void choose_friction(const Interval& interval, const Kick& kick, std::span<const Twist> incoming,
                       std::span<const Twist> accelerations, std::span<Row> rows) const;
  /// Sets the target from the present velocities, as Newton's method does.
  void aim(const Kick& kick, int iteration, const RigidBodies& bodies, std::span<Row> rows) const;
  void add_work(const RigidBodies& bodies, const auto& velocities, std::span<const Row> rows,
                Work& work) const {
    const double along_normal = work.of(rows[row_], bodies, velocities);
    if (damps_) {
      work.lost.impacts -= along_normal;
    } else {
      work.lossless += along_normal;
    }
    if (has_friction()) work.lost.friction -= work.of(rows[row_ + 1], bodies, velocities);
    if (rolls_) work.lost.friction -= work.of(rows[rolling_row()], bodies, velocities);
  }
  /// Notes the kick's forces, and after the last one gives them to the contact.
  void record(const Interval& interval, const Kick& kick, std::span<const Row> rows);

  /// How much of its overlap to undo in this interval, or minus its gap.
  [[nodiscard]] double recovery(const Interval& interval) const;
  [[nodiscard]] const Contact& contact() const { return *contact_; }
  [[nodiscard]] std::uint32_t normal_row() const { return row_; }
  [[nodiscard]] std::span<Row> own(std::span<Row> rows) const {
    return rows.subspan(row_, rolling_row() - row_ + (rolls_ ? 1 : 0));
  }
  /// Whether one sweep solves it, if it is the only contact of its disc.
  [[nodiscard]] bool is_linear() const { return shape_.is_flat() && point_.facing; }
  [[nodiscard]] bool has_static_friction() const {
    return material_.static_friction > material_.friction;
  }
  /// A load that is a little off sets it sliding for good, or lets it roll on.
  [[nodiscard]] bool needs_exact_load() const { return has_static_friction() || rolls_; }
  /// See Interval::damps().
  [[nodiscard]] bool damps() const { return damps_; }

 private:
  [[nodiscard]] bool has_friction() const { return material_.most_friction() > 0; }
  [[nodiscard]] std::uint32_t rolling_row() const { return row_ + (has_friction() ? 2 : 1); }

  [[nodiscard]] bool touches(const Kick& kick) const;

  Contact* contact_;
  std::uint32_t row_;
  Material material_;
  bool damps_;
  bool may_be_solved_roughly_;
  bool rolls_;
  bool has_belt_;
  bool is_one_way_;
  bool is_on_bounds_ = false;
  double radius_;
  double rounding_;
  double hair_;
  double bounce_speed_;
  // As of the last kick.
  bool is_held_ = true;
  ContactPoint point_;
  double normal_force_;
  double tangent_force_;
  double rolling_force_;
  ContactShape shape_;
};

}  // namespace carom
