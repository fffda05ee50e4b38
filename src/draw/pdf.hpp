// The back end for print. Shapes stay shapes, and text stays text, with its fonts embedded.
#pragma once

#include "draw/frame.hpp"

#include <string>

namespace carom::draw {

/// The bytes of a PDF file of one page, at 96 of the frame's pixels to the inch.
std::string encode_pdf(const Frame& frame);

}  // namespace carom::draw
