#pragma once

#include <string>
#include <vector>

#include "race.hpp"

namespace carom::bench {

/// An SVG file with a panel of bars for each contest.
std::string chart_svg(const std::vector<Duels>& panels);

}  // namespace carom::bench
