#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/arena.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/contact_table.hpp"
#include "dynamics/drivers.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/one_way.hpp"
#include "dynamics/overlaps.hpp"
#include "dynamics/rescue.hpp"
#include "forces/fields.hpp"
#include "forces/formula_forces.hpp"
#include "forces/lennard_jones_forces.hpp"
#include "forces/lorentz_force.hpp"
#include "forces/pulls.hpp"
#include "forces/resistances.hpp"
#include "impacts/candidate_pairs.hpp"
#include "impacts/impact_loop.hpp"
#include "joints/articulations.hpp"
#include "joints/grabs.hpp"
#include "joints/inflations.hpp"
#include "joints/joint_springs.hpp"
#include "joints/springs.hpp"

namespace carom {

/// Takes a State through one interval. It holds only scratch memory and what it can rebuild.
class IntervalSolver {
 public:
  /// May throw Budget::Overrun, before it has moved any body by other than whole tiles.
  void advance(State& state, Workers& workers, Budget& budget, double start_time, double duration);
  /// For the intervals to come. See Neighbours::trace().
  void trace(std::span<Extent> ranges) { ranges_ = ranges; }

 private:
  void accumulate_forces(const Interval& interval);
  void find_neighbours(const Interval& interval);
  void find_pairs(const Interval& interval);
  void ask_for_substeps(const Interval& interval);
  void run_timeline(const Interval& interval);
  void store(const Interval& interval, const Checkpoint& checkpoint);

  [[nodiscard]] auto substep_forces() {
    return std::to_array<SubstepForce*>({&drivers_, &springs_, &joint_springs_, &inflations_,
                                         &grabs_, &lennard_jones_, &formulas_, &lorentz_, &pulls_,
                                         &resistances_});
  }

  Arena arena_;
  std::span<Extent> ranges_;
  bool has_cached_island_ = false;  // As of the last interval.

  ForceFields fields_;
  std::vector<Vec2> accelerations_;
  Neighbours neighbours_;
  Movers movers_;
  ConstraintGraph graph_;
  LinkNeighbours link_neighbours_;
  CandidatePairs candidates_;

  Drivers drivers_;
  Springs springs_;
  Inflations inflations_;
  Grabs grabs_;
  LennardJonesForces lennard_jones_;
  FormulaForces formulas_;
  LorentzForce lorentz_;
  Pulls pulls_;
  Resistances resistances_;
  Articulations articulations_;
  JointSprings joint_springs_{articulations_};

  OneWaySurfaces one_way_;
  ContactTable contacts_;
  Overlaps overlaps_;
  Islands islands_;
  Batches batches_;
  ImpactLoop impacts_;
};

}  // namespace carom
