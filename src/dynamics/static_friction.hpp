#pragma once

#include <algorithm>
#include <cmath>

#include "state/material.hpp"

namespace carom {

/// How a point of a lasting contact rubs as a kick begins.
struct Rubbing {
  double normal_force;  // These two are of the last kick.
  double tangent_force;
  double slip;
  double next_slip;  // After this kick, if the forces stay the same.

  /// Static friction holds a point that is at rest, or that comes to rest in the kick. One that
  /// sticks may still seem to slip, as its bodies turn or tremble. So a slip between `least` and
  /// `sure` counts only if the point pulls as hard as it can, or has just landed.
  [[nodiscard]] double friction(const Material& material, double least, double sure) const {
    constexpr double kSameForce = 1e-6;
    const auto pulls_with = [&](double coefficient) {
      return std::abs(std::abs(tangent_force) - coefficient * normal_force) <=
             kSameForce * normal_force;
    };
    const bool is_at_limit = pulls_with(material.friction) || pulls_with(material.static_friction);
    const bool slides = slip * next_slip > 0 && std::min(std::abs(slip), std::abs(next_slip)) >
                                                    (is_at_limit ? least : sure);
    return slides ? material.friction : material.most_friction();
  }
};

}  // namespace carom
