#pragma once

#include <carom/forces.hpp>
#include <carom/ids.hpp>

#include <algorithm>
#include <memory>
#include <string>

#include "state/roster.hpp"

namespace carom {

/// The acceleration that contacts and rods last gave a body whose resistance is stiff. It is a
/// cache, like History.
struct Reaction {
  BodyId body{};
  Vec2 acceleration{};
  double angular_acceleration = 0;
};

class ForceFormula;

struct FormulaForce : FormulaDef {
  std::shared_ptr<const ForceFormula> compiled;
};

struct Forces {
  /// Names a force among those of its own type.
  using Key = Id<struct ForceKeyTag>;
  struct Filing {
    ForceType type = ForceType::kDrag;
    Key key;
  };

  Roster<ForceId, Filing> all;
  Roster<Key, DragDef> drags;
  Roster<Key, FluidDef> fluids;
  Roster<Key, WindDef> winds;
  Roster<Key, AttractorDef> attractors;
  Roster<Key, GravitationDef> gravitations;
  Roster<Key, ElectricDef> electrics;
  Roster<Key, MagneticDef> magnetics;
  Roster<Key, CoulombDef> coulombs;
  Roster<Key, LennardJonesDef> lennard_jones;
  Roster<Key, FormulaForce> formulas;

  [[nodiscard]] bool has_flows() const {
    return !fluids.entries().empty() || !winds.entries().empty();
  }
  /// Between every two bodies, by the inverse square of their distance.
  [[nodiscard]] bool has_pair_laws() const {
    return !gravitations.entries().empty() || !coulombs.entries().empty();
  }
  /// Or repulsion, by an inverse square.
  [[nodiscard]] bool has_attraction() const {
    return !attractors.entries().empty() || has_pair_laws();
  }
  /// Whether any gives bodies accelerations of their own for an interval.
  [[nodiscard]] bool has_fields() const {
    return has_flows() || has_attraction() || !electrics.entries().empty();
  }
  /// Whether any acts in substeps alone.
  [[nodiscard]] bool has_substep_forces() const {
    return std::ranges::any_of(electrics.entries(),
                               [](const auto& each) { return each.def.region.has_value(); }) ||
           !magnetics.entries().empty() || !lennard_jones.entries().empty() ||
           !formulas.entries().empty();
  }
};

/// Passes every value of every force to `hasher.add`, as whole numbers, doubles and Vec2s.
template <typename Hasher>
void hash_forces(Hasher& hasher, const Forces& forces) {
  const auto add_scope = [&](const auto& def) {
    const Box box = def.region.value_or(Box{});
    hasher.add(def.region.has_value(), box.x, box.y, box.width, box.height, def.groups.bits());
  };
  hasher.add(forces.drags.entries().size(), forces.fluids.entries().size(),
             forces.winds.entries().size(), forces.attractors.entries().size(),
             forces.gravitations.entries().size());
  for (const auto& [key, def] : forces.drags.entries()) {
    hasher.add(def.constant, def.linear, def.quadratic);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.fluids.entries()) {
    hasher.add(def.linear, def.quadratic, def.density, def.velocity);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.winds.entries()) {
    hasher.add(def.velocity, def.linear, def.quadratic, def.gust, def.gust_period);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.attractors.entries()) {
    hasher.add(def.position, def.strength, def.softening);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.gravitations.entries()) {
    hasher.add(def.constant, def.softening, def.groups.bits());
  }

  // Each of these has its type in place of a count, so that other worlds do not depend on them.
  for (const auto& [key, def] : forces.electrics.entries()) {
    hasher.add(ForceType::kElectric, def.field);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.magnetics.entries()) {
    hasher.add(ForceType::kMagnetic, def.field);
    add_scope(def);
  }
  for (const auto& [key, def] : forces.coulombs.entries()) {
    hasher.add(ForceType::kCoulomb, def.constant, def.softening, def.groups.bits());
  }
  for (const auto& [key, def] : forces.lennard_jones.entries()) {
    hasher.add(ForceType::kLennardJones, def.epsilon, def.sigma, def.cutoff.value_or(0),
               def.groups.bits());
  }
  const auto add_text = [&](const std::string& text) {
    hasher.add(text.size());
    for (const char letter : text) hasher.add(static_cast<unsigned char>(letter));
  };
  for (const auto& [key, def] : forces.formulas.entries()) {
    hasher.add(ForceType::kFormula, def.force.size(), def.parameters.size());
    for (const std::string& component : def.force) add_text(component);
    add_text(def.potential);
    for (const auto& [name, value] : def.parameters) {
      add_text(name);
      hasher.add(value);
    }
    add_scope(def);
  }
}

}  // namespace carom
