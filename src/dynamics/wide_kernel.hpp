// The inner loops of a WideSolver, in single precision. Their unit of time is a substep.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact_law.hpp"

namespace carom {

/// A body's three degrees of freedom, in one load.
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

  std::array<std::uint32_t, kLanes> a, b;  // Places times kFloatsPerQuad, which spares a shift.
  ContactTerms<std::array<float, kLanes>> terms;
};

/// The part of a block that is only read as an interval begins.
struct alignas(32) WideRest {
  ContactRest<std::array<float, WideBlock::kLanes>> terms;
  std::array<float, WideBlock::kLanes> bounce_speed;  // An interval may raise the block's own.
};

/// Between kicks, as for SolverBodies.
struct WideColumns {
  Quad* position;  // From the body's origin.
  Quad* velocity;
  Quad* guess;        // At the velocity after the next kick, which the solver then corrects.
  const Quad* range;  // A body further than this along either axis may have left its envelope.
};

/// Begins an interval: see ContactLaw::resume(). Adds the forces to the guesses, for half of a
/// substep.
void resume_wide(std::span<WideBlock> blocks, WideRest* rests, const WideColumns& columns);

/// Lists the contacts that it leaves out by their seats: block × kLanes + lane.
ContactTotals solve_wide(std::span<WideBlock> blocks, const ContactPass& pass,
                         const WideColumns& columns, ArenaList<std::uint32_t>& struck);

/// Takes the guesses of some bodies for their velocities, guesses that the next kick will do
/// `next_kick` times as much, and moves them for `drift`. Lists those beyond their ranges, and
/// maybe a neighbour. `begin` and `end` are even.
void move_wide(const WideColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, ArenaList<std::uint32_t>& far);

}  // namespace carom
