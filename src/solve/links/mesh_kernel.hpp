// The inner loops of the mesh solver.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solve/contact_kernel.hpp"

namespace carom {

/// Rods from centre to centre, no two of which share a body.
struct alignas(32) RodBlock {
  std::array<std::uint32_t, kLanes> a, b;  // Slots.
  LaneValues length, growth;               // As the leg begins, and during it.
  LaneValues share_a;                      // Of a correction. The rest is b's.
  LaneValues stretch;                      // What the last slice corrected.
  LaneValues total_stretch;
};

/// A batch's degrees of freedom, as columns. `count` is a multiple of kLanes.
struct MeshColumns {
  const double* position;
  double* velocity;
  const double* velocity_before;
  const double* inertia;
  double* pull;     // The velocity that the rods would give in a slice, going by the last kick.
  double* impulse;  // The velocity that they gave in this kick.
  double* ahead;    // Where the slice will end.
  std::size_t count;
};

/// Finds where the bodies would be after `slice` without their rods, and makes a Gauss-Seidel pass
/// over that. `progress` is the share of the leg that is then over.
void sweep_forth(std::span<RodBlock> blocks, const MeshColumns& columns, double slice,
                 double progress);
/// The same pass backward, and then the velocities that lead there. They held `pull` for `kick`.
void sweep_back(std::span<RodBlock> blocks, const MeshColumns& columns, double slice,
                double progress, double kick);
/// The work that `impulse` did.
double mesh_work(const MeshColumns& columns);

}  // namespace carom
