// The inner loops of a WideSolver, in single precision. Their unit of time is a substep.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"

namespace carom {

/// A disc's three degrees of freedom, in one load. Its turning is measured at its rim.
struct alignas(16) Quad {
  float x = 0;
  float y = 0;
  float rim = 0;
  float unused = 0;
};

/// Contacts of which no two share a body. There are this many lanes whatever the processor's
/// vectors hold, and sums are kept by lane, so every vector target gives the same bits.
struct alignas(32) WideBlock {
  static constexpr std::size_t kLanes = 8;
  static constexpr std::uint32_t kFloatsPerQuad = sizeof(Quad) / sizeof(float);

  using Lanes = std::array<float, kLanes>;
  using Places = std::array<std::uint32_t, kLanes>;  // Times kFloatsPerQuad, which spares a shift.

  Places a, b;
  Lanes offset_x, offset_y;  // To add to the difference of its bodies' positions.
  Lanes reach;               // The distance at which it starts to push.
  Lanes mass;                // Reduced.
  Lanes share_a, share_b;    // That mass over each body's own.
  Lanes rim_share_a, rim_share_b;
  Lanes tangent_share;  // The same, over the mass that resists slipping.
  Lanes friction;
  Lanes slow_parting;
  Lanes bounce_speed;
  // As of the last kick. Forces are those on the first body, divided by `mass`.
  Lanes distance;
  Lanes force_x, force_y;
  Lanes normal_force, tangent_force;
};

/// The part of a block that is only read as an interval begins. See SoftStart.
struct alignas(32) WideStart {
  WideBlock::Lanes touching;  // The distance at which its bodies do.
  WideBlock::Lanes most_recovery;
  WideBlock::Lanes spare;
  WideBlock::Lanes bounce_speed;  // An interval may raise the block's own.
};

/// One sweep, which turns the last kick's forces into this one's.
struct WidePass {
  double duration;  // Of the kick.
  double slow_release;
  bool may_bounce;  // If so, a contact that is about to be struck is left out for this substep.
};

struct WideTotals {
  double friction_heat = 0;
  double virial = 0;  // Impulse × distance.
};

/// Between kicks, as for SolverBodies.
struct WideColumns {
  Quad* position;  // From the body's origin.
  Quad* velocity;
  Quad* guess;        // At the velocity after the next kick, which the solver then corrects.
  const Quad* range;  // A body further than this along either axis may have left its envelope.
};

/// Begins an interval, and adds the forces to the guesses for half of a substep.
void resume_wide(std::span<WideBlock> blocks, const WideStart* starts, const WideColumns& columns);

/// Lists the contacts that it leaves out by their seats: block × kLanes + lane.
WideTotals solve_wide(std::span<WideBlock> blocks, const WidePass& pass, const WideColumns& columns,
                      ArenaList<std::uint32_t>& struck);

/// Takes the guesses of some bodies for their velocities, guesses that the next kick will do
/// `next_kick` times as much, and moves them for `drift`. Lists those beyond their ranges, and
/// maybe a neighbour. `begin` and `end` are even.
void move_wide(const WideColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, ArenaList<std::uint32_t>& far);

}  // namespace carom
