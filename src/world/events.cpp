// What happened in the last step, and what touches and overlaps what now.
#include <carom/world.hpp>

#include <algorithm>

#include "base/sort.hpp"
#include "events/contact_finder.hpp"
#include "events/event_tracker.hpp"
#include "events/sensing.hpp"
#include "world/data.hpp"
#include "world/query_tables.hpp"

namespace carom {
namespace {

/// Calls `visit(row, tiles)` for each copy of a body that may come within `reach` of this one's
/// centre.
void for_each_body_near(const State& state, LazyIndex& index, std::uint32_t row, double reach,
                        const auto& visit) {
  index.search(BodyTable{state}, Extent::around(state.bodies.motion[row].position, reach),
               Wrapping(state.settings), [&](std::uint64_t item, Vec2 tiles) {
                 const auto other = static_cast<std::uint32_t>(item);
                 if (other != row && !state.bodies.is_hole(other)) visit(other, tiles);
               });
}

/// Those of a body, and for a fixed one also others of its neighbours.
std::vector<Touching> touching_near(const State& state, QueryIndexes& queries,
                                    ContactIndexes& indexes, std::uint32_t row) {
  indexes.refresh(state);
  const Bodies& bodies = state.bodies;
  const bool is_fixed = bodies.matter[row].fixed;
  const double reach = ContactFinder::reach_of(bodies, row);
  std::vector<Touching> pieces;
  ContactFinder finder;
  finder.begin(state, indexes, pieces);
  finder.try_scenery(row);

  std::vector<std::uint32_t> rows;
  for_each_body_near(state, queries.bodies, row, reach, [&](std::uint32_t other, Vec2 tiles) {
    if (is_fixed) return rows.push_back(other);
    if (!bodies.matter[other].fixed) finder.try_bodies(row, other, tiles);
  });
  std::vector<std::uint32_t> links;
  queries.solid_links.search(LinkTable{state}, Extent::around(bodies.motion[row].position, reach),
                             Wrapping(state.settings), [&](std::uint64_t item, Vec2 tiles) {
                               const auto link = static_cast<std::uint32_t>(item >> 32U);
                               if (state.links.is_hole(link)) return;
                               if (is_fixed) return links.push_back(link);
                               finder.try_link(link, row, -tiles);
                             });
  // Each of these searches finds all of the copies.
  sort_and_thin(rows);
  sort_and_thin(links);
  for (const std::uint32_t other : rows) finder.try_scenery(other);
  for (const std::uint32_t link : links) finder.try_link_with_scenery(link);
  join_pieces(pieces);
  return pieces;
}

}  // namespace

void World::set_events(bool events) {
  State& state = data_->state;
  if (state.settings.events == events) return;
  state.settings.events = events;
  state.events.touching = {};
  state.events.overlapping = {};
  data_->events.reset();
}

std::span<const WorldEvent> World::events() const { return data_->state.events.last; }

std::vector<BodyContact> World::contacts(BodyId body) const {
  const State& state = data_->state;
  const std::uint32_t row = data_->row(body);
  std::vector<BodyContact> contacts;
  for (const Touching& it : touching_near(state, data_->indexes, *data_->contact_indexes, row)) {
    if (it.a == Party::of(body)) contacts.push_back({it.b.target(), it.point, it.normal, it.force});
    if (it.b == Party::of(body))
      contacts.push_back({it.a.target(), it.point, -it.normal, it.force});
  }
  return contacts;
}

std::vector<BodyId> World::overlaps(BodyId sensor) const {
  const State& state = data_->state;
  const Bodies& bodies = state.bodies;
  const std::uint32_t own = data_->row(sensor);
  std::vector<std::uint32_t> rows;
  for_each_sensor(bodies, own, [&](const Collider& collider) {
    const double reach = collider.radius * (1 + kNear);
    for_each_body_near(state, data_->indexes.bodies, own, reach,
                       [&](std::uint32_t row, Vec2 tiles) {
                         if (can_sense(state, own, row) &&
                             SensorPair(bodies, own, collider, row, tiles)
                                 .overlaps(state.events.senses(sensor, bodies.identity[row].id)))
                           rows.push_back(row);
                       });
  });
  sort_and_thin(rows);
  std::vector<BodyId> found;
  found.reserve(rows.size());
  for (const std::uint32_t row : rows) found.push_back(bodies.identity[row].id);
  return found;
}

}  // namespace carom
