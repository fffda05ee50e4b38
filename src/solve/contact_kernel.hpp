// The inner loops of the contact solver.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

/// Contacts between moving bodies, no two of which share a body. Forces are those on `a`.
struct alignas(32) ContactBlock {
  std::array<std::uint32_t, kLanes> a, b;  // Slots.
  LaneValues reach;                        // The distance at which the contact starts to push.
  LaneValues inverse_mass_a, inverse_mass_b;
  LaneValues normal_mass;
  LaneValues force_x, force_y;
  LaneValues distance;      // At the last kick.
  LaneValues slow_parting;  // In a slice. It lets go beyond this plus slow_release × its overlap.
  // Only read if the batch has friction.
  LaneValues friction, tangent_force, tangent_mass;
  LaneValues inverse_rim_mass_a, inverse_rim_mass_b;
  // Only read if contacts may bounce: the closing speed beyond which this one does.
  LaneValues bounce_speed;
  // Only read if it wraps.
  LaneValues offset_x, offset_y;
};

struct ContactPass {
  const double* position;  // x and y for each slot.
  double* velocity;        // The same.
  double* rim_speed;
  double slice;  // Seconds.
  double kick;   // A slice, or half of one at either end of the leg.
  double slow_release;
  bool has_friction;
  bool wraps;
  bool is_last;  // Of this kick.
  /// If set, a contact that is about to be struck is left to the impact loop for this slice, and
  /// its seat, block × kLanes + lane, is listed here.
  std::vector<std::uint32_t>* struck;
};

struct ContactTotals {
  double friction_heat = 0;
  double virial = 0;  // Impulse × distance.
};

// A contact is a spring of stiffness kStiffness · m / slice², with a damper. Much stiffer, and one
// pass in each slice could not carry news through a heap fast enough to damp it.
constexpr double kStiffness = 0.5;
// The share of a contact's force that is forgotten in each slice, which is what damps it.
constexpr double kLeak = 0.04;
// The share of its overlap that it tries to undo in each slice. At rest the two balance at
// kStiffness.
constexpr double kPushOut = kStiffness * kLeak / (1 - kLeak);

/// One Gauss-Seidel pass, which turns last kick's forces into this kick's.
ContactTotals solve_contacts(std::span<ContactBlock> blocks, const ContactPass& pass);

}  // namespace carom
