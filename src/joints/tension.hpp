#pragma once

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

}  // namespace carom
