// The two things that meet in a contact or an impact, and what their surfaces do.
#pragma once

#include <cstdint>

#include "dynamics/contact.hpp"

namespace carom {

/// Whether a normal of a one-way surface points to the side that it blocks. One that is all but
/// square to that does not, or a side would block if its platform were a hair off the level.
constexpr bool faces(Vec2 outward, Vec2 one_way) {
  constexpr double kLeastCosine = 0.01;
  return dot(outward, one_way) > kLeastCosine;
}

/// A mover, a piece of the scenery or, with neither, a link.
struct Participant {
  std::uint32_t mover = Movers::kNone;
  const Surface* surface = nullptr;
  Vec2 tiles{};  // By which this copy of it is shifted.

  [[nodiscard]] Belt belt(const Interval& interval) const {
    if (surface != nullptr) return surface->belt;
    return {mover == Movers::kNone ? 0 : interval.traits_of(mover).surface_speed};
  }

  [[nodiscard]] bool is_one_way(const Interval& interval) const {
    if (surface != nullptr) return surface->one_way != Vec2{};
    return mover != Movers::kNone && interval.traits_of(mover).one_way != Vec2{};
  }
  /// The side that it blocks, along the world's axes, if it is one-way.
  [[nodiscard]] Vec2 one_way(const Interval& interval, double time) const {
    if (surface != nullptr) return surface->one_way;
    const double angle = interval.state.bodies.motion[interval.movers.mover[mover].row].angle;
    return rotated(interval.traits_of(mover).one_way,
                   unit(angle + interval.movers.rotation_from(mover, time).angle));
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
      second = participant(interval, kind == Contact::Kind::kBodies ? pair.b : Movers::kNone,
                           pair.b, pair.image);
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

  /// The scenery passes through nothing, or a one-way body would fall through the floor.
  [[nodiscard]] bool is_first_one_way(const Interval& interval) const {
    return second.surface == nullptr && first.is_one_way(interval);
  }
  [[nodiscard]] bool has_one_way(const Interval& interval) const {
    return is_first_one_way(interval) || second.is_one_way(interval);
  }
  /// False if that would be from the wrong side of a one-way surface.
  [[nodiscard]] bool may_push(const Interval& interval, Vec2 normal, double time) const {
    return (!is_first_one_way(interval) || faces(-normal, first.one_way(interval, time))) &&
           (!second.is_one_way(interval) || faces(normal, second.one_way(interval, time)));
  }

 private:
  /// The surface, unless there is a mover.
  static Participant participant(const Interval& interval, std::uint32_t mover,
                                 std::uint32_t surface, Image image) {
    return {mover, mover == Movers::kNone ? &interval.neighbours.surface(surface) : nullptr,
            interval.wrapping.offset(image)};
  }
};

/// Whether a solid link passes a one-way thing, when they stand so. One that has landed may have
/// sunk in.
inline bool passes_one_way(const Interval& interval, std::uint32_t place, const Encounter& meeting,
                           bool has_landed, double time) {
  const Participants both(interval, Contact::Kind::kLink, {0, place});
  const bool is_partly_through =
      !has_landed && -meeting.gap > kNear * interval.link_neighbours.pairs()[place].size;
  return both.has_one_way(interval) &&
         (is_partly_through || !both.may_push(interval, meeting.normal, time));
}

/// For a mover that a belt rubs on. Even if something holds it still, the belt goes on making heat.
inline void keep_awake(const Interval& interval, std::uint32_t mover) {
  interval.state.bodies.history[interval.movers.mover[mover].row].still_checks = 0;
}

}  // namespace carom
