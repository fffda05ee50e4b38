// Rules out most impacts before their times are worked out. It never rules out a real one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "broad/envelope.hpp"
#include "state/movers.hpp"

namespace carom {

struct Screen {
  const Path* paths;
  double horizon;
  double reach_factor;  // Times touching.
  bool fall_together;   // Every path starts at time 0, with the same acceleration.
};

/// Lists the pairs that may come within reach between time 0 and the horizon,
/// by their place in `pairs` plus `first_place`. Returns how many; `places` needs room for them
/// all.
std::size_t screen_pairs(const Screen& screen, std::span<const Pair> pairs,
                         std::uint32_t first_place, std::uint32_t* places);

/// With `all_alike`, every path has the same acceleration.
/// Returns a bit for each of `others` that `path` may run into within `horizon` of its time 0.
/// `others` has at most 32 movers, and is followed by valid ones up to a multiple of 4.
std::uint32_t screen_neighbours(const Path* paths, const Path& path,
                                std::span<const std::uint32_t> others, double horizon,
                                bool all_alike);

}  // namespace carom
