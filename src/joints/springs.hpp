#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/substep_force.hpp"
#include "joints/link_shape.hpp"
#include "joints/spring_pace.hpp"

namespace carom {

/// Hooke's law with a damper. Leapfrog neither damps nor pumps a spring, so all that matters is to
/// substep finely enough. One that is too fast for the finest substeps is left to the rows, as
/// an ImplicitSpring.
class Springs final : public SubstepForce {
 public:
  /// As an interval begins. Returns their links.
  std::span<const std::uint32_t> find_implicit(const Interval& interval);
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;

 private:
  struct Pace : SpringPace {
    std::uint32_t link = 0;
    std::uint32_t mover = 0;  // At either end.
  };

  struct Spring {
    LinkShape shape;
    std::uint32_t link = 0;
    double length = 0;
    double stiffness = 0;
    double damping = 0;
    double spare = 0;  // The impulse that its strength allows in this interval.
    bool has_snapped = false;
    // In the last kick:
    Row row{};
    double distance = 0;
    double force = 0;
    double damper_force = 0;
    double shortfall = 0;  // The force that it lacked the strength for.

    // In this interval:
    double impulse = 0;
    double withheld = 0;
  };

  void weigh_networks(const Interval& interval);
  Pace pace_of(const Interval& interval, std::uint32_t link);

  DisjointSets networks_;
  ArenaList<std::uint32_t> network_sizes_;  // By root.
  ArenaList<std::uint32_t> degrees_;        // By mover.
  ArenaList<Pace> paces_;                   // Of the springs that move.
  ArenaList<std::uint32_t> implicit_;
  ByRung<Spring> springs_;
};

}  // namespace carom
