#pragma once

#include <vector>

#include "base/workers.hpp"
#include "broad/neighbours.hpp"
#include "forces/fields.hpp"
#include "solve/impact_loop.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"
#include "solve/shortlist.hpp"
#include "state/movers.hpp"
#include "state/state.hpp"

namespace carom {

/// Advances a State. It holds only scratch memory and what it can rebuild from the state, so a new
/// Stepper carries on exactly like an old one. Each Stepper serves one State.
class Stepper {
 public:
  void advance(State& state, Workers& workers);

 private:
  void advance_leg(const Leg& leg);

  std::vector<Vec2> accelerations_;
  Fields fields_;
  Neighbours neighbours_;
  Movers movers_;
  Rigging rigging_;
  LinkNeighbours link_neighbours_;
  Shortlist shortlist_;
  LastingContacts contacts_;
  ImpactLoop impacts_;
};

}  // namespace carom
