// What the kernels of a WideSolver share. They work in single precision, and their unit of time is
// a substep.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "collide/hull.hpp"

namespace carom {

/// A body's three degrees of freedom, in one load. Its turning is measured at its rim, which is the
/// circle that holds it.
struct alignas(16) Quad {
  float x = 0;
  float y = 0;
  float rim = 0;
  float unused = 0;
};

/// Of a body with a Hull, as the interval began.
struct alignas(16) WideFrame {
  float cosine = 1;
  float sine = 0;
  float radius = 1;
  float rounding = 0;
};

/// Pairs of which no two share a free body. There are this many lanes whatever the processor's
/// vectors hold, and sums are kept by lane, so every vector target gives the same bits.
struct alignas(64) WideBlock {
  static constexpr std::size_t kLanes = 16;
  static constexpr std::size_t kAlignment = 64;
  static constexpr std::uint32_t kFloatsPerQuad = sizeof(Quad) / sizeof(float);

  using Lanes = std::array<float, kLanes>;
  using Places = std::array<std::uint32_t, kLanes>;  // Times kFloatsPerQuad, which spares a shift.

  Places a, b;
  Lanes mass;              // Reduced. A lane's forces are those on its first body, divided by this.
  Lanes share_a, share_b;  // That mass over each body's own,
  Lanes rim_share_a, rim_share_b;  // and over the mass that resists a push along its rim.
};

/// One sweep, which turns the last kick's forces into this one's.
struct WidePass {
  double duration;  // Of the kick.
  double slow_release;
  /// Whether a substep follows. What is about to be struck is left out in any case, but only then
  /// is it listed for the impact loop.
  bool drifts;
};

struct WideTotals {
  double friction_heat = 0;
  double virial = 0;  // Impulse × distance.
  double bounds_impulse = 0;

  void operator+=(const WideTotals& other) {
    friction_heat += other.friction_heat;
    virial += other.virial;
    bounds_impulse += other.bounds_impulse;
  }
};

/// By place. Between kicks, they are as for SolverBodies.
struct WideColumns {
  Quad* position;  // From the body's origin.
  Quad* velocity;
  Quad* guess;        // At the velocity after the next kick, which the solver then corrects.
  const Quad* range;  // A body further than this in any freedom must be looked at.
  // These two are only for a world with shapes.
  const WideFrame* frame;
  const Hull* const* hull;
};

}  // namespace carom
