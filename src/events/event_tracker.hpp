#pragma once

#include <cstddef>

#include "base/workers.hpp"
#include "events/event_list.hpp"
#include "events/overlap_tracker.hpp"
#include "events/touch_tracker.hpp"
#include "state/state.hpp"

namespace carom {

/// Works out State::events around a step. It only watches, so it changes no motion, and it looks
/// once the step is over, so one that was taken again counts once. It holds only scratch memory.
class EventTracker {
 public:
  /// After the step's removals, and before it moves anything.
  void begin_step(State& state);
  /// After its breaks and births.
  void end_step(State& state, ContactIndexes& indexes, Workers& workers);

 private:
  void add_impacts_and_breaks(const State& state);

  EventList list_;
  OverlapTracker overlaps_;
  TouchTracker touches_;
  std::size_t bodies_before_births_ = 0;
};

}  // namespace carom
