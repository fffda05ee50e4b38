// The inner loops of a batch, in double precision.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/vec2.hpp"
#include "dynamics/contact_law.hpp"

namespace carom {

/// Data is laid out in this many lanes whatever the processor's vectors hold, and sums are kept by
/// lane, so every vector target gives the same bits.
constexpr std::size_t kLanes = 4;
using LaneValues = std::array<double, kLanes>;

/// A run of degrees of freedom, as columns. `count` is a multiple of kLanes.
struct Freedoms {
  double* position;
  double* velocity;
  double* velocity_before;  // As the kick began.
  double* acceleration;     // Over the last kick, contacts included.
  const double* applied;    // The acceleration from all else.
  const double* inertia;
  std::size_t count;
};

/// Guesses that this kick will be like the last one. The solver then only corrects the guess.
void begin_kick(const Freedoms& freedoms, double kick);
/// Measures the kick, then moves for `drift` seconds. Returns the work that contacts did in it.
double end_kick(const Freedoms& freedoms, double kick, double drift);

/// A contact between the bodies in two slots.
struct SlotContact {
  std::uint32_t a;
  std::uint32_t b;
  ContactTerms<double> terms;
};

struct SlotColumns {
  const double* position;  // x and y for each slot.
  double* velocity;        // The same.
  double* rim_speed;
};

/// See ContactLaw::resume(). `offset` is its first body's position less its second one's.
void resume_contact(ContactTerms<double>& terms, ContactRest<double> rest, Vec2 offset);

/// Lists the contacts that it leaves out by their indices.
ContactTotals solve_contacts(std::span<SlotContact> contacts, const ContactPass& pass,
                             const SlotColumns& columns, ArenaList<std::uint32_t>& struck);

}  // namespace carom
