#include "forces/formula_field.hpp"

#include <carom/limits.hpp>

#include <algorithm>

#include "state/wrapping.hpp"

namespace carom {

FormulaField::Pull FormulaField::pull_at(Vec2 position, Vec2 velocity, double time,
                                         const Sweep& sweep) const {
  const Matter& matter = state_->bodies.matter[row_];
  const Wrapping wrapping(state_->settings);
  if (wrapping.is_on()) position += wrapping.way_home(position);
  const ForceFormula::Arguments arguments{position, velocity, time, matter.mass,
                                          state_->bodies.traits[row_].charge};
  // More would take any body out of the range of speeds.
  const double most = limits::kMaxMagnitude * state_->settings.rate;
  Pull pull;
  for (const auto& [key, def] : state_->forces.formulas.entries()) {
    const double share = exposure(def, matter, sweep, wrapping);
    if (share == 0) continue;
    const Vec2 part = def.compiled->force_at(arguments) * (share / matter.mass);
    if (taxicab_length(part) <= most) {
      pull.all += part;
      if (!is_conservative(def)) pull.working += part;
    } else {
      pull.broken = key.value;
    }
  }
  return pull;
}

FormulaField::Pull FormulaField::pull_at(Vec2 position, Vec2 velocity, double time) const {
  Sweep sweep = sweep_of(state_->bodies, row_, 0);
  sweep.center = position;
  return pull_at(position, velocity, time, sweep);
}

double FormulaField::potential_at(Vec2 position) const {
  const Matter& matter = state_->bodies.matter[row_];
  double sum = 0;
  for (const auto& [key, def] : state_->forces.formulas.entries()) {
    if (is_conservative(def) && is_among(def.groups, matter))
      sum += def.compiled->potential_at(
          {position, {}, 0, matter.mass, state_->bodies.traits[row_].charge});
  }
  return sum;
}

bool FormulaField::acts() const {
  const Matter& matter = state_->bodies.matter[row_];
  return matter.is_free() &&
         std::ranges::any_of(state_->forces.formulas.entries(),
                             [&](const auto& each) { return is_among(each.def.groups, matter); });
}

ForceFormula::Uses FormulaField::uses() const {
  ForceFormula::Uses all;
  for (const auto& [key, def] : state_->forces.formulas.entries()) {
    if (!is_among(def.groups, state_->bodies.matter[row_])) continue;
    const auto [position, velocity, time] = def.compiled->uses();
    all = {all.position || position || def.region.has_value(), all.velocity || velocity,
           all.time || time};
  }
  return all;
}

}  // namespace carom
