// The two things that meet in a contact or an impact, and what their surfaces do.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "dynamics/contact.hpp"

namespace carom {

/// A mover, a piece of the scenery or, with neither, a link.
struct Participant {
  std::uint32_t mover = Movers::kNone;
  const Surface* surface = nullptr;
  Vec2 tiles{};  // By which this copy of it is shifted.

  [[nodiscard]] Belt belt(const Interval& interval) const {
    if (surface != nullptr) return surface->belt;
    return {mover == Movers::kNone ? 0 : interval.traits_of(mover).surface_speed};
  }
};

class Participants {
 public:
  /// Normals point toward the first.
  Participant first;
  Participant second;

  Participants(const Interval& interval, Contact::Kind kind, const Pair& pair) {
    if (kind != Contact::Kind::kLink) {
      first = {pair.a};
      second = participant(interval, kind == Contact::Kind::kBodies ? pair.b : Movers::kNone, pair.b,
                     pair.image);
      return;
    }
    const LinkPair& meeting = interval.link_neighbours.pairs()[pair.b];
    (meeting.kind == LinkPair::Kind::kAlong ? first : second) =
        participant(interval, meeting.other().mover, meeting.surface, meeting.image);
  }
  Participants(const Interval& interval, const Contact& contact)
      : Participants(interval, contact.kind, contact.pair) {}

  [[nodiscard]] bool has_belt(const Interval& interval) const {
    return first.belt(interval).speed != 0 || second.belt(interval).speed != 0;
  }

  /// The speed along perpendicular(normal) at which the first must pass the second, for their
  /// surfaces not to slip. Outlines that run the same way round meet head on, so their speeds add.
  [[nodiscard]] double belt_speed(const Interval& interval, Vec2 point, Vec2 normal) const {
    return first.belt(interval).speed_at(point - first.tiles, -normal) +
           second.belt(interval).speed_at(point - second.tiles, normal);
  }

 private:
  /// The surface, unless there is a mover.
  static Participant participant(const Interval& interval, std::uint32_t mover, std::uint32_t surface,
                     Image image) {
    return {mover, mover == Movers::kNone ? &interval.neighbours.surface(surface) : nullptr,
            interval.wrapping.offset(image)};
  }
};

/// For a mover that a belt rubs on. Even if something holds it still, the belt goes on making heat.
inline void keep_awake(const Interval& interval, std::uint32_t mover) {
  interval.state.bodies.history[interval.movers.mover[mover].row].still_checks = 0;
}

}  // namespace carom
