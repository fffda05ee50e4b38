#pragma once

#include <algorithm>
#include <cstdint>

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"
#include "joints/link_encounter.hpp"
#include "state/contacts.hpp"

namespace carom {

/// A pair that forces keep apart, and not impacts. It may not be touching yet.
struct Contact {
  /// What the disc meets. In the last case `pair.b` is a place in LinkNeighbours::pairs(), and
  /// `pair.a` the first of its movers.
  enum class Kind : std::uint8_t { kBodies, kSurface, kLink };

  Pair pair;
  Kind kind = Kind::kBodies;
  bool recovers = false;  // It hands back overlap that no force made.
  bool is_soft = false;   // See soft_contact.hpp. Its island decides.
  ContactLoad load{};
  double bounce_speed = kNever;  // A blow that comes faster is an impact all the same.
  double fall_speed = 0;         // What its bodies would gain in an interval of free flight.

  /// The solver sees even a pair at rest close by one substep's fall.
  [[nodiscard]] double bounce_speed_in(const Interval& interval, double substep) const {
    return std::max(bounce_speed, fall_speed * (substep / interval.duration));
  }

  [[nodiscard]] LinkPair& link_pair(const Interval& interval) const {
    return interval.link_neighbours.pairs()[pair.b];
  }

  template <typename Visit>
  void for_each_mover(const Interval& interval, const Visit& visit) const {
    if (kind == Kind::kLink) return carom::for_each_mover(interval, link_pair(interval), visit);
    visit(pair.a);
    if (kind == Kind::kBodies) visit(pair.b);
  }

  [[nodiscard]] Material material(const Interval& interval) const {
    if (kind == Kind::kLink) return material_of(interval, link_pair(interval));
    return combined(interval.movers.mover[pair.a].material,
                    kind == Kind::kBodies ? interval.movers.mover[pair.b].material
                                          : interval.neighbours.surface(pair.b).material);
  }

  /// Of the smaller disc.
  [[nodiscard]] double radius(const Interval& interval) const {
    if (kind == Kind::kLink) return link_pair(interval).radius;
    const double first = interval.movers.path[pair.a].radius;
    return kind == Kind::kBodies ? std::min(first, interval.movers.path[pair.b].radius) : first;
  }
};

/// Contacts that are about to be struck, and so are left to the impact loop for a substep.
using StruckContacts = ArenaList<const Contact*>;

}  // namespace carom
