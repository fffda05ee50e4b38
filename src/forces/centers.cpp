#include "forces/centers.hpp"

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

}  // namespace carom
