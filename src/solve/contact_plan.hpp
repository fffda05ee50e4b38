#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "geometry/time_of_impact.hpp"
#include "solve/contact_memory.hpp"
#include "solve/leg.hpp"
#include "solve/shortlist.hpp"

namespace carom {

/// A pair that the contact solver keeps apart. It may not be touching yet.
struct Contact {
  Pair pair;
  bool recovers = false;  // It hands back overlap that no force made.
  ContactLoad load;
  double bounce_speed = kNever;  // A blow that comes faster is an impact all the same.
  double fall_speed = 0;         // What its bodies would gain in a step of free flight.

  /// The solver sees even a pair at rest close by one slice's fall.
  [[nodiscard]] double bounce_speed_in(const Leg& leg, double slice) const {
    return std::max(bounce_speed, fall_speed * (slice / leg.duration));
  }
};

/// Decides, for each pair of neighbours, between lasting contact and impacts, and marks the pairs
/// that it holds.
class ContactPlan {
 public:
  /// It only reads the shortlist if no mover is crowded.
  void make(const Leg& leg, const Shortlist& shortlist);

  /// The contacts between the settled bodies of a lull, which make() leaves out.
  std::span<Contact> hold_settled(const Leg& leg);

  [[nodiscard]] std::span<const Contact> between_bodies() const { return between_bodies_; }
  [[nodiscard]] std::span<Contact> between_bodies() { return between_bodies_; }
  /// In order of their movers.
  [[nodiscard]] std::span<const Contact> with_surfaces() const { return with_surfaces_; }
  /// Movers that overlap something by more than they should, some of them more than once.
  [[nodiscard]] std::span<const std::uint32_t> overlapping() const { return overlapping_; }

 private:
  enum class Company : bool { kNone, kHeldToAnother };

  void widen_crowd(const Leg& leg);
  bool hold_in_heap(const Leg& leg, Pair& pair);
  void consider_bodies(const Leg& leg, Pair& pair);
  void consider_surfaces(const Leg& leg, std::span<Pair> pairs);
  [[nodiscard]] bool is_post_under_floor(const Leg& leg, const Pair& pair) const;

  ArenaList<Contact> between_bodies_;
  std::vector<Contact> settled_;
  ArenaList<Contact> with_surfaces_;
  ArenaList<std::uint32_t> overlapping_;
  ArenaList<Vec2> floor_normals_;  // Of the faces that the mover being considered rests on.
  ArenaList<std::uint32_t> newcomers_;
  ArenaList<Company> company_;  // For each mover.
  ContactMemory::Reader memory_;
};

}  // namespace carom
