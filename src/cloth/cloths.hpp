#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "cloth/cloth.hpp"
#include "joints/articulations.hpp"

namespace carom {

/// All of a batch's cloths.
class Cloths {
 public:
  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Interval& interval, std::span<const Articulation* const> articulations,
            std::uint8_t rung, SolverBodies& bodies);
  void solve(const Interval& interval, const Kick& kick, SolverBodies& bodies);
  /// Books the kick.
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies);
  /// Once all bodies have their final paths: books or pays back what the threads took.
  void finish(const Interval& interval, int substeps);

  [[nodiscard]] bool empty() const { return all_.empty(); }
  /// For a body that is in one.
  [[nodiscard]] Cloth& cloth_of(const Mover& body) { return *all_[by_slot_[body.slot]]->cloth; }
  /// Null unless a cloth owns the body, which is then not among the batch's members.
  [[nodiscard]] ClothNodes* keeper_of(const Mover& body) {
    return body.in_cloth && body.slot >= first_owned_slot_ ? &cloth_of(body).nodes() : nullptr;
  }
  /// The owned movers that this substep takes out of their envelopes.
  [[nodiscard]] std::span<const std::uint32_t> strays() const { return strays_; }

 private:
  std::span<const Articulation* const> all_;
  ArenaList<std::uint32_t> by_slot_;
  std::uint32_t first_owned_slot_ = 0;
  ArenaList<std::uint32_t> strays_;
};

}  // namespace carom
