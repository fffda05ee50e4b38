// The two ways to say how stiff and how damped a spring is.
#pragma once

#include <optional>

#include "state/state.hpp"

namespace carom {

struct Springiness {
  std::optional<double> stiffness{};
  std::optional<double> damping{};
  std::optional<double> frequency{};
  std::optional<double> damping_ratio{};
};

template <typename Def>
Springiness springiness_of(const Def& def) {
  return {def.stiffness, def.damping, def.frequency, def.damping_ratio};
}

/// One over the reduced mass of a link's bodies: 0 if it can move neither.
double inverse_mass(const State& state, const Link& link);
/// Sets the stiffness and the damping, or throws and leaves both.
void tune(Link& spring, const Springiness& wanted, double inverse_mass);

}  // namespace carom
