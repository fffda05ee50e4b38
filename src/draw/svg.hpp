// The vector back end. Shapes keep the units of the scene, and text stays text.
#pragma once

#include "draw/frame.hpp"

#include <string>

namespace carom::draw {

/// The bytes of an SVG file, in UTF-8. Its `<circle>`s are the frame's discs, and nothing else.
std::string encode_svg(const Frame& frame);

}  // namespace carom::draw
