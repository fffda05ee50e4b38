// When a cached island begins and ends. See state/cached_island.hpp.
#pragma once

#include <span>

#include "dynamics/batches.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// After an interval outside any cached island: begins one, if a pile was quiet in it.
void look_for_island_to_cache(const Interval& interval, const Islands& islands,
                              const Batches& batches);

/// Before an interval: whether there is a cached island, and its bodies are all still settled.
/// `accelerations` are by row.
bool cached_island_lasts(const Interval& interval, std::span<const Vec2> accelerations);

}  // namespace carom
