#pragma once

#include <carom/values.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace carom {

/// The colour that `share` of the way along evenly spaced stops, of which there is at least one.
inline Color along_ramp(std::span<const Color> stops, double share) {
  const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const auto before = static_cast<std::size_t>(place);
  const Color from = stops[before];
  const Color to = stops[std::min(before + 1, stops.size() - 1)];
  const auto mix = [&](std::uint8_t Color::* channel) {
    const double change = (to.*channel - from.*channel) * (place - static_cast<double>(before));
    return static_cast<std::uint8_t>(std::round(from.*channel + change));
  };
  return {mix(&Color::red), mix(&Color::green), mix(&Color::blue), mix(&Color::alpha)};
}

}  // namespace carom
