#include "world/ledger.hpp"

#include <cmath>

#include "base/vec2.hpp"
#include "forces/potential.hpp"
#include "world/area.hpp"
#include "world/data.hpp"

namespace carom {
namespace {

/// The sum of `term(row)` over the bodies, with each addition's rounding carried along (Neumaier),
/// so that the error does not grow with their number.
template <typename Term>
double total(const Bodies& bodies, const Term& term) {
  double sum = 0;
  double rounding = 0;
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.is_hole(row)) continue;
    const double value = term(row);
    const double next = sum + value;
    rounding += std::abs(sum) >= std::abs(value) ? (sum - next) + value : (value - next) + sum;
    sum = next;
  }
  return sum + rounding;
}

double weight_energy(const State& state, std::size_t row) {
  const Matter& matter = state.bodies.matter[row];
  if (!matter.is_free()) return 0;
  const Vec2 drop = datum_of(state.settings) - state.bodies.motion[row].position;
  return matter.mass * dot(state.gravity_on(row), drop);
}

double electric_energy(const State& state, std::size_t row) {
  if (state.forces.electrics.entries().empty() || !state.bodies.matter[row].is_free()) return 0;
  return dot(state.electric_force_on(row),
             datum_of(state.settings) - state.bodies.motion[row].position);
}

double total_energy(const State& state, double (*of_body)(const State&, std::size_t)) {
  return total(state.bodies, [&](std::size_t row) { return of_body(state, row); });
}

double total_potential(const State& state) {
  PotentialMeter meter;
  return total_energy(state, weight_energy) + stored_energy(state) + field_energy(state, meter) +
         potential_energy(state, ForceType::kElectric, meter);
}

}  // namespace

double kinetic_energy(const State& state, std::size_t row) {
  const Motion& motion = state.bodies.motion[row];
  const Matter& matter = state.bodies.matter[row];
  if (matter.driven) return 0;
  const double translation = matter.mass * length_squared(motion.velocity);
  return (translation + inertia(matter) * square(motion.spin)) / 2;
}

double held_energy(const State& state, std::size_t row) {
  // Nothing is booked before the first step, so building a world need not look at every pair.
  const double in_fields = state.steps > 0 ? field_energy(state, row) : 0;
  return kinetic_energy(state, row) + weight_energy(state, row) + in_fields +
         electric_energy(state, row);
}

double potential_energy(const State& state, ForceType type, PotentialMeter& meter) {
  if (type != ForceType::kElectric) return field_energy(state, type, meter);
  return state.forces.electrics.entries().empty() ? 0 : total_energy(state, electric_energy);
}

double held_energy(const State& state) {
  return total_energy(state, kinetic_energy) + total_potential(state);
}

Energy World::energy() const {
  const State& state = data_->state;
  Energy energy{
      .kinetic = total_energy(state, kinetic_energy),
      .potential = total_potential(state),
      .added = state.tally.added_energy,
      .lost = state.tally.lost,
  };
  const double held = energy.kinetic + energy.potential;
  const auto& [impacts, friction, drag, damping, breaks] = energy.lost;
  energy.start = state.steps == 0 ? held : state.tally.start_energy;
  energy.error =
      (held - energy.start) + (impacts + friction + drag + damping + breaks - energy.added);
  return energy;
}

Vec2 World::momentum() const {
  const Bodies& all = data_->state.bodies;
  const auto along = [&](double Vec2::* axis) {
    return total(all, [&](std::size_t row) {
      return all.matter[row].driven ? 0 : all.matter[row].mass * all.motion[row].velocity.*axis;
    });
  };
  return {along(&Vec2::x), along(&Vec2::y)};
}

double World::pressure() const {
  const State& state = data_->state;
  const Vec2 size = state.settings.size;
  if (state.steps == 0) return 0;
  if (wraps(state.settings)) return state.tally.virial / (time() * size.x * size.y);
  if (is_walled(state.settings)) {
    return state.tally.bounds_impulse / (time() * 2 * (size.x + size.y));
  }
  return 0;
}

}  // namespace carom
