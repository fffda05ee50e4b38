#include "scene/saved/restoring.hpp"

#include <algorithm>
#include <memory>

#include "base/numbers.hpp"
#include "scene/saved/items.hpp"
#include "state/frames.hpp"
#include "world/area.hpp"
#include "world/internals.hpp"
#include "world/joints.hpp"
#include "world/links.hpp"

namespace carom {
namespace {

constexpr const char* kIdRule = "must be unique, and one that the world gave out";

// These lie well beyond what a definition may ask for and a run can make of it, and well short of
// where an energy would overflow.
constexpr double kMostCarried = 1e60;   // A coordinate, a velocity or a spin.
constexpr double kMostDerived = 1e100;  // A stiffness, damping, pressure or area.
constexpr double kMostSquared = 1e180;  // An inertia for each unit of mass, or its inverse.

/// Numbers count up, and stay below how many were `made`.
void check_number(std::uint64_t number, std::uint64_t next, std::uint64_t made) {
  insist(number >= next && number < made && made <= kMaxWholeNumber, "number",
         "must count up, and stay below the count in saved_run.made");
}

/// Makes `id` the next that the roster gives out.
void prepare(auto& roster, auto id, std::uint64_t made) {
  insist(id.value > roster.ever_made() && id.value <= made, "id", kIdRule);
  roster.skip_to(id.value - 1);
}

/// A run may carry a body beyond what a definition may ask for, so its motion has wider limits.
void check_saved_body(const DiscDef& disc, const Solid& solid, const WorldDef& settings) {
  check_magnitude("position", disc.position, kMostCarried);
  check_magnitude("velocity", disc.velocity, kMostCarried);
  check_magnitude("spin", disc.spin, kMostCarried);
  BodyDef at_rest = disc;
  at_rest.angle = 0;
  if (!disc.fixed) at_rest.velocity = {};
  if (!disc.fixed && disc.rotates) at_rest.spin = 0;
  // A long body fits between walls at some angles only, and may be wedged a little too tightly.
  WorldDef roomy = settings;
  if (solid.geometry && is_walled(settings)) roomy.bounds.type = BoundsType::kOpen;
  check_body(at_rest, solid, roomy);
}

std::vector<Solid> solids_of(const std::vector<SavedGeometry>& geometries) {
  std::vector<Solid> solids;
  std::size_t corners = 0;
  for_each_item("geometries", geometries, [&](const SavedGeometry& geometry) {
    solids.push_back(make_solid(geometry.shapes, 1, true));
    check_room("shapes", corners, corner_count(solids.back()), limits::kMaxCornersInWorld,
               "corners");
    corners += corner_count(solids.back());
  });
  return solids;
}

Solid saved_solid(const SavedBody& body, const std::vector<Solid>& solids) {
  insist(!body.geometry || *body.geometry < solids.size(), "geometry",
         "must be the place of one of the geometries, counted from 0");
  Solid solid = body.geometry ? solids[*body.geometry] : disc_solid(body.disc.radius, 1);
  solid.mass *= body.disc.density.value_or(1);
  if (body.unit_inertia) {
    check_positive("unit_inertia", *body.unit_inertia, 1 / kMostSquared, kMostSquared);
    solid.unit_inertia = *body.unit_inertia;
  }
  return solid;
}

/// The saved centre holds only while it agrees with the position, which an edit may have changed.
Vec2 saved_center(const SavedBody& body, const Geometry* geometry) {
  const Pose frame{body.disc.position, body.disc.angle};
  if (body.center && place_of(geometry, {}, {*body.center, frame.angle}) == frame.position) {
    return *body.center;
  }
  return center_of(geometry, frame);
}

void restore_life(const SavedLife& life, BodyId body, std::vector<Life>& lives) {
  insist(life.death > life.birth, "life.death", "must come after the birth");
  SharedRamp ramp = lives.empty() ? nullptr : lives.back().ramp;
  if (life.ramp.empty()) {
    ramp = nullptr;
  } else if (!ramp || *ramp != life.ramp) {
    ramp = std::make_shared<const std::vector<Color>>(life.ramp);
  }
  lives.push_back({body, life.birth, life.death, life.fade, std::move(ramp)});
}

void restore_body(const SavedBody& body, const Solid& solid, State& state, Names& names) {
  const DiscDef& disc = body.disc;
  names.bodies.check_free(disc.name);
  check_saved_body(disc, solid, state.settings);
  check_corners("geometry", state.bodies, solid);
  insist(state.bodies.revive(body.id, body.number), "id", kIdRule);

  const Vec2 center = saved_center(body, solid.geometry.get());
  const std::uint32_t row =
      add_row(state, disc, solid, {center, disc.velocity, disc.angle, disc.spin}, body.drift);
  Matter& matter = state.bodies.matter[row];
  matter.filter.family = body.family;
  state.bodies.previous[row] = body.previous;
  const bool is_pushed = body.push.force != Vec2{} || body.push.torque != 0;
  if (is_pushed && matter.is_free()) state.bodies.push.edit(row, state.bodies.rows()) = body.push;
  state.bodies.any_pushed |= is_pushed;
  state.bodies.identity[row].was_emitted = body.emitted;
  names.bodies.set(body.id, disc.name);
  if (body.life) restore_life(*body.life, body.id, state.emitters.lives);
}

void restore_link(const SavedLink& saved, State& state, Names& names) {
  const RodDef& def = saved.def;
  names.links.check_free(def.name);
  NewLink made = link_between(def, saved.type, state);
  Link& link = made.link;
  run_through(link, saved.through);
  link.shift = saved.shift;
  link.length = def.length.value_or(-1);
  link.stiffness = saved.stiffness;
  link.damping = saved.damping;
  link.filter.family = saved.family;
  made.identity.is_woven = saved.woven;
  check_rest_length(link.type, link.length);
  check_magnitude("shift", link.shift, kMostCarried);
  check_between("stiffness", link.stiffness, 0, kMostDerived);
  check_between("damping", link.damping, 0, kMostDerived);
  insist(saved.reeled >= 0, "reeled", "must be at least 0");
  insist(state.links.revive(saved.id, saved.number), "id", kIdRule);

  names.links.set(insert_link(state, made), def.name);
  state.links.load.back().reeled = saved.reeled;
  state.links.load.back().tension = saved.tension;
}

void restore_joint(const SavedJoint& saved, State& state, Names& names) {
  JointDef def = saved.def;
  def.from = saved.from.body;
  def.to = saved.to.body;
  names.joints.check_free(def.name);
  Joint joint = joint_like(state, saved.type, def);
  joint.from = saved.from;
  joint.to = saved.to;
  joint.shift = saved.shift;
  joint.rest_angle = saved.rest_angle;
  joint.first_angle = saved.first_angle;
  joint.stiffness = saved.stiffness;
  joint.damping = saved.damping;
  check_magnitude("from.at", joint.from.at, kMostCarried);
  check_magnitude("to.at", joint.to.at, kMostCarried);
  check_magnitude("shift", joint.shift, kMostCarried);
  check_magnitude("rest_angle", joint.rest_angle, kMostDerived);
  check_magnitude("first_angle", joint.first_angle, kMostDerived);
  check_between("stiffness", joint.stiffness, 0, kMostDerived);
  check_between("damping", joint.damping, 0, kMostDerived);
  if (joint.has_spring()) check_belongs("stiffness", joint.type, joint.type != JointType::kGear);
  if (joint.slides() || saved.axis != Vec2{}) {
    check_belongs("axis", joint.type, joint.slides());
    joint.axis = direction_of("axis", saved.axis);
  }
  insist(state.joints.revive(saved.id, saved.number), "id", kIdRule);

  insert_joint(state, names, joint, def);
  state.joints.load.back().force = saved.force;
  state.joints.load.back().torque = saved.torque;
}

void restore_blob(const Inflation& gas, State& state) {
  const std::size_t count = gas.nodes.size();
  insist(count >= 3 && gas.skin.size() == count, "skin",
         "must have one link for each of 3 or more nodes");
  check_positive("rest_area", gas.rest_area, 1 / kMostDerived, kMostDerived);
  check_between("pressure", gas.pressure, 0, kMostDerived);
  insist(gas.damping >= 0, "damping", "must be at least 0");
  for (std::size_t side = 0; side < count; ++side) {
    const auto row = state.links.find(gas.skin[side]);
    insist(row && gas.nodes[side] && !state.links.identity[*row].skin_of &&
               state.links.all[*row].type == LinkType::kSpring &&
               state.links.all[*row].from.body == gas.nodes[side] &&
               state.links.all[*row].to.body == gas.nodes[(side + 1) % count],
           "skin", "must be springs of its own that join each node to the next");
    state.links.identity[*row].skin_of = gas.skin.front();
  }
  state.inflations.push_back(gas);
}

/// Fills the Bodies, Links or Joints, by `restore(item)`, so that their ids go on as they would
/// have.
template <typename Table, typename Ids, typename Item>
void revive_all(Table& table, const char* key, const std::vector<Item>& items, const char* ids_key,
                const Ids& ids, std::uint64_t made, const auto& restore) {
  check_room(key, table, items.size());
  insist(table.begin_revival(ids, items.size()), ids_key, "does not fit those that were saved");
  for_each_item(key, items, [&](const Item& item) {
    check_number(item.number, table.ever_made(), made);
    restore(item);
  });
  table.skip_to(made);
}

}  // namespace

void restore_fixtures(const SavedRun& run, World& world) {
  State& state = Internals::state(world);
  const Made& made = run.progress.made;
  // So that the ids to come fit in a double.
  insist(std::max({made.walls, made.forces, made.emitters}) < kMaxWholeNumber / 2, "saved_run.made",
         "is too large");
  check_room("walls", 0, run.walls.size(), limits::kMaxWalls, "walls");
  check_room("forces", 0, run.forces.size(), limits::kMaxForces, "forces");
  check_room("emitters", 0, run.emitters.size(), limits::kMaxEmitters, "emitters");
  for_each_item("walls", run.walls, [&](const SavedWall& wall) {
    prepare(state.walls, wall.id, made.walls);
    world.add_wall(wall.def);
  });
  for_each_item("forces", run.forces, [&](const SavedForce& force) {
    prepare(state.forces.all, force.id, made.forces);
    add_force(world, force.def);
  });
  for_each_item("emitters", run.emitters, [&](const SavedEmitter& saved) {
    prepare(state.emitters.roster, saved.id, made.emitters);
    check_not_negative("wait", saved.wait);
    Emitter& emitter = *state.emitters.roster.find(world.add_emitter(saved.def));
    emitter.wait = saved.wait;
    emitter.emitted = saved.emitted;
  });
  state.walls.skip_to(made.walls);
  state.forces.all.skip_to(made.forces);
  state.emitters.roster.skip_to(made.emitters);
  state.families = made.families;
}

void restore_bodies(const SavedRun& run, World& world) {
  State& state = Internals::state(world);
  const std::vector<Solid> solids = solids_of(run.geometries);
  state.bodies.expect(run.bodies.size());
  revive_all(state.bodies, "bodies", run.bodies, "saved_run.body_ids", run.progress.body_ids,
             run.progress.made.bodies, [&](const SavedBody& body) {
               restore_body(body, saved_solid(body, solids), state, Internals::names(world));
             });
  for_each_item("grabs", run.grabs, [&](const Grab& grab) {
    world.grab(grab.body, grab.pointer);
    state.grabs.back().offset = grab.offset;
    // With room for the rounding of a hold on its very tip.
    if (length(grab.arm) > 2 * state.bodies.matter[state.bodies.find(grab.body).value()].radius)
      throw Error("arm", "reaches beyond the body");
    state.grabs.back().arm = grab.arm;
  });
}

void restore_links(const SavedRun& run, World& world) {
  State& state = Internals::state(world);
  revive_all(state.links, "links", run.links, "saved_run.link_ids", run.progress.link_ids,
             run.progress.made.links,
             [&](const SavedLink& link) { restore_link(link, state, Internals::names(world)); });
  for_each_item("blobs", run.blobs, [&](const Inflation& gas) { restore_blob(gas, state); });
}

void restore_joints(const SavedRun& run, World& world) {
  State& state = Internals::state(world);
  revive_all(state.joints, "joints", run.joints, "saved_run.joint_ids", run.progress.joint_ids,
             run.progress.made.joints, [&](const SavedJoint& joint) {
               restore_joint(joint, state, Internals::names(world));
             });
}

}  // namespace carom
