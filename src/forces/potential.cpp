#include "forces/potential.hpp"

#include "forces/centers.hpp"
#include "forces/formula_field.hpp"
#include "forces/pair_law.hpp"

namespace carom {
namespace {

double pair_energy(const State& state, const PairLaw& pairs, std::size_t row) {
  const Bodies& bodies = state.bodies;
  const Matter& own = bodies.matter[row];
  if (!pairs.includes(bodies, row)) return 0;
  const InverseSquare law(state, pairs.softening);
  const double response = pairs.response_of(bodies, row);
  double depth = 0;
  for (std::size_t other_row = 0; other_row < bodies.rows(); ++other_row) {
    const Matter& other = bodies.matter[other_row];
    if (other_row == row || !pairs.includes(bodies, other_row)) continue;
    if (!own.is_free() && !other.is_free()) continue;
    // A sensor pulls nothing, so only what nothing can move may pull it.
    if ((bodies.is_sensor(row) && other.is_free()) ||
        (bodies.is_sensor(other_row) && own.is_free()))
      continue;
    // A body adds to a pair's strength only if it moves the other.
    const double on_other = pairs.strength_of(bodies, row) * pairs.response_of(bodies, other_row);
    const double of_other = pairs.strength_of(bodies, other_row);
    const double strength =
        (other.is_free() ? on_other : 0) + (own.is_free() ? of_other * response : 0);
    const Vec2 offset =
        law.nearest(bodies.motion[other_row].position - bodies.motion[row].position);
    depth += of_other * law.nearness(strength, length_squared(offset));
  }
  return -own.mass * response * depth;
}

double formula_energy(const State& state, std::size_t row) {
  const Bodies& bodies = state.bodies;
  if (bodies.is_hole(row) || !bodies.matter[row].is_free()) return 0;
  return FormulaField(state, static_cast<std::uint32_t>(row))
      .potential_at(bodies.motion[row].position);
}

double centers_energy(const State& state, ForceType type) {
  double sum = 0;
  for_each_center(state, [&](const Center& center) {
    if (center.type != type) return;
    for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
      if (!state.bodies.is_hole(row)) sum += center.potential_energy_of(state, row);
    }
  });
  return sum;
}

}  // namespace

double field_energy(const State& state, ForceType type, PotentialMeter& meter) {
  const Forces& forces = state.forces;
  double sum = 0;
  if (type == ForceType::kLennardJones) {
    for (const auto& [key, def] : forces.lennard_jones.entries()) {
      meter.atoms.gather(state, def);
      sum += meter.atoms.energy();
    }
  } else if (type == ForceType::kFormula) {
    if (forces.formulas.entries().empty()) return 0;
    for (std::size_t row = 0; row < state.bodies.rows(); ++row) sum += formula_energy(state, row);
  } else {
    sum = centers_energy(state, type);
    for_each_pair_law(forces, [&](const PairLaw& pairs) {
      if (pairs.type == type) sum += meter.pairs.energy(state, pairs);
    });
  }
  return sum;
}

double field_energy(const State& state, PotentialMeter& meter) {
  double sum = 0;
  for (const ForceType type : {ForceType::kAttractor, ForceType::kGravitation, ForceType::kCoulomb,
                               ForceType::kLennardJones, ForceType::kFormula})
    sum += field_energy(state, type, meter);
  return sum;
}

double field_energy(const State& state, std::size_t row) {
  double sum = 0;
  for (const auto& [key, def] : state.forces.attractors.entries()) {
    const Center center{def, InverseSquare(state, def.softening), std::nullopt};
    sum += center.potential_energy_of(state, row);
  }
  for_each_pair_law(state.forces,
                    [&](const PairLaw& pairs) { sum += pair_energy(state, pairs, row); });
  for (const auto& [key, def] : state.forces.lennard_jones.entries())
    sum += lennard_jones_energy(state, def, row);
  return sum + formula_energy(state, row);
}

}  // namespace carom
