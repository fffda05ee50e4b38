#include "world/bodies.hpp"

#include <carom/error.hpp>

#include <string>

#include "base/numbers.hpp"
#include "state/frames.hpp"
#include "world/area.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/grabs.hpp"
#include "world/joints.hpp"
#include "world/ledger.hpp"
#include "world/links.hpp"
#include "world/traits.hpp"

namespace carom {

Filter filter_of(int group, Groups ignores) { return {group_bit(group), ignores.bits()}; }

Solid solid_of(const BodyDef& def) {
  return naming_in_errors("body", def.name, [&] { return solid_of(def, def.radius); });
}

Matter matter_of(const BodyDef& def, const Solid& solid, const WorldDef& world) {
  const double mass = def.mass.value_or(solid.mass);
  return {
      .radius = bounding_radius(solid, def.radius),
      .mass = mass,
      .unit_inertia = def.inertia ? *def.inertia / mass : solid.unit_inertia,
      .material = OwnMaterial::of(def).over(default_material(world)),
      .filter = filter_of(def.group, def.ignores),
      .fixed = def.fixed,
      .rotates = def.rotates,
      .collides = def.collides,
      .driven = def.driven || !def.motion.empty(),
  };
}

void check_body(const BodyDef& def, const Solid& solid, const WorldDef& world) {
  check_length("radius", def.radius);
  if (def.mass && def.density) throw Error("density", "cannot be given together with mass");
  if (def.mass) check_mass(*def.mass);
  if (def.density) check_density(*def.density);
  check_material(def);
  check_traits(traits_of(def));
  check_magnitude("angle", def.angle);
  check_motion(def.motion);
  check_pulse(def.pulse, solid.geometry.get());

  const Matter matter = matter_of(def, solid, world);
  if (matter.fixed && matter.driven) {
    throw Error(def.driven ? "driven" : "motion", "cannot be given together with fixed");
  }
  check_fits(world, matter, solid.geometry.get(), def.angle);
  check_derived_mass(def.density ? "density" : size_key_of(solid.geometry.get()), matter.mass);
  if (def.inertia) check_inertia(*def.inertia, matter.mass);
  check_velocity(matter, def.velocity);
  check_spin(matter, def.spin);
}

void check_new_body(const BodyDef& def, const Solid& solid, const WorldDef& world,
                    const Names& names) {
  names.bodies.check_free(def.name);
  check_body(def, solid, world);
  check_magnitude("position", def.position);
  check_inside(world, matter_of(def, solid, world), solid.geometry.get(),
               {def.position, def.angle});
}

void check_velocity(const Matter& matter, Vec2 velocity) {
  check_magnitude("velocity", velocity);
  if (matter.fixed && velocity != Vec2{}) {
    refuse("velocity", "must be 0 for a fixed body", velocity);
  }
}

void check_spin(const Matter& matter, double spin) {
  check_magnitude("spin", spin);
  if (spin == 0) return;
  if (matter.fixed) refuse("spin", "must be 0 for a fixed body", spin);
  if (!matter.rotates) refuse("spin", "must be 0 for a body that does not rotate", spin);
}

void check_motion(const std::vector<Harmonic>& motion) {
  check_at_most("motion", motion.size(), limits::kMaxHarmonics, "terms");
  for (std::size_t index = 0; index < motion.size(); ++index) {
    const Harmonic& term = motion[index];
    const std::string field = "motion[" + std::to_string(index) + "].";
    check_magnitude(field + "amplitude", term.amplitude);
    check_magnitude(field + "omega", term.omega);
    check_magnitude(field + "phase", term.phase);
    if (largest_component(term.amplitude * term.omega) > kLargest) {
      throw Error(field + "omega", "would give the body a speed above " + to_text(kLargest));
    }
  }
}

void check_pulse(const std::optional<Pulse>& pulse, const Geometry* geometry) {
  if (!pulse) return;
  if (geometry != nullptr) throw Error("pulse", "needs a disc");
  check_magnitude("pulse.amplitude", pulse->amplitude);
  check_magnitude("pulse.omega", pulse->omega);
  check_magnitude("pulse.phase", pulse->phase);
}

void check_derived_mass(std::string_view field, double mass) {
  if (mass < kLeastMass || mass > kMostMass) {
    refuse(field, "must give a mass from " + to_text(kLeastMass) + " to " + to_text(kMostMass),
           mass);
  }
}

void check_room(std::string_view field, const Bodies& bodies, std::uint64_t more) {
  check_room(field, bodies.count(), more, kMostBodies, "bodies");
}

void check_corners(std::string_view field, const Bodies& bodies, const Solid& solid,
                   std::uint64_t count) {
  check_room(field, bodies.corner_count, count * corner_count(solid), limits::kMaxCornersInWorld,
             "corners");
}

void check_bulk_motion(std::size_t count, const std::vector<Harmonic>& motion) {
  if (motion.empty() || count <= limits::kMaxHarmonicsInBulk / motion.size()) return;
  refuse("count",
         "must be at most " + std::to_string(limits::kMaxHarmonicsInBulk / motion.size()) +
             " for a motion of so many terms",
         static_cast<double>(count));
}

std::uint32_t add_row(State& state, const BodyDef& def, const Solid& solid, const Motion& motion,
                      Vec2 drift) {
  // A run of equal bodies shares one geometry, which then stays in the cache.
  std::shared_ptr<const Geometry> geometry = solid.geometry;
  if (geometry && state.bodies.rows() > 0) {
    const auto& last = state.bodies.geometry[state.bodies.rows() - 1];
    if (last && are_alike(*last, *geometry)) geometry = last;
  }
  const std::uint32_t row =
      state.bodies.add(motion, matter_of(def, solid, state.settings), std::move(geometry));
  Identity& identity = state.bodies.identity[row];
  identity.color = def.color;
  note_own_material(identity, OwnMaterial::of(def));
  Traits traits = traits_of(def);
  traits.sensor = def.sensor || (solid.geometry && solid.geometry->is_all_sensor());
  if (traits != Traits{}) state.bodies.traits.edit(row, state.bodies.rows()) = traits;
  if (!def.motion.empty()) state.drives[identity.id] = {drift, def.motion};
  if (def.pulse) state.pulses[identity.id] = *def.pulse;
  return row;
}

BodyId insert_body(State& state, const BodyDef& def, const Solid& solid) {
  const Drive drive{def.velocity, def.motion};
  const double now = time_of(state);
  const Vec2 center = center_of(solid.geometry.get(), {def.position, def.angle});
  const Motion motion{wrap_position(state.settings, center + drive.sway(now)),
                      def.velocity + drive.sway_velocity(now), def.angle, def.spin};
  const std::uint32_t row = add_row(state, def, solid, motion, drive.drift);
  book(state, held_energy(state, row));
  if (state.is_felt(row)) {
    state.parting_spawns = true;
    if (def.fixed) ++state.scenery_version;
  }
  return state.bodies.identity[row].id;
}

void erase_body(State& state, Names& names, std::uint32_t row) {
  const BodyId body = state.bodies.identity[row].id;
  while (!state.links.at(body).empty()) {
    book(state, -erase_link(state, names, state.links.find(state.links.at(body).back()).value()));
  }
  while (!state.joints.at(body).empty()) {
    book(state,
         -erase_joint(state, names, state.joints.find(state.joints.at(body).back()).value()));
  }
  book(state, -held_energy(state, row));
  if (state.bodies.matter[row].fixed && state.is_felt(row)) ++state.scenery_version;
  let_go(state, body);
  state.drives.erase(body);
  state.pulses.erase(body);
  names.bodies.set(body, "");
  state.bodies.remove(row);
}

DiscDef::operator BodyDef() const {
  BodyDef body = common_to(*this);
  body.name = name;
  body.position = position;
  body.angle = angle;
  body.spin = spin;
  body.radius = radius;
  return body;
}

BodyId World::add_body(const BodyDef& def) {
  State& state = data_->state;
  check_room("bodies", state.bodies, 1);
  check_name(def.name);
  const Solid solid = solid_of(def);
  check_corners(size_key_of(solid.geometry.get()), state.bodies, solid);
  check_new_body(def, solid, state.settings, data_->names);

  const BodyId body = insert_body(state, def, solid);
  data_->names.bodies.set(body, def.name);
  return body;
}

BodyId World::add_disc(const DiscDef& def) { return add_body(def); }

BodyId World::add_box(const BodyDef& def) {
  if (!def.size) throw Error("size", "must be given for a box");
  return add_body(def);
}

BodyId World::add_polygon(const BodyDef& def) {
  if (def.points.empty() && def.path.empty() && !def.sides) {
    throw Error("points", "must be given for a polygon, or else a path or sides");
  }
  return add_body(def);
}

BodyId World::add_capsule(const BodyDef& def) {
  if (!def.length) throw Error("length", "must be given for a capsule");
  return add_body(def);
}

void World::remove(BodyId body) { erase_body(data_->state, data_->names, data_->row(body)); }

}  // namespace carom
