// A *pass* is a pull that changes too quickly to be held constant through a leg. It acts in slices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "forces/centers.hpp"
#include "forces/inverse_square.hpp"
#include "forces/mass_tree.hpp"
#include "state/state.hpp"

namespace carom {

/// Of a body by a Center.
struct CenterPass {
  std::uint32_t row = 0;
  std::uint32_t center = 0;
  double slices = 0;
  Vec2 start;  // Its part of the body's acceleration for the leg.
};

/// Of two free bodies.
struct PairPass {
  std::uint32_t a = 0;  // Rows.
  std::uint32_t b = 0;
  double strength_a = 0;
  double strength_b = 0;
  const InverseSquare* law = nullptr;
  double slices = 0;
  Vec2 start;  // What pull_at() gave as the leg began.

  /// Times b's strength this is a's acceleration, and times minus a's, that of b.
  [[nodiscard]] Vec2 pull_at(Vec2 a_to_b) const {
    const Vec2 offset = law->nearest(a_to_b);
    return offset * law->falloff(strength_a + strength_b, length_squared(offset));
  }
};

/// The radians of pace to allow in one slice. The more bodies there are, the less each may cost.
double turn_per_slice(std::size_t bodies);

/// How many slices a pair needs in `duration`. It is a pass if that is above 1.
double slices_for_pair(const State& state, const InverseSquare& law, const PointMass& a,
                       const PointMass& b, double turn, double duration);

void find_center_passes(const State& state, std::span<const Center> centers, double duration,
                        std::vector<CenterPass>& passes);

}  // namespace carom
