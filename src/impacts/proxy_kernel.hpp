// The screen for bodies that fall alike, in single precision. It never rules out a real impact.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "broad/envelope.hpp"
#include "impacts/screen_kernel.hpp"
#include "state/proxy.hpp"

namespace carom {

/// Like screen_pairs(), for the whole interval.
std::size_t screen_proxy_pairs(const Proxy* proxies, float reach_factor,
                               std::span<const Pair> pairs, std::uint32_t first_place,
                               std::uint32_t* places);

/// Like screen_neighbours(), for what is left of the interval once the share `elapsed` of it is
/// over.
std::uint64_t screen_proxy_neighbours(const Proxy* proxies, std::span<const Lookaround> arounds,
                                      float elapsed);

}  // namespace carom
