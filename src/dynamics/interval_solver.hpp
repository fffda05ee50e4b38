#pragma once

#include <span>
#include <vector>

#include "base/arena.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/lasting_contacts.hpp"
#include "forces/fields.hpp"
#include "impacts/candidate_pairs.hpp"
#include "impacts/impact_loop.hpp"

namespace carom {

/// Takes a State through one interval. It holds only scratch memory and what it can rebuild.
class IntervalSolver {
 public:
  /// May throw Budget::Overrun, before it has moved any body by other than whole tiles.
  void advance(State& state, Workers& workers, Budget& budget, double start_time, double duration);
  /// For the intervals to come. See Neighbours::trace().
  void trace(std::span<Extent> ranges) { ranges_ = ranges; }

 private:
  void advance(const Interval& interval);
  void find_neighbours(const Interval& interval);

  Arena arena_;
  std::span<Extent> ranges_;
  std::vector<Vec2> accelerations_;
  ForceFields fields_;
  Neighbours neighbours_;
  Movers movers_;
  ConstraintGraph graph_;
  LinkNeighbours link_neighbours_;
  CandidatePairs candidates_;
  LastingContacts contacts_;
  ImpactLoop impacts_;
  bool has_cached_island_ = false;  // As of the last interval.
};

}  // namespace carom
