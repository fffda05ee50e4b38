#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/workers.hpp"
#include "dynamics/rescue.hpp"
#include "forces/fields.hpp"
#include "state/state.hpp"

namespace carom {

/// The ForceFields around a step of a gas, just as they are around an interval.
class GasForces {
 public:
  /// Returns false if a force needs substeps, or turns a disc. Either undo() or finish() follows.
  [[nodiscard]] bool begin(State& state, Workers& workers, Budget& budget);
  /// For a step that was given up.
  void undo(State& state) const;
  /// Once the discs have moved.
  void finish(State& state, Workers& workers, Shortfalls& shortfalls);

  /// By row, with gravity. Empty if all fall alike.
  [[nodiscard]] std::span<const Vec2> accelerations() const { return accelerations_; }
  [[nodiscard]] const Drag& drag() const { return fields_.drag(); }

 private:
  ForceFields fields_;
  std::vector<Vec2> accelerations_;
  std::optional<Checkpoint> checkpoint_;
  std::vector<Motion> before_drag_;  // Empty if there is none.
};

}  // namespace carom
