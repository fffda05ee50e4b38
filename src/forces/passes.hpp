// A *pass* is a pull that changes too quickly to be held constant through an interval. It acts in
// substeps.
#pragma once

#include <cstddef>
#include <cstdint>

#include "forces/centers.hpp"
#include "forces/inverse_square.hpp"
#include "forces/mass_tree.hpp"
#include "state/state.hpp"

namespace carom {

/// How a pull is followed through an interval.
struct Following {
  double substeps = 0;
  /// Whether the pair moves on its Kepler orbit between kicks, as no substeps would be fine enough.
  bool is_keplerian = false;
  double pace = 0;  // At its closest.
};

/// Of a body by a Center.
struct CenterPass {
  std::uint32_t row = 0;
  std::uint32_t center = 0;
  double strength = 0;
  Following following;
  Vec2 start;  // Its part of the body's acceleration for the interval.
};

/// Of two free bodies.
struct PairPass {
  std::uint32_t a = 0;  // Rows.
  std::uint32_t b = 0;
  double strength_a = 0;  // On b.
  double strength_b = 0;
  const InverseSquare* law = nullptr;
  Following following;
  Vec2 start;  // Its part of their accelerations for the interval.
  ForceType type = ForceType::kGravitation;

  /// Times b's strength this is a's acceleration, and times minus a's, that of b.
  [[nodiscard]] Vec2 pull_at(Vec2 a_to_b, double stride) const {
    const Vec2 offset = law->nearest(a_to_b);
    return offset * law->coarsened(stride).falloff(strength_a + strength_b, length_squared(offset));
  }
};

/// The radians that a body may turn through in one substep, in a field that `bodies` of them feel
/// and do not change.
double turn_in_field(std::size_t bodies);

/// Tells how many substeps a pull needs in the interval to come. It is a pass if that is above 1.
class PassGauge {
 public:
  /// The more `bodies` share in the pull, the less each of them may cost.
  PassGauge(const State& state, double duration, std::size_t bodies);

  [[nodiscard]] Following weigh(const InverseSquare& law, const PointMass& a,
                                const PointMass& b) const;
  [[nodiscard]] Following weigh(const Center& center, std::uint32_t row) const;

  /// The radians of pace that a pair may have in one substep.
  [[nodiscard]] double turn() const { return turn_; }

 private:
  [[nodiscard]] InverseSquare::Approach approach_of(const InverseSquare& law, double strength,
                                                    std::size_t a, std::size_t b) const;
  [[nodiscard]] Following weigh(const InverseSquare& law, double strength,
                                const InverseSquare::Approach& approach, double turn) const;

  const State& state_;
  double duration_;
  bool is_crowd_;
  double turn_;
  double turn_by_center_;
};

/// The intervals that a step needs if the typical body under a PairLaw is not to be in a pass with
/// its nearest neighbour. Passes would otherwise join a whole crowd, at great cost, and each that
/// begins or ends errs in energy by the square of the interval.
double intervals_for_pair_laws(const State& state);

}  // namespace carom
