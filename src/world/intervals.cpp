#include "world/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/sample.hpp"
#include "broad/cell_grid.hpp"
#include "forces/flows.hpp"

namespace carom {
namespace {

constexpr double kMostIntervals = 256;
// Splitting drag from motion errs by about the square of this over 12.
constexpr double kMostDragPerInterval = 0.1;
constexpr double kRoughDragPerInterval = 0.35;  // Which errs by 1%.

/// How many times in a second a typical body travels, or would fall from rest, as far as its
/// neighbours.
double passing_rate(const Bodies& bodies, Vec2 gravity) {
  const std::size_t count = bodies.rows();
  if (count <= CellGrid::kFew) return 0;
  const Sample speeds(count, [&](std::size_t row) { return length(bodies.motion[row].velocity); });
  const Sample radii(count, [&](std::size_t row) { return bodies.matter[row].radius; });
  const Sample xs(count, [&](std::size_t row) { return bodies.motion[row].position.x; });
  const Sample ys(count, [&](std::size_t row) { return bodies.motion[row].position.y; });
  const double spacing = std::sqrt(xs.spread() * ys.spread() / static_cast<double>(count));
  const double gap = std::max(spacing, 3 * radii.median());
  return std::max(speeds.median() / gap, std::sqrt(length(gravity) / (2 * gap)));
}

}  // namespace

int count_intervals(const State& state, const Drag& drag, Shortfalls& shortfalls) {
  const double drag_rate = drag.fastest_rate(state) + Flows::fastest_rate(state);
  // A crowd that is short of intervals costs only time.
  shortfalls.eased_drag |= drag_rate > kRoughDragPerInterval * kMostIntervals * state.settings.rate;
  const double intervals_per_second = std::max(passing_rate(state.bodies, state.settings.gravity),
                                               drag_rate / kMostDragPerInterval);
  return static_cast<int>(
      std::clamp(std::ceil(intervals_per_second / state.settings.rate), 1.0, kMostIntervals));
}

}  // namespace carom
