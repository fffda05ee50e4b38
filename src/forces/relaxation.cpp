#include "forces/relaxation.hpp"

#include <cmath>

namespace carom {
namespace {

// Quadratic resistance is taken at the speed that it leads to, which is found to this share.
constexpr double kSettled = 1e-9;
// A round at least halves a rate that is too high, and none is 2^512 times too high.
constexpr int kMostRounds = 512;

/// e^-x, and its first two means: (1 - e^-x) / x and (1 - that) / x.
struct Decay {
  double left = 0;
  double first = 0;
  double second = 0;

  explicit Decay(double x) {
    // From here on e^-x is below the rounding of 1.
    constexpr double kComplete = 40;
    // Up to here, the series is within rounding after these terms.
    constexpr double kShort = 0.125;
    constexpr int kDecayTerms = 9;
    if (!(x < kComplete)) {
      first = 1 / x;
      second = (1 - first) / x;
      return;
    }
    int halvings = 0;
    for (; x > kShort; x /= 2) ++halvings;
    for (int term = kDecayTerms + 2; term > 1; --term) second = (1 - x * second) * (1.0 / term);
    first = 1 - x * second;
    left = 1 - x * first;
    for (; halvings > 0; --halvings) {
      second = (2 * second + square(first)) / 4;
      first *= (1 + left) / 2;
      left *= left;
    }
  }
};

/// A kick turns a velocity v through the medium into kept·v + time·acceleration.
struct Response {
  double kept = 0;
  double time = 0;
};

Response response_of(double rate, double substep, KickKind kind) {
  if (rate == 0) return {1, kind == KickKind::kMiddle ? substep : substep / 2};
  const Decay decay(rate * substep);
  if (kind == KickKind::kFirst) return {decay.first, substep * decay.second};
  if (kind == KickKind::kMiddle) return {decay.left, substep * decay.first};
  const double kept = decay.left / decay.first;
  // These two are equal, and each cancels where the other does not.
  return {kept, kept > 0.5 ? substep * (1 - decay.second / decay.first) : (1 - kept) / rate};
}

/// All of the media as one that is linear, and resists as they do at one velocity.
struct Secant {
  double rate = 0;
  double driving_rate = 0;
  double quadratic_rate = 0;
  Vec2 velocity;
  Vec2 still_push;  // Of the media that do not drive, on a body that only spins.

  Secant(std::span<const Medium> media, Vec2 at) {
    for (const Medium& medium : media) {
      const double own = medium.rate_at(at);
      rate += own;
      driving_rate += medium.drives ? own : 0;
      if (!medium.drives) still_push += medium.velocity * own;
      quadratic_rate += own - medium.linear;
      // A running mean, which is exact for one medium.
      if (own > 0) velocity += (medium.velocity - velocity) * (own / rate);
    }
  }
};

}  // namespace

Relaxation relax(std::span<const Medium> media, Vec2 velocity, Vec2 acceleration, double substep,
                 KickKind kind) {
  Relaxation result;
  double constant = 0;
  bool is_linear = true;
  for (const Medium& medium : media) {
    constant += medium.constant;
    result.lift += medium.lift;
    is_linear = is_linear && medium.quadratic == 0;
  }

  Secant secant(media, velocity);
  double rate = secant.rate;
  while (result.rounds++ < kMostRounds) {
    const auto [kept, time] = response_of(rate, substep, kind);
    result.velocity =
        secant.velocity + (velocity - secant.velocity) * kept + (acceleration + result.lift) * time;
    result.grip = constant * time;
    result.grip_rate = 1 / time;
    if (is_linear) break;
    // The body spends a gentle kick half way to its new velocity, and a stiff one nearly there.
    const double stiffness = rate * substep;
    const Vec2 after = gripped(result.velocity, result.grip);
    secant = Secant(media, after + (velocity - after) / (2 + stiffness));
    if (!(std::abs(secant.rate - rate) > kSettled * rate)) break;
    // Newton's method: a higher rate lowers that speed, in proportion if it is stiff.
    const double feedback = secant.rate > 0 ? secant.quadratic_rate / secant.rate : 0;
    rate += (secant.rate - rate) / (1 + feedback * stiffness / (2 + stiffness));
  }
  if (secant.rate > 0) result.driving_share = secant.driving_rate / secant.rate;
  result.driving_bias = secant.velocity * (secant.rate - secant.driving_rate) - secant.still_push;
  return result;
}

}  // namespace carom
