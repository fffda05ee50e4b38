// The inner loops of a Heap, in single precision. Their unit of time is a slice.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

/// Between kicks, as for SlicedBodies.
struct HeapColumns {
  Quad* position;  // From where the body began the leg.
  Quad* velocity;
  Quad* guess;        // At the velocity after the next kick, which the solver then corrects.
  const Quad* range;  // A body further than this along either axis may have left its envelope.
};

/// Adds the contacts' present forces to the guesses.
void apply_heap_forces(std::span<HeapBlock> blocks, const ContactPass& pass, Quad* guess);

/// Lists the contacts that it leaves out by their seats: block × kLanes + lane.
ContactTotals solve_heap(std::span<HeapBlock> blocks, const ContactPass& pass,
                         const HeapColumns& columns, std::vector<std::uint32_t>& struck);

/// Takes the guesses of some bodies for their velocities, guesses that the next kick will do
/// `next_kick` times as much, and moves them for `drift`. Lists those beyond their ranges, and
/// maybe a neighbour. `begin` and `end` are even.
void move_heap(const HeapColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, std::vector<std::uint32_t>& far);

}  // namespace carom
