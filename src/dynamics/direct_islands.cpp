#include "dynamics/direct_islands.hpp"

#include "base/assert.hpp"
#include "joints/link_encounter.hpp"

namespace carom {

void DirectIslands::load(const Interval& interval, DirectIsland::Parts& parts, double substep,
                         SolverBodies& slots, Scratch& scratch) {
  restart_all(interval.arena, islands_, by_slot_);
  if (parts.between_bodies.empty() && parts.on_links.empty() && parts.articulations.empty()) return;
  const auto body = [&](std::uint32_t mover) -> const Mover& {
    return interval.movers.mover[mover];
  };
  // A driven body passes nothing on, so any number of islands may share it.
  const auto free_mover_of = [&](const LinkPair& pair) {
    std::uint32_t found = Movers::kNone;
    for_each_mover(interval, pair,
                   [&](std::uint32_t mover) { found = body(mover).is_driven() ? found : mover; });
    return found;
  };
  parts.on_links.erase_if(
      [&](const LinkPair* pair) { return free_mover_of(*pair) == Movers::kNone; });

  const std::uint32_t count = slots.spare_slot(0);
  scratch.sets.reset(count);
  by_slot_.resize(count, kNoIsland);
  const auto join = [&](std::uint32_t a, std::uint32_t b) {
    CAROM_ASSERT(body(a).slot < count && body(b).slot < count);
    scratch.sets.join(body(a).slot, body(b).slot);
    by_slot_[body(b).slot] = by_slot_[body(a).slot] = 0;
  };
  for (const Contact* contact : parts.between_bodies) join(contact->pair.a, contact->pair.b);
  for (const LinkPair* pair : parts.on_links) {
    for_each_mover(interval, *pair, [&](std::uint32_t mover) {
      if (!body(mover).is_driven()) join(free_mover_of(*pair), mover);
    });
  }
  for (const Articulation* articulation : parts.articulations) {
    for (const std::uint32_t mover : articulation->members) join(articulation->members[0], mover);
  }

  std::uint32_t islands = 0;
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    if (by_slot_[slot] == kNoIsland) continue;
    const std::uint32_t root = scratch.sets.root(slot);
    by_slot_[slot] = root == slot ? islands++ : by_slot_[root];
  }
  islands_.reserve(islands);
  while (islands_.size() < islands) islands_.emplace_back(interval.arena);

  const auto parts_of = [&](std::uint32_t mover) -> auto& { return island_of(body(mover))->parts; };
  for (Contact* const contact : parts.between_bodies)
    parts_of(contact->pair.a).between_bodies.push_back(contact);
  for (LinkPair* const pair : parts.on_links)
    parts_of(free_mover_of(*pair)).on_links.push_back(pair);
  for (const Articulation* articulation : parts.articulations)
    parts_of(articulation->members[0]).articulations.push_back(articulation);
  parts.with_surfaces.erase_if([&](Contact* contact) {
    // A cloth must know its nodes' supports apart from all else: see Batch::solve_cloths().
    const Mover& supported = body(contact->pair.a);
    if (supported.in_cloth || island_of(supported) == nullptr) return false;
    parts_of(contact->pair.a).with_surfaces.push_back(contact);
    return true;
  });
  for (DirectIsland& island : islands_) island.load(interval, substep, scratch.gatherer, slots);
}

}  // namespace carom
