#include "draw/raster.hpp"

#include "base/vec2.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace carom::draw {
namespace {

// In pixels. A planet among its orbits is far smaller, and should still show.
constexpr double kSmallestRadius = 0.7;

/// `paint` over `ground`, covering the share `coverage` of it.
Color blend(Color ground, Color paint, double coverage) {
  const double paint_share = coverage * paint.alpha / 255;
  if (paint_share == 1) return paint;
  const double alpha = paint_share + (1 - paint_share) * ground.alpha / 255;
  if (alpha == 0) return ground;
  const double weight = paint_share / alpha;
  const auto nearest = [](double level) { return static_cast<std::uint8_t>(std::lrint(level)); };
  const auto mix = [&](int under, int over) { return nearest(under + (over - under) * weight); };
  return {mix(ground.red, paint.red), mix(ground.green, paint.green), mix(ground.blue, paint.blue),
          nearest(255 * alpha)};
}

/// The pixels from `low` to `high` that lie in [0, count), as a half-open range.
std::pair<int, int> pixel_range(double low, double high, int count) {
  // fmin and fmax also swallow the NaN that a shape at the end of the number line can give.
  const auto clip = [count](double at) {
    return static_cast<int>(std::fmin(std::fmax(at, 0), count));
  };
  return {clip(std::floor(low)), clip(std::ceil(high))};
}

class Painter {
 public:
  Painter(const Viewport& viewport, Color background)
      : viewport_(viewport), image_{.width = viewport.width, .height = viewport.height} {
    image_.pixels.assign(index(0, image_.height), background);
  }

  void paint(const Disc& disc) {
    const Vec2 center = to_pixels(disc.center);
    const double radius = std::max(disc.radius * viewport_.scale, kSmallestRadius);
    cover(
        center, center, radius, [&](Vec2 at) { return length(at - center) - radius; },
        in_color(disc.color));
    if (const auto& spoke = disc.spoke) {
      cover_segment(spoke->from, spoke->to, spoke->width, in_color(spoke->color));
    }
  }

  void paint(const Ring& ring) {
    const Vec2 center = to_pixels(ring.center);
    const double radius = ring.radius * viewport_.scale;
    const double half_width = ring.width * viewport_.scale / 2;
    cover(
        center, center, radius + half_width,
        [&](Vec2 at) { return std::abs(length(at - center) - radius) - half_width; },
        in_color(ring.color));
  }

  // Segments overlap at the joins, where translucent paint must still go on only once. So one pass
  // gathers each pixel's coverage, and a second spends it.
  void paint(const Line& line) {
    line_coverage_.resize(image_.pixels.size());
    cover_line(line, [&](std::size_t pixel, double coverage) {
      line_coverage_[pixel] = std::max(line_coverage_[pixel], static_cast<float>(coverage));
    });
    cover_line(line, [&, fill = in_color(line.color)](std::size_t pixel, double /*coverage*/) {
      fill(pixel, std::exchange(line_coverage_[pixel], 0));
    });
  }

  Image take() && { return std::move(image_); }

 private:
  struct Fill {
    Color* pixels;
    Color color;
    void operator()(std::size_t pixel, double coverage) const {
      pixels[pixel] = blend(pixels[pixel], color, coverage);
    }
  };

  Fill in_color(Color color) { return {image_.pixels.data(), color}; }

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(image_.width) +
           static_cast<std::size_t>(x);
  }

  [[nodiscard]] Vec2 to_pixels(Vec2 point) const {
    return (point - Vec2{viewport_.view.x, viewport_.view.y}) * viewport_.scale;
  }

  /// Calls `visit(pixel, coverage)` wherever a shape shows. It lies within `reach` of the box from
  /// `a` to `b`, and `distance` tells how far outside it a point is. All are in pixels.
  template <typename Distance, typename Visit>
  void cover(Vec2 a, Vec2 b, double reach, const Distance& distance, const Visit& visit) const {
    const auto [left, right] =
        pixel_range(std::min(a.x, b.x) - reach, std::max(a.x, b.x) + reach, image_.width);
    const auto [top, bottom] =
        pixel_range(std::min(a.y, b.y) - reach, std::max(a.y, b.y) + reach, image_.height);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const double coverage = 0.5 - distance(Vec2{x + 0.5, y + 0.5});
        if (coverage > 0) {
          visit(index(x, y), std::min(coverage, 1.0));
        } else if (coverage < -2) {
          // The shape is at least this far off, which makes rings and slanted lines cheap.
          x += static_cast<int>(std::min<double>(-coverage, image_.width)) - 1;
        }
      }
    }
  }

  template <typename Visit>
  void cover_segment(Vec2 from, Vec2 to, double width, const Visit& visit) const {
    const Vec2 a = to_pixels(from);
    const Vec2 b = to_pixels(to);
    const double half_width = width * viewport_.scale / 2;
    const double span = length(b - a);
    const Vec2 along = span > 0 ? (b - a) / span : Vec2{};
    const auto distance = [&](Vec2 at) {
      return length(at - a - along * std::clamp(dot(at - a, along), 0.0, span)) - half_width;
    };
    cover(a, b, half_width, distance, visit);
  }

  template <typename Visit>
  void cover_line(const Line& line, const Visit& visit) const {
    for (std::size_t end = 1; end < line.points.size(); ++end) {
      cover_segment(line.points[end - 1], line.points[end], line.width, visit);
    }
  }

  Viewport viewport_;
  Image image_;
  std::vector<float> line_coverage_;  // All zero between lines.
};

}  // namespace

Image rasterize(const Frame& frame) {
  Painter painter(frame.viewport, frame.background);
  for (const Line& line : frame.lines) painter.paint(line);
  for (const Ring& ring : frame.rings) painter.paint(ring);
  for (const Disc& disc : frame.discs) painter.paint(disc);
  return std::move(painter).take();
}

}  // namespace carom::draw
