#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "collide/time_of_impact.hpp"
#include "dynamics/contact_memory.hpp"
#include "dynamics/interval.hpp"
#include "impacts/candidate_pairs.hpp"

namespace carom {

/// A pair that the contact solver keeps apart. It may not be touching yet.
struct Contact {
  Pair pair;
  bool recovers = false;  // It hands back overlap that no force made.
  ContactLoad load;
  double bounce_speed = kNever;  // A blow that comes faster is an impact all the same.
  double fall_speed = 0;         // What its bodies would gain in a step of free flight.

  /// The solver sees even a pair at rest close by one substep's fall.
  [[nodiscard]] double bounce_speed_in(const Interval& interval, double substep) const {
    return std::max(bounce_speed, fall_speed * (substep / interval.duration));
  }
};

/// Decides, for each pair of neighbours, between lasting contact and impacts, and marks the pairs
/// that it holds.
class ContactPlan {
 public:
  /// It only reads the candidate pairs if no mover is crowded.
  void make(const Interval& interval, const CandidatePairs& candidates);

  /// The contacts between the settled bodies of a cached island, which make() leaves out.
  std::span<Contact> hold_settled(const Interval& interval);

  [[nodiscard]] std::span<const Contact> between_bodies() const { return between_bodies_; }
  [[nodiscard]] std::span<Contact> between_bodies() { return between_bodies_; }
  /// In order of their movers.
  [[nodiscard]] std::span<const Contact> with_surfaces() const { return with_surfaces_; }
  [[nodiscard]] std::span<Contact> with_surfaces() { return with_surfaces_; }
  /// Movers that overlap something by more than they should, some of them more than once.
  [[nodiscard]] std::span<const std::uint32_t> overlapping() const { return overlapping_; }

 private:
  enum class Company : bool { kNone, kHeldToAnother };

  void widen_crowd(const Interval& interval);
  bool hold_in_heap(const Interval& interval, Pair& pair);
  void consider_bodies(const Interval& interval, Pair& pair);
  void consider_surfaces(const Interval& interval, std::span<Pair> pairs);
  [[nodiscard]] bool is_post_under_floor(const Interval& interval, const Pair& pair) const;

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
