#pragma once

#include <cstdint>

#include "dynamics/substep_force.hpp"
#include "forces/attraction.hpp"

namespace carom {

/// Follows the close passes of attractors, gravitation and Coulomb's law. The pull as the interval
/// began is already part of a body's free acceleration, so each kick adds only how far it has
/// changed since.
class Pulls final : public SubstepForce {
 public:
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;

 private:
  struct ByCenter {
    const CenterPass* pass = nullptr;
    const Center* center = nullptr;
    std::uint32_t mover = 0;
    Vec2 surplus{};  // See kepler_pull().
    // Of the present kick.
    Vec2 pull{};
    Vec2 center_velocity{};
  };
  struct ByBody {
    PairPass pass;
    std::uint32_t slot_a = 0;
    std::uint32_t slot_b = 0;
    Vec2 surplus{};
  };

  static void pull(const Interval& interval, const Kick& kick, ByCenter& by, SolverBodies& bodies);
  static void pull(const Interval& interval, const Kick& kick, ByBody& by, SolverBodies& bodies);

  ByRung<ByCenter> by_centers_;
  ByRung<ByBody> by_bodies_;
};

}  // namespace carom
