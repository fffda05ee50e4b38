#pragma once

#include <cstdint>

#include "dynamics/substep_force.hpp"
#include "forces/formula_pace.hpp"

namespace carom {

/// Forces from formulas. Each body gets the substeps that its own way through them needs.
class FormulaForces final : public SubstepForce {
 public:
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;
  void account_detour(const Interval& interval, std::uint32_t mover, const Twist& detour) override;

 private:
  struct Body {
    FormulaPace pace{};
    Vec2 working{};   // In the present kick. See FormulaField::Pull.
    Vec2 way_home{};  // Under wrapping bounds, as of the last kick.
  };

  static void book_wrapping(const Interval& interval, std::uint32_t row, Vec2 position, Body& body);

  ArenaList<std::uint32_t> movers_;  // Those that it acts on.
  ArenaList<Body> bodies_;           // For each mover, unless it acts on none.
  ByRung<std::uint32_t> by_rung_;
};

}  // namespace carom
