// The pixel back end. Every shape is a distance from a point, a circle or a segment, so a pixel's
// coverage follows from one distance. That is exact at any zoom, and needs no paths.
#pragma once

#include "draw/frame.hpp"

#include <carom/values.hpp>

#include <vector>

namespace carom::draw {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels{};  ///< Row by row, from the top.
};

/// Draws the frame, anti-aliased.
Image rasterize(const Frame& frame);

}  // namespace carom::draw
