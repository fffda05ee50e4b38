#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "broad/adjacency.hpp"
#include "dynamics/interval.hpp"

namespace carom {

class CandidatePairs;
class OneWayApproach;

/// Decides which bodies a one-way surface blocks. To those it is a surface like any other.
///
/// The geometry of the moment decides: a body is blocked if it is above the platform and not partly
/// through it. But a load or a collapse may sink one in, and one may roll off round an end. So a
/// body that has *landed* is remembered, among the contacts, for as long as it stays above and
/// near.
class OneWaySurfaces {
 public:
  struct Verdict {
    bool blocks = true;
    bool touches = false;
    bool is_partly_through = false;
    double leeway = 0;  // The pair must move by this much for a refusal to change.
  };

  /// Takes the pairs that are not blocked out of the neighbours, so that they get no contact and no
  /// repair of their overlap.
  void set_aside(const Interval& interval, CandidatePairs& candidates);
  /// Leaves them to the impact loop, which judges each touch as it predicts it.
  void bring_back(const Interval& interval, CandidatePairs& candidates);
  /// For the pairs that a new envelope has listed.
  void note_neighbours(const Interval& interval);
  void note_impact(const Interval& interval, const Pair& pair, bool is_surface);
  /// After the contacts have been remembered.
  void remember(const Interval& interval) const;

  /// Whether either of the two is one-way.
  [[nodiscard]] bool concerns(const Interval& interval, const Pair& pair, bool is_surface) const {
    return any_ && is_one_way(interval, pair, is_surface);
  }
  [[nodiscard]] Verdict judge(const Interval& interval, const Pair& pair, bool is_surface,
                              double time) const;

 private:
  struct Aside {
    Pair pair;
    bool is_surface;
  };

  static bool is_one_way(const Interval& interval, const Pair& pair, bool is_surface);
  void for_each_listed(const Interval& interval, const auto& visit) const;
  [[nodiscard]] bool blocks(const Interval& interval, std::uint32_t visitor,
                            const Neighbour& platform, const OneWayApproach& approach,
                            double time) const;

  bool any_ = false;
  bool any_movers_ = false;
  // By visitor: the platforms that it may meet, and those of them that it has landed on.
  ArenaLists<Neighbour> near_;
  ArenaLists<Neighbour> landed_;
  ArenaList<Aside> aside_;
};

}  // namespace carom
