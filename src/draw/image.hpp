#pragma once

#include <carom/values.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace carom::draw {

static_assert(sizeof(Color) == 4, "Libraries read an image's pixels as packed RGBA");

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels{};  ///< Row by row, from the top.
};

/// The colour whose channels, once multiplied by its alpha, are these.
constexpr Color unmultiplied(Color color) {
  if (color.alpha == 0) return color;
  const auto level = [&](int product) {
    return static_cast<std::uint8_t>(
        std::min(255, (255 * product + color.alpha / 2) / color.alpha));
  };
  return {level(color.red), level(color.green), level(color.blue), color.alpha};
}

}  // namespace carom::draw
