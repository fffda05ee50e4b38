// Rules out most impacts before their times are worked out. It never rules out a real one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "broad/envelope.hpp"
#include "state/movers.hpp"

namespace carom {

/// Lists the places in `pairs` of those that may come within `reach_factor` times touching before
/// the horizon. Returns how many; `places` needs room for them all. It may leave held pairs out.
std::size_t cull_pairs(const Path* paths, std::span<const Pair> pairs, double horizon,
                       double reach_factor, std::uint32_t* places);

/// Returns a bit for each of a mover's Adjacency::plain() `neighbours`: whether the two may meet
/// within `horizon` of its path's time 0. Shapes may meet by turning, even as their centres part.
std::uint32_t cull_neighbours(const Path* paths, std::uint32_t mover,
                              const std::uint32_t* neighbours, double horizon, bool any_shaped);

}  // namespace carom
