#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "dynamics/interval.hpp"

namespace carom {

/// Drops those of some places in Neighbours::body_pairs() whose hulls an axis keeps well apart on
/// their present paths, until the interval ends. Returns how many are left, in their order.
std::size_t cull_hulls(const Interval& interval, std::span<std::uint32_t> places);

}  // namespace carom
