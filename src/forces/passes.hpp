// A *pass* is a pull that changes too quickly to be held constant through a leg. It acts in slices.
#pragma once

#include <cstddef>
#include <cstdint>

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
  Vec2 start;  // Its part of their accelerations for the leg.

  /// Times b's strength this is a's acceleration, and times minus a's, that of b.
  [[nodiscard]] Vec2 pull_at(Vec2 a_to_b, double stride) const {
    const Vec2 offset = law->nearest(a_to_b);
    return offset * law->coarsened(stride).falloff(strength_a + strength_b, length_squared(offset));
  }
};

/// Tells how many slices a pull needs in the leg to come. It is a pass if that is above 1.
class PassGauge {
 public:
  /// The more `bodies` share in the pull, the less each of them may cost.
  PassGauge(const State& state, double duration, std::size_t bodies);

  [[nodiscard]] double slices(const InverseSquare& law, const PointMass& a,
                              const PointMass& b) const;
  [[nodiscard]] double slices(const Center& center, std::uint32_t row) const;

  /// The radians of pace that a pair may have in one slice.
  [[nodiscard]] double turn() const { return turn_; }

 private:
  [[nodiscard]] InverseSquare::Approach approach_of(const InverseSquare& law, std::size_t a,
                                                    std::size_t b) const;
  [[nodiscard]] double slices(const InverseSquare& law, const InverseSquare::Outlook& outlook,
                              double turn) const;

  const State& state_;
  double duration_;
  double turn_;
};

}  // namespace carom
