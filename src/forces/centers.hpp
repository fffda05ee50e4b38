#pragma once

#include <carom/forces.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

#include "forces/inverse_square.hpp"
#include "forces/scope.hpp"
#include "state/state.hpp"

namespace carom {

/// What pulls free bodies and is not pulled back: an attractor, or a fixed or a driven body under
/// gravitation.
struct Center {
  AttractorDef def;
  InverseSquare law;
  std::optional<std::uint32_t> row;  // If it is a body.

  [[nodiscard]] BodyForceType type() const {
    return row ? BodyForceType::kGravitation : BodyForceType::kAttractor;
  }
  /// For steps of `stride` seconds, and leaving its scope aside.
  [[nodiscard]] Vec2 pull_at(Vec2 offset_from_it, double stride) const {
    const Vec2 offset = law.nearest(offset_from_it);
    return offset *
           (-def.strength * law.coarsened(stride).falloff(def.strength, length_squared(offset)));
  }
  /// Its acceleration of one body, at one end of an interval.
  [[nodiscard]] Vec2 pull_on(const State& state, std::size_t body_row, double duration) const;
  /// A pull that is limited to a region has none.
  [[nodiscard]] double potential_energy_of(const State& state, std::size_t body_row) const;
};

/// Calls `visit(center)` for the attractors in their order, and then for the bodies.
template <typename Visit>
void for_each_center(const State& state, const Visit& visit) {
  const Bodies& bodies = state.bodies;
  for (const auto& [key, def] : state.forces.attractors.entries()) {
    visit(Center{def, InverseSquare(state, def.softening), std::nullopt});
  }
  for (const auto& [key, def] : state.forces.gravitations.entries()) {
    const InverseSquare law(state, def.softening);
    for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
      const Matter& matter = bodies.matter[row];
      if (matter.is_free() || bodies.is_hole(row) || bodies.is_sensor(row) ||
          !is_among(def.groups, matter))
        continue;
      const AttractorDef like{.position = bodies.motion[row].position,
                              .strength = def.constant * matter.mass,
                              .groups = def.groups};
      visit(Center{like, law, row});
    }
  }
}

}  // namespace carom
