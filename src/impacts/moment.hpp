#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/interval.hpp"
#include "impacts/hit.hpp"

namespace carom {

/// The impacts that happen at one moment.
class Moment {
 public:
  /// As an interval begins.
  void restart(Arena& arena) { restart_all(arena, hits_, couplings_, keys_, unsorted_); }
  void clear() { hits_.clear(); }
  const Hit& add(const Interval& interval, const Event& event, double now) {
    return hits_.emplace_back(interval, event, now);
  }
  void drop_last() { hits_.pop_back(); }
  /// Bounces the bodies, and records the impacts. Paths then have the moment as their time 0.
  void resolve(const Interval& interval, LastingContacts& contacts, double now);

  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }

 private:
  void drop_repeats();
  void couple(const Interval& interval, LastingContacts& contacts, double now);
  void solve_by_cluster(const Interval& interval, double now);

  ArenaList<Hit> hits_;
  ArenaList<Coupling> couplings_;  // Hits point into it.
  // For finding the hits that share bodies.
  DisjointSets clusters_;
  ArenaList<std::uint64_t> keys_;
  ArenaList<Hit> unsorted_;
};

}  // namespace carom
