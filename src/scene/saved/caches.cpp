#include "scene/saved/caches.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <utility>

#include "dynamics/ladder.hpp"
#include "scene/saved/items.hpp"
#include "world/check.hpp"

namespace carom {
namespace {

void restore_history(const BodyCache& cache, State& state) {
  const History& history = cache.history;
  const auto row = state.bodies.find(cache.body);
  insist(row.has_value(), "body", "is not in this world");
  insist(history.first_contact == kNoContact || history.first_contact < state.contacts.size(),
         "first_contact", "is not among the contacts");
  if (history.batch != kNoBatch)
    check_between("batch", history.batch, 0, kSubstepLadder.size() - 1);
  insist(history.sleeps_in <= state.sleepers.islands.size(), "sleeps_in",
         "is not among the sleeping islands");
  insist(history.leeway >= 0, "leeway", "must be at least 0");
  state.bodies.history[*row] = history;
}

void restore_load(const LinkCache& cache, State& state) {
  const auto row = state.links.find(cache.link);
  insist(row.has_value(), "link", "is not in this world");
  // These two are physical, and are saved with the link.
  LinkLoad& load = state.links.load[*row];
  const LinkLoad physical = std::exchange(load, cache.load);
  load.tension = physical.tension;
  load.reeled = physical.reeled;
}

void restore_load(const JointCache& cache, State& state) {
  const auto row = state.joints.find(cache.joint);
  insist(row.has_value(), "joint", "is not in this world");
  JointLoad& load = state.joints.load[*row];
  const JointLoad physical = std::exchange(load, cache.load);
  load.force = physical.force;
  load.torque = physical.torque;
}

void check_cached_island(const CachedIsland& cached_island, const Bodies& bodies) {
  const std::vector<std::uint32_t>& rows = cached_island.rows;
  insist(std::adjacent_find(rows.begin(), rows.end(), std::greater_equal{}) == rows.end(),
         "solver.cached_island.rows", "must be in rising order");
  const auto lacks_hull = [&](std::uint32_t row) {
    return row < bodies.rows() && bodies.geometry[row] && !bodies.geometry[row]->has_hull;
  };

  insist(std::ranges::none_of(rows, lacks_hull), "solver.cached_island.rows",
         "must be of discs or small convex bodies");
  insist(cached_island.anchors.size() == rows.size(), "solver.cached_island.anchors",
         "must be as many as the rows");
  insist(cached_island.intervals_left == 0 || !rows.empty(), "solver.cached_island.intervals_left",
         "must be 0 without rows");
  insist(cached_island.contacts >= 0, "solver.cached_island.contacts", "must be at least 0");
  insist(cached_island.strain >= 0, "solver.cached_island.strain", "must be at least 0");
}

}  // namespace

Caches caches_of(const State& state) {
  Caches caches{.version = kCachesVersion,
                .parting_spawns = state.parting_spawns,
                .any_pushed = state.bodies.any_pushed,
                .halo_widenings = state.halo_widenings,
                .gas_setbacks = state.gas_setbacks,
                .scenery_version = state.scenery_version,
                .contacts = state.contacts,
                .sleepers = state.sleepers,
                .cached_island = state.cached_island,
                .reactions = state.reactions};
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    if (state.bodies.is_hole(row) || state.bodies.history[row] == History{}) continue;
    caches.bodies.push_back({state.bodies.identity[row].id, state.bodies.history[row]});
  }
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    if (state.links.is_hole(row)) continue;
    caches.links.push_back({state.links.identity[row].id, state.links.load[row]});
  }
  for (std::size_t row = 0; row < state.joints.rows(); ++row) {
    if (state.joints.is_hole(row)) continue;
    caches.joints.push_back({state.joints.identity[row].id, state.joints.load[row]});
  }
  return caches;
}

void restore_caches(Caches caches, State& state) {
  state.parting_spawns = caches.parting_spawns;
  state.bodies.any_pushed |= caches.any_pushed;
  state.halo_widenings = caches.halo_widenings;
  state.gas_setbacks = caches.gas_setbacks;
  state.scenery_version = caches.scenery_version;

  for_each_item("solver.contacts", caches.contacts, [&](const RememberedContact& contact) {
    insist(contact.next == kNoContact || contact.next < state.contacts.size(), "next",
           "must be an earlier contact");
    state.contacts.push_back(contact);
  });
  state.sleepers = std::move(caches.sleepers);
  for_each_item("solver.bodies", caches.bodies,
                [&](const BodyCache& cache) { restore_history(cache, state); });
  for_each_item("solver.links", caches.links,
                [&](const LinkCache& cache) { restore_load(cache, state); });
  for_each_item("solver.joints", caches.joints,
                [&](const JointCache& cache) { restore_load(cache, state); });
  check_cached_island(caches.cached_island, state.bodies);
  state.cached_island = std::move(caches.cached_island);
  state.reactions = std::move(caches.reactions);
}

Words words_for(Packing /*packing*/) {
  static constexpr std::array<std::string_view, 4> kWords{"unknown", "loose", "piled", "jammed"};
  return kWords;
}

// Each of these unpacks its struct, so that a new field in it cannot go unsaved.

Fields fields_of(BodyCache& cache) {
  auto& [first_contact, batch, crowded_for, packing, shrinkings, was_placed, still_checks, tremble,
         sleeps_in, leeway] = cache.history;
  return {required("body", cache.body),
          {"first_contact", first_contact},
          {"batch", batch},
          {"crowded_for", crowded_for},
          {"packing", packing},
          {"shrinkings", shrinkings},
          {"was_placed", was_placed},
          {"still_checks", still_checks},
          {"sleeps_in", sleeps_in},
          {"tremble", tremble},
          {"leeway", leeway}};
}

Fields fields_of(LinkCache& cache) {
  auto& [tension, force, peak, reeled, slack, substep, stretch, earlier_force, debt, is_reeled_in,
         was_adjusted, is_implicit, rings] = cache.load;
  return {required("link", cache.link),
          {"force", force},
          {"peak", peak},
          {"slack", slack},
          {"substep", substep},
          {"stretch", stretch},
          {"earlier_force", earlier_force},
          {"debt", debt},
          {"is_reeled_in", is_reeled_in},
          {"was_adjusted", was_adjusted},
          {"is_implicit", is_implicit},
          {"rings", rings}};
}

Fields fields_of(JointCache& cache) {
  auto& [force, torque, row_forces, peak, stretch, earlier_force, debt, was_adjusted, is_implicit,
         rings, has_snapped] = cache.load;
  return {required("joint", cache.joint), {"row_forces", row_forces},       {"peak", peak},
          {"stretch", stretch},           {"earlier_force", earlier_force}, {"debt", debt},
          {"was_adjusted", was_adjusted}, {"is_implicit", is_implicit},     {"rings", rings},
          {"has_snapped", has_snapped}};
}

Fields fields_of(RememberedContact& contact) {
  auto& [normal_force, tangent_force, compression, substep, rolling_force] = contact.load;
  return {
      required("owner", contact.owner), {"partner", contact.partner}, {"next", contact.next},
      {"feature", contact.feature},     {"normal", normal_force},     {"tangent", tangent_force},
      {"compression", compression},     {"substep", substep},         {"rolling", rolling_force}};
}

Fields fields_of(SleepingIsland& island) {
  auto& [fingerprint, parting_spawns] = island;
  return {{"fingerprint", fingerprint}, {"parting_spawns", parting_spawns}};
}

Fields fields_of(CachedIsland& cached_island) {
  auto& [rows, anchors, fingerprint, intervals_left, contacts, strain] = cached_island;
  return {{"rows", rows},
          {"anchors", anchors},
          {"fingerprint", fingerprint},
          {"intervals_left", intervals_left},
          {"contacts", contacts},
          {"strain", strain}};
}

Fields fields_of(Reaction& reaction) {
  return {required("body", reaction.body),
          {"acceleration", reaction.acceleration},
          {"angular_acceleration", reaction.angular_acceleration}};
}

Fields fields_of(Caches& caches) {
  return {{"version", caches.version},
          {"parting_spawns", caches.parting_spawns},
          {"any_pushed", caches.any_pushed},
          {"halo_widenings", caches.halo_widenings},
          {"gas_setbacks", caches.gas_setbacks},
          {"scenery_version", caches.scenery_version},
          {"bodies", caches.bodies},
          {"links", caches.links},
          {"joints", caches.joints},
          {"contacts", caches.contacts},
          {"sleeping_islands", caches.sleepers.islands},
          {"sleeping_contacts", caches.sleepers.contacts},
          {"cached_island", caches.cached_island},
          {"reactions", caches.reactions}};
}

void read(json5::Value value, Caches& out) {
  const std::optional<json5::Value> version = find_key(value, "version");
  if (version && version->number() == kCachesVersion) read_object(value, fields_of(out));
}

}  // namespace carom
