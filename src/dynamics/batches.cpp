#include "dynamics/batches.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "joints/reel.hpp"

namespace carom {
namespace {

/// In the units of a Budget, for a batch that is yet to be loaded. Forces and rows add their own.
std::uint64_t work_of_substep(const Interval& interval, const Batch& batch) {
  std::uint64_t work = 16 + batch.members.size() / 2 + batch.soft.size() + batch.other_soft.size() +
                       4 * batch.rigid.size();
  if (batch.settled)
    work += interval.neighbours.settled_count() / 2 + batch.settled->contacts.size();
  for (const Articulation* cloth : batch.cloths) work += cloth->links.size();
  return work;
}

void add_contact(const Interval& interval, Contact& contact, Batch& batch) {
  Mover& a = interval.movers.mover[contact.pair.a];
  if (contact.kind != Contact::Kind::kBodies || !a.leans) return batch.rigid.push_back(&contact);

  Mover& b = interval.movers.mover[contact.pair.b];
  if (!fits_wide_solver(interval, contact.pair.a) || !fits_wide_solver(interval, contact.pair.b)) {
    a.anchored = b.anchored = true;
    return batch.other_soft.push_back(&contact);
  }
  batch.soft.push_back(&contact);
  if (!batch.is_inelastic) batch.is_inelastic = interval.damps(contact.material(interval));
}

}  // namespace

void Batches::begin(const Interval& interval, const Islands& islands, ContactTable& contacts,
                    const Articulations& articulations, std::span<SubstepForce* const> forces) {
  restart_all(interval.arena, batches_, rungs_);
  articulations_ = &articulations;
  changed_paths_ = !islands.all().empty() || !contacts.overlapping().empty();
  if (islands.all().empty()) return;
  give_out(interval, islands.all());
  fill(interval, contacts);
  if (interval.is_settled(0)) hand_settled_to_batch(interval, contacts);
  lend_wide_solvers();
  scratch_.gatherer.restart(interval.arena);
  for (const std::uint8_t rung : rungs_) {
    interval.budget.plan(work_of_substep(interval, batch(rung)) * kSubstepLadder[rung]);
    batch(rung).load(interval, rung, forces, scratch_);
  }
  forget_placings(interval);
  for (const std::uint8_t rung : rungs_) batch(rung).begin_substep(interval);
}

/// The first is lent the first WideSolver. So it goes to any settled bodies, whose packed contacts
/// are there, or else to the largest island, which made room there.
void Batches::give_out(const Interval& interval, std::span<const Island> islands) {
  const auto first = interval.is_settled(0)
                         ? islands.begin()
                         : std::ranges::max_element(islands, {}, &Island::members);
  places_.fill(kNoBatch);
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

void Batches::fill(const Interval& interval, ContactTable& contacts) {
  std::vector<Mover>& movers = interval.movers.mover;
  for (std::uint32_t index = interval.neighbours.settled_count(); index < movers.size(); ++index) {
    if (!movers[index].is_substepped()) continue;
    Batch& theirs = batch(movers[index].batch);
    theirs.members.push_back(index);
    theirs.any_tethered = theirs.any_tethered || movers[index].tethered;
  }
  for (const Contact::Kind kind :
       {Contact::Kind::kSurface, Contact::Kind::kBodies, Contact::Kind::kLink}) {
    for (Contact& contact : contacts.of(kind)) {
      const Mover& a = movers[contact.pair.a];
      CAROM_ASSERT(a.is_substepped());
      CAROM_ASSERT(kind != Contact::Kind::kBodies || a.batch == movers[contact.pair.b].batch);
      add_contact(interval, contact, batch(a.batch));
    }
  }
  if (interval.movers.any_shaped()) {  // No wide solver takes these.
    for (Mover& body : movers) body.leans = body.leans && !body.shaped;
  }
  for (const Articulation& articulation : articulations_->all()) {
    Batch& theirs = batch(movers[articulation.members[0]].batch);
    (articulation.cloth != nullptr ? theirs.cloths : theirs.articulations).push_back(&articulation);
  }

  for (const Pair& pair : interval.neighbours.body_pairs()) {
    if (!pair.held) movers[pair.a].exposed = movers[pair.b].exposed = true;
  }
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    if (!pair.held) movers[pair.a].exposed = true;
  }
}

/// The batch's wide solver is then theirs alone, and any other contact makes guests of its bodies.
void Batches::hand_settled_to_batch(const Interval& interval, ContactTable& contacts) {
  std::vector<Mover>& movers = interval.movers.mover;
  const Packing packing{movers[0].batch, movers[0].calm};
  const bool are_packed = std::exchange(packing_, packing) == packing;
  if (!are_packed) settled_ = contacts.hold_settled(interval);

  Batch& theirs = batch(packing.rung);
  theirs.settled = {settled_, are_packed};
  theirs.is_inelastic = true;  // Or they would not have settled.
  for (const auto* const list : {&theirs.soft, &theirs.other_soft}) {
    for (const Contact* contact : *list) {
      for (const std::uint32_t mover : {contact->pair.a, contact->pair.b}) {
        movers[mover].anchored = true;
        movers[mover].leans = interval.is_settled(mover);
      }
    }
  }
}

void Batches::lend_wide_solvers() {
  const auto wanted = static_cast<std::size_t>(std::count_if(
      batches_.begin(), batches_.end(), [](const Batch& batch) { return batch.wants_wide(); }));
  if (wide_solvers_.size() < wanted) wide_solvers_.resize(wanted);
  WideSolver* next = wide_solvers_.data();
  for (Batch& batch : batches_) {
    if (batch.wants_wide()) batch.wide = next++;
  }
}

bool Batches::any_recover() {
  return std::ranges::any_of(
      batches_, [](Batch& each) { return std::ranges::any_of(each.blocks(), &Block::recovers); });
}

void Batches::finish(const Interval& interval, ContactTable& contacts) {
  contacts.forget_loads(interval);
  for (const std::uint8_t rung : rungs_) batch(rung).finish(interval);
  contacts.remember_loads(interval);
}

}  // namespace carom
