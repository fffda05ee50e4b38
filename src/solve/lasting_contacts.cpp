#include "solve/lasting_contacts.hpp"

#include <algorithm>
#include <utility>

#include "solve/links/link_plan.hpp"
#include "solve/thresholds.hpp"

namespace carom {
namespace {

/// In the units of a Budget, for a batch that is yet to be loaded. Forces and frames add their own.
std::uint64_t work_of_slice(const Leg& leg, const Batch& batch) {
  std::uint64_t work =
      16 + batch.members.size() / 2 + batch.between_bodies.size() + 4 * batch.with_surfaces.size();
  if (batch.settled) work += leg.neighbours.settled_count() / 2 + batch.settled->contacts.size();
  for (const Assembly* assembly : batch.assemblies) {
    work += assembly->links.size();
  }
  return work;
}

}  // namespace

void LastingContacts::survey_links(const Leg& leg) {
  assemblies_.find(leg);
  any_tangled_ = leg.state.parting_spawns && tangles_.find(leg, assemblies_);
}

void LastingContacts::begin(const Leg& leg, const Shortlist& shortlist) {
  restart_all(leg.arena, batches_, rungs_);
  slicing_.restart(leg.arena);
  for (SliceForce* const force : forces()) force->enrol(leg, slicing_);
  rod_slicing_.enrol(leg, assemblies_, slicing_);
  const bool links_overlap = plan_link_contacts(leg, slicing_);
  plan_.make(leg, shortlist);
  repair_.run(leg, plan_);
  if (!plan_.between_bodies().empty() || !plan_.with_surfaces().empty() ||
      slicing_.any_tethered() || leg.is_settled(0)) {
    begin_batches(leg);
  }
  if (plan_.overlapping().empty() && !links_overlap && !any_tangled_)
    leg.state.parting_spawns = false;
}

void LastingContacts::begin_batches(const Leg& leg) {
  slicing_.choose(leg, plan_);
  give_out_batches(leg);
  fill_batches(leg);
  if (leg.is_settled(0)) hand_settled_to_batch(leg);
  lend_heaps();
  for (const std::uint8_t rung : rungs_) {
    leg.budget.plan(work_of_slice(leg, batch(rung)) * kSliceLadder[rung]);
    batch(rung).load(leg, rung, forces());
  }
  forget_placings(leg);
  for (const std::uint8_t rung : rungs_) batch(rung).begin_slice(leg);
}

/// The first is lent the first Heap. So it goes to any settled bodies, whose packed contacts are
/// there, or else to the largest island, which made room there.
void LastingContacts::give_out_batches(const Leg& leg) {
  const std::span<const Island> islands = slicing_.islands();
  const auto first =
      leg.is_settled(0) ? islands.begin() : std::ranges::max_element(islands, {}, &Island::members);
  places_.fill(kNoBatch);
  if (first == islands.end()) return;
  places_[first->rung] = 0;
  std::uint8_t next = 1;
  for (const Island& island : islands) {
    if (places_[island.rung] == kNoBatch) places_[island.rung] = next++;
    if (std::find(rungs_.begin(), rungs_.end(), island.rung) == rungs_.end())
      rungs_.push_back(island.rung);
  }
  batches_.reserve(next);
  while (batches_.size() < next) batches_.emplace_back(leg.arena);
}

void LastingContacts::fill_batches(const Leg& leg) {
  std::vector<Mover>& movers = leg.movers.mover;
  for (std::uint32_t index = leg.neighbours.settled_count(); index < movers.size(); ++index) {
    if (movers[index].is_sliced()) batch(movers[index].batch).members.push_back(index);
  }
  for (Contact& contact : plan_.between_bodies()) {
    batch(movers[contact.pair.a].batch).between_bodies.push_back(&contact);
  }
  for (const Contact& contact : plan_.with_surfaces()) {
    batch(movers[contact.pair.a].batch).with_surfaces.push_back(&contact);
  }

  for (const Assembly& assembly : assemblies_.all()) {
    batch(movers[assembly.members[0]].batch).assemblies.push_back(&assembly);
  }

  for (const Pair& pair : leg.neighbours.body_pairs()) {
    if (!pair.held) movers[pair.a].exposed = movers[pair.b].exposed = true;
  }
  for (const Pair& pair : leg.neighbours.surface_pairs()) {
    if (!pair.held) movers[pair.a].exposed = true;
  }
}

/// The batch's heap is then theirs alone, and any other contact makes guests of its bodies.
void LastingContacts::hand_settled_to_batch(const Leg& leg) {
  std::vector<Mover>& movers = leg.movers.mover;
  const Packing packing{movers[0].batch, movers[0].calm};
  const bool are_packed = std::exchange(packing_, packing) == packing;
  if (!are_packed) settled_ = plan_.hold_settled(leg);
  has_noted_settled_ = are_packed;

  Batch& theirs = batch(packing.rung);
  theirs.settled = {settled_, are_packed};
  for (const Contact* contact : theirs.between_bodies) {
    for (const std::uint32_t mover : {contact->pair.a, contact->pair.b}) {
      movers[mover].anchored = true;
      movers[mover].leans = leg.is_settled(mover);
    }
  }
}

void LastingContacts::lend_heaps() {
  const auto wanted = static_cast<std::size_t>(std::count_if(
      batches_.begin(), batches_.end(), [](const Batch& batch) { return batch.wants_heap(); }));
  if (heaps_.size() < wanted) heaps_.resize(wanted);
  Heap* next = heaps_.data();
  for (Batch& batch : batches_) {
    if (batch.wants_heap()) batch.heap = next++;
  }
}

void LastingContacts::finish(const Leg& leg) {
  for (const std::uint8_t rung : rungs_) batch(rung).finish(leg);
  governor_.run(leg, slicing_, batches_);
  remember_loads(leg);
}

void LastingContacts::remember_loads(const Leg& leg) {
  const std::span<const Pair> settled = leg.neighbours.settled_pairs();
  ContactMemory memory(leg.state, has_noted_settled_ ? settled.size() : 0);
  if (!has_noted_settled_) {
    for (const Pair& pair : settled) memory.note(leg.movers, pair, {});
  }
  for (const std::uint8_t rung : rungs_) batch(rung).store(leg, memory);

  std::vector<Mover>& movers = leg.movers.mover;
  for (const Contact& contact : plan_.between_bodies()) {
    memory.note(leg.movers, contact.pair, contact.load);
    // Bodies that bore a load are crowded. Whether they did is a coin toss, so this has no branch.
    const auto crowding = static_cast<std::uint8_t>(contact.load.normal_force > 0 ? kCrowded : 0);
    for (const std::uint32_t mover : {contact.pair.a, contact.pair.b}) {
      movers[mover].crowding = std::max(movers[mover].crowding, crowding);
    }
  }
  leg.workers.for_items(leg.neighbours.settled_count(),
                        [&](std::uint32_t mover) { movers[mover].crowding = kCrowded; });
}

}  // namespace carom
