#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/substep_force.hpp"

namespace carom {

/// Keeps driven bodies on their courses. They have no inverse mass, so nothing else can move them.
class Drivers final : public SubstepForce {
 public:
  /// How many it takes for their substeps to follow the quickest motion.
  static double intervals_per_second(const State& state);

  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;

 private:
  struct Course {
    std::uint32_t mover;
    const Drive* drive;
    Vec2 center;   // Of its sway, as the interval began.
    double omega;  // Of its quickest term.
  };

  ArenaList<Course> all_;
  ByRung<Course> courses_;
};

}  // namespace carom
