#include "forces/centers.hpp"

#include "forces/scope.hpp"

namespace carom {

Vec2 Center::pull_on(const State& state, std::size_t body_row, double duration) const {
  const double share = exposure(def, state, body_row, duration);
  return share > 0
             ? pull_at(state.bodies.motion[body_row].position - def.position, duration) * share
             : Vec2{};
}

double Center::potential_energy_of(const State& state, std::size_t body_row) const {
  const Matter& matter = state.bodies.matter[body_row];
  if (def.region || !matter.is_free() || !is_among(def.groups, matter)) return 0;
  const Vec2 offset = law.nearest(state.bodies.motion[body_row].position - def.position);
  return -matter.mass * def.strength * law.nearness(def.strength, length_squared(offset));
}

void list_centers(const State& state, std::vector<Center>& centers) {
  const Bodies& bodies = state.bodies;
  centers.clear();
  for (const auto& [key, def] : state.forces.attractors.entries()) {
    centers.push_back({def, InverseSquare(state, def.softening), std::nullopt});
  }
  for (const auto& [key, def] : state.forces.gravitations.entries()) {
    const InverseSquare law(state, def.softening);
    for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
      const Matter& matter = bodies.matter[row];
      if (matter.is_free() || bodies.is_hole(row) || !is_among(def.groups, matter)) continue;
      const AttractorDef like{.position = bodies.motion[row].position,
                              .strength = def.constant * matter.mass,
                              .groups = def.groups};
      centers.push_back({like, law, row});
    }
  }
}

}  // namespace carom
