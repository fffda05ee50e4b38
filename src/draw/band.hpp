// A few rows of a picture, and the ways to put paint on them. Lengths here are in pixels.
#pragma once

#include "draw/image.hpp"

#include <carom/values.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

namespace carom::draw {

/// The pixels from `low` to `high` that lie in [first, end), as a half-open range.
inline std::pair<int, int> pixel_range(double low, double high, int first, int end) {
  // Written so that the NaN of a shape at the end of the number line gives an empty range.
  if (!(low < end && high > first)) return {first, first};
  return {low > first ? static_cast<int>(low) : first,
          high < end ? std::min(end, static_cast<int>(high) + 1) : end};
}

// Four pixels at once, in the vectors of GCC and Clang, which every processor has in some form.
constexpr int kLanes = 4;
using Floats = float __attribute__((vector_size(16)));
using Words = std::int32_t __attribute__((vector_size(16)));
using Halves = std::uint16_t __attribute__((vector_size(16)));

/// A colour, ready to go over pixels whose channels are multiplied by their alpha.
class Paint {
 public:
  explicit Paint(Color color) : strength_(static_cast<float>(color.alpha) * (256.0F / 255)) {
    const auto opaque = std::bit_cast<std::uint32_t>(Color{color.red, color.green, color.blue});
    even_ = opaque & kEvenBytes;
    odd_ = (opaque >> 8U) & kEvenBytes;
  }

  /// Each multiplication serves two channels, in the halves of one word.
  [[nodiscard]] std::uint32_t over(std::uint32_t ground, float coverage) const {
    const auto weight = static_cast<std::uint32_t>(static_cast<int>(coverage * strength_ + kHalf));
    const std::uint32_t rest = 256 - weight;
    const std::uint32_t even = even_ * weight + (ground & kEvenBytes) * rest + kHalves;
    const std::uint32_t odd = odd_ * weight + ((ground >> 8U) & kEvenBytes) * rest + kHalves;
    return ((even >> 8U) & kEvenBytes) | (odd & ~kEvenBytes);
  }

  /// The same for the four pixels at `ground`.
  void put_on(std::uint32_t* ground, Floats coverage) const {
    const auto halves = [](Words words) { return std::bit_cast<Halves>(words); };
    const Words weights = __builtin_convertvector(coverage * strength_ + kHalf, Words);
    const Halves weight = halves(weights | weights << 16);
    const Halves rest = 256 - weight;
    Halves pixels;
    std::memcpy(&pixels, ground, sizeof pixels);
    const Halves even = halves(Words{} + static_cast<int>(even_)) * weight + (pixels & 0xFF) * rest;
    const Halves odd = halves(Words{} + static_cast<int>(odd_)) * weight + (pixels >> 8) * rest;
    pixels = (even + 0x80) >> 8 | ((odd + 0x80) & 0xFF00);
    std::memcpy(ground, &pixels, sizeof pixels);
  }

 private:
  static constexpr std::uint32_t kEvenBytes = 0x00FF00FF;
  static constexpr std::uint32_t kHalves = 0x00800080;
  static constexpr float kHalf = 0.499F;

  float strength_;
  std::uint32_t even_ = 0;
  std::uint32_t odd_ = 0;
};

class Band {
 public:
  static constexpr int kRows = 32;
  /// Up to this radius, single precision places an edge well.
  static constexpr double kLargestSplat = 24;

  explicit Band(int width) : width_(width), pixels_(index(0, kRows)) {}

  /// Moves on to the rows from `top` up to `bottom`.
  void start(int top, int bottom, Color background) {
    top_ = top;
    bottom_ = bottom;
    opaque_ = background.alpha == 255;
    std::ranges::fill(pixels_, Paint(background).over(0, 1));
  }

  void copy_to(Image& image) const {
    const auto count = static_cast<std::size_t>(width_);
    for (int y = top_; y < bottom_; ++y) {
      Color* row = &image.pixels[static_cast<std::size_t>(y) * count];
      std::memcpy(static_cast<void*>(row), &pixels_[index(0, y)], count * sizeof(Color));
      if (!opaque_) std::transform(row, row + count, row, unmultiplied);
    }
  }

  [[nodiscard]] int top() const { return top_; }
  [[nodiscard]] int bottom() const { return bottom_; }
  [[nodiscard]] std::size_t size() const { return pixels_.size(); }

  void blend(std::size_t pixel, const Paint& paint, float coverage) {
    pixels_[pixel] = paint.over(pixels_[pixel], coverage);
  }

  /// The pixels of one row from `left` up to `right`.
  void fill(int y, int left, int right, const Paint& paint, float coverage) {
    for (int x = left; x < right; ++x) blend(index(x, y), paint, coverage);
  }

  /// A small disc. Coverage falls with the square of the distance across the edge, which keeps the
  /// area exact and needs no root.
  void splat(Vec2 center, double radius, const Paint paint) {
    const double reach = radius + 0.5;
    const auto [left, right] = pixel_range(center.x - reach, center.x + reach, 0, width_);
    const auto [top, bottom] = pixel_range(center.y - reach, center.y + reach, top_, bottom_);
    const auto slope = static_cast<float>(0.5 / radius);
    const auto peak = static_cast<float>(0.5 + radius / 2);
    const std::size_t stride = index(0, top_ + 1);
    for (int x = left; x < right; x += kLanes) {
      const Floats across = Floats{0, 1, 2, 3} + static_cast<float>(x + 0.5 - center.x);
      const Floats highest = peak - across * across * slope;
      Floats down = Floats{} + static_cast<float>(top + 0.5 - center.y);
      std::uint32_t* const column = pixels_.data() + index(x, top);
      for (int row = 0; row < bottom - top; ++row, down += 1) {
        Floats coverage = highest - down * down * slope;
        coverage = coverage > 0 ? coverage : 0;
        paint.put_on(column + row * stride, coverage < 1 ? coverage : 1);
      }
    }
  }

  /// Calls `visit(pixel, coverage)` wherever a shape shows. It lies within `reach` of the box from
  /// `a` to `b`, and `distance` tells how far outside it a point is.
  template <typename Distance, typename Visit>
  void cover(Vec2 a, Vec2 b, double reach, const Distance& distance, const Visit& visit) const {
    reach += 0.5;
    const auto [left, right] =
        pixel_range(std::min(a.x, b.x) - reach, std::max(a.x, b.x) + reach, 0, width_);
    const auto [top, bottom] =
        pixel_range(std::min(a.y, b.y) - reach, std::max(a.y, b.y) + reach, top_, bottom_);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right;) {
        const double coverage = 0.5 - distance(Vec2{x + 0.5, y + 0.5});
        // No edge is nearer than this, so only pixels along the edges cost a distance each.
        const double clear = std::max(-coverage, coverage - 1);
        const int end = x + (clear >= 2 ? static_cast<int>(std::min<double>(clear, right - x)) : 1);
        if (coverage > 0) {
          for (; x < end; ++x) visit(index(x, y), static_cast<float>(std::min(coverage, 1.0)));
        }
        x = end;
      }
    }
  }

  /// Lays `image` over the band, with its top left corner at a whole pixel.
  void stamp(const Image& image, Vec2 corner) {
    const auto [left, right] = pixel_range(corner.x, corner.x + image.width - 0.5, 0, width_);
    const auto [top, bottom] = pixel_range(corner.y, corner.y + image.height - 0.5, top_, bottom_);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const auto source = static_cast<std::size_t>((y - corner.y) * image.width + x - corner.x);
        blend(index(x, y), Paint(image.pixels[source]), 1);
      }
    }
  }

 private:
  /// Rows have a few pixels to spare, for splats to run over into.
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y - top_) * static_cast<std::size_t>(width_ + kLanes) +
           static_cast<std::size_t>(x);
  }

  int width_;
  int top_ = 0;
  int bottom_ = 0;
  bool opaque_ = true;
  std::vector<std::uint32_t> pixels_;
};

}  // namespace carom::draw
