#include "draw/viewport.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <cmath>
#include <string>

namespace carom::draw {
namespace {

// In pixels.
constexpr double kNarrowestTrueScale = 200;
constexpr double kWidestTrueScale = 4096;
constexpr double kUsualWidth = 800;
constexpr double kThumbnailPen = 0.7;  // Any finer, and text cannot be read.
constexpr double kTallestPicture = 32768;
constexpr double kLargestArea = kWidestTrueScale * kTallestPicture;  // Half a gigabyte.

}  // namespace

Viewport viewport_of(const Box& view, std::optional<int> width) {
  const bool true_scale = view.width >= kNarrowestTrueScale && view.width <= kWidestTrueScale;
  const double across = width ? *width : (true_scale ? view.width : kUsualWidth);
  const double scale = across / view.width;
  const double tallest = std::min(kTallestPicture, std::floor(kLargestArea / across));
  if (view.height * scale > tallest) {
    throw Error("view", "the picture would be over " + std::to_string(std::lround(tallest)) +
                            " pixels tall; make it narrower, or give the scene a lower view");
  }
  const double finest_pen = width && across < kUsualWidth ? kThumbnailPen : 1;
  return {.view = view,
          .scale = scale,
          .width = static_cast<int>(std::round(across)),
          .height = std::max(1, static_cast<int>(std::round(view.height * scale))),
          .pen = std::max(finest_pen, std::min(across, 2 * view.height * scale) / kUsualWidth)};
}

Viewport fit(const Box& view, int width, int height, double pen) {
  const double scale = std::min(width / view.width, height / view.height);
  const Vec2 size{width / scale, height / scale};
  return {.view = {view.x + (view.width - size.x) / 2, view.y + (view.height - size.y) / 2, size.x,
                   size.y},
          .scale = scale,
          .width = width,
          .height = height,
          .pen = pen};
}

}  // namespace carom::draw
