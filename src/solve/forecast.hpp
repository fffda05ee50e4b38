#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "solve/event_queue.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"

namespace carom {

/// Predicts events from the movers' present paths. It changes nothing, so threads may share one.
class Forecast {
 public:
  Forecast(const Leg& leg, const LastingContacts& contacts, double now)
      : leg_(leg), contacts_(contacts), now_(now) {}

  [[nodiscard]] std::optional<Event> between_bodies(Pair pair) const;
  [[nodiscard]] std::optional<Event> with_surface(const Pair& pair) const;
  [[nodiscard]] std::optional<Event> leaving_envelope(std::uint32_t mover) const;

  /// A quick test that rules out most pairs. `arc` is their relative motion, and `reach` the sum of
  /// their radii. Whether two discs approach is a coin toss, so it avoids branching on that.
  [[nodiscard]] static bool may_meet(const Arc& arc, double reach, double horizon) {
    const Vec2 chord = arc.velocity_at(horizon / 2) * horizon;
    const double share =
        -dot(arc.position, chord) / (length_squared(chord) + std::numeric_limits<double>::min());
    const double twice_clamped = std::abs(share) - std::abs(share - 1) + 1;
    const Vec2 nearest = arc.position + chord * (twice_clamped / 2);
    const double sag =
        (std::abs(arc.acceleration.x) + std::abs(arc.acceleration.y)) * square(horizon) / 8;
    return length_squared(nearest) < square(reach + sag);
  }

 private:
  [[nodiscard]] double horizon(const Mover& mover) const {
    return contacts_.horizon(leg_, mover) - now_;
  }
  [[nodiscard]] std::optional<Event> event_after(double delay, Event::Kind kind,
                                                 const Pair& pair) const;

  const Leg& leg_;
  const LastingContacts& contacts_;
  double now_;
};

}  // namespace carom
