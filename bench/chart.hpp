#pragma once

#include <string>
#include <vector>

#include "race.hpp"

namespace carom::bench {

/// An SVG file with a panel of bars for each race.
std::string chart_svg(const std::vector<Results>& races);

}  // namespace carom::bench
