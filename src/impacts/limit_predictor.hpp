#pragma once

#include <cstdint>
#include <span>

#include "base/lists.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/interval.hpp"
#include "impacts/event_queue.hpp"

namespace carom {

/// Predicts ropes snapping taut, and joints reaching their limits.
class LimitPredictor {
 public:
  /// Predicts for everything, with each batch in its first substep.
  void begin(const Interval& interval, Batches& batches, EventQueue& queue);
  /// For movers whose paths have just changed.
  void predict(const Interval& interval, Batches& batches, std::span<const std::uint32_t> movers,
               double now, bool after_impact, EventQueue& queue) const;

  [[nodiscard]] bool is_idle() const { return bouncing_.empty() && dead_.empty(); }

  /// For a tie whose bodies may not be published.
  static void predict_one(const Interval& interval, Batches& batches, std::uint32_t tie, double now,
                          EventQueue& queue);

 private:
  void watch(const Interval& interval, Batches& batches, std::uint32_t tie, bool bounces,
             EventQueue& queue);

  // Ties, by mover.
  ArenaLists<std::uint32_t> bouncing_;
  // Joints whose rows stop them, unless a blow comes between two kicks.
  ArenaLists<std::uint32_t> dead_;
};

}  // namespace carom
