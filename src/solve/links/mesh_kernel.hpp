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
  LaneValues length;
  LaneValues share_a;  // Of a correction. The rest is b's.
  LaneValues stretch;  // Before the last correction.
  LaneValues total_stretch;
};

/// The x and y of a batch's slots, as columns. `count` is a multiple of kLanes.
struct MeshColumns {
  const double* position;
  double* velocity;
  const double* velocity_before;
  const double* inertia;
  double* pull;     // The velocity that the rods gave in the last slice.
  double* impulse;  // The velocity that they gave in this kick.
  double* ahead;    // Scratch.
  std::size_t count;
};

/// One Gauss-Seidel pass over where the bodies would be after `slice` without their rods. The
/// velocities hold `pull` for `kick` of that time.
void solve_mesh(std::span<RodBlock> blocks, const MeshColumns& columns, double slice, double kick);
/// The work that `impulse` did.
double mesh_work(const MeshColumns& columns);

}  // namespace carom
