#include "forces/pull_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "forces/pull_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// Each lane is one mass, and sums its own pulls in order. So the bits do not depend on the width.

/// InverseSquare::falloff(), for each lane.
HWY_INLINE Vector falloff(Vector strength, Vector distance_squared, const InverseSquare& law) {
  const Vector softened = distance_squared + all(law.softening_squared());
  const Vector cube = softened * hn::Sqrt(softened);
  const Vector core =
      hn::Max(strength * all(law.core_time_squared()), all(InverseSquare::kLeastCore));
  const Vector one = all(1);
  if (HWY_LIKELY(hn::AllFalse(Doubles{}, cube < core))) return one / cube;
  const Vector depth = one - cube / core;
  return hn::IfThenElse(cube < core, (one + depth * (one + depth * (one + depth))) / core,
                        one / cube);
}

/// Masses all have a response of 1, and a positive strength, which spares them some arithmetic.
template <bool kWraps, bool kAreCharges>
HWY_INLINE void pull_lanes(const MassTree& tree, std::uint32_t leaf, const InverseSquare law,
                           std::span<const PointMass> pulled, std::span<Vec2> pulls) {
  Lanes xs{};
  Lanes ys{};
  Lanes strengths{};
  Lanes responses{};
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    const PointMass& mass = pulled[std::min(lane, pulled.size() - 1)];
    xs[lane] = mass.position.x;
    ys[lane] = mass.position.y;
    strengths[lane] = mass.strength;
    responses[lane] = mass.response;
  }
  const Vector x = hn::LoadU(Doubles{}, xs.data());
  const Vector y = hn::LoadU(Doubles{}, ys.data());
  const Vector strength = hn::LoadU(Doubles{}, strengths.data());
  const Vector response = hn::LoadU(Doubles{}, responses.data());

  Vector sum_x = all(0);
  Vector sum_y = all(0);
  for (const std::uint32_t near : tree.near(leaf)) {
    for (const PointMass& source : tree.masses_of(near)) {
      Vector dx = all(source.position.x) - x;
      Vector dy = all(source.position.y) - y;
      if constexpr (kWraps) {
        dx = dx - hn::Round(dx * all(law.per_tile().x)) * all(law.tile().x);
        dy = dy - hn::Round(dy * all(law.per_tile().y)) * all(law.tile().y);
      }
      const Vector of_pair =
          kAreCharges ? hn::Abs(strength * all(source.response) + all(source.strength) * response)
                      : strength + all(source.strength);
      // A mass is in its own core, where there is no pull at the centre.
      const Vector pull = all(source.strength) * falloff(of_pair, dx * dx + dy * dy, law);
      sum_x = sum_x + dx * pull;
      sum_y = sum_y + dy * pull;
    }
  }

  hn::StoreU(sum_x, Doubles{}, xs.data());
  hn::StoreU(sum_y, Doubles{}, ys.data());
  for (std::size_t lane = 0; lane < pulled.size(); ++lane) pulls[lane] = {xs[lane], ys[lane]};
}

template <bool kAreCharges>
HWY_INLINE void pull_leaf(const MassTree& tree, std::uint32_t leaf, const InverseSquare& law,
                          std::span<Vec2> pulls) {
  const MassTree::Cell& cell = tree.cells()[leaf];
  for (std::size_t first = cell.begin; first < cell.end; first += kWidth) {
    const auto pulled = tree.masses().subspan(first, std::min(kWidth, cell.end - first));
    const auto out = pulls.subspan(first);
    if (law.tile().x > 0) {
      pull_lanes<true, kAreCharges>(tree, leaf, law, pulled, out);
    } else {
      pull_lanes<false, kAreCharges>(tree, leaf, law, pulled, out);
    }
  }
}

void pull_from_near_lanes(const MassTree& tree, std::uint32_t leaf, const InverseSquare& law,
                          bool are_charges, std::span<Vec2> pulls) {
  if (are_charges) return pull_leaf<true>(tree, leaf, law, pulls);
  pull_leaf<false>(tree, leaf, law, pulls);
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(pull_from_near_lanes);

void pull_from_near(const MassTree& tree, std::uint32_t leaf, const InverseSquare& law,
                    bool are_charges, std::span<Vec2> pulls) {
  HWY_DYNAMIC_DISPATCH(pull_from_near_lanes)(tree, leaf, law, are_charges, pulls);
}

}  // namespace carom
#endif
