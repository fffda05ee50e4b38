#pragma once

#include <cstdint>

#include "solve/leg.hpp"

namespace carom {

/// Adds to a link's mean tension over the step, and to the pressure that it takes away.
inline void add_tension(const Leg& leg, std::uint32_t link, double impulse, double distance) {
  leg.state.links.load[link].tension += impulse * leg.state.settings.rate;
  const auto& [from, to] = leg.rigging[link];
  if (from.moves() && to.moves()) leg.state.tally.virial -= impulse * distance / 2;
}

}  // namespace carom
