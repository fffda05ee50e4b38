#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "broad/adjacency.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/interval.hpp"
#include "impacts/event_queue.hpp"
#include "impacts/limit_predictor.hpp"
#include "impacts/link_events.hpp"
#include "impacts/link_predictor.hpp"
#include "impacts/predictor.hpp"

namespace carom {

/// Keeps every coming event of an interval in the queue.
class Schedule {
 public:
  /// Predicts for everything, with each batch in its first substep.
  void begin(const Interval& interval, const CandidatePairs& candidates, Batches& batches);

  /// Predicts for movers whose paths have just changed. After an impact that includes their held
  /// neighbours, so that a blow travels through a crowd as a wave of impacts.
  void predict(const Interval& interval, Batches& batches, std::span<const std::uint32_t> movers,
               double now, bool after_impact);
  /// Predicts for a batch that has just begun a substep.
  void predict_substep(const Interval& interval, Batches& batches, std::uint8_t rung, double now);
  /// Gives a mover a new envelope and new neighbours.
  void renew_envelope(const Interval& interval, Batches& batches, std::uint32_t mover, double now);

  /// The next event that no change of path has voided; null if there is none.
  const Event* peek(const Interval& interval) {
    for (; !queue_.empty(); queue_.pop()) {
      const Event& next = queue_.top();
      const bool is_void = next.is_void(interval.movers.version.data()) ||
                           (next.involves_link() && next.version_b != link_version(interval, next));
      if (!is_void) return &next;
    }
    return nullptr;
  }
  void pop() { queue_.pop(); }

  /// It is built when first needed, which in a calm pile is never.
  const Adjacency& adjacency(const Interval& interval) {
    if (!has_adjacency_) list_neighbours(interval);
    return adjacency_;
  }

 private:
  [[gnu::always_inline]] void push(const std::optional<Event>& event) {
    if (event) queue_.push(*event);
  }
  void list_neighbours(const Interval& interval);
  void add_substep(const Interval& interval, Batches& batches, std::uint8_t rung, double now);
  void predict_in_bulk(const Interval& interval, const CandidatePairs& candidates,
                       const Batches& batches);
  void predict_with_others(const Interval& interval, Batches& batches, std::uint32_t mover,
                           double now, bool after_impact);

  Adjacency adjacency_;
  bool has_adjacency_ = false;
  LinkPredictor links_;
  LimitPredictor limits_;
  EventQueue queue_;
};

}  // namespace carom
