// The hash takes values, never bytes of memory, so padding, byte order and word size play no part.
// It leaves out what is not physical: names, colours, ids, the datum, running totals and the
// solver's caches.
#include <carom/world.hpp>

#include <bit>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "base/random.hpp"
#include "world/data.hpp"
#include "world/solids.hpp"
#include "world/traits.hpp"

namespace carom {
namespace {

class Hasher {
 public:
  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  /// For what most worlds leave at its default, so that theirs do not depend on it. The `tag` tells
  /// one such thing from the next.
  template <typename... Values>
  void add_if(bool is_there, char tag, const Values&... values) {
    if (is_there) add(static_cast<unsigned char>(tag), values...);
  }

  /// For a definition of a surface.
  void add_rare_friction(const auto& def) {
    add_if(def.static_friction.has_value(), 's', def.static_friction);
    add_rolling_resistance(def.rolling_resistance);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  void add_rolling_resistance(double value) { add_if(value != 0, 'r', value); }
  void add_rolling_resistance(std::optional<double> own) { add_if(own.has_value(), 'r', own); }

  template <typename Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void add_one(Whole whole) {
    // Mixing alone would leave a zero as it is.
    value_ = mix_bits(value_ ^ static_cast<std::uint64_t>(whole)) + 1;
  }

  /// The sum takes the sign off a zero.
  void add_one(double number) { add_one(std::bit_cast<std::uint64_t>(number + 0.0)); }

  void add_one(Vec2 point) { add(point.x, point.y); }

  void add_one(Range range) { add(range.low, range.high); }
  void add_one(const Box& box) { add(box.x, box.y, box.width, box.height); }
  void add_one(Material material) {
    add(material.restitution, material.friction);
    add_if(material.static_friction != 0, 's', material.static_friction);
    add_rolling_resistance(material.rolling_resistance);
  }
  void add_one(const Traits& traits) {
    const auto& [surface_speed, one_way, gravity_scale, linear_drag, spin_drag, charge, sensor] =
        traits;
    add_if(traits != Traits{.charge = charge}, 't', surface_speed, one_way, gravity_scale,
           linear_drag, spin_drag, sensor);
    add_if(charge != 0, 'q', charge);
  }
  void add_one(const Outline& outline) { add(outline.points, outline.rounding, outline.shape); }
  /// Its outlines stand for the rest.
  void add_one(const ShapeDef& shape) {
    add(shape.density, shape.restitution, shape.friction, shape.static_friction);
    add_rolling_resistance(shape.rolling_resistance);
    add_if(shape.sensor, 'x');
  }
  void add_one(Filter filter) { add(filter.group_bit, filter.ignored_bits, filter.family); }
  void add_one(const Harmonic& term) { add(term.amplitude, term.omega, term.phase); }

  template <typename Value>
  void add_one(const std::vector<Value>& values) {
    add_one(values.size());
    for (const Value& value : values) add_one(value);
  }

  template <typename Value>
  void add_one(const std::optional<Value>& value) {
    add(value.has_value(), value.value_or(Value{}));
  }

  std::uint64_t value_ = 0;
};

/// Hashes each geometry once, however many bodies share it.
class GeometryHashes {
 public:
  std::uint64_t operator()(const Geometry& geometry) {
    const auto [known, is_new] = known_.try_emplace(&geometry);
    if (is_new) {
      Hasher hasher;
      hasher.add(geometry.all_outlines(), geometry.shapes);
      known->second = hasher.value();
    }
    return known->second;
  }

 private:
  std::unordered_map<const Geometry*, std::uint64_t> known_;
};

void add_settings(Hasher& hasher, const WorldDef& def) {
  hasher.add(def.size, def.bounds.type, def.bounds.restitution, def.bounds.friction);
  hasher.add(def.gravity, def.rate, def.seed, def.sleep, def.restitution, def.friction);
  hasher.add_rare_friction(def);
  hasher.add_if(def.bounds.static_friction.has_value(), 'b', def.bounds.static_friction);
  hasher.add_if(def.bounds.rolling_resistance.has_value(), 'c', def.bounds.rolling_resistance);
}

void add_row_of(Hasher& hasher, const Bodies& bodies, std::size_t row, GeometryHashes& hash_of) {
  const Motion& motion = bodies.motion[row];
  const Matter& matter = bodies.matter[row];
  hasher.add(motion.position, motion.velocity, motion.angle, motion.spin);
  hasher.add(matter.radius, matter.mass, matter.material, matter.filter);
  hasher.add(matter.fixed, matter.rotates, matter.collides, matter.driven);
  hasher.add(bodies.push[row].force, bodies.push[row].torque, bodies.traits[row]);
  hasher.add_if(matter.unit_inertia != disc_unit_inertia(matter.radius), 'i', matter.unit_inertia);
  if (bodies.geometry[row]) hasher.add(hash_of(*bodies.geometry[row]));
}

void add_wall_def(Hasher& hasher, const WallDef& def) {
  hasher.add(def.points, def.center, def.radius, def.thickness, def.restitution, def.friction);
  hasher.add(def.group, def.ignores.bits());
  hasher.add_rare_friction(def);
  hasher.add_if(def.surface_speed != 0, 'v', def.surface_speed);
  hasher.add_if(def.one_way.has_value(), 'o', def.one_way);
  hasher.add_if(def.angles.has_value(), 'a', def.angles);
}

/// Stands in for ids: a body's place among the living, counted from 1, or 0 for none.
class Places {
 public:
  explicit Places(const Bodies& bodies) : bodies_(&bodies), by_row_(bodies.rows()) {
    std::uint32_t living = 0;
    for (std::size_t row = 0; row < bodies.rows(); ++row) {
      if (!bodies.is_hole(row)) by_row_[row] = ++living;
    }
  }

  std::uint32_t operator()(BodyId body) const {
    const auto row = bodies_->find(body);
    return row ? by_row_[*row] : 0;
  }

 private:
  const Bodies* bodies_;
  std::vector<std::uint32_t> by_row_;
};

void add_links(Hasher& hasher, const State& state, const Places& place) {
  hasher.add(state.links.count(), state.inflations.size());
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    if (state.links.is_hole(row)) continue;
    const Link& link = state.links.all[row];
    hasher.add(link.type, place(link.from.body), link.from.at, place(link.to.body), link.to.at);
    hasher.add(link.shift, link.length, link.stiffness, link.damping, link.strength);
    hasher.add(link.solid, link.collides, link.thickness, link.material, link.filter);
    hasher.add(state.links.load[row].reeled);
    if (link.through) hasher.add(*link.through);
  }
  for (const Inflation& gas : state.inflations) {
    hasher.add(place(gas.nodes.front()), gas.nodes.size(), gas.rest_area, gas.pressure,
               gas.damping);
  }
}

void add_joints(Hasher& hasher, const Joints& joints, const Places& place) {
  for (std::size_t row = 0; row < joints.rows(); ++row) {
    if (joints.is_hole(row)) continue;
    const Joint& joint = joints.all[row];
    hasher.add(joint.type, place(joint.from.body), joint.from.at, place(joint.to.body),
               joint.to.at);
    hasher.add(joint.shift, joint.axis, joint.ratio, joint.rest_angle, joint.limits,
               joint.collides);
    hasher.add(joint.stiffness, joint.damping, joint.strength, joint.restitution);
    if (const auto& motor = joint.motor)
      hasher.add(motor->speed, motor->torque, motor->force, motor->target);
  }
}

void add_controls(Hasher& hasher, const State& state, const Places& place) {
  hasher.add(state.drives.size(), state.grabs.size());
  for (const Identity& body : state.bodies.identity) {
    const auto drive = state.drives.find(body.id);
    if (drive != state.drives.end())
      hasher.add(place(body.id), drive->second.drift, drive->second.motion);
  }
  for (const Grab& grab : state.grabs) {
    hasher.add(place(grab.body), grab.pointer, grab.offset);
    if (grab.arm != Vec2{}) hasher.add(grab.arm);
  }
}

void add_emitters(Hasher& hasher, const Emitters& emitters, const Places& place) {
  hasher.add(emitters.roster.entries().size());
  for (const auto& entry : emitters.roster.entries()) {
    const EmitterDef& def = entry.def.def;
    hasher.add(entry.def.wait, entry.def.emitted, def.rate, def.count, def.lifetime);
    hasher.add(def.position, def.region, def.speed, def.direction, def.spread, def.velocity);
    hasher.add(def.radius, def.mass, def.density, def.mass_per_radius, def.angle, def.spin);
    hasher.add(def.restitution, def.friction, def.group, def.ignores.bits());
    hasher.add(def.fixed, def.rotates, def.collides, def.driven, def.motion, traits_of(def));
    hasher.add_rare_friction(def);
    hasher.add_if(def.inertia.has_value(), 'i', def.inertia);
    if (const auto& geometry = entry.def.largest->geometry) hasher.add(GeometryHashes()(*geometry));
  }
  for (const Life& life : emitters.lives) {
    if (place(life.body) != 0) hasher.add(place(life.body), life.death);
  }
}

}  // namespace

std::uint64_t World::hash() const {
  const State& state = data_->state;
  Hasher hasher;
  add_settings(hasher, state.settings);
  hasher.add(state.steps, state.random.state());
  hasher.add_if(state.epoch.steps > 0, 'e', state.epoch.steps, state.epoch.time);
  hasher.add(state.bodies.count(), state.walls.entries().size());
  GeometryHashes geometries;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    if (!state.bodies.is_hole(row)) add_row_of(hasher, state.bodies, row, geometries);
  }
  for (const auto& entry : state.walls.entries()) add_wall_def(hasher, entry.def);
  hash_forces(hasher, state.forces);
  const Places place(state.bodies);
  add_links(hasher, state, place);
  add_joints(hasher, state.joints, place);
  add_controls(hasher, state, place);
  add_emitters(hasher, state.emitters, place);
  return hasher.value();
}

}  // namespace carom
