#include "scene/saved/restoring.hpp"

#include <algorithm>
#include <memory>

#include "base/numbers.hpp"
#include "scene/saved/items.hpp"
#include "world/internals.hpp"
#include "world/links.hpp"

namespace carom {
namespace {

constexpr const char* kIdRule = "must be unique, and one that the world gave out";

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

/// A run may carry a body beyond what a definition may ask for, so only its matter is checked.
void check_matter(const DiscDef& disc, const WorldDef& settings) {
  DiscDef at_rest = disc;
  at_rest.angle = 0;
  if (!disc.fixed) at_rest.velocity = {};
  if (!disc.fixed && disc.rotates) at_rest.spin = 0;
  check_disc(at_rest, settings);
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

void restore_body(const SavedBody& body, State& state, Names& names) {
  const DiscDef& disc = body.disc;
  names.bodies.check_free(disc.name);
  check_matter(disc, state.settings);
  insist(state.bodies.revive(body.id, body.number), "id", kIdRule);

  Matter matter = matter_of(disc, state.settings);
  matter.filter.family = body.family;
  const std::uint32_t row =
      state.bodies.add({disc.position, disc.velocity, disc.angle, disc.spin}, matter);
  state.bodies.previous[row] = body.previous;
  if (matter.is_free()) state.bodies.push[row] = body.push;
  state.bodies.any_pushed |= body.push.force != Vec2{} || body.push.torque != 0;
  Identity& identity = state.bodies.identity[row];
  identity.color = disc.color;
  identity.has_own_restitution = disc.restitution.has_value();
  identity.has_own_friction = disc.friction.has_value();
  identity.was_emitted = body.emitted;

  names.bodies.set(body.id, disc.name);
  if (!disc.motion.empty()) state.drives[body.id] = {body.drift, disc.motion};
  if (disc.pulse) state.pulses[body.id] = *disc.pulse;
  if (body.life) restore_life(*body.life, body.id, state.emitters.lives);
}

void restore_link(const SavedLink& saved, State& state, Names& names) {
  const RodDef& def = saved.def;
  names.links.check_free(def.name);
  check_ends(state, def.from, def.to, def.solid);
  NewLink made = link_like(def, saved.type, state.settings);
  Link& link = made.link;
  link.solid = def.solid;
  link.collides = def.collides;
  link.from = def.from;
  link.to = def.to;
  link.shift = saved.shift;
  link.length = def.length.value_or(-1);
  link.stiffness = saved.stiffness;
  link.damping = saved.damping;
  link.filter.family = saved.family;
  made.identity.is_woven = saved.woven;
  insist(link.length > 0 || (link.length == 0 && link.type == LinkType::kSpring), "length",
         "must be above 0");
  insist(link.stiffness >= 0, "stiffness", "must be at least 0");
  insist(link.damping >= 0, "damping", "must be at least 0");
  insist(saved.reeled >= 0, "reeled", "must be at least 0");
  insist(state.links.revive(saved.id, saved.number), "id", kIdRule);

  names.links.set(insert_link(state, made), def.name);
  state.links.load.back().reeled = saved.reeled;
  state.links.load.back().tension = saved.tension;
}

void restore_blob(const Inflation& gas, State& state) {
  const std::size_t count = gas.nodes.size();
  insist(count >= 3 && gas.skin.size() == count, "skin",
         "must have one link for each of 3 or more nodes");
  insist(gas.rest_area > 0, "rest_area", "must be above 0");
  insist(gas.pressure >= 0, "pressure", "must be at least 0");
  insist(gas.damping >= 0, "damping", "must be at least 0");
  for (std::size_t side = 0; side < count; ++side) {
    const auto row = state.links.find(gas.skin[side]);
    insist(row && gas.nodes[side] && !state.links.identity[*row].skin_of &&
               state.links.link[*row].type == LinkType::kSpring &&
               state.links.link[*row].from.body == gas.nodes[side] &&
               state.links.link[*row].to.body == gas.nodes[(side + 1) % count],
           "skin", "must be springs of its own that join each node to the next");
    state.links.identity[*row].skin_of = gas.skin.front();
  }
  state.inflations.push_back(gas);
}

}  // namespace

void restore_fixtures(const SavedRun& run, World& world) {
  State& state = Internals::state(world);
  const Made& made = run.progress.made;
  // So that the ids to come fit in a double.
  insist(std::max({made.walls, made.forces, made.emitters}) < kMaxWholeNumber / 2, "saved_run.made",
         "is too large");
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
  Bodies& bodies = state.bodies;
  const std::uint64_t made = run.progress.made.bodies;
  check_room("bodies", bodies, run.bodies.size());
  insist(bodies.begin_revival(run.progress.body_ids, run.bodies.size()), "saved_run.body_ids",
         "does not fit the bodies");
  bodies.expect(run.bodies.size());
  for_each_item("bodies", run.bodies, [&](const SavedBody& body) {
    check_number(body.number, bodies.ever_made(), made);
    restore_body(body, state, Internals::names(world));
  });
  bodies.skip_to(made);

  for_each_item("grabs", run.grabs, [&](const Grab& grab) {
    world.grab(grab.body, grab.pointer);
    state.grabs.back().offset = grab.offset;
  });
}

void restore_links(const SavedRun& run, World& world) {
  State& state = Internals::state(world);
  Links& links = state.links;
  const std::uint64_t made = run.progress.made.links;
  check_room("links", links, run.links.size());
  insist(links.begin_revival(run.progress.link_ids, run.links.size()), "saved_run.link_ids",
         "does not fit the links");
  for_each_item("links", run.links, [&](const SavedLink& link) {
    check_number(link.number, links.ever_made(), made);
    restore_link(link, state, Internals::names(world));
  });
  links.skip_to(made);
  for_each_item("blobs", run.blobs, [&](const Inflation& gas) { restore_blob(gas, state); });
}

}  // namespace carom
