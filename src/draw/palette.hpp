// The colours of whatever a scene leaves uncoloured.
#pragma once

#include <carom/values.hpp>

#include <array>
#include <cstdint>

namespace carom::draw {

constexpr Color kBackground{24, 27, 38};

/// By the luma of Rec. 601.
constexpr bool is_dark(Color color) {
  return 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue < 100;
}

/// Seven hues of middling lightness, which stand out on dark and on white. A prime number of them
/// keeps the columns of a lattice from all getting one colour.
constexpr Color body_color(std::uint64_t number) {
  constexpr std::array<Color, 7> kHues{{
      {255, 122, 107},  // Coral
      {78, 196, 230},   // Sky
      {250, 196, 84},   // Amber
      {167, 139, 245},  // Violet
      {96, 211, 160},   // Mint
      {243, 138, 190},  // Rose
      {106, 150, 250},  // Cornflower
  }};
  return kHues[number % kHues.size()];
}

/// Of walls and fixed bodies: a grey that stands back from the moving ones.
constexpr Color wall_color(Color background) {
  return is_dark(background) ? Color{150, 159, 182} : Color{70, 77, 96};
}

/// A translucent mark that shows on `ground`.
constexpr Color mark_color(Color ground) {
  const auto alpha = static_cast<std::uint8_t>(ground.alpha * 2 / 5);
  return is_dark(ground) ? Color{255, 255, 255, alpha} : Color{0, 0, 0, alpha};
}

}  // namespace carom::draw
