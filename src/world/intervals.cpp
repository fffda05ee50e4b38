#include "world/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/room.hpp"
#include "base/sample.hpp"
#include "broad/cell_grid.hpp"
#include "dynamics/drivers.hpp"
#include "forces/passes.hpp"

namespace carom {
namespace {

constexpr double kMostIntervals = 256;

/// How many times in a second a typical body travels, or would fall from rest, as far as its
/// neighbours. Sensors have no say in that.
double passing_rate(const Bodies& bodies, Vec2 gravity, std::vector<std::uint32_t>& solid_rows) {
  const std::size_t count = bodies.rows() - bodies.count_sensors();
  if (count <= CellGrid::kFew) return 0;
  solid_rows.clear();
  if (count < bodies.rows()) {
    make_room(solid_rows, count);
    for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
      if (!bodies.is_sensor(row)) solid_rows.push_back(row);
    }
  }
  const auto sample = [&](const auto& value) {
    return Sample(count, [&](std::size_t place) {
      return value(solid_rows.empty() ? place : solid_rows[place]);
    });
  };
  const Sample speeds =
      sample([&](std::size_t row) { return length(bodies.motion[row].velocity); });
  const Sample radii = sample([&](std::size_t row) { return bodies.matter[row].radius; });
  const Sample xs = sample([&](std::size_t row) { return bodies.motion[row].position.x; });
  const Sample ys = sample([&](std::size_t row) { return bodies.motion[row].position.y; });
  const Sample scales =
      sample([&](std::size_t row) { return std::abs(bodies.traits[row].gravity_scale); });
  const double spacing = std::sqrt(xs.spread() * ys.spread() / static_cast<double>(count));
  const double gap = std::max(spacing, 3 * radii.median());
  return std::max(speeds.median() / gap, std::sqrt(scales.median() * length(gravity) / (2 * gap)));
}

}  // namespace

int count_intervals(const State& state, std::vector<std::uint32_t>& scratch) {
  const double intervals_per_second =
      std::max(passing_rate(state.bodies, state.settings.gravity, scratch),
               Drivers::intervals_per_second(state));
  const double intervals =
      std::max(intervals_per_second / state.settings.rate, intervals_for_pair_laws(state));
  return static_cast<int>(std::clamp(std::ceil(intervals), 1.0, kMostIntervals));
}

}  // namespace carom
