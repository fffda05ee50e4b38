#include "dynamics/direct_islands.hpp"

#include "base/assert.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

/// Any one, or Movers::kNone. A driven body passes nothing on, so any number of islands may share
/// it.
std::uint32_t free_mover_of(const Interval& interval, const LinkPair& pair) {
  std::uint32_t found = Movers::kNone;
  for_each_mover(interval, pair, [&](std::uint32_t mover) {
    if (!interval.movers.mover[mover].is_driven()) found = mover;
  });
  return found;
}

}  // namespace

void DirectIslands::load(const Interval& interval, DirectIsland::Parts& parts, double substep,
                         SolverBodies& slots, Scratch& scratch) {
  restart_all(interval.arena, islands_, by_slot_);
  parts.on_links.erase_if(
      [&](const LinkPair* pair) { return free_mover_of(interval, *pair) == Movers::kNone; });
  if (parts.between_bodies.empty() && parts.on_links.empty() && parts.articulations.empty()) return;

  by_slot_.resize(slots.count(), kNoIsland);
  const std::uint32_t count = number_islands(interval, parts, scratch.sets);
  islands_.reserve(count);
  while (islands_.size() < count) islands_.emplace_back(interval.arena);

  const auto parts_of = [&](std::uint32_t mover) -> auto& {
    return island_of(interval.movers.mover[mover])->parts;
  };
  for (Contact* const contact : parts.between_bodies)
    parts_of(contact->pair.a).between_bodies.push_back(contact);
  for (LinkPair* const pair : parts.on_links)
    parts_of(free_mover_of(interval, *pair)).on_links.push_back(pair);
  for (const Articulation* articulation : parts.articulations)
    parts_of(articulation->members[0]).articulations.push_back(articulation);
  parts.with_surfaces.erase_if([&](Contact* contact) {
    // A cloth must know its nodes' supports apart from all else: see Batch::solve_cloths().
    const Mover& supported = interval.movers.mover[contact->pair.a];
    if (supported.in_cloth || island_of(supported) == nullptr) return false;
    parts_of(contact->pair.a).with_surfaces.push_back(contact);
    return true;
  });
  for (DirectIsland& island : islands_) island.load(interval, substep, scratch.gatherer, slots);
}

/// Fills in `by_slot_`, and returns how many there are.
std::uint32_t DirectIslands::number_islands(const Interval& interval,
                                            const DirectIsland::Parts& parts, DisjointSets& sets) {
  sets.reset(by_slot_.size());
  const auto join = [&](std::uint32_t one, std::uint32_t other) {
    const std::uint32_t a = interval.movers.mover[one].slot;
    const std::uint32_t b = interval.movers.mover[other].slot;
    CAROM_ASSERT(a < by_slot_.size() && b < by_slot_.size());
    sets.join(a, b);
    by_slot_[a] = by_slot_[b] = 0;
  };
  for (const Contact* contact : parts.between_bodies) join(contact->pair.a, contact->pair.b);
  for (const LinkPair* pair : parts.on_links) {
    for_each_mover(interval, *pair, [&](std::uint32_t mover) {
      if (!interval.movers.mover[mover].is_driven()) join(free_mover_of(interval, *pair), mover);
    });
  }
  for (const Articulation* articulation : parts.articulations) {
    for (const std::uint32_t mover : articulation->members) join(articulation->members[0], mover);
  }

  std::uint32_t count = 0;
  for (std::uint32_t slot = 0; slot < by_slot_.size(); ++slot) {
    if (by_slot_[slot] == kNoIsland) continue;
    const std::uint32_t root = sets.root(slot);
    by_slot_[slot] = root == slot ? count++ : by_slot_[root];
  }
  return count;
}

}  // namespace carom
