// How a velocity relaxes toward its terminal value in one kick of leapfrog, under resistance of any
// strength. It is an exponential integrator: exact for linear resistance and a steady force, in the
// distance too, and with exact terminal speeds for any law.
#pragma once

#include <cstdint>
#include <span>

#include "forces/media.hpp"

namespace carom {

/// Between kicks, leapfrog's velocity is the mean over a substep. So a kick leads from the velocity
/// at the start to such a mean, from one mean to the next, or from the last to that at the end.
enum class KickKind : std::uint8_t { kFirst, kMiddle, kLast };

struct Relaxation {
  Vec2 velocity{};  // After the kick, but for constant drag.
  double grip = 0;  // The most speed that constant drag takes from that.
  // For the ledger. Of the acceleration from the linear and quadratic parts, that from media that
  // drive is `driving_share` of it, plus `driving_bias`.
  double driving_share = 0;
  Vec2 driving_bias{};
  Vec2 lift{};
  double grip_rate = 0;  // Constant drag's deceleration for each unit of speed that it takes.
  int rounds = 0;        // That it took to find.
};

/// `acceleration` is that from all other forces.
Relaxation relax(std::span<const Medium> media, Vec2 velocity, Vec2 acceleration, double substep,
                 KickKind kind);

/// Takes up to `grip` off a velocity's speed.
inline Vec2 gripped(Vec2 velocity, double grip) {
  if (grip == 0) return velocity;
  const double speed = length(velocity);
  return speed > grip ? velocity * (1 - grip / speed) : Vec2{};
}

}  // namespace carom
