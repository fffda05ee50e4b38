// The hash takes values, never bytes of memory, so padding, byte order and word size play no part.
// It leaves out what is not physical: names, colours, ids, running totals and the solver's caches.
#include <carom/world.hpp>

#include <cstring>
#include <type_traits>

#include "base/random.hpp"
#include "world/data.hpp"

namespace carom {
namespace {

class Hasher {
 public:
  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <typename Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void add_one(Whole whole) {
    // Mixing alone would leave a zero as it is.
    value_ = mix_bits(value_ ^ static_cast<std::uint64_t>(whole)) + 1;
  }

  void add_one(double number) {
    const double signless_zero = number + 0.0;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &signless_zero, sizeof bits);
    add_one(bits);
  }

  void add_one(Vec2 point) { add(point.x, point.y); }

  template <typename Value>
  void add_one(const std::optional<Value>& value) {
    add(value.has_value(), value.value_or(Value{}));
  }

  std::uint64_t value_ = 0;
};

void add_settings(Hasher& hasher, const WorldDef& def) {
  hasher.add(def.size, def.bounds.type, def.bounds.restitution, def.bounds.friction);
  hasher.add(def.gravity, def.rate, def.seed, def.sleep, def.restitution, def.friction);
}

void add_body(Hasher& hasher, const Bodies& bodies, std::size_t row) {
  const Motion& motion = bodies.motion[row];
  const Matter& matter = bodies.matter[row];
  hasher.add(motion.position, motion.velocity, motion.angle, motion.spin);
  hasher.add(matter.radius, matter.mass, matter.material.restitution, matter.material.friction);
  hasher.add(matter.filter.group_bit, matter.filter.ignored_bits);
  hasher.add(matter.fixed, matter.rotates, matter.collides);
  hasher.add(bodies.push[row].force, bodies.push[row].torque);
}

void add_wall_def(Hasher& hasher, const WallDef& def) {
  hasher.add(def.points.size());
  for (const Vec2 point : def.points) hasher.add(point);
  hasher.add(def.center, def.radius, def.thickness, def.restitution, def.friction);
  hasher.add(def.group, def.ignores.bits());
}

}  // namespace

std::uint64_t World::hash() const {
  const State& state = data_->state;
  Hasher hasher;
  add_settings(hasher, state.settings);
  hasher.add(state.steps, state.random.state());
  hasher.add(state.bodies.count(), state.walls.entries().size(),
             state.forces.drags.entries().size());
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    if (!state.bodies.is_hole(row)) add_body(hasher, state.bodies, row);
  }
  for (const auto& entry : state.walls.entries()) add_wall_def(hasher, entry.def);
  for (const auto& entry : state.forces.drags.entries()) {
    hasher.add(entry.def.constant, entry.def.linear, entry.def.quadratic);
  }
  return hasher.value();
}

}  // namespace carom
