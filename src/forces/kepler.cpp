#include "forces/kepler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/vec2.hpp"
#include "forces/inverse_square.hpp"

namespace carom {
namespace {

// Newton's method takes about four. These let bisection alone find every digit.
constexpr int kMostKeplerRounds = 128;
// A correction below this share leaves an error of its square, which is rounding.
constexpr double kAnomalySettled = 1e-8;

/// Stumpff's functions c0 to c3 of binding·s², each times its power of the universal anomaly s.
struct Stumpff {
  double g0 = 0;
  double g1 = 0;
  double g2 = 0;
  double g3 = 0;

  Stumpff(double binding, double anomaly) {
    // Up to here, the series are within rounding after these terms.
    constexpr double kShort = 0.1;
    constexpr int kStumpffTerms = 6;
    double z = binding * square(anomaly);
    int doublings = 0;
    for (; std::abs(z) > kShort && std::isfinite(z); z /= 4) ++doublings;
    for (int term = kStumpffTerms; term >= 0; --term) {
      g2 = (1 - z * g2) * (1.0 / ((2 * term + 1) * (2 * term + 2)));
      g3 = (1 - z * g3) * (1.0 / ((2 * term + 2) * (2 * term + 3)));
    }
    g0 = 1 - z * g2;
    g1 = 1 - z * g3;
    for (; doublings > 0; --doublings) {
      g3 = (g2 + g0 * g3) / 4;
      g2 = square(g1) / 2;
      g1 *= g0;
      g0 = 2 * square(g0) - 1;
    }
    g1 *= anomaly;
    g2 *= square(anomaly);
    g3 *= square(anomaly) * anomaly;
  }
};

}  // namespace

bool turns_within(const Orbit& orbit, double strength, double time) {
  const double binding = 2 * strength / length(orbit.offset) - length_squared(orbit.velocity);
  return binding > 0 && time * binding * std::sqrt(binding) > std::numbers::pi * strength;
}

Orbit orbit_after(const Orbit& start, double strength, double time) {
  const auto& [offset, velocity] = start;
  const double distance = length(offset);
  if (distance == 0) return {velocity * time, velocity};
  const double outward = dot(offset, velocity);
  const double binding = 2 * strength / distance - length_squared(velocity);
  const double root = std::sqrt(std::abs(binding));
  if (binding > 0) time = std::fmod(time, 2 * std::numbers::pi * strength / (binding * root));
  const auto distance_at = [&](const Stumpff& at) {
    return distance * at.g0 + outward * at.g1 + strength * at.g2;
  };

  // Kepler's equation. Time rises with the anomaly, and its slope is the distance.
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
  double anomaly = std::min(time / distance, 1 / root);
  if (std::abs(strength) * anomaly * square(anomaly) > 6 * time)
    anomaly = cube_root(6 * time / std::abs(strength));
  for (int round = 0; round < kMostKeplerRounds; ++round) {
    const Stumpff at(binding, anomaly);
    const double late = distance * at.g1 + outward * at.g2 + strength * at.g3 - time;
    (late < 0 ? low : high) = anomaly;
    const double next = anomaly - late / distance_at(at);
    const bool is_settled = std::abs(next - anomaly) <= kAnomalySettled * anomaly;
    const bool is_safe = next > low && next < std::min(high, 2 * anomaly);
    anomaly = is_settled || is_safe ? next : std::min((low + high) / 2, 2 * anomaly);
    if (is_settled) break;
  }

  // Lagrange's coefficients.
  const Stumpff at(binding, anomaly);
  const double pull = strength / distance_at(at);
  return {
      offset * (1 - strength * at.g2 / distance) + velocity * (distance * at.g1 + outward * at.g2),
      offset * (-pull * at.g1 / distance) + velocity * (1 - pull * at.g2)};
}

}  // namespace carom
