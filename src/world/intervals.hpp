#pragma once

#include <cstdint>
#include <vector>

#include "state/state.hpp"

namespace carom {

/// How many equal intervals to cut the next step into. It is 1 unless a whole crowd is so fast that
/// everyone would be everyone's neighbour, or gravitates so strongly that everyone would be in a
/// close pass, or a driven motion is too quick for the substeps of one.
int count_intervals(const State& state, std::vector<std::uint32_t>& scratch);

}  // namespace carom
