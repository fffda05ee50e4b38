#include "dynamics/blocks.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/runs.hpp"

namespace carom {
namespace {

// The cosine between two normals, below which they oppose each other. A right angle does not.
constexpr double kWedging = -1e-3;

/// Any one, or Movers::kNone. A driven body passes nothing on, so any number of blocks may share
/// it.
std::uint32_t free_mover_of(const Interval& interval, const Contact& contact) {
  std::uint32_t found = Movers::kNone;
  contact.for_each_mover(interval, [&](std::uint32_t mover) {
    if (!interval.movers.mover[mover].is_driven()) found = mover;
  });
  return found;
}

/// Surfaces that oppose each other would take thousands of sweeps to agree, and so would the two
/// ends of a face.
bool is_wedged(const Interval& interval, std::span<Contact* const> of_one_body) {
  if (of_one_body.size() < 2) return false;
  if (of_one_body[0]->manifold != nullptr) return true;
  const auto normal_of = [&](const Contact* contact) {
    return proximity(interval, contact->pair, 0).normal;
  };
  // The normals that turn farthest to either side of the first.
  const Vec2 first = normal_of(of_one_body[0]);
  Vec2 left = first;
  Vec2 right = first;
  for (const Contact* contact : of_one_body.subspan(1)) {
    const Vec2 normal = normal_of(contact);
    Vec2& side = cross(first, normal) > 0 ? left : right;
    if (dot(first, normal) < dot(first, side)) side = normal;
  }
  return std::min({dot(left, right), dot(first, left), dot(first, right)}) < kWedging;
}

}  // namespace

void Blocks::load(const Interval& interval, ArenaList<Contact*>& contacts,
                  std::span<const Articulation* const> articulations, double substep,
                  SolverBodies& slots, Scratch& scratch) {
  blocks_.restart(interval.arena);
  by_slot_.restart(interval.arena, slots.count(), kNoBlock);
  contacts.erase_if(
      [&](const Contact* contact) { return free_mover_of(interval, *contact) == Movers::kNone; });
  join(interval, contacts, articulations, scratch.sets);
  std::uint32_t count = 0;
  for (std::uint32_t slot = 0; slot < by_slot_.size(); ++slot) {
    if (by_slot_[slot] == kNoBlock) continue;
    const std::uint32_t root = scratch.sets.root(slot);
    by_slot_[slot] = root == slot ? count++ : by_slot_[root];
  }
  if (count == 0) return;
  blocks_.reserve(count);
  while (blocks_.size() < count) blocks_.emplace_back(interval.arena);

  contacts.erase_if([&](Contact* contact) {
    const Mover& body = interval.movers.mover[free_mover_of(interval, *contact)];
    Block* const block = block_of(body);
    // A cloth must know its nodes' supports apart from all else: see Batch::solve_cloths().
    if (block == nullptr || (contact->kind == Contact::Kind::kSurface && body.in_cloth))
      return false;
    block->contacts.push_back(contact);
    return true;
  });
  for (const Articulation* articulation : articulations)
    block_of(interval.movers.mover[articulation->members[0]])
        ->articulations.push_back(articulation);
  for (Block& block : blocks_) block.load(interval, substep, scratch.gatherer, slots);
}

/// Also marks in `by_slot_` the bodies that need a block.
void Blocks::join(const Interval& interval, std::span<Contact* const> contacts,
                  std::span<const Articulation* const> articulations, DisjointSets& sets) {
  sets.reset(by_slot_.size());
  const auto join_free = [&](std::uint32_t one, std::uint32_t other) {
    if (interval.movers.mover[other].is_driven()) return;
    const std::uint32_t a = interval.movers.mover[one].slot;
    const std::uint32_t b = interval.movers.mover[other].slot;
    CAROM_ASSERT(a < by_slot_.size() && b < by_slot_.size());
    sets.join(a, b);
    by_slot_[a] = by_slot_[b] = 0;
  };
  const auto subject = [](const Contact* each) { return std::pair(each->kind, each->pair.a); };
  for_each_run(contacts, subject, [&](std::span<Contact* const> run) {
    const std::uint32_t first = run[0]->pair.a;
    if (run[0]->kind == Contact::Kind::kSurface) {
      if (!interval.movers.mover[first].in_cloth && is_wedged(interval, run))
        join_free(first, first);
      return;
    }
    for (const Contact* contact : run) {
      const std::uint32_t free = free_mover_of(interval, *contact);
      contact->for_each_mover(interval, [&](std::uint32_t mover) { join_free(free, mover); });
    }
  });
  for (const Articulation* articulation : articulations) {
    for (const std::uint32_t mover : articulation->members)
      join_free(articulation->members[0], mover);
  }
}

}  // namespace carom
