#pragma once

#include <cstdint>

#include "dynamics/substep_force.hpp"
#include "forces/scope.hpp"

namespace carom {

/// Magnetic fields, and the electric fields that are limited to regions. As in Boris's method, a
/// kick turns the velocity that the other forces leave at its own moment. It turns it by the exact
/// angle, so a magnetic field does no work and a cyclotron keeps its time.
class LorentzForce final : public SubstepForce {
 public:
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void hold(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;
  void account_detour(const Interval& interval, std::uint32_t mover, const Twist& detour) override;
  [[nodiscard]] Vec2 deflection_of(std::uint32_t mover) const override;

 private:
  /// What a body feels, for each unit of its mass.
  struct Felt {
    Vec2 electric{};
    double gyration = 0;  // The angular speed at which its velocity turns.
  };
  struct Charge {
    double top_gyration = 0;  // The most that it may meet in the interval.
    // Of the present kick.
    Vec2 electric{};
    double angle = 0;
    Vec2 turn{1, 0};  // Its cosine and sine.
    Vec2 deflection{};
  };

  static Felt felt_by(const Interval& interval, std::uint32_t row, const Sweep& sweep);
  static double substeps_for(const Interval& interval, std::uint32_t mover, double turn,
                             Charge& charge);

  ArenaList<std::uint32_t> movers_;  // Those that it acts on.
  ArenaList<Charge> charges_;        // For each mover, unless it acts on none.
  ByRung<std::uint32_t> by_rung_;
};

}  // namespace carom
