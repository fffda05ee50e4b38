#include "world/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/sample.hpp"
#include "broad/cell_grid.hpp"
#include "dynamics/drivers.hpp"
#include "forces/passes.hpp"

namespace carom {
namespace {

constexpr double kMostIntervals = 256;

/// How many times in a second a typical body travels, or would fall from rest, as far as its
/// neighbours.
double passing_rate(const Bodies& bodies, Vec2 gravity) {
  const std::size_t count = bodies.rows();
  if (count <= CellGrid::kFew) return 0;
  const Sample speeds(count, [&](std::size_t row) { return length(bodies.motion[row].velocity); });
  const Sample radii(count, [&](std::size_t row) { return bodies.matter[row].radius; });
  const Sample xs(count, [&](std::size_t row) { return bodies.motion[row].position.x; });
  const Sample ys(count, [&](std::size_t row) { return bodies.motion[row].position.y; });
  const Sample scales(count,
                      [&](std::size_t row) { return std::abs(bodies.traits[row].gravity_scale); });
  const double spacing = std::sqrt(xs.spread() * ys.spread() / static_cast<double>(count));
  const double gap = std::max(spacing, 3 * radii.median());
  return std::max(speeds.median() / gap, std::sqrt(scales.median() * length(gravity) / (2 * gap)));
}

}  // namespace

int count_intervals(const State& state) {
  const double intervals_per_second = std::max(passing_rate(state.bodies, state.settings.gravity),
                                               Drivers::intervals_per_second(state));
  const double intervals =
      std::max(intervals_per_second / state.settings.rate, intervals_for_gravitation(state));
  return static_cast<int>(std::clamp(std::ceil(intervals), 1.0, kMostIntervals));
}

}  // namespace carom
