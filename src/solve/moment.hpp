#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "solve/hit.hpp"
#include "solve/leg.hpp"

namespace carom {

/// The impacts that happen at one moment.
class Moment {
 public:
  void clear() { hits_.clear(); }
  const Hit& add(const Leg& leg, const Event& event, double now) {
    return hits_.emplace_back(leg, event, now);
  }
  void drop_last() { hits_.pop_back(); }
  /// Bounces the bodies, and records the impacts. Paths then have the moment as their time 0.
  void resolve(const Leg& leg, LastingContacts& contacts, double now);

  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }

 private:
  void drop_repeats();
  void couple(const Leg& leg, LastingContacts& contacts, double now);
  void solve_by_cluster(const Leg& leg, double now);

  std::vector<Hit> hits_;
  std::deque<Coupling> couplings_;  // Hits point into it.
  // For finding the hits that share bodies.
  DisjointSets clusters_;
  std::vector<std::uint64_t> keys_;
  std::vector<Hit> unsorted_;
};

}  // namespace carom
