#pragma once

#include <cstdint>

#include "forces/attraction.hpp"
#include "solve/slice_force.hpp"

namespace carom {

/// Follows the close passes of attractors and gravitation. The pull as the leg began is already
/// part of a body's free acceleration, so each kick adds only how far it has changed since.
class Pulls final : public SliceForce {
 public:
  void enrol(const Leg& leg, Slicing& slicing) override;
  bool load(const Leg& leg, std::uint8_t rung, const SlicedBodies& bodies) override;
  void accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) override;
  void account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies) override;

 private:
  struct ByCenter {
    const Center* center = nullptr;
    std::uint32_t mover = 0;
    Vec2 start;
    // Of the present kick.
    Vec2 pull{};
    Vec2 center_velocity{};
  };
  struct ByBody {
    PairPass pass;
    std::uint32_t slot_a = 0;
    std::uint32_t slot_b = 0;
  };

  ByRung<ByCenter> by_centers_;
  ByRung<ByBody> by_bodies_;
};

}  // namespace carom
