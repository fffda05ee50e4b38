#pragma once

#include <cstddef>
#include <vector>

#include "base/workers.hpp"
#include "forces/inverse_square.hpp"
#include "forces/mass_tree.hpp"
#include "forces/pair_law.hpp"
#include "state/state.hpp"

namespace carom {

/// Finds the potential energy between free bodies. It holds only scratch memory.
class PairMeter {
 public:
  double energy(const State& state, const PairLaw& pairs);

 private:
  std::vector<PointMass> masses_;
  MassTree tree_;
};

/// The pull of free bodies on each other, under one PairLaw. That of fixed and driven
/// bodies is the pull of Centers.
class PairField {
 public:
  /// Finds the field where the bodies now are. It is kept if nothing has changed, so the end of one
  /// interval pays for the start of the next.
  void update(const State& state, const PairLaw& pairs, double duration, Workers& workers);
  /// Calls `visit(row, acceleration)` for each of its bodies.
  void for_each_pull(const auto& visit) const {
    for (std::size_t at = 0; at < accelerations_.size(); ++at)
      visit(tree_.masses()[at].row, accelerations_[at]);
  }

  [[nodiscard]] ForceType type() const { return type_; }
  [[nodiscard]] const MassTree& tree() const { return tree_; }
  [[nodiscard]] const InverseSquare& law() const { return law_; }

 private:
  ForceType type_ = ForceType::kGravitation;
  InverseSquare law_;
  InverseSquare interval_law_;  // Coarsened, as the field is for a whole interval.
  std::vector<PointMass> masses_;
  std::vector<PointMass> latest_;
  MassTree tree_;
  std::vector<Vec2> accelerations_;  // In the order of the tree's masses.
};

}  // namespace carom
