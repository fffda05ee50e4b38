#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/interval.hpp"
#include "impacts/event_queue.hpp"
#include "impacts/odometers.hpp"

namespace carom {

/// Predicts impacts on solid links, and ropes snapping taut.
class LinkPredictor {
 public:
  /// Predicts for everything, with each batch in its first substep.
  void begin(const Interval& interval, Batches& batches, EventQueue& queue);
  /// For movers whose paths have just changed.
  void predict(const Interval& interval, const Batches& batches,
               std::span<const std::uint32_t> movers, double now, EventQueue& queue);

  [[nodiscard]] bool is_idle(const Interval& interval) const {
    return ropes_by_mover_.empty() && interval.link_neighbours.pairs_by_mover().empty();
  }
  /// These events depend on a third mover, which the queue does not know of.
  [[nodiscard]] static bool is_void(const Interval& interval, const Event& event);

 private:
  void predict_pair(const Interval& interval, const Batches& batches, std::uint32_t place,
                    double now, EventQueue& queue);
  [[nodiscard]] bool stays_clear(const Interval& interval, const Batches& batches,
                                 std::uint32_t place, double now);

  ArenaLists<std::uint32_t> ropes_by_mover_;  // Those that can bounce.
  // So that each call predicts once for a pair, whichever of its movers are listed.
  ArenaList<std::uint64_t> last_call_by_pair_;
  std::uint64_t calls_ = 0;
  Odometers odometers_;
  ArenaList<double> clear_until_;  // By pair: a sum of its movers' readings.
};

}  // namespace carom
