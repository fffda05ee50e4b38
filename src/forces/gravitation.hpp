#pragma once

#include <carom/forces.hpp>

#include <span>
#include <vector>

#include "base/workers.hpp"
#include "forces/inverse_square.hpp"
#include "forces/mass_tree.hpp"
#include "state/state.hpp"

namespace carom {

/// Finds the potential energy between free bodies. It holds only scratch memory.
class GravitationMeter {
 public:
  double energy(const State& state, const GravitationDef& def);

 private:
  std::vector<PointMass> masses_;
  MassTree tree_;
};

/// The pull of free bodies on each other, under one law of gravitation. That of fixed and driven
/// bodies is the pull of Centers.
class Gravitation {
 public:
  /// Finds the field where the bodies now are. It is kept if nothing has changed, so the end of one
  /// interval pays for the start of the next.
  void update(const State& state, const GravitationDef& def, double duration, Workers& workers);
  /// `accelerations` are by row.
  void add_to(std::span<Vec2> accelerations) const;

  [[nodiscard]] const MassTree& tree() const { return tree_; }
  [[nodiscard]] const InverseSquare& law() const { return law_; }

 private:
  InverseSquare law_;
  InverseSquare interval_law_;  // Coarsened, as the field is for a whole interval.
  std::vector<PointMass> masses_;
  std::vector<PointMass> latest_;
  MassTree tree_;
  std::vector<Vec2> accelerations_;  // In the order of the tree's masses.
};

}  // namespace carom
