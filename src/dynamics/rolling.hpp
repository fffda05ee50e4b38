// Rolling resistance: a couple against the relative spin of two things, of up to the coefficient ×
// their rolling radius × the normal force.
//
// Its row has that radius for a lever. So its speed is a speed and its impulse an impulse like any
// other, and it is bounded by the normal's just as friction is.
#pragma once

#include <algorithm>

#include "collide/manifold.hpp"

namespace carom {

/// Of two round things: their reduced radius. It is 0 if either is a sharp corner.
constexpr double rolling_radius(double one, double other) {
  constexpr double kSharp = 1e-6;  // A share of the larger.
  return std::min(one, other) > kSharp * std::max(one, other) ? one * other / (one + other) : 0;
}

/// Of a disc at this gap from a surface: see Proximity. A hollow counts as flat.
constexpr double rolling_radius(double radius, double gap, double curvature) {
  return curvature > 0 ? rolling_radius(radius, 1 / curvature - radius - gap) : radius;
}

constexpr double rolling_radius(const Features& features, const ConvexPair& pair) {
  if (features.kind == Features::Kind::kCorners)
    return rolling_radius(pair.a.rounding, pair.b.rounding);
  return std::max((features.kind == Features::Kind::kEdgeOfA ? pair.b : pair.a).rounding, 0.0);
}

/// A value for the friction at a point, and one for its rolling resistance.
struct Grip {
  double sliding = 0;
  double rolling = 0;
};

/// How impulses of 1 change those two speeds. Both act through a disc's spin, so that sweeping them
/// in turn would take dozens of rounds.
struct GripResponse {
  double sliding = 0;
  double coupling = 0;
  double rolling = 0;

  /// The impulses, within ± `limit`, that come nearest to changing the speeds by `change`.
  [[nodiscard]] Grip solve(Grip change, Grip limit) const {
    if (sliding == 0) return {};  // Nothing moves an abandoned slot.
    const auto sliding_with = [&](double other) {
      return std::clamp((change.sliding - coupling * other) / sliding, -limit.sliding,
                        limit.sliding);
    };
    const double determinant = sliding * rolling - square(coupling);
    if (limit.rolling == 0 || !(determinant > 0)) return {sliding_with(0)};
    // The lowest point of a bowl within a rectangle takes no more than these three clamps.
    const double guess =
        sliding_with((sliding * change.rolling - coupling * change.sliding) / determinant);
    const double resistance =
        std::clamp((change.rolling - coupling * guess) / rolling, -limit.rolling, limit.rolling);
    return {sliding_with(resistance), resistance};
  }
};

}  // namespace carom
