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
    work += interval.neighbours.settled_count() / 2 + batch.settled->all.contacts.size();
  for (const Articulation* cloth : batch.cloths) work += cloth->links.size();
  return work;
}

bool fits_wide_solver(const Interval& interval, const Contact& contact) {
  const std::vector<Mover>& movers = interval.movers.mover;
  const Mover& a = movers[contact.pair.a];
  if (contact.kind == Contact::Kind::kLink || !a.leans || !a.fits_wide) return false;
  if (contact.kind == Contact::Kind::kSurface) {
    const Surface& surface = interval.neighbours.surface(contact.pair.b);
    // A disc that only rolls past a pile keeps all of its digits.
    const bool is_pressed = interval.state.bodies.history[a.row].crowded_for > 0;
    return (a.shaped || is_pressed) && surface.belt.speed == 0 && surface.one_way == Vec2{} &&
           fits_wide_solver(contact.material(interval));
  }
  return movers[contact.pair.b].fits_wide &&
         (contact.manifold == nullptr || fits_wide_solver(contact.manifold->material));
}

void add_contact(const Interval& interval, Contact& contact, Batch& batch) {
  const bool fits = fits_wide_solver(interval, contact);
  if (!fits) {
    contact.for_each_mover(
        interval, [&](std::uint32_t mover) { interval.movers.mover[mover].anchored = true; });
  }
  if (fits && !batch.is_inelastic) batch.is_inelastic = interval.damps(contact.material(interval));
  if (contact.kind != Contact::Kind::kBodies || !interval.movers.mover[contact.pair.a].leans)
    return batch.rigid.push_back(&contact);
  if (!fits) return batch.other_soft.push_back(&contact);
  batch.soft.push_back(&contact);
  batch.manifolds += contact.point;
  batch.any_piled |= contact.is_between_hulls();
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
  lend_wide_solvers(interval.arena);
  scratch_.gatherer.restart(interval.arena);
  for (const std::uint8_t rung : rungs_) {
    interval.budget.plan(work_of_substep(interval, batch(rung)) * kSubstepLadder[rung]);
    batch(rung).load(interval, rung, contacts.wide_scale(), forces, scratch_);
  }
  forget_placings(interval);
  for (const std::uint8_t rung : rungs_) batch(rung).begin_substep(interval);
}

/// The largest island gets the first.
void Batches::give_out(const Interval& interval, std::span<const Island> islands) {
  const auto first = std::ranges::max_element(islands, {}, &Island::members);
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
    theirs.any_piled |= movers[index].fits_pile && movers[index].shaped;
    theirs.any_tethered = theirs.any_tethered || movers[index].tethered;
  }
  // Nearly all go to the first batch, and a list that grew would leave its old pieces behind.
  batches_[0].soft.reserve(contacts.of(Contact::Kind::kBodies).size() +
                           contacts.of(Contact::Kind::kSurface).size());
  for (const Contact::Kind kind :
       {Contact::Kind::kSurface, Contact::Kind::kBodies, Contact::Kind::kLink}) {
    for (Contact& contact : contacts.of(kind)) {
      const Mover& a = movers[contact.pair.a];
      CAROM_ASSERT(a.is_substepped());
      CAROM_ASSERT(kind != Contact::Kind::kBodies || a.batch == movers[contact.pair.b].batch);
      add_contact(interval, contact, batch(a.batch));
    }
  }
  for (const Articulation& articulation : articulations_->all()) {
    Batch& theirs = batch(movers[articulation.members[0]].batch);
    if (articulation.is_hinged) {
      theirs.hinged.push_back(&articulation);
      theirs.any_piled = theirs.is_inelastic = true;
      continue;
    }
    (articulation.cloth != nullptr ? theirs.cloths : theirs.articulations).push_back(&articulation);
  }

  for (const Pair& pair : interval.neighbours.body_pairs()) {
    if (!pair.held) movers[pair.a].exposed = movers[pair.b].exposed = true;
  }
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    if (!pair.held) movers[pair.a].exposed = true;
  }
}

void Batches::hand_settled_to_batch(const Interval& interval, ContactTable& contacts) {
  const Mover& first = interval.movers.mover[0];
  const Stiffness stiffness{first.batch, first.calm};
  const bool are_packed = std::exchange(packed_for_, stiffness) == stiffness;
  if (!are_packed) settled_ = contacts.hold_settled(interval);

  Batch& theirs = batch(stiffness.rung);
  theirs.settled = {settled_, are_packed ? nullptr : &settled_arena_};
  theirs.is_inelastic = true;  // Or they would not have settled.
}

void Batches::lend_wide_solvers(Arena& arena) {
  for (Batch& batch : batches_) {
    if (batch.wants_wide())
      batch.wide = batch.settled ? &wide_for_settled_ : arena.take<WideSolver>(1).data();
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
