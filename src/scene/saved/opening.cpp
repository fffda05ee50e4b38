// From a saved run to a world.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.hpp"
#include "scene/saved/items.hpp"
#include "scene/saved/restoring.hpp"
#include "world/area.hpp"
#include "world/internals.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

void restore_progress(Progress& progress, State& state) {
  state.steps = progress.steps;
  insist(state.steps <= kMaxWholeNumber, "saved_run.steps", "is too large");
  state.epoch = progress.epoch;
  insist(state.epoch.steps <= state.steps && state.epoch.time >= 0 &&
             state.epoch.time <= static_cast<double>(state.epoch.steps) / state.settings.rate * 2,
         "saved_run.epoch", "must be within the run so far");
  insist(time_of(state) == progress.time, "rate", "cannot change in a saved run");
  state.random.skip(progress.made.random_draws);
  state.tally = {.start_energy = progress.energy.start,
                 .lost = progress.energy.lost,
                 .impacts = progress.impacts,
                 .bounds_impulse = progress.bounds_impulse,
                 .virial = progress.virial};
  state.warnings = std::move(progress.warnings);
  state.impacts.list = std::move(progress.last_impacts);
  state.breaks = std::move(progress.last_breaks);
  insist(std::ranges::is_sorted(progress.last_forces, {}, &ActingForce::body),
         "saved_run.last_forces", "must be in order of their bodies' ids");
  state.free_bodies.last = std::move(progress.last_forces);
}

/// What it names may be gone, and the next step then ends its pairings.
Party party_of(const Target& target, const char* field) {
  const Party party = Party::of(target);
  insist(party.target() == target && target.part >= 0 && target.part < 4 &&
             target.kind != Target::Kind::kJoint,
         field, "must be a whole body, wall or link, or a side of the bounds");
  return party;
}

std::vector<Pairing> pairings_of(const char* key, const std::vector<SavedPairing>& saved,
                                 Pairing::Key (Pairing::*order)() const) {
  std::vector<Pairing> pairings;
  for_each_item(key, saved, [&](const SavedPairing& each) {
    const Pairing pairing{party_of(each.a, "a"), party_of(each.b, "b"), each.point};
    insist(pairings.empty() || (pairings.back().*order)() < (pairing.*order)(), "a",
           "must keep the order that the pairs were saved in, with none twice");
    pairings.push_back(pairing);
  });
  return pairings;
}

void restore_events(Progress& progress, State& state) {
  state.events.last = std::move(progress.last_events);
  if (!state.settings.events) return;
  state.events.touching = pairings_of("saved_run.touching", progress.touching, &Pairing::touch_key);
  state.events.overlapping =
      pairings_of("saved_run.overlapping", progress.overlapping, &Pairing::overlap_key);
}

/// The bodies of a run that was edited count as placed by the user.
void settle_in(const SavedRun& run, World& world) {
  const State& state = Internals::state(world);
  for_each_item("bodies", run.bodies, [&](const SavedBody& body) {
    const std::uint32_t row = state.bodies.find(body.id).value();
    const Pose frame{body.disc.position, body.disc.angle};
    check_inside(state.settings, state.bodies.matter[row], state.bodies.geometry[row].get(), frame);
    const Vec2 center = world.center(body.id);
    if (wrap_position(state.settings, center) != center)
      world.set_position(body.id, frame.position);
  });
}

World world_of(SavedRun& run) {
  World world(run.settings);
  restore_fixtures(run, world);
  restore_bodies(run, world);
  restore_links(run, world);
  restore_joints(run, world);
  State& state = Internals::state(world);
  restore_progress(run.progress, state);
  restore_events(run.progress, state);

  // Caches hold only for the very state that they were learned from.
  const bool is_as_saved = hexadecimal(world.hash()) == run.progress.hash;
  const bool has_caches = is_as_saved && run.caches.version == kCachesVersion;
  state.parting_spawns = true;
  if (!is_as_saved) settle_in(run, world);
  if (has_caches) restore_caches(std::move(run.caches), state);

  // An edit is work from outside, like any other change by the user. It is booked as a whole,
  // whatever the hash says, since that leaves out the datum.
  const Energy& saved = run.progress.energy;
  state.tally.added_energy = saved.added;
  book(state, held_energy(state) - (saved.kinetic + saved.potential));
  // Values that each pass may overflow together, and such a run could not be saved again.
  insist(std::isfinite(world.energy().error), "saved_run.energy",
         "is too large to add up, or that of the bodies and links is");
  return world;
}

}  // namespace

Scene open_saved_run(json5::Value root, const SceneOptions& options) {
  SavedRun run;
  read(root, run);
  run.settings.seed = options.seed.value_or(run.settings.seed);
  try {
    check_look(run.look);
    run.look.world = world_of(run);
  } catch (const Error& error) {
    blame(root, error);
  }
  return std::move(run.look);
}

}  // namespace carom
