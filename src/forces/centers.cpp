#include "forces/centers.hpp"

namespace carom {

Vec2 Center::pull_on(const State& state, std::size_t body_row, double duration) const {
  const double share = exposure(def, state, body_row, duration);
  if (share <= 0) return {};
  const Vec2 offset = state.bodies.motion[body_row].position - def.position;
  return pull_at(strength_on(state.bodies, body_row), offset, duration) * share;
}

double Center::potential_energy_of(const State& state, std::size_t body_row) const {
  const Matter& matter = state.bodies.matter[body_row];
  if (def.region || !matter.is_free() || !is_among(def.groups, matter)) return 0;
  const Vec2 offset = law.nearest(state.bodies.motion[body_row].position - def.position);
  const double strength = strength_on(state.bodies, body_row);
  return -matter.mass * strength * law.nearness(strength, length_squared(offset));
}

}  // namespace carom
