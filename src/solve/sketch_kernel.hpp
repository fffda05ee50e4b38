// The screen for bodies that fall alike, in single precision. It never rules out a real impact.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "broad/envelope.hpp"
#include "solve/screen_kernel.hpp"
#include "state/sketch.hpp"

namespace carom {

/// Like screen_pairs(), for the whole leg.
std::size_t screen_sketched_pairs(const Sketch* sketches, float reach_factor,
                                  std::span<const Pair> pairs, std::uint32_t first_place,
                                  std::uint32_t* places);

/// Like screen_neighbours(), for what is left of the leg once the share `elapsed` of it is over.
std::uint64_t screen_sketched_neighbours(const Sketch* sketches,
                                         std::span<const Lookaround> arounds, float elapsed);

}  // namespace carom
