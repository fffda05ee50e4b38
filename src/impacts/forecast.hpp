#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "collide/time_of_impact.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/lasting_contacts.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/event_queue.hpp"

namespace carom {

/// Predicts events from the movers' present paths. It changes nothing, so threads may share one.
class Forecast {
 public:
  Forecast(const Interval& interval, const LastingContacts& contacts, double now)
      : interval_(interval), contacts_(contacts), now_(now), all_free_(contacts.rungs().empty()) {}

  [[nodiscard, gnu::always_inline]] std::optional<Event> between_bodies(const Pair& pair) const {
    const Path& a = interval_.movers.path[pair.a];
    const Path& b = interval_.movers.path[pair.b];
    if (!all_free_ || a.arc.acceleration != b.arc.acceleration ||
        interval_.movers.mover[pair.a].is_collapsing()) {
      return between_any_bodies(pair);
    }
    // The case of a gas. It spares a look at the neighbour's Mover, which is seldom in the cache.
    return on_line(pair, interval_.relative_arc(pair, now_));
  }
  /// For free bodies that fall alike, of which the first is not collapsing. `arc` is relative.
  [[nodiscard, gnu::always_inline]] std::optional<Event> on_line(const Pair& pair,
                                                                 const Arc& arc) const {
    const Path& a = interval_.movers.path[pair.a];
    const double reach = a.radius + interval_.movers.path[pair.b].radius;
    const Lookout lookout{interval_.duration - now_, touch_tolerance(reach, a.arc.position)};
    const double delay = time_to_enter_on_line({arc.position, arc.velocity, {}}, reach, lookout);
    if (delay == kNever) return std::nullopt;
    return meeting_at(std::min(now_ + delay, interval_.duration), pair);
  }
  [[nodiscard]] std::optional<Event> with_surface(const Pair& pair) const;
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
    return contacts_.horizon(interval_, mover) - now_;
  }
  /// Rounding must not carry an event past the end of a substep.
  [[nodiscard]] double time_after(double delay, const Mover& mover) const {
    return std::min(now_ + delay, contacts_.horizon(interval_, mover));
  }
  [[nodiscard]] Lookout lookout_for(const Mover& a, const Mover& b, double radius) const;
  [[nodiscard]] std::optional<Event> between_any_bodies(const Pair& pair) const;
  [[nodiscard]] std::optional<Event> event_after(double delay, Event::Kind kind,
                                                 const Pair& pair) const;
  [[nodiscard]] std::optional<Event> meeting_at(double time, const Pair& pair) const {
    const std::uint32_t a = std::min(pair.a, pair.b);
    const std::uint32_t b = std::max(pair.a, pair.b);
    const bool is_flipped = interval_.wrapping.is_on() && a != pair.a;
    return Event{time,
                 a,
                 b,
                 interval_.movers.version[a],
                 interval_.movers.version[b],
                 is_flipped ? -pair.image : pair.image};
  }

  const Interval& interval_;
  const LastingContacts& contacts_;
  double now_;
  bool all_free_;
};

}  // namespace carom
