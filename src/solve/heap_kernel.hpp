// The inner loops of a Heap, in single precision. Their unit of time is a slice.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "solve/contact_law.hpp"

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
struct alignas(32) HeapBlock {
  static constexpr std::size_t kLanes = 8;
  static constexpr std::uint32_t kFloatsPerQuad = sizeof(Quad) / sizeof(float);

  std::array<std::uint32_t, kLanes> a, b;  // Places times kFloatsPerQuad, which spares a shift.
  ContactTerms<std::array<float, kLanes>> terms;
};

/// The part of a block that is only read as a leg begins.
struct alignas(32) HeapRest {
  ContactRest<std::array<float, HeapBlock::kLanes>> terms;
  std::array<float, HeapBlock::kLanes> bounce_speed;  // A leg may raise the block's own.
};

/// Between kicks, as for SlicedBodies.
struct HeapColumns {
  Quad* position;  // From the body's origin.
  Quad* velocity;
  Quad* guess;        // At the velocity after the next kick, which the solver then corrects.
  const Quad* range;  // A body further than this along either axis may have left its envelope.
};

/// Begins a leg: see ContactLaw::resume(). Adds the forces to the guesses, for half of a slice.
void resume_heap(std::span<HeapBlock> blocks, HeapRest* rests, const HeapColumns& columns);

/// Lists the contacts that it leaves out by their seats: block × kLanes + lane.
ContactTotals solve_heap(std::span<HeapBlock> blocks, const ContactPass& pass,
                         const HeapColumns& columns, ArenaList<std::uint32_t>& struck);

/// Takes the guesses of some bodies for their velocities, guesses that the next kick will do
/// `next_kick` times as much, and moves them for `drift`. Lists those beyond their ranges, and
/// maybe a neighbour. `begin` and `end` are even.
void move_heap(const HeapColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, ArenaList<std::uint32_t>& far);

}  // namespace carom
