#pragma once

#include <carom/forces.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

#include "forces/inverse_square.hpp"
#include "forces/pair_law.hpp"
#include "forces/scope.hpp"
#include "state/state.hpp"

namespace carom {

/// What pulls free bodies and is not pulled back: an attractor, or a fixed or a driven body under
/// a PairLaw.
struct Center {
  AttractorDef def;
  InverseSquare law;
  std::optional<std::uint32_t> row;  // If it is a body.
  ForceType type = ForceType::kAttractor;

  [[nodiscard]] double strength_on(const Bodies& bodies, std::size_t body_row) const {
    return def.strength * response_to(type, bodies, body_row);
  }
  /// For steps of `stride` seconds, and leaving its scope aside.
  [[nodiscard]] Vec2 pull_at(double strength, Vec2 offset_from_it, double stride) const {
    const Vec2 offset = law.nearest(offset_from_it);
    return offset * (-strength * law.coarsened(stride).falloff(strength, length_squared(offset)));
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
  for_each_pair_law(state.forces, [&](const PairLaw& pairs) {
    const InverseSquare law(state, pairs.softening);
    for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
      if (bodies.matter[row].is_free() || bodies.is_sensor(row) || !pairs.includes(bodies, row))
        continue;
      const AttractorDef like{.position = bodies.motion[row].position,
                              .strength = pairs.strength_of(bodies, row),
                              .groups = pairs.groups};
      visit(Center{like, law, row, pairs.type});
    }
  });
}

}  // namespace carom
