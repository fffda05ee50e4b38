#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/interval.hpp"
#include "impacts/hit.hpp"
#include "impacts/impulses.hpp"

namespace carom {

/// The impacts that happen at one moment.
class Moment {
 public:
  /// As an interval begins.
  void restart(Arena& arena) {
    restart_all(arena, hits_, keys_, unsorted_, incoming_);
    solver_.restart(arena);
  }
  void clear() { hits_.clear(); }
  const Hit& add(const Interval& interval, const Event& event, double now) {
    return hits_.emplace_back(interval, event, now);
  }
  void drop_last() { hits_.pop_back(); }
  /// Bounces the bodies, records the impacts, and appends each mover whose path changed. Those
  /// paths then have the moment as their time 0.
  void resolve(const Interval& interval, Batches& batches, double now,
               ArenaList<std::uint32_t>& moved);

  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }

 private:
  void drop_repeats();
  void solve_cluster(const Interval& interval, Batches& batches, std::span<Hit> hits, double now,
                     ArenaList<std::uint32_t>& moved);
  void find_clusters(const Interval& interval, const Batches& batches);

  ArenaList<Hit> hits_;
  ImpulseSolver solver_;
  ArenaList<std::array<Exchange::Movement, 2>> incoming_;  // For each hit of a cluster, if wanted.
  // For finding the hits that share bodies.
  DisjointSets clusters_;
  ArenaList<std::uint64_t> keys_;
  ArenaList<Hit> unsorted_;
};

}  // namespace carom
