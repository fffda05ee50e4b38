#include "forces/potential.hpp"

#include "forces/centers.hpp"
#include "forces/scope.hpp"

namespace carom {
namespace {

double gravitation_energy(const State& state, const GravitationDef& def, std::size_t row) {
  const Bodies& bodies = state.bodies;
  const Matter& own = bodies.matter[row];
  if (!is_among(def.groups, own)) return 0;
  const InverseSquare law(state, def.softening);
  double depth = 0;
  for (std::size_t other_row = 0; other_row < bodies.rows(); ++other_row) {
    const Matter& other = bodies.matter[other_row];
    if (other_row == row || bodies.is_hole(other_row) || !is_among(def.groups, other)) continue;
    if (!own.is_free() && !other.is_free()) continue;
    // A sensor pulls nothing, so only what nothing can move may pull it.
    if ((bodies.is_sensor(row) && other.is_free()) ||
        (bodies.is_sensor(other_row) && own.is_free()))
      continue;
    // A body's mass adds to a pair's strength only if it moves the other.
    const double strength =
        def.constant * ((other.is_free() ? own.mass : 0) + (own.is_free() ? other.mass : 0));
    const Vec2 offset =
        law.nearest(bodies.motion[other_row].position - bodies.motion[row].position);
    depth += def.constant * other.mass * law.nearness(strength, length_squared(offset));
  }
  return -own.mass * depth;
}

}  // namespace

double attraction_energy(const State& state, ForceType type, GravitationMeter& meter) {
  double sum = 0;
  for_each_center(state, [&](const Center& center) {
    if (type != (center.row ? ForceType::kGravitation : ForceType::kAttractor)) return;
    for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
      if (!state.bodies.is_hole(row)) sum += center.potential_energy_of(state, row);
    }
  });
  if (type != ForceType::kGravitation) return sum;
  for (const auto& [key, def] : state.forces.gravitations.entries()) {
    sum += meter.energy(state, def);
  }
  return sum;
}

double attraction_energy(const State& state, GravitationMeter& meter) {
  return attraction_energy(state, ForceType::kAttractor, meter) +
         attraction_energy(state, ForceType::kGravitation, meter);
}

double attraction_energy(const State& state, std::size_t row) {
  double sum = 0;
  for (const auto& [key, def] : state.forces.attractors.entries()) {
    const Center center{def, InverseSquare(state, def.softening), std::nullopt};
    sum += center.potential_energy_of(state, row);
  }
  for (const auto& [key, def] : state.forces.gravitations.entries()) {
    sum += gravitation_energy(state, def, row);
  }
  return sum;
}

}  // namespace carom
