#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "solve/links/strand.hpp"
#include "solve/slice_force.hpp"

namespace carom {

/// Hooke's law with a damper. Leapfrog neither damps nor pumps a spring, so all that matters is to
/// slice finely enough. One that is too stiff for the finest slices is softened, with a warning.
class Springs final : public SliceForce {
 public:
  void enrol(const Leg& leg, Slicing& slicing) override;
  bool load(const Leg& leg, std::uint8_t rung, const SlicedBodies& bodies) override;
  void accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) override;
  void account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies) override;

 private:
  /// What decides a spring's slices.
  struct Pace {
    std::uint32_t link = 0;
    std::uint32_t mover = 0;  // At either end.
    double network_size = 0;
    double most_phase = 0;  // In a slice.
    // Bounds on the network's fastest motion.
    double omega_squared = 0;
    double decay = 0;
  };
  struct Spring {
    Strand strand;
    std::uint32_t link = 0;
    double length = 0;
    double stiffness = 0;
    double damping = 0;
    // In the last kick:
    Axis axis{};
    double force = 0;
    double damper_force = 0;

    double impulse = 0;  // In this leg.
  };

  void weigh_networks(const Leg& leg);
  Pace pace_of(const Leg& leg, std::uint32_t link);

  DisjointSets networks_;
  ArenaList<std::uint32_t> network_sizes_;  // By root.
  ArenaList<std::uint32_t> degrees_;        // By mover.
  ArenaList<Pace> paces_;                   // Of the springs that move.
  ByRung<Spring> springs_;
};

}  // namespace carom
