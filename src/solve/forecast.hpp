#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "geometry/time_of_impact.hpp"
#include "solve/event_queue.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"
#include "solve/thresholds.hpp"

namespace carom {

/// Predicts events from the movers' present paths. It changes nothing, so threads may share one.
class Forecast {
 public:
  Forecast(const Leg& leg, const LastingContacts& contacts, double now)
      : leg_(leg), contacts_(contacts), now_(now), all_free_(contacts.rungs().empty()) {}

  [[nodiscard, gnu::always_inline]] std::optional<Event> between_bodies(const Pair& pair) const {
    const Path& a = leg_.movers.path[pair.a];
    const Path& b = leg_.movers.path[pair.b];
    if (!all_free_ || a.arc.acceleration != b.arc.acceleration ||
        leg_.movers.mover[pair.a].is_collapsing()) {
      return between_any_bodies(pair);
    }
    // The case of a gas. It spares a look at the neighbour's Mover, which is seldom in the cache.
    return on_line(pair, leg_.relative_arc(pair, now_));
  }
  /// For free bodies that fall alike, of which the first is not collapsing. `arc` is relative.
  [[nodiscard, gnu::always_inline]] std::optional<Event> on_line(const Pair& pair,
                                                                 const Arc& arc) const {
    const Path& a = leg_.movers.path[pair.a];
    const double reach = a.radius + leg_.movers.path[pair.b].radius;
    const Lookout lookout{leg_.duration - now_, touch_tolerance(reach, a.arc.position)};
    const double delay = time_to_enter_on_line({arc.position, arc.velocity, {}}, reach, lookout);
    if (delay == kNever) return std::nullopt;
    return meeting_at(std::min(now_ + delay, leg_.duration), pair);
  }
  [[nodiscard]] std::optional<Event> with_surface(const Pair& pair) const;
  [[nodiscard]] std::optional<Event> leaving_envelope(std::uint32_t mover) const;

  /// A quick test that spares most calls of leaving_envelope().
  [[nodiscard]] bool stays_in_envelope(std::uint32_t mover, double horizon) const {
    const Path& path = leg_.movers.path[mover];
    const Envelope& envelope = leg_.neighbours.envelope(mover);
    return path.since == now_ && stays_within(path.arc.relative_to(envelope.center),
                                              envelope.reach - path.radius, horizon);
  }

 private:
  [[nodiscard]] double horizon(const Mover& mover) const {
    return contacts_.horizon(leg_, mover) - now_;
  }
  /// Rounding must not carry an event past the end of a slice.
  [[nodiscard]] double time_after(double delay, const Mover& mover) const {
    return std::min(now_ + delay, contacts_.horizon(leg_, mover));
  }
  [[nodiscard]] Lookout lookout_for(const Mover& a, const Mover& b, double radius) const;
  [[nodiscard]] std::optional<Event> between_any_bodies(const Pair& pair) const;
  [[nodiscard]] std::optional<Event> event_after(double delay, Event::Kind kind,
                                                 const Pair& pair) const;
  [[nodiscard]] std::optional<Event> meeting_at(double time, const Pair& pair) const {
    const std::uint32_t a = std::min(pair.a, pair.b);
    const std::uint32_t b = std::max(pair.a, pair.b);
    const bool is_flipped = leg_.wrapping.is_on() && a != pair.a;
    return Event{time,
                 a,
                 b,
                 leg_.movers.version[a],
                 leg_.movers.version[b],
                 is_flipped ? -pair.image : pair.image};
  }

  const Leg& leg_;
  const LastingContacts& contacts_;
  double now_;
  bool all_free_;
};

}  // namespace carom
