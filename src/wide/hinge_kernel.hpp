// Trees of hinges, solved exactly and in linear time, as by Featherstone's articulated bodies. From
// the leaves inward each child hands its parent the inertia of its subtree. Then, from the roots
// outward, each child takes the impulse that keeps it on its parent.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "wide/wide_block.hpp"

namespace carom {

/// The first body of a pair is the child, which has no hinge in any later block. Forces and inverse
/// masses are as they are, and not shares of a reduced mass.
struct HingeBlock : WideBlock {
  Lanes offset_x, offset_y;  // To add to the difference of its bodies' positions.
  // From each centre to the hinge, in radii, as the interval began.
  Lanes arm_a_x, arm_a_y, arm_b_x, arm_b_y;
  Lanes radius_a, radius_b, per_radius_a, per_radius_b;
  Lanes inverse_inertia;  // The sum of the two.
  // How far the child could then turn against its parent, either way.
  Lanes room_below, room_above;
  Lanes bounce_spin;  // A limit that is met faster is left to the impact loop.
  // 1 where no earlier block has that body, and else 0.
  Lanes is_first_of_a, is_first_of_b;

  // On the child, as of the last kick.
  Lanes force_x, force_y, torque;
  Lanes on_rim_a, on_rim_b;  // The moments of both.
  // Over the interval so far.
  Lanes impulse_x, impulse_y, angular_impulse;

  // Within a kick.
  Lanes lever_a_x, lever_a_y, lever_b_x, lever_b_y;
  Lanes mending_x, mending_y, curve_x, curve_y;  // Their sum is the target of the first two rows.
  Lanes target_spin;
  Lanes least_spin, most_spin;                   // That its limits leave it.
  Lanes holds;                                   // 1 if a limit does, and else 0.
  std::array<std::array<Lanes, 3>, 3> response;  // Of each of the child's freedoms, to each row.
};

/// Begins an interval, and adds the forces to the guesses for half of a substep.
void resume_hinges(std::span<HingeBlock> blocks, const WideColumns& columns);

/// `linear` and `angular` are scratch by place, for the two halves of an inverse mass. Lists the
/// seats of the limits that it leaves out.
void solve_hinges(std::span<HingeBlock> blocks, const WidePass& pass, const WideColumns& columns,
                  Quad* linear, Quad* angular, ArenaList<std::uint32_t>& struck);

}  // namespace carom
