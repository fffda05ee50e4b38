#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/patch_grid.hpp"
#include "solve/patch_solver.hpp"

namespace carom {

/// Steps a large elastic gas in patches that fit the cache, and that threads can share.
///
/// Only impacts that can influence each other need an order, and in one step news seldom travels
/// further than a few discs. So each patch is solved alone, along with a *halo* of the bodies
/// around it. The result is then checked: every body that touched a patch must have moved there as
/// it did in the patch that owns it. If so, no two paths cross and every impact is one of true
/// paths, which makes it the solution of the whole. If not, the halo is widened.
class Patchwork {
 public:
  /// Takes a step of one leg, and remembers the previous poses. Returns false, and leaves the
  /// bodies as they were, if this is no such gas.
  bool advance(State& state, Workers& workers);

 private:
  enum class Outcome : std::uint8_t { kSolved, kHaloTooNarrow, kNoGas };
  // The rows are dealt to the patches in this many runs, side by side.
  static constexpr std::size_t kRuns = 4;

  Outcome attempt(State& state, double halo, Workers& workers);
  void deal(Bodies& bodies, double halo, double duration, std::size_t run);
  [[nodiscard]] bool patches_agree(const State& state) const;
  void put_back(Bodies& bodies) const;

  PatchGrid grid_;
  std::vector<Vec2> velocities_;  // As the step began.
  std::array<std::vector<std::vector<std::uint32_t>>, kRuns> rows_by_patch_;
  std::vector<Patch> patches_;                         // Some may be spare.
  std::vector<std::unique_ptr<PatchSolver>> solvers_;  // One for each thread.
  std::vector<PackedImpacts> impacts_;                 // For each patch.
  ImpactMerge merge_;
};

}  // namespace carom
