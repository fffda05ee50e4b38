#include "forces/scope.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/vec2.hpp"

namespace carom {
namespace {

constexpr double kMostSamples = 16;

/// Within 1e-13. Three halvings of the angle make the arctangent's series short.
double arcsine(double sine, double cosine) {
  double tangent = sine / (1 + cosine);
  for (int halving = 0; halving < 2; ++halving) tangent /= 1 + std::sqrt(1 + square(tangent));
  double sum = 0;
  for (int odd = 17; odd > 0; odd -= 2) sum = 1.0 / odd - square(tangent) * sum;
  return 8 * tangent * sum;
}

/// The share of a disc on one side of a line, with its centre `depth` radii in on that side.
double share_beyond(double depth) {
  if (std::abs(depth) >= 1) return depth > 0 ? 1 : 0;
  const double half_chord = std::sqrt(1 - square(depth));
  return 0.5 + (arcsine(depth, half_chord) + depth * half_chord) / std::numbers::pi;
}

/// Exact along an edge. At a corner it is the product of the shares that each edge leaves.
double share_at(const Extent& region, Vec2 center, double radius) {
  const Vec2 past_low = (center - region.low) / radius;
  const Vec2 past_high = (center - region.high) / radius;
  return (share_beyond(past_low.x) - share_beyond(past_high.x)) *
         (share_beyond(past_low.y) - share_beyond(past_high.y));
}

double mean_share(const Extent& region, const Sweep& sweep) {
  // The part of the way, from -1/2 to 1/2, on which the disc is within reach of the region.
  double first = -0.5;
  double last = 0.5;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (sweep.travel.*axis == 0) continue;
    const double low = (region.low.*axis - sweep.radius - sweep.center.*axis) / sweep.travel.*axis;
    const double high =
        (region.high.*axis + sweep.radius - sweep.center.*axis) / sweep.travel.*axis;
    first = std::max(first, std::min(low, high));
    last = std::min(last, std::max(low, high));
  }
  if (first >= last) return 0;

  const double radii = (last - first) * largest_component(sweep.travel) / sweep.radius;
  const int samples = static_cast<int>(std::min(1 + 2 * radii, kMostSamples));
  const double stride = (last - first) / samples;
  double sum = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Vec2 center = sweep.center + sweep.travel * (first + (sample + 0.5) * stride);
    sum += share_at(region, center, sweep.radius);
  }
  return sum * stride;
}

}  // namespace

double share_inside(const Box& region, const Sweep& sweep, const Wrapping& wrapping) {
  const Extent extent{{region.x, region.y}, {region.x + region.width, region.y + region.height}};
  const Vec2 reach{sweep.radius + std::abs(sweep.travel.x) / 2,
                   sweep.radius + std::abs(sweep.travel.y) / 2};
  const Extent swept{sweep.center - reach, sweep.center + reach};
  if (extent.surrounds(swept)) return 1;

  double share = 0;
  wrapping.for_each_image(extent, swept, [&](Image image) {
    share +=
        mean_share(extent, {sweep.center - wrapping.offset(image), sweep.radius, sweep.travel});
  });
  return std::clamp(share, 0.0, 1.0);
}

}  // namespace carom
