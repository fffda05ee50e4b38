#pragma once

#include <cstdint>

#include "dynamics/substep_force.hpp"
#include "joints/articulations.hpp"
#include "joints/joint_shape.hpp"

namespace carom {

/// The springs and dampers of joints. As in Springs, those that are too fast for the finest
/// substeps are left to the rows.
class JointSprings final : public SubstepForce {
 public:
  /// They must be found before each enrol().
  explicit JointSprings(const Articulations& articulations) : articulations_(&articulations) {}

  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;

 private:
  struct Spring {
    JointShape shape;
    std::uint32_t tie = 0;
    // In the last kick:
    Row row{};
    double force = 0;
    double damper_force = 0;
  };

  const Articulations* articulations_;
  ArenaList<std::uint32_t> ties_;  // Of those that are substepped.
  ByRung<Spring> springs_;
};

}  // namespace carom
