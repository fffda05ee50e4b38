// From a world to a saved run.
#include <carom/error.hpp>
#include <carom/scene.hpp>

#include <string>
#include <unordered_map>
#include <utility>

#include "scene/saved/records.hpp"
#include "world/bodies.hpp"
#include "world/internals.hpp"
#include "world/lives.hpp"
#include "world/reading.hpp"
#include "world/traits.hpp"

namespace carom {
namespace {

/// Fills in the keys of `surface_fields`.
void describe_surface(auto& def, const auto& identity, Material material, Filter filter) {
  const OwnMaterial own = own_material(identity, material);
  def.restitution = own.restitution;
  def.friction = own.friction;
  if constexpr (requires { def.static_friction; }) {
    def.static_friction = own.static_friction;
    def.rolling_resistance = own.rolling_resistance;
  }
  def.color = identity.color;
  def.group = group_of(filter);
  def.ignores = ignored_by(filter);
}

void describe_body(SavedBody& body, const World& world, std::size_t row) {
  const State& state = Internals::state(world);
  const Identity& identity = state.bodies.identity[row];
  const Motion& motion = state.bodies.motion[row];
  const Matter& matter = state.bodies.matter[row];
  const Traits& traits = state.bodies.traits[row];
  body.id = identity.id;
  body.number = identity.number;
  body.disc = {.name = world.name(body.id),
               .position = world.position(body.id),
               .velocity = motion.velocity,
               .angle = motion.angle,
               .spin = motion.spin,
               .mass = matter.mass,
               .fixed = matter.fixed,
               .rotates = matter.rotates,
               .collides = matter.collides,
               .driven = matter.driven,
               .motion = world.motion(body.id),
               .pulse = world.pulse(body.id),
               .surface_speed = traits.surface_speed,
               .one_way = one_way_of(traits),
               .sensor = traits.sensor,
               .gravity_scale = traits.gravity_scale,
               .linear_drag = traits.linear_drag,
               .spin_drag = traits.spin_drag,
               .charge = traits.charge};
  describe_surface(body.disc, identity, matter.material, matter.filter);
  const bool is_disc = !state.bodies.geometry[row];
  if (is_disc) body.disc.radius = matter.radius;
  if (body.disc.position != motion.position) body.center = motion.position;
  if (!is_disc || matter.unit_inertia != disc_unit_inertia(matter.radius)) {
    body.unit_inertia = matter.unit_inertia;
  }
  body.previous = state.bodies.previous[row];
  body.push = state.bodies.push[row];
  if (!body.disc.motion.empty()) body.drift = state.drives.find(body.id)->second.drift;
  body.family = matter.filter.family;
  body.emitted = identity.was_emitted;
}

/// Lists equal geometries once, whether or not they are shared, so that equal worlds give equal
/// files.
class GeometryList {
 public:
  explicit GeometryList(std::vector<SavedGeometry>& list) : list_(&list) {}

  std::size_t place_of(const Geometry& geometry) {
    if (const auto known = by_address_.find(&geometry); known != by_address_.end())
      return known->second;
    JsonWriter json(JsonWriter::Style::kFile);
    write(json, geometry.shapes);
    const auto [entry, is_new] = by_text_.try_emplace(std::move(json.text), list_->size());
    if (is_new) list_->push_back({geometry.shapes});
    return by_address_[&geometry] = entry->second;
  }

 private:
  std::vector<SavedGeometry>* list_;
  std::unordered_map<const Geometry*, std::size_t> by_address_;
  std::unordered_map<std::string, std::size_t> by_text_;
};

std::vector<SavedBody> saved_bodies(const World& world, GeometryList geometries) {
  const State& state = Internals::state(world);
  std::vector<SavedBody> bodies(state.bodies.count());
  auto body = bodies.begin();
  LifeWalk lives(state);
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    if (state.bodies.is_hole(row)) continue;
    describe_body(*body, world, row);
    if (const Geometry* const geometry = state.bodies.geometry[row].get()) {
      body->geometry = geometries.place_of(*geometry);
    }
    if (const Life* const life = lives.life_of(body->id)) {
      body->life = {life->birth, life->death, life->fade};
      if (life->ramp) body->life->ramp = *life->ramp;
    }
    ++body;
  }
  return bodies;
}

SavedLink saved_link(const World& world, std::size_t row) {
  const Links& links = Internals::state(world).links;
  const LinkIdentity& identity = links.identity[row];
  const Link& link = links.all[row];
  SavedLink saved{.id = identity.id,
                  .number = identity.number,
                  .type = link.type,
                  .def = {.from = link.from,
                          .to = link.to,
                          .length = link.length,
                          .name = world.name(identity.id),
                          .strength = world.strength(identity.id),
                          .solid = link.solid,
                          .collides = link.collides,
                          .thickness = link.thickness},
                  .stiffness = link.stiffness,
                  .damping = link.damping,
                  .shift = link.shift,
                  .reeled = links.load[row].reeled,
                  .tension = links.load[row].tension,
                  .family = link.filter.family,
                  .woven = identity.is_woven,
                  .through = world.through(identity.id)};
  describe_surface(saved.def, identity, link.material, link.filter);
  return saved;
}

SavedJoint saved_joint(const World& world, std::size_t row) {
  const Joints& joints = Internals::state(world).joints;
  const JointIdentity& identity = joints.identity[row];
  const Joint& joint = joints.all[row];
  SavedJoint saved{.id = identity.id,
                   .number = identity.number,
                   .type = joint.type,
                   .def = {.limits = joint.limits,
                           .motor = joint.motor,
                           .name = world.name(identity.id),
                           .strength = world.strength(identity.id),
                           .collides = joint.collides,
                           .color = identity.color},
                   .from = joint.from,
                   .to = joint.to,
                   .shift = joint.shift,
                   .axis = joint.axis,
                   .rest_angle = joint.rest_angle,
                   .first_angle = joint.first_angle,
                   .stiffness = joint.stiffness,
                   .damping = joint.damping,
                   .force = joints.load[row].force,
                   .torque = joints.load[row].torque};
  if (joint.type == JointType::kGear) saved.def.ratio = joint.ratio;
  if (identity.has_own_restitution) saved.def.restitution = joint.restitution;
  return saved;
}

std::vector<SavedPairing> saved_pairings(const std::vector<Pairing>& pairings) {
  std::vector<SavedPairing> saved;
  saved.reserve(pairings.size());
  for (const auto& [a, b, point] : pairings) saved.push_back({a.target(), b.target(), point});
  return saved;
}

Progress progress_of(const World& world) {
  const State& state = Internals::state(world);
  const std::span<const Impact> impacts = world.impacts();
  return {.time = world.time(),
          .steps = state.steps,
          .hash = hexadecimal(world.hash()),
          .impacts = state.tally.impacts,
          .bounds_impulse = state.tally.bounds_impulse,
          .virial = state.tally.virial,
          .energy = world.energy(),
          .warnings = state.warnings,
          .made = {.bodies = state.bodies.ever_made(),
                   .links = state.links.ever_made(),
                   .joints = state.joints.ever_made(),
                   .walls = state.walls.ever_made(),
                   .forces = state.forces.all.ever_made(),
                   .emitters = state.emitters.roster.ever_made(),
                   .families = state.families,
                   .random_draws = state.random.draws()},
          .body_ids = state.bodies.spare_ids(),
          .link_ids = state.links.spare_ids(),
          .joint_ids = state.joints.spare_ids(),
          .last_impacts = {impacts.begin(), impacts.end()},
          .last_breaks = state.breaks,
          .last_events = state.events.last,
          .touching = saved_pairings(state.events.touching),
          .overlapping = saved_pairings(state.events.overlapping),
          .last_forces = state.free_bodies.last,
          .epoch = state.epoch};
}

/// Adds the world to a run that has its look.
std::string finish_saving(SavedRun& run, const World& world) {
  const State& state = Internals::state(world);
  run.progress = progress_of(world);
  run.settings = state.settings;
  run.bodies = saved_bodies(world, GeometryList(run.geometries));
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    if (!state.links.is_hole(row)) run.links.push_back(saved_link(world, row));
  }
  for (std::size_t row = 0; row < state.joints.rows(); ++row) {
    if (!state.joints.is_hole(row)) run.joints.push_back(saved_joint(world, row));
  }
  run.blobs = state.inflations;
  run.grabs = state.grabs;
  for (const auto& [id, def] : state.walls.entries()) run.walls.emplace_back() = {id, def};
  for (const ForceId id : world.forces()) run.forces.emplace_back() = {id, force_of(world, id)};
  for (const auto& [id, emitter] : state.emitters.roster.entries()) {
    run.emitters.emplace_back() = {id, emitter.def, emitter.wait, emitter.emitted};
  }
  run.caches = caches_of(state);

  JsonWriter json(JsonWriter::Style::kFile);
  write(json, run);
  json.text += '\n';
  if (json.text.size() > limits::kMaxSceneBytes) {
    throw Error("world", "is too large to save: a saved run may be at most 2 GiB");
  }
  return std::move(json.text);
}

}  // namespace

std::string save_run(const World& world) {
  SavedRun run;
  return finish_saving(run, world);
}

std::string save_run(const Scene& scene) {
  check_look(scene);
  SavedRun run{.look = look_alone(scene)};
  return finish_saving(run, scene.world);
}

}  // namespace carom
