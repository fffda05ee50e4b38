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
};

/// Lists the pairs that may come within reach between time 0 and the horizon,
/// by their place in `pairs` plus `first_place`. Returns how many; `places` needs room for them
/// all. It may leave held pairs out.
std::size_t screen_pairs(const Screen& screen, std::span<const Pair> pairs,
                         std::uint32_t first_place, std::uint32_t* places);

constexpr std::size_t kRow = 8;

/// A mover, and the others that it may run into within `horizon` of its path's time 0.
struct Lookaround {
  const std::uint32_t* row;  // kRow movers, filled up with itself.
  double horizon;
  std::uint32_t mover;
};

/// Returns a bit for each place in each of up to eight rows: whether the two may meet.
std::uint64_t screen_neighbours(const Path* paths, std::span<const Lookaround> arounds);

}  // namespace carom
