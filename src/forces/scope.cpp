#include "forces/scope.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/trigonometry.hpp"
#include "base/vec2.hpp"
#include "forces/clipping.hpp"

namespace carom {
namespace {

constexpr double kMostSamples = 16;
// A smaller share of a shape is rounding, and has no centre to speak of.
constexpr double kLeastShare = 1e-12;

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

/// Calls `visit(center)` at even steps along the way, wherever the body may be in the region.
/// Returns the share of the way that each stands for.
double sample_way(const Extent& region, const Sweep& sweep, const auto& visit) {
  // The part of the way, from -1/2 to 1/2, on which the body is within reach of the region.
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

  const double size = sweep.geometry != nullptr ? sweep.geometry->thickness : sweep.radius;
  const double sizes = (last - first) * largest_component(sweep.travel) / size;
  const int samples = static_cast<int>(std::min(1 + 2 * sizes, kMostSamples));
  const double stride = (last - first) / samples;
  for (int sample = 0; sample < samples; ++sample)
    visit(sweep.center + sweep.travel * (first + (sample + 0.5) * stride));
  return stride;
}

Extent extent_of(const Box& region) {
  return {{region.x, region.y}, {region.x + region.width, region.y + region.height}};
}

Extent extent_of(const Sweep& sweep) {
  const Vec2 reach{sweep.radius + std::abs(sweep.travel.x) / 2,
                   sweep.radius + std::abs(sweep.travel.y) / 2};
  return {sweep.center - reach, sweep.center + reach};
}

}  // namespace

double share_inside(const Box& region, const Sweep& sweep, const Wrapping& wrapping) {
  const Extent extent = extent_of(region);
  const Extent swept = extent_of(sweep);
  if (extent.surrounds(swept)) return 1;
  if (sweep.geometry != nullptr)
    return std::min(integrals_inside(region, sweep, wrapping).area / sweep.geometry->area, 1.0);

  double share = 0;
  wrapping.for_each_image(extent, swept, [&](Image image) {
    double sum = 0;
    const double stride =
        sample_way(extent, {sweep.center - wrapping.offset(image), sweep.radius, sweep.travel},
                   [&](Vec2 center) { sum += share_at(extent, center, sweep.radius); });
    share += sum * stride;
  });
  return std::clamp(share, 0.0, 1.0);
}

Integrals integrals_inside(const std::optional<Box>& region, const Sweep& sweep,
                           const Wrapping& wrapping) {
  const Geometry& geometry = *sweep.geometry;
  const Extent everywhere = Extent::around({}, Extent::kFar);
  const Extent extent = region ? extent_of(*region) : everywhere;
  const Extent swept = extent_of(sweep);
  if (extent.surrounds(swept)) return integrals_within(everywhere, geometry, unit(sweep.angle));

  Integrals mean;
  wrapping.for_each_image(extent, swept, [&](Image image) {
    const Vec2 turn = unit(sweep.angle);
    Sweep copy = sweep;
    copy.center -= wrapping.offset(image);
    Integrals sum;
    const double stride = sample_way(extent, copy, [&](Vec2 center) {
      sum.add(integrals_within(extent.moved_by(-center), geometry, turn), 1);
    });
    mean.add(sum, stride);
  });
  // A region that is wider than a wrapping area overlaps its own copies.
  const double share = mean.area / geometry.area;
  Integrals result;
  if (share > kLeastShare) result.add(mean, 1 / std::max(share, 1.0));
  return result;
}

}  // namespace carom
