#pragma once

#include <carom/world.hpp>

namespace carom {

/// The least share of a step that contacts and rods are solved for. They mend their errors within a
/// step, so in an ever shorter one they would do that at an ever greater speed.
constexpr double kShortestCut = 0x1p-10;

/// The time at which a step that is cut to this share of its length ends.
double time_after(const World& world, double share);

/// The world after a step that is cut to a share of its length, above 0 and below 1. Its later
/// steps are whole ones again.
World after_cut_step(const World& world, double share);

}  // namespace carom
