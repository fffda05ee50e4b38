#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "cloth/cloth.hpp"
#include "joints/frame.hpp"

namespace carom {

/// All of a batch's rods and ropes.
class Rods {
 public:
  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Interval& interval, std::span<const Articulation* const> articulations,
            std::uint8_t rung, SolverBodies& bodies);
  void solve_frames(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
    for (Frame& frame : frames()) frame.solve(interval, kick, bodies);
  }
  void solve_cloths(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
    strays_.clear();
    for (Cloth* const cloth : cloths_) cloth->solve(interval, kick, bodies, spare_, strays_);
  }
  /// Books the kick, and returns the work done on the bodies.
  double account(const Interval& interval, const Kick& kick, SolverBodies& bodies);

  /// Notes that something besides forces acts on a body's rods in this interval.
  void jolt(const Mover& body) {
    if (Frame* const frame = frame_of(body)) {
      frame->jolt();
    } else if (body.articulated) {
      cloth_of(body).jolt();
    }
  }

  [[nodiscard]] const RodWork& totals_of(const Interval& interval,
                                         const Articulation& articulation) const {
    if (!articulation.is_frame()) return articulation.cloth->totals();
    return frames_[part_by_slot_[interval.movers.mover[articulation.members[0]].slot]].totals();
  }

  [[nodiscard]] bool has_cloths() const { return !cloths_.empty(); }
  /// Null unless the body is a member of one.
  [[nodiscard]] Frame* frame_of(const Mover& body) {
    return body.articulated && part_by_slot_[body.slot] < frames_.size()
               ? &frames_[part_by_slot_[body.slot]]
               : nullptr;
  }
  [[nodiscard]] std::span<Frame> frames() { return frames_; }

  /// Null unless a cloth keeps the body, which is then not among the batch's members.
  [[nodiscard]] ClothNodes* keeper_of(const Mover& body) {
    return body.articulated && body.slot >= first_kept_slot_ ? &cloth_of(body).nodes() : nullptr;
  }
  /// The kept movers that this substep takes out of their envelopes.
  [[nodiscard]] std::span<const std::uint32_t> strays() const { return strays_; }

 private:
  Cloth& cloth_of(const Mover& body) { return *cloths_[part_by_slot_[body.slot] - frames_.size()]; }
  void load_cloth(const Interval& interval, const Articulation& articulation, std::uint8_t rung,
                  SolverBodies& bodies);

  ArenaList<Frame> frames_;
  ArenaList<Cloth*> cloths_;
  ArenaList<std::uint32_t> part_by_slot_;  // Counting the frames, and then the cloths.
  std::uint32_t first_kept_slot_ = 0;
  ArenaList<std::uint32_t> strays_;

  // Scratch.
  ArenaLists<std::uint32_t> ends_by_slot_;
  FreedomColumn spare_;
};

}  // namespace carom
