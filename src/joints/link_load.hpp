// What links carry, as the solvers note it in their LinkLoads.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "dynamics/interval.hpp"

namespace carom {

/// Adds to a link's mean tension over the step, and to the pressure that it takes away.
inline void add_tension(const Interval& interval, std::uint32_t link, double impulse,
                        double distance) {
  interval.state.links.load[link].tension += impulse * interval.state.settings.rate;
  const auto& [from, to] = interval.graph[link];
  if (from.moves() && to.moves()) interval.state.tally.virial -= impulse * distance / 2;
}

/// How much more a link can pull in this step before its mean tension reaches its strength.
inline double spare_impulse(const State& state, std::uint32_t link) {
  const double strength = state.links.all[link].strength;
  // Never 0, so that a link can always be found wanting.
  return std::max(strength - state.links.load[link].tension, 0x1p-52 * strength) /
         state.settings.rate;
}

/// A link that has given all of that pulls no more, and is removed as the step ends. Its tension is
/// then the one that was asked of it, which is more by the `withheld` impulse.
inline void snap(State& state, std::uint32_t link, double withheld) {
  double& tension = state.links.load[link].tension;
  tension = std::max(tension + withheld * state.settings.rate,
                     std::nextafter(state.links.all[link].strength, kNever));
}
inline bool has_snapped(const State& state, std::uint32_t link) {
  return state.links.load[link].tension > state.links.all[link].strength;
}

/// A peak load is remembered for a few hundred steps. Substeps that followed a swing would pump it.
constexpr double kPeakKept = 0.995;

/// `force` is that as the interval ends, and `mean` that over the interval.
inline void remember_force(LinkLoad& load, double force, double mean) {
  load.force = force;
  load.peak = std::max({load.peak * kPeakKept, std::abs(force), std::abs(mean)});
}

}  // namespace carom
