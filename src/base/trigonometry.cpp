#include "base/trigonometry.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace carom {
namespace {

constexpr double kQuarterTurn = 0x1.921fb54442d18p0;
// The same in two parts. The first has 33 bits, so its multiples up to 2^20 are exact.
constexpr double kQuarterTurnHigh = 0x1.921fb544p0;
constexpr double kQuarterTurnLow = 0x1.0b4611a626331p-34;

/// Taylor's coefficients: 1/0!, 1/1!, -1/2!, -1/3!, ... They reach rounding at an eighth of a turn.
constexpr auto kSeries = [] {
  std::array<double, 18> series{1};
  double factorial = 1;
  for (std::size_t power = 1; power < series.size(); ++power) {
    factorial *= static_cast<double>(power);
    series[power] = (power % 4 < 2 ? 1 : -1) / factorial;
  }
  return series;
}();

/// Within an eighth of a turn.
Vec2 unit_near_zero(double angle) {
  Vec2 sums;
  for (std::size_t terms = kSeries.size(); terms > 0; terms -= 2) {
    sums = sums * (angle * angle) + Vec2{kSeries[terms - 2], kSeries[terms - 1]};
  }
  return {sums.x, sums.y * angle};
}

}  // namespace

Vec2 unit(double angle) {
  if (std::abs(angle) < 0.75) return unit_near_zero(angle);  // As most turns within a step are.
  if (std::abs(angle) > 0x1p30) angle = std::fmod(angle, 4 * kQuarterTurn);
  const double quarters = std::floor(angle / kQuarterTurn + 0.5);
  const double rest = (angle - quarters * kQuarterTurnHigh) - quarters * kQuarterTurnLow;

  const Vec2 near = unit_near_zero(rest);
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  const Vec2 within_half = quadrant == 1 || quadrant == 3 ? Vec2{-near.y, near.x} : near;
  return quadrant < 2 ? within_half : -within_half;
}

double angle_of(Vec2 vector) {
  if (vector == Vec2{}) return 0;
  // The nearest axis is within an eighth of a turn.
  double angle = std::copysign(kQuarterTurn, vector.y);
  if (std::abs(vector.x) >= std::abs(vector.y)) angle = vector.x > 0 ? 0 : 2 * angle;
  // Newton's method. Each round cubes the error, so four reach rounding from there.
  for (int round = 0; round < 4; ++round) {
    const Vec2 guess = unit(angle);
    const Vec2 rest = rotated(vector, {guess.x, -guess.y});
    angle += rest.y / rest.x;
  }
  return angle;
}

}  // namespace carom
