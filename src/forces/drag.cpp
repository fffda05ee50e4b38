#include "forces/drag.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "forces/force_formula.hpp"
#include "forces/scope.hpp"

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

/// v' = -(c + l·v + q·v²) is a Riccati equation. After a time t its solution is
///
///   (v - τ·(c + l·v/2)) / (1 + τ·(l/2 + q·v)),  where τ = t·tanh(x)/x and x² = (l²/4 - q·c)·t²,
///
/// until that reaches zero. Any speed has reached zero by the time that τ passes through its pole.
class Slowing {
 public:
  Slowing(const Drag::Law& law, double duration) : law_(law) {
    const double x_squared =
        (square(law.linear) / 4 - law.quadratic * law.constant) * square(duration);
    stops_all_ = x_squared <= kPole;
    if (!stops_all_) tau_ = duration * tanh_ratio(x_squared);
  }

  double operator()(double speed) const {
    const double solution = (speed - tau_ * (law_.constant + law_.linear * speed / 2)) /
                            (1 + tau_ * (law_.linear / 2 + law_.quadratic * speed));
    return stops_all_ ? 0 : std::max(solution, 0.0);
  }

 private:
  Drag::Law law_;
  double tau_ = 0;
  bool stops_all_ = false;
};

}  // namespace

void Drag::Law::add(const DragDef& def, double share) {
  constant += share * def.constant;
  linear += share * def.linear;
  quadratic += share * def.quadratic;
}

double Drag::Law::speed_correction(double speed, double lateness) const {
  if (speed == 0) return 1;
  const double rate = constant / speed + linear + quadratic * speed;
  return std::clamp(1 - rate * lateness, 0.0, 2.0);
}

void Drag::gather(const State& state) {
  *this = Drag(*stiffness_);
  for (const auto& [key, def] : state.forces.drags.entries()) {
    is_present_ |= def.constant + def.linear + def.quadratic > 0;
    if (is_limited(def)) {
      any_limited_ = true;
    } else {
      common_.add(def, 1);
    }
  }
  for (const auto& [key, def] : state.forces.formulas.entries()) is_present_ |= may_resist(def);
  for (const Traits& traits : state.bodies.traits.values) {
    is_present_ |= traits.linear_drag > 0;
    any_own_ |= has_drag(traits);
  }
}

Drag::Law Drag::law_for(const State& state, std::size_t row, double duration) const {
  if (stiffness_->includes(row)) return {};
  Law law = common_;
  law.linear += state.bodies.traits[row].linear_drag;
  if (!any_limited_) return law;
  for (const auto& [key, def] : state.forces.drags.entries()) {
    if (is_limited(def)) law.add(def, exposure(def, state, row, duration));
  }
  return law;
}

void Drag::slow_spins(State& state, double duration) const {
  double lost = 0;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    const Matter& matter = state.bodies.matter[row];
    const double rate = state.bodies.traits[row].spin_drag;
    double& spin = state.bodies.motion[row].spin;
    if (rate == 0 || square(spin) == 0 || !matter.is_free() || !matter.rotates ||
        stiffness_->includes(row))
      continue;
    const double slowed = spin * Slowing({.linear = rate}, duration)(1);
    lost += inertia(matter) * (spin - slowed) * (spin + slowed) / 2;
    spin = slowed;
  }
  state.tally.lost.drag += lost;
}

void Drag::apply(State& state, double duration) const {
  if (any_own_) slow_spins(state, duration);
  if (!is_present()) return;
  const Slowing common(common_, duration);
  // A linear law leaves every speed the same share, which spares a root and two divisions.
  const bool is_linear = common_.constant == 0 && common_.quadratic == 0;
  const double kept = common(1);
  double lost = 0;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    const Matter& matter = state.bodies.matter[row];
    Vec2& velocity = state.bodies.motion[row].velocity;
    if (!matter.is_free() || stiffness_->includes(row)) continue;
    const bool differs = any_limited_ || state.bodies.traits[row].linear_drag > 0;
    if (is_linear && !differs) {
      lost += matter.mass * length_squared(velocity) * ((1 - kept) * (1 + kept) / 2);
      velocity = velocity * kept;
      continue;
    }
    const double speed = length(velocity);
    if (speed == 0) continue;
    const double slowed =
        differs ? Slowing(law_for(state, row, 2 * duration), duration)(speed) : common(speed);
    lost += matter.mass * (speed - slowed) * (speed + slowed) / 2;
    velocity = slowed > 0 ? velocity * (slowed / speed) : Vec2{};
  }
  state.tally.lost.drag += lost;
}

}  // namespace carom
