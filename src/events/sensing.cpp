#include "events/sensing.hpp"

#include <algorithm>
#include <utility>

namespace carom {
namespace {

bool excuses(const auto& connections, BodyId one, BodyId other) {
  if (connections.rows() == 0) return false;
  if (connections.at(other).size() < connections.at(one).size()) std::swap(one, other);
  return std::ranges::any_of(connections.at(one), [&](auto id) {
    const auto& each = connections.all[connections.find(id).value()];
    return !each.collides && (each.from.body == other || each.to.body == other);
  });
}

}  // namespace

bool are_excused(const State& state, BodyId one, BodyId other) {
  return excuses(state.links, one, other) || excuses(state.joints, one, other);
}

bool can_sense(const State& state, std::uint32_t sensor, std::uint32_t row) {
  const Bodies& bodies = state.bodies;
  const Matter& a = bodies.matter[sensor];
  const Matter& b = bodies.matter[row];
  return row != sensor && !bodies.is_sensor(row) && !(a.fixed && b.fixed) &&
         can_meet(a.filter, b.filter) &&
         !are_excused(state, bodies.identity[sensor].id, bodies.identity[row].id);
}

SensorPair::SensorPair(const Bodies& bodies, std::uint32_t sensor, const Collider& collider,
                       std::uint32_t row, Vec2 tiles)
    : shapes(collider, frame_of(bodies, sensor), collider_of(bodies, row), frame_of(bodies, row),
             tiles) {}

bool SensorPair::overlaps(bool did_before) const {
  bool found = false;
  shapes.for_each_near(margin(), [&](const PartPair& near) {
    found = found || distance(near.shapes, shapes.a, shapes.b).gap < (did_before ? margin() : 0);
  });
  return found;
}

}  // namespace carom
