#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/solver_bodies.hpp"
#include "state/constraint_graph.hpp"

namespace carom {

/// Adds each mover to some RigidBodies when it is first named.
class BodyGatherer {
 public:
  void restart(Arena& arena) { restart_all(arena, places_, movers_); }
  /// Forgets the last ones. `bodies` must hold only the ground.
  void begin(const Movers& movers, RigidBodies& bodies) {
    for (const std::uint32_t mover : movers_) places_[mover] = kGround;
    movers_.clear();
    places_.resize(movers.count(), kGround);
    all_movers_ = &movers;
    bodies_ = &bodies;
  }

  std::uint32_t body_of(std::uint32_t mover) {
    if (places_[mover] == kGround) {
      places_[mover] =
          bodies_->add(rigid_body_of(*all_movers_, mover), velocity_of(*all_movers_, mover));
      movers_.push_back(mover);
    }
    return places_[mover];
  }
  [[nodiscard]] bool has(std::uint32_t mover) const { return places_[mover] != kGround; }
  /// Those of bodies 1, 2, 3, ...
  [[nodiscard]] std::span<const std::uint32_t> movers() const { return movers_; }

 private:
  const Movers* all_movers_ = nullptr;
  RigidBodies* bodies_ = nullptr;
  ArenaList<std::uint32_t> places_;  // By mover.
  ArenaList<std::uint32_t> movers_;
};

}  // namespace carom
