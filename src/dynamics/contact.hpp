#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact_manifold.hpp"
#include "dynamics/interval.hpp"
#include "joints/link_encounter.hpp"
#include "state/contacts.hpp"

namespace carom {

/// A pair that forces keep apart, and not impacts. It may not be touching yet.
struct Contact {
  /// What the first body meets. In the last case `pair.b` is a place in LinkNeighbours::pairs(),
  /// and `pair.a` the first of its movers.
  enum class Kind : std::uint8_t { kBodies, kSurface, kLink };

  Pair pair;
  Kind kind = Kind::kBodies;
  bool recovers = false;   // It hands back overlap that no force made.
  bool is_far = false;     // It is between hulls that are unlikely to touch in this interval.
  std::uint8_t point = 0;  // Of its manifold.
  ContactManifold* manifold = nullptr;  // If it has shapes, and is not between hulls.
  ContactLoad* second = nullptr;        // If it is: the load on its other point.
  ContactLoad load{};
  double bounce_speed = kNever;  // A blow that comes faster is an impact all the same.
  double fall_speed = 0;         // What its bodies would gain in an interval of free flight.

  /// Two piled bodies that are not both discs have one contact, whose points a wide solver finds.
  [[nodiscard]] bool is_between_hulls() const { return second != nullptr; }

  /// Null unless it is the first of two points. Those of a manifold follow each other.
  [[nodiscard]] ContactLoad* second_load() {
    return manifold != nullptr && point == 0 ? &this[1].load : second;
  }
  [[nodiscard]] const ContactLoad* second_load() const {
    return manifold != nullptr && point == 0 ? &this[1].load : second;
  }

  /// The solver sees even a pair at rest close by one substep's fall.
  [[nodiscard]] double bounce_speed_in(const Interval& interval, double substep) const {
    return std::max(bounce_speed, fall_speed * (substep / interval.duration));
  }

  [[nodiscard]] LinkPair& link_pair(const Interval& interval) const {
    return interval.link_neighbours.pairs()[pair.b];
  }

  template <typename Visit>
  void for_each_mover(const Interval& interval, const Visit& visit) const {
    if (kind == Kind::kLink) return link_pair(interval).for_each_mover(visit);
    visit(pair.a);
    if (kind == Kind::kBodies) visit(pair.b);
  }

  [[nodiscard]] Material material(const Interval& interval) const {
    if (manifold != nullptr) return manifold->material;
    if (kind == Kind::kLink) return material_of(interval, link_pair(interval));
    return combined(interval.movers.mover[pair.a].material,
                    kind == Kind::kBodies ? interval.movers.mover[pair.b].material
                                          : interval.neighbours.surface(pair.b).material);
  }

  /// Whether a blow at this gap is left to the impact loop. That has failed for bodies that
  /// collapse, and for a corner that has sunk in.
  [[nodiscard]] bool can_bounce(const Interval& interval, double gap) const {
    const std::vector<Mover>& movers = interval.movers.mover;
    const bool collapses =
        movers[pair.a].is_collapsing() && (kind != Kind::kBodies || movers[pair.b].is_collapsing());
    return !collapses && (manifold == nullptr || gap > -kNear * manifold->thickness);
  }

  /// No point that sticks seems to slip as fast as this.
  [[nodiscard]] double sure_slip(const Interval& interval) const {
    return crowd_speed(fall_speed / interval.duration, radius(interval), interval.duration);
  }

  [[nodiscard]] std::uint32_t feature() const {
    if (manifold != nullptr) return manifold->feature(point);
    return is_between_hulls() ? ContactManifold::feature_of_hulls(0) : 0;
  }

  /// Of the smaller disc, or the thickness of the thinner body.
  [[nodiscard]] double radius(const Interval& interval) const {
    if (manifold != nullptr) return manifold->thickness;
    if (kind == Kind::kLink) return link_pair(interval).size;
    const double first = interval.movers.thickness(pair.a);
    return kind == Kind::kBodies ? std::min(first, interval.movers.thickness(pair.b)) : first;
  }
};

/// Those between the settled bodies of a cached island.
struct SettledContacts {
  std::span<Contact> contacts;
  const ContactLoad* second_loads = nullptr;  // Of those between hulls, in order.
};

constexpr Contact::Kind contact_kind(bool is_surface) {
  return is_surface ? Contact::Kind::kSurface : Contact::Kind::kBodies;
}

/// Whether a point that bears no load comes too fast for a contact, and will cover `distance` in
/// the drift.
constexpr bool is_struck(double normal_force, double closing, double bounce_speed, double drift,
                         double distance) {
  return normal_force == 0 && closing > bounce_speed && closing * drift > distance && drift > 0;
}

/// Contacts that are about to be struck, and so are left to the impact loop for a substep.
using StruckContacts = ArenaList<const Contact*>;

}  // namespace carom
