#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geometry/patch_grid.hpp"
#include "solve/impact_merge.hpp"
#include "solve/leg_solver.hpp"

namespace carom {

/// A rectangle of a gas, and what came of solving it. It *owns* the bodies that start in it, and
/// the impacts that happen in it.
struct Patch {
  /// Where a body that another patch owns ended up, having touched this one on the way.
  struct Sighting {
    std::uint32_t row;
    Vec2 position;
    Vec2 velocity;
  };

  std::vector<std::uint32_t> rows;  // Its own bodies and those of its halo, in order.
  std::vector<Sighting> sightings;
  std::size_t visits = 0;  // How often one of its own bodies touched another patch.
  bool was_gas = false;    // It had nothing but elastic impacts. If not, the rest is void.
};

/// Steps one patch after another, each as a small world of its own.
class PatchSolver {
 public:
  /// Bodies start from their previous poses, with `velocities`. Of the state, it changes only the
  /// motions of the patch's own bodies, so threads may solve other patches meanwhile.
  void solve(State& whole, std::span<const Vec2> velocities, const PatchGrid& grid,
             std::size_t index, Patch& patch, PackedImpacts& impacts);

 private:
  struct Course {
    Extent corners;  // Of its path.
    double radius = 0;
    BodyId id;
  };
  void copy_in(const State& whole, std::span<const Vec2> velocities, const Patch& patch);
  void take_impacts(const PatchGrid& grid, std::size_t index, PackedImpacts& impacts);
  void copy_out(State& whole, const PatchGrid& grid, std::size_t index, Patch& patch) const;

  State part_;
  std::optional<LegSolver> solver_;
  Workers alone_{1};
  std::vector<Course> courses_;
};

}  // namespace carom
