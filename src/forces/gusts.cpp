#include "forces/gusts.hpp"

#include <cstddef>
#include <numbers>

#include "base/random.hpp"
#include "base/trigonometry.hpp"
#include "base/vec2.hpp"

namespace carom {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

struct Scale {
  double frequency;  // In no simple ratio, so that the pattern does not repeat.
  double share;      // Of the gust. They add up to 1.
  double slant;      // Of its fronts, so that the air differs across the wind too.
  double sense;      // Of its turning.
};
constexpr std::array<Scale, 3> kScales{
    {{1, 0.45, 0.3, 1}, {1.618034, 0.3, -0.4, -1}, {2.718282, 0.25, 0.2, 1}}};

}  // namespace

Gusts::Gusts(const WindDef& def, std::uint64_t seed, double time)
    : mean_(def.velocity), is_steady_(def.gust == 0 || length_squared(def.velocity) == 0) {
  if (is_steady_) return;
  Random random(seed);
  const Vec2 slowness = mean_ / length_squared(mean_);
  for (std::size_t index = 0; index < eddies_.size(); ++index) {
    const Scale& scale = kScales.at(index);
    const double omega = kFullTurn * scale.frequency / def.gust_period;
    const Vec2 amplitude = mean_ * (def.gust * scale.share);
    eddies_.at(index) = {.wave = (slowness + perpendicular(slowness) * scale.slant) * omega,
                         .phase = kFullTurn * random.fraction() + omega * time,
                         .along = amplitude,
                         .across = perpendicular(amplitude) * scale.sense};
  }
}

Vec2 Gusts::air_at(Vec2 position) const {
  Vec2 air = mean_;
  if (is_steady_) return air;
  for (const Eddy& eddy : eddies_) {
    const Vec2 turn = unit(eddy.phase - dot(eddy.wave, position));
    air += eddy.along * turn.x + eddy.across * turn.y;
  }
  return air;
}

}  // namespace carom
