#pragma once

#include "draw/image.hpp"

#include <string>

namespace carom::draw {

/// The bytes of a PNG file.
std::string encode_png(const Image& image);

}  // namespace carom::draw
