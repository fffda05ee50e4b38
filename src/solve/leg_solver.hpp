#pragma once

#include <vector>

#include "base/arena.hpp"
#include "forces/fields.hpp"
#include "solve/impact_loop.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"
#include "solve/shortlist.hpp"

namespace carom {

/// Takes a State through one leg. It holds only scratch memory and what it can rebuild.
class LegSolver {
 public:
  /// May throw Budget::Overrun, before it has moved any body by other than whole tiles.
  void advance(State& state, Workers& workers, Budget& budget, const Drag& drag, double start_time,
               double duration);

 private:
  void advance(const Leg& leg);
  void find_neighbours(const Leg& leg);

  Arena arena_;
  std::vector<Vec2> accelerations_;
  ForceFields fields_;
  Neighbours neighbours_;
  Movers movers_;
  Rigging rigging_;
  LinkNeighbours link_neighbours_;
  Shortlist shortlist_;
  LastingContacts contacts_;
  ImpactLoop impacts_;
  bool is_in_lull_ = false;  // As of the last leg.
};

}  // namespace carom
