#include "dynamics/lasting_contacts.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "dynamics/thresholds.hpp"
#include "joints/link_encounter.hpp"
#include "joints/link_plan.hpp"

namespace carom {
namespace {

/// In the units of a Budget, for a batch that is yet to be loaded. Forces and rows add their own.
std::uint64_t work_of_substep(const Interval& interval, const Batch& batch) {
  std::uint64_t work = 16 + batch.members.size() / 2 + batch.between_bodies.size() +
                       4 * batch.rigid.with_surfaces.size();
  if (batch.settled)
    work += interval.neighbours.settled_count() / 2 + batch.settled->contacts.size();
  for (const Articulation* cloth : batch.cloths) work += cloth->links.size();
  return work;
}

}  // namespace

void LastingContacts::survey_links(const Interval& interval) {
  articulations_.find(interval);
  any_tangled_ = interval.state.parting_spawns && overlap_filter_.find(interval, articulations_);
}

void LastingContacts::begin(const Interval& interval, const CandidatePairs& candidates) {
  restart_all(interval.arena, batches_, rungs_);
  island_builder_.restart(interval.arena);
  for (SubstepForce* const force : forces()) force->enrol(interval, island_builder_);
  for (const Snags::Move& move : snags_.moves()) island_builder_.tether(interval, move.mover, 1);
  rod_substeps_.enrol(interval, articulations_, island_builder_);
  const bool links_overlap = plan_link_contacts(interval, island_builder_);
  plan_.make(interval, candidates);
  repair_.run(interval, plan_, snags_);
  if (!plan_.between_bodies().empty() || !plan_.with_surfaces().empty() ||
      island_builder_.any_tethered() || interval.is_settled(0)) {
    begin_batches(interval);
  }
  const auto recovers = [](Batch& batch) {
    return std::ranges::any_of(batch.direct_islands(), &DirectIsland::recovers);
  };
  if (interval.state.parting_spawns && plan_.overlapping().empty() && !any_tangled_ &&
      !snags_.any() && std::ranges::none_of(batches_, recovers))
    interval.state.parting_spawns = links_overlap;
}

void LastingContacts::begin_batches(const Interval& interval) {
  island_builder_.choose(interval, plan_);
  give_out_batches(interval);
  fill_batches(interval);
  if (interval.is_settled(0)) hand_settled_to_batch(interval);
  lend_wide_solvers();
  direct_scratch_.gatherer.restart(interval.arena);
  for (const std::uint8_t rung : rungs_) {
    interval.budget.plan(work_of_substep(interval, batch(rung)) * kSubstepLadder[rung]);
    batch(rung).load(interval, rung, forces(), direct_scratch_);
  }
  forget_placings(interval);
  for (const std::uint8_t rung : rungs_) batch(rung).begin_substep(interval);
}

/// The first is lent the first WideSolver. So it goes to any settled bodies, whose packed contacts
/// are there, or else to the largest island, which made room there.
void LastingContacts::give_out_batches(const Interval& interval) {
  const std::span<const Island> islands = island_builder_.islands();
  const auto first = interval.is_settled(0)
                         ? islands.begin()
                         : std::ranges::max_element(islands, {}, &Island::members);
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
  while (batches_.size() < next) batches_.emplace_back(interval.arena);
}

void LastingContacts::fill_batches(const Interval& interval) {
  std::vector<Mover>& movers = interval.movers.mover;
  for (std::uint32_t index = interval.neighbours.settled_count(); index < movers.size(); ++index) {
    if (movers[index].is_substepped()) batch(movers[index].batch).members.push_back(index);
  }
  for (Contact& contact : plan_.between_bodies()) {
    const Mover& a = movers[contact.pair.a];
    CAROM_ASSERT(a.is_substepped() && a.batch == movers[contact.pair.b].batch);
    Batch& theirs = batch(a.batch);
    (a.leans ? theirs.between_bodies : theirs.rigid.between_bodies).push_back(&contact);
    if (a.leans && !theirs.is_inelastic)
      theirs.is_inelastic = interval.damps(combined(a.material, movers[contact.pair.b].material));
  }
  for (Contact& contact : plan_.with_surfaces())
    batch(movers[contact.pair.a].batch).rigid.with_surfaces.push_back(&contact);
  for (LinkPair& pair : interval.link_neighbours.pairs()) {
    if (pair.held) batch(movers[first_mover(interval, pair)].batch).rigid.on_links.push_back(&pair);
  }
  for (const Articulation& articulation : articulations_.all()) {
    Batch& theirs = batch(movers[articulation.members[0]].batch);
    (articulation.cloth != nullptr ? theirs.cloths : theirs.rigid.articulations)
        .push_back(&articulation);
  }

  for (const Pair& pair : interval.neighbours.body_pairs()) {
    if (!pair.held) movers[pair.a].exposed = movers[pair.b].exposed = true;
  }
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    if (!pair.held) movers[pair.a].exposed = true;
  }
}

/// The batch's wide solver is then theirs alone, and any other contact makes guests of its bodies.
void LastingContacts::hand_settled_to_batch(const Interval& interval) {
  std::vector<Mover>& movers = interval.movers.mover;
  const Packing packing{movers[0].batch, movers[0].calm};
  const bool are_packed = std::exchange(packing_, packing) == packing;
  if (!are_packed) settled_ = plan_.hold_settled(interval);
  has_noted_settled_ = are_packed;

  Batch& theirs = batch(packing.rung);
  theirs.settled = {settled_, are_packed};
  theirs.is_inelastic = true;  // Or they would not have settled.
  for (const Contact* contact : theirs.between_bodies) {
    for (const std::uint32_t mover : {contact->pair.a, contact->pair.b}) {
      movers[mover].anchored = true;
      movers[mover].leans = interval.is_settled(mover);
    }
  }
}

void LastingContacts::lend_wide_solvers() {
  const auto wanted = static_cast<std::size_t>(std::count_if(
      batches_.begin(), batches_.end(), [](const Batch& batch) { return batch.wants_wide(); }));
  if (wide_solvers_.size() < wanted) wide_solvers_.resize(wanted);
  WideSolver* next = wide_solvers_.data();
  for (Batch& batch : batches_) {
    if (batch.wants_wide()) batch.wide = next++;
  }
}

void LastingContacts::finish(const Interval& interval) {
  for (const std::uint8_t rung : rungs_) batch(rung).finish(interval);
  remember_loads(interval);
}

void LastingContacts::remember_loads(const Interval& interval) {
  const std::span<const Pair> settled = interval.neighbours.settled_pairs();
  ContactMemory memory(interval.state, has_noted_settled_ ? settled.size() : 0);
  if (!has_noted_settled_) {
    for (const Pair& pair : settled) memory.note(interval.movers, pair, {});
  }
  for (const std::uint8_t rung : rungs_) batch(rung).store(interval, memory);

  std::vector<Mover>& movers = interval.movers.mover;
  for (const Contact& contact : plan_.between_bodies()) {
    memory.note(interval.movers, contact.pair, contact.load);
    // Bodies that bore a load are crowded. Whether they did is a coin toss, so this has no branch.
    const auto crowding = static_cast<std::uint8_t>(contact.load.normal_force > 0 ? kCrowded : 0);
    for (const std::uint32_t mover : {contact.pair.a, contact.pair.b}) {
      movers[mover].crowding = std::max(movers[mover].crowding, crowding);
    }
  }
  interval.workers.for_items(interval.neighbours.settled_count(),
                             [&](std::uint32_t mover) { movers[mover].crowding = kCrowded; });
}

}  // namespace carom
