#pragma once

#include "dynamics/interval.hpp"
#include "dynamics/islands.hpp"

namespace carom {

/// Marks the pairs of discs and solid links that are, or may soon be, in lasting contact, and ties
/// their islands together. Returns whether any overlaps by more than its force has made.
bool plan_link_contacts(const Interval& interval, IslandBuilder& island_builder);

}  // namespace carom
