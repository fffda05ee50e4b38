#include <carom/world.hpp>

#include <array>
#include <memory>
#include <string>

#include "forces/force_formula.hpp"
#include "forces/potential.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"
#include "world/rosters.hpp"

namespace carom {
namespace {

constexpr double kMostGust = 10;

template <typename Def>
void check_resistance(const Def& def) {
  check_not_negative("linear", def.linear);
  check_not_negative("quadratic", def.quadratic);
  if (def.region) check_box("region", *def.region);
}

void check(const DragDef& def) {
  check_not_negative("constant", def.constant);
  check_resistance(def);
}

void check(const FluidDef& def) {
  check_resistance(def);
  check_not_negative("density", def.density);
  check_magnitude("velocity", def.velocity);
}

void check(const WindDef& def) {
  check_magnitude("velocity", def.velocity);
  check_resistance(def);
  check_between("gust", def.gust, 0, kMostGust);
  check_positive("gust_period", def.gust_period, 1 / limits::kMaxRate, 1 / limits::kMinRate);
}

void check(const AttractorDef& def) {
  check_magnitude("position", def.position);
  check_between("strength", def.strength, -limits::kMaxAttractorStrength,
                limits::kMaxAttractorStrength);
  check_not_negative("softening", def.softening);
  if (def.region) check_box("region", *def.region);
}

void check(const GravitationDef& def) {
  check_not_negative("constant", def.constant);
  check_not_negative("softening", def.softening);
}

void check(const ElectricDef& def) {
  check_magnitude("field", def.field);
  if (def.region) check_box("region", *def.region);
}

void check(const MagneticDef& def) {
  check_magnitude("field", def.field);
  if (def.region) check_box("region", *def.region);
}

void check(const CoulombDef& def) {
  check_not_negative("constant", def.constant);
  check_not_negative("softening", def.softening);
}

void check(const LennardJonesDef& def) {
  check_between("epsilon", def.epsilon, 0, kMostForce);
  check_length("sigma", def.sigma);
  if (def.cutoff) check_length("cutoff", *def.cutoff);
}

/// The form in which the state keeps a definition. Throws for a bad one.
auto checked(const auto& def) {
  check(def);
  return def;
}

FormulaForce checked(const FormulaDef& def) {
  if (def.region) check_box("region", *def.region);
  return {def, std::make_shared<const ForceFormula>(def)};
}

std::string name_of(ForceType type) {
  constexpr std::array kNames{"drag",
                              "a fluid",
                              "wind",
                              "an attractor",
                              "gravitation",
                              "an electric field",
                              "a magnetic field",
                              "Coulomb's law",
                              "Lennard-Jones",
                              "a formula"};
  return kNames.at(static_cast<std::size_t>(type));
}

/// Calls `change()` on the forces of one type, and books the difference that it makes.
template <typename Change>
void change_forces(State& state, ForceType type, const Change& change) {
  PotentialMeter meter;
  const auto potential = [&] { return state.steps > 0 ? potential_energy(state, type, meter) : 0; };
  const double before = potential();
  change();
  book(state, potential() - before);
  // Its settled bodies take no force in substeps.
  if (state.forces.has_substep_forces()) state.cached_island.end();
}

/// The forces of one type.
template <ForceType kType, auto kList>
struct Kind {
  static ForceId add(State& state, const auto& def) {
    check_room("forces", state.forces.all.entries().size(), 1, limits::kMaxForces, "forces");
    const auto kept = checked(def);
    Forces::Key key;
    change_forces(state, kType, [&] { key = (state.forces.*kList).add(kept); });
    return state.forces.all.add({kType, key});
  }

  static const auto& get(const State& state, ForceId force) {
    return look_up(state.forces.*kList, "force", key_of(state, force));
  }

  static void set(State& state, ForceId force, const auto& def) {
    auto& kept = look_up(state.forces.*kList, "force", key_of(state, force));
    const auto next = checked(def);
    change_forces(state, kType, [&] { kept = next; });
  }

  static void remove(State& state, ForceId force) {
    change_forces(state, kType, [&] { (state.forces.*kList).remove(key_of(state, force)); });
    state.forces.all.remove(force);
  }

  static Forces::Key key_of(const State& state, ForceId force) {
    const Forces::Filing& filing = look_up(state.forces.all, "force", force);
    if (filing.type == kType) return filing.key;
    throw Error("force", "is " + name_of(filing.type) + ", not " + name_of(kType));
  }
};

using Drags = Kind<ForceType::kDrag, &Forces::drags>;
using Fluids = Kind<ForceType::kFluid, &Forces::fluids>;
using Winds = Kind<ForceType::kWind, &Forces::winds>;
using Attractors = Kind<ForceType::kAttractor, &Forces::attractors>;
using Gravitations = Kind<ForceType::kGravitation, &Forces::gravitations>;
using Electrics = Kind<ForceType::kElectric, &Forces::electrics>;
using Magnetics = Kind<ForceType::kMagnetic, &Forces::magnetics>;
using Coulombs = Kind<ForceType::kCoulomb, &Forces::coulombs>;
using LennardJonesLaws = Kind<ForceType::kLennardJones, &Forces::lennard_jones>;
using Formulas = Kind<ForceType::kFormula, &Forces::formulas>;

}  // namespace

ForceId World::add_drag(const DragDef& def) { return Drags::add(data_->state, def); }
ForceId World::add_fluid(const FluidDef& def) { return Fluids::add(data_->state, def); }
ForceId World::add_wind(const WindDef& def) { return Winds::add(data_->state, def); }
ForceId World::add_attractor(const AttractorDef& def) { return Attractors::add(data_->state, def); }
ForceId World::add_gravitation(const GravitationDef& def) {
  return Gravitations::add(data_->state, def);
}
ForceId World::add_electric(const ElectricDef& def) { return Electrics::add(data_->state, def); }
ForceId World::add_magnetic(const MagneticDef& def) { return Magnetics::add(data_->state, def); }
ForceId World::add_coulomb(const CoulombDef& def) { return Coulombs::add(data_->state, def); }
ForceId World::add_lennard_jones(const LennardJonesDef& def) {
  return LennardJonesLaws::add(data_->state, def);
}
ForceId World::add_formula(const FormulaDef& def) { return Formulas::add(data_->state, def); }

DragDef World::drag(ForceId force) const { return Drags::get(data_->state, force); }
FluidDef World::fluid(ForceId force) const { return Fluids::get(data_->state, force); }
WindDef World::wind(ForceId force) const { return Winds::get(data_->state, force); }
AttractorDef World::attractor(ForceId force) const { return Attractors::get(data_->state, force); }
GravitationDef World::gravitation(ForceId force) const {
  return Gravitations::get(data_->state, force);
}
ElectricDef World::electric(ForceId force) const { return Electrics::get(data_->state, force); }
MagneticDef World::magnetic(ForceId force) const { return Magnetics::get(data_->state, force); }
CoulombDef World::coulomb(ForceId force) const { return Coulombs::get(data_->state, force); }
LennardJonesDef World::lennard_jones(ForceId force) const {
  return LennardJonesLaws::get(data_->state, force);
}
FormulaDef World::formula(ForceId force) const {
  const FormulaDef& def = Formulas::get(data_->state, force);  // Without its compiled form.
  return def;
}

void World::set_drag(ForceId force, const DragDef& def) { Drags::set(data_->state, force, def); }
void World::set_fluid(ForceId force, const FluidDef& def) { Fluids::set(data_->state, force, def); }
void World::set_wind(ForceId force, const WindDef& def) { Winds::set(data_->state, force, def); }
void World::set_attractor(ForceId force, const AttractorDef& def) {
  Attractors::set(data_->state, force, def);
}
void World::set_gravitation(ForceId force, const GravitationDef& def) {
  Gravitations::set(data_->state, force, def);
}
void World::set_electric(ForceId force, const ElectricDef& def) {
  Electrics::set(data_->state, force, def);
}
void World::set_magnetic(ForceId force, const MagneticDef& def) {
  Magnetics::set(data_->state, force, def);
}
void World::set_coulomb(ForceId force, const CoulombDef& def) {
  Coulombs::set(data_->state, force, def);
}
void World::set_lennard_jones(ForceId force, const LennardJonesDef& def) {
  LennardJonesLaws::set(data_->state, force, def);
}
void World::set_formula(ForceId force, const FormulaDef& def) {
  Formulas::set(data_->state, force, def);
}

void World::remove(ForceId force) {
  constexpr std::array kRemovers{Drags::remove,      Fluids::remove,       Winds::remove,
                                 Attractors::remove, Gravitations::remove, Electrics::remove,
                                 Magnetics::remove,  Coulombs::remove,     LennardJonesLaws::remove,
                                 Formulas::remove};
  kRemovers.at(static_cast<std::size_t>(type(force)))(data_->state, force);
}

bool World::contains(ForceId force) const { return data_->state.forces.all.find(force) != nullptr; }
std::vector<ForceId> World::forces() const { return ids_of(data_->state.forces.all); }
ForceType World::type(ForceId force) const {
  return look_up(data_->state.forces.all, "force", force).type;
}

}  // namespace carom
