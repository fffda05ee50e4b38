#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "wide/wide_block.hpp"

namespace carom {

constexpr std::uint32_t kBodiesMovedAtOnce = 4;

/// Takes the guesses of some bodies for their velocities, guesses that the next kick will do
/// `next_kick` times as much, and moves them for `drift`. It takes them in runs of that many, and
/// lists the first of each run in which one is beyond its range.
void move_wide(const WideColumns& columns, std::uint32_t begin, std::uint32_t end, float next_kick,
               float drift, ArenaList<std::uint32_t>& far);

}  // namespace carom
