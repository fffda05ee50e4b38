#include "forces/drag.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace carom {
namespace {

// Just short of -(π/2)², where the tangent has its pole.
constexpr double kPole = -2.467;

/// tanh(x) / x from x², by Lambert's continued fraction. Below 0 this is tan(|x|) / |x|.
double tanh_ratio(double x_squared) {
  // From here on tanh is 1 to rounding, and up to here 40 terms are enough.
  if (x_squared > 400) return 1 / std::sqrt(x_squared);
  double tail = 0;
  for (int term = std::abs(x_squared) < 0.01 ? 6 : 40; term > 0; --term) {
    tail = x_squared / (2 * term + 1 + tail);
  }
  return 1 / (1 + tail);
}

}  // namespace

Drag::Drag(const State& state) {
  for (const auto& drag : state.forces.drags.entries()) {
    law_.constant += drag.def.constant;
    law_.linear += drag.def.linear;
    law_.quadratic += drag.def.quadratic;
  }
}

// v' = -(c + l·v + q·v²) is a Riccati equation. After a time t its solution is
//
//   (v - τ·(c + l·v/2)) / (1 + τ·(l/2 + q·v)),  where τ = t·tanh(x)/x and x² = (l²/4 - q·c)·t²,
//
// until that reaches zero. Any speed has reached zero by the time that τ passes through its pole.
void Drag::apply(State& state, double duration) const {
  if (!is_present()) return;
  const auto [constant, linear, quadratic] = law_;
  const double x_squared = (square(linear) / 4 - quadratic * constant) * square(duration);
  const bool stops_all = x_squared <= kPole;
  const double tau = stops_all ? 0 : duration * tanh_ratio(x_squared);

  double lost = 0;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    Vec2& velocity = state.bodies.motion[row].velocity;
    const double speed = length(velocity);
    if (speed == 0) continue;
    const double solution = (speed - tau * (constant + linear * speed / 2)) /
                            (1 + tau * (linear / 2 + quadratic * speed));
    const double slowed = stops_all ? 0 : std::max(solution, 0.0);
    lost += state.bodies.matter[row].mass * (speed - slowed) * (speed + slowed) / 2;
    velocity = slowed > 0 ? velocity * (slowed / speed) : Vec2{};
  }
  state.tally.lost.drag += lost;
}

double Drag::speed_correction(double speed, double lateness) const {
  if (speed == 0) return 1;
  const double rate = law_.constant / speed + law_.linear + law_.quadratic * speed;
  return std::clamp(1 - rate * lateness, 0.0, 2.0);
}

double Drag::fastest_rate(const Bodies& bodies) const {
  if (law_.quadratic == 0) return law_.linear;
  double top_speed_squared = 0;
  for (const Motion& motion : bodies.motion) {
    top_speed_squared = std::max(top_speed_squared, length_squared(motion.velocity));
  }
  return law_.linear + 2 * law_.quadratic * std::sqrt(top_speed_squared);
}

}  // namespace carom
