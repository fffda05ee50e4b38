#pragma once

#include <cstdint>

#include <optional>

#include "solve/event_queue.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"

namespace carom {

/// Predicts events from the movers' present paths. It changes nothing, so threads may share one.
class Forecast {
 public:
  Forecast(const Leg& leg, const LastingContacts& contacts, double now)
      : leg_(leg), contacts_(contacts), now_(now), all_free_(contacts.rungs().empty()) {}

  [[nodiscard]] std::optional<Event> between_bodies(const Pair& pair) const;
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
  [[nodiscard]] Lookout lookout_for(const Mover& a, const Mover& b, double radius) const;
  [[nodiscard]] std::optional<Event> event_after(double delay, Event::Kind kind,
                                                 const Pair& pair) const;

  const Leg& leg_;
  const LastingContacts& contacts_;
  double now_;
  bool all_free_;
};

}  // namespace carom
