// Text as pixels. Pango shapes any script, and takes each character from whichever installed font
// has it. One that no font has is drawn as an empty box.
#pragma once

#include "draw/frame.hpp"
#include "draw/image.hpp"

#include <cmath>
#include <string>
#include <string_view>

namespace carom::draw {

struct Lettering {
  Image image{};
  Vec2 offset{};       ///< In whole pixels, from the label's place to the image's top left corner.
  double advance = 0;  ///< The length of the baseline, in pixels.

  /// Glyphs are sharp only at whole pixels.
  [[nodiscard]] Vec2 corner_at(Vec2 place) const {
    return Vec2{std::round(place.x), std::round(place.y)} + offset;
  }
};

/// `scale` is the pixels for each unit of the label's size.
Lettering set_in_type(const Label& label, double scale);

/// The characters of `text` that no installed font has.
std::string missing_glyphs(std::string_view text);

}  // namespace carom::draw
