#pragma once

#include <cstdint>
#include <vector>

#include "dynamics/substep_force.hpp"
#include "forces/lennard_jones.hpp"

namespace carom {

/// Molecular dynamics. All the atoms of a law are one island, so that any two may meet, and its
/// substeps follow the hardest meeting that their energies allow.
class LennardJonesForces final : public SubstepForce {
 public:
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;

 private:
  struct Moving {
    std::uint32_t atom = 0;
    std::uint32_t mover = 0;
  };
  struct Substance {
    Atoms atoms;
    std::vector<Moving> moving;
    double pace = 0;    // The angular frequency of that meeting.
    double virial = 0;  // In the present kick.

    [[nodiscard]] bool is_in(const Interval& interval, std::uint8_t rung) const {
      return !moving.empty() && interval.movers.mover[moving.front().mover].batch == rung;
    }
  };

  static void enrol(const Interval& interval, Islands& islands, double top_speed,
                    Substance& substance);

  std::vector<Substance> substances_;  // For each law.
};

}  // namespace carom
