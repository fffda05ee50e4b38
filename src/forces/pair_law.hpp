#pragma once

#include <carom/forces.hpp>
#include <carom/reports.hpp>

#include <cstddef>

#include "state/state.hpp"

namespace carom {

/// The acceleration that a field of unit strength gives a body, toward its source. Under Coulomb's
/// law that is minus its charge over its mass, as like charges repel.
inline double response_to(ForceType type, const Bodies& bodies, std::size_t row) {
  return type == ForceType::kCoulomb ? -bodies.traits[row].charge / bodies.matter[row].mass : 1;
}

/// Of an attractor or a PairLaw.
constexpr BodyForceType body_force_type(ForceType type) {
  if (type == ForceType::kAttractor) return BodyForceType::kAttractor;
  return type == ForceType::kCoulomb ? BodyForceType::kCoulomb : BodyForceType::kGravitation;
}

/// Gravitation or Coulomb's law. Each body is a source with a strength, and accelerates toward
/// another by its own *response* × the other's strength / r².
struct PairLaw {
  ForceType type = ForceType::kGravitation;
  double constant = 0;
  double softening = 0;
  Groups groups{};

  [[nodiscard]] bool includes(const Bodies& bodies, std::size_t row) const {
    return !bodies.is_hole(row) && is_among(groups, bodies.matter[row]) && source(bodies, row) != 0;
  }
  [[nodiscard]] double strength_of(const Bodies& bodies, std::size_t row) const {
    return constant * source(bodies, row);
  }
  [[nodiscard]] double response_of(const Bodies& bodies, std::size_t row) const {
    return response_to(type, bodies, row);
  }

 private:
  [[nodiscard]] double source(const Bodies& bodies, std::size_t row) const {
    return type == ForceType::kCoulomb ? bodies.traits[row].charge : bodies.matter[row].mass;
  }
};

template <typename Visit>
void for_each_pair_law(const Forces& forces, const Visit& visit) {
  for (const auto& [key, def] : forces.gravitations.entries())
    visit(PairLaw{ForceType::kGravitation, def.constant, def.softening, def.groups});
  for (const auto& [key, def] : forces.coulombs.entries())
    visit(PairLaw{ForceType::kCoulomb, def.constant, def.softening, def.groups});
}

}  // namespace carom
