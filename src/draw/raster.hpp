// The pixel back end. It paints a band of rows at a time, which stays in the cache however the
// shapes are scattered.
#pragma once

#include "draw/frame.hpp"
#include "draw/image.hpp"

namespace carom::draw {

/// Draws the frame, anti-aliased, in place of what `image` held. A film keeps one image throughout.
void rasterize(const Frame& frame, Image& image);

inline Image rasterize(const Frame& frame) {
  Image image;
  rasterize(frame, image);
  return image;
}

}  // namespace carom::draw
