#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/interval.hpp"
#include "impacts/collapse_guard.hpp"
#include "impacts/hit.hpp"
#include "impacts/moment.hpp"
#include "impacts/propping.hpp"
#include "impacts/schedule.hpp"

namespace carom {

/// Takes the events of an interval in time order: impacts, exits from envelopes, and ends of
/// substeps.
///
/// Where impacts would never end, the bodies stall: they wait in place, keeping their velocities,
/// for the contact solver to take them in the next step. That loses them part of a step's travel,
/// but no energy or momentum, and lets nothing through a wall.
class ImpactLoop {
 public:
  void run(const Interval& interval, const CandidatePairs& candidates, Batches& batches);

 private:
  struct Stall {
    std::uint32_t mover;
    Vec2 velocity;
    double spin;
  };

  void leave_envelope(const Interval& interval, Batches& batches, std::uint32_t mover);
  void collide(const Interval& interval, Batches& batches, const Event& first);
  bool admit(const Interval& interval, const Event& event);
  const Event* peek_simultaneous(const Interval& interval);
  void admit_simultaneous(const Interval& interval);
  void take_blows(const Interval& interval, Batches& batches);
  void jam(const Interval& interval, Batches& batches, const Hit& hit);
  void stall(const Interval& interval, Batches& batches, std::uint32_t mover);
  void take_blow_in_batch(const Interval& interval, Batches& batches, std::uint32_t mover);
  bool disturbs_contacts(const Interval& interval, Batches& batches, std::uint32_t mover);
  void release(const Interval& interval, Batches& batches, std::uint32_t mover);

  double now_ = 0;
  Schedule schedule_;
  Moment moment_;
  RattleGuard rattles_;
  Props props_;
  ArenaList<std::uint32_t> changed_;  // Movers whose paths the present event changed.
  ArenaList<Stall> stalls_;
};

}  // namespace carom
