#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// The few pairs of neighbours whose present paths bring them near each other in this interval.
class CandidatePairs {
 public:
  void make(const Interval& interval);
  /// That goes by their circles, and this by their hulls. It must know which movers are tethered.
  void cull_shapes(const Interval& interval);
  /// Places in Neighbours::body_pairs(), in order.
  [[nodiscard]] std::span<const std::uint32_t> places() const { return places_; }

 private:
  ArenaList<std::uint32_t> places_;
};

}  // namespace carom
