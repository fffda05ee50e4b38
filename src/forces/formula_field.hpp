#pragma once

#include <cstdint>

#include "forces/force_formula.hpp"
#include "forces/scope.hpp"
#include "state/state.hpp"

namespace carom {

/// All the formulas that act on one body.
class FormulaField {
 public:
  /// Accelerations.
  struct Pull {
    Vec2 all{};
    Vec2 working{};            // The part that has no potential in the ledger.
    std::uint64_t broken = 0;  // The key of a formula that was left out, as it was not finite.
  };

  FormulaField(const State& state, std::uint32_t row) : state_(&state), row_(row) {}

  /// `sweep` decides its share of each region.
  [[nodiscard]] Pull pull_at(Vec2 position, Vec2 velocity, double time, const Sweep& sweep) const;
  [[nodiscard]] Pull pull_at(Vec2 position, Vec2 velocity, double time) const;
  /// Of the conservative ones.
  [[nodiscard]] double potential_at(Vec2 position) const;

  /// Whether there are any.
  [[nodiscard]] bool acts() const;
  [[nodiscard]] ForceFormula::Uses uses() const;

 private:
  const State* state_;
  std::uint32_t row_;
};

}  // namespace carom
