// What the tests of rods, ropes and cloth share.
#pragma once

#include <algorithm>
#include <cmath>

#include "expect.hpp"

namespace carom::lab {

constexpr WorldDef kHanging{.bounds = kOpen, .gravity = kDown};

/// As a share of a link's length. A rope may be slack.
inline double worst_stretch(const World& world) {
  double worst = 0;
  for (const LinkId link : world.links()) {
    const auto [from, to] = world.segment(link);
    const double stretch = length(to - from) / world.rest_length(link) - 1;
    worst = std::max(worst, world.type(link) == LinkType::kRope ? stretch : std::abs(stretch));
  }
  return worst;
}

}  // namespace carom::lab
