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

/// Predicts impacts on solid links.
class LinkPredictor {
 public:
  /// Predicts for everything, with each batch in its first substep.
  void begin(const Interval& interval, const Batches& batches, EventQueue& queue);
  /// For movers whose paths have just changed.
  void predict(const Interval& interval, const Batches& batches,
               std::span<const std::uint32_t> movers, double now, EventQueue& queue);

  [[nodiscard]] static bool is_idle(const Interval& interval) {
    return interval.link_neighbours.pairs_by_mover().empty();
  }

 private:
  void predict_pair(const Interval& interval, const Batches& batches, std::uint32_t place,
                    double now, EventQueue& queue);
  [[nodiscard]] bool stays_clear(const Interval& interval, const Batches& batches,
                                 std::uint32_t place, double now);

  // So that each call predicts once for a pair, whichever of its movers are listed.
  ArenaList<std::uint64_t> last_call_by_pair_;
  std::uint64_t calls_ = 0;
  Odometers odometers_;
  ArenaList<double> clear_until_;  // By pair: a sum of its movers' readings.
};

}  // namespace carom
