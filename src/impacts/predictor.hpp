#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "collide/time_of_impact.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/one_way.hpp"
#include "impacts/event_queue.hpp"

namespace carom {

/// Predicts events from the movers' present paths.  It changes nothing but the budget.
class Predictor {
 public:
  Predictor(const Interval& interval, const Batches& batches, double now)
      : interval_(interval), batches_(batches), now_(now) {}

  [[nodiscard]] std::optional<Event> between_bodies(const Pair& pair) const {
    return interval_.one_way.concerns(interval_, pair, false) ? landing(pair, false)
                                                              : touch_of_bodies(pair);
  }
  [[nodiscard]] std::optional<Event> with_surface(const Pair& pair) const {
    return interval_.one_way.concerns(interval_, pair, true) ? landing(pair, true)
                                                             : touch_of_surface(pair);
  }
  [[nodiscard]] std::optional<Event> leaving_envelope(std::uint32_t mover) const;

  /// A quick test that spares most calls of leaving_envelope().
  [[nodiscard]] bool stays_in_envelope(std::uint32_t mover, double horizon) const {
    const Path& path = interval_.movers.path[mover];
    const Envelope& envelope = interval_.neighbours.envelope(mover);
    return path.since == now_ && stays_within(path.arc.relative_to(envelope.center),
                                              envelope.reach - path.radius, horizon);
  }

 private:
  [[nodiscard]] double horizon(const Mover& mover) const {
    return batches_.horizon(interval_, mover) - now_;
  }
  /// Rounding must not carry an event past the end of a substep.
  [[nodiscard]] double time_after(double delay, const Mover& mover) const {
    return std::min(now_ + delay, batches_.horizon(interval_, mover));
  }
  [[nodiscard]] std::optional<Event> touch_of_bodies(const Pair& pair) const;
  [[nodiscard]] std::optional<Event> touch_of_surface(const Pair& pair) const;
  [[nodiscard]] std::optional<Event> landing(const Pair& pair, bool is_surface) const;
  [[nodiscard]] double delay_of_shapes(const Pair& pair, bool is_surface) const;
  [[nodiscard]] double delay_of_discs(const Pair& pair) const;
  [[nodiscard]] ToiQuery query_for(const Mover& a, const Mover& b, double radius) const;
  [[nodiscard]] std::optional<Event> event_after(double delay, Event::Kind kind,
                                                 const Pair& pair) const;

  const Interval& interval_;
  const Batches& batches_;
  double now_;
};

}  // namespace carom
