#include "dynamics/batch.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

#include "base/assert.hpp"
#include "base/sample.hpp"

namespace carom {

Batch::Batch(Arena& arena) {
  restart_all(arena, members, soft, other_soft, rigid, articulations, cloths, hinged, forces_,
              kinks_, ranges_, leashes_, exposed_, paused_, struck_);
}

void Batch::load(const Interval& interval, std::uint8_t rung, const WideScale& scale,
                 std::span<SubstepForce* const> forces, Blocks::Scratch& scratch) {
  rung_ = rung;
  substeps_ = kSubstepLadder[rung];
  substep_ = interval.duration / substeps_;
  if (has_wide()) move_into_wide(interval, scale);
  bodies_.load(interval.movers, members, interval.arena);
  for (SubstepForce* const force : forces) {
    if (force->load(interval, rung)) forces_.push_back(force);
  }
  load_soft_contacts(interval);
  cloths_.load(interval, cloths, rung, bodies_);
  blocks_.load(interval, rigid, articulations, substep_, bodies_, scratch);
  supports_.load(interval, rigid, substep_, bodies_);
  published_.restart(interval.arena, bodies_.count() + (has_wide() ? wide->bodies.count() : 0), 0);
  ranges_.reserve(bodies_.count());
  ranges_.push_back({{}, kAnywhere});  // For the ground.
  for (const std::uint32_t mover : members) {
    const Envelope& envelope = interval.neighbours.envelope(mover);
    const double margin = envelope.reach - interval.movers.path[mover].radius;
    const Mover& body = interval.movers.mover[mover];
    CAROM_ASSERT(body.batch == rung_);
    ranges_.push_back({envelope.center, body.exposed ? kAnywhere : margin});
    if (body.exposed) exposed_.push_back(mover);
    if (interval.movers.any_shaped()) leashes_.emplace_back(interval, mover);
  }
}

void Batch::load_soft_contacts(const Interval& interval) {
  if (has_wide()) {
    // A guest's supports must come after all else that acts on it.
    rigid.erase_if([&](Contact* contact) {
      const Mover& body = interval.movers.mover[contact->pair.a];
      const bool is_wide =
          contact->kind == Contact::Kind::kSurface && body.leans && is_resident(body);
      if (is_wide) soft.push_back(contact);
      return is_wide;
    });
    wide->pack(interval, soft, hinged);
    if (settled && settled->packing_arena != nullptr)
      wide->pack_settled(interval, settled->all, *settled->packing_arena);
    wide->begin(interval, bodies_);
  } else {
    for (Contact* const contact : soft) other_soft.push_back(contact);
  }
  soft_.load(interval, other_soft, members, substep_, bodies_);
}

/// Most of them join movers whose numbers differ by less than this, which is about a row of the
/// wide solver.
std::size_t Batch::span_of_wide_contacts() const {
  const std::size_t count = settled ? settled->all.contacts.size() : soft.size();
  const auto span_of = [&](std::size_t at) {
    const Pair& pair = settled ? settled->all.contacts[at].pair : soft[at]->pair;
    return std::max(pair.a, pair.b) - std::min(pair.a, pair.b);
  };
  return count == 0 ? 0 : static_cast<std::size_t>(Sample(count, span_of).spread());
}

/// The wide solver takes the settled bodies, and all others that fit it and lean on another.
void Batch::move_into_wide(const Interval& interval, const WideScale& scale) {
  const std::size_t first = settled ? interval.neighbours.settled_count() : 0;
  ArenaList<std::uint32_t> list;
  list.restart(interval.arena);
  list.reserve(first + members.size());
  list.resize(first);
  std::iota(list.begin(), list.end(), 0U);
  members.erase_if([&](std::uint32_t mover) {
    Mover& body = interval.movers.mover[mover];
    body.leans = body.leans && body.fits_wide;
    if (body.leans) list.push_back(mover);
    return body.leans;
  });
  wide->bodies.load(interval, list, settled ? first + CachedIsland::most_loose(first) : list.size(),
                    span_of_wide_contacts(), {scale, substep_});
  wide->bodies.list_guests(members);
  wide->bodies.list_exposed_residents(exposed_);
}

void Batch::begin_substep(const Interval& interval) {
  CAROM_ASSERT(substeps_begun_ < substeps_);
  for (; resumed_ < paused_.size(); ++resumed_)
    interval.movers.mover[paused_[resumed_]].stalled = false;
  struck_.clear();
  const double lag = substeps_begun_ == 0 ? 0 : substep_ / 2;
  kick(interval, {rung_, substeps_begun_ * substep_, substep_, lag + substep_ / 2, lag, substep_});
  ++substeps_begun_;
  substep_end_ = is_in_last_substep() ? interval.duration : substeps_begun_ * substep_;

  exposed_.erase_if(
      [&](std::uint32_t mover) { return !interval.movers.mover[mover].is_substepped(); });
  for (const std::uint32_t mover : exposed_) publish(interval, mover);
  for (std::uint32_t slot = 1; slot < bodies_.count(); ++slot) {
    const Envelope& range = ranges_[slot];
    if (length_squared(bodies_.all[slot].position - range.center) > square(range.reach))
      expose(interval, members[slot - 1]);
  }
  look_for_strays(interval);
  for (const std::uint32_t mover : cloths_.strays()) expose(interval, mover);

  if (has_wide()) {
    wide->bodies.for_each_stray([&](const WideBodies::Stray& stray) {
      interval.movers.mover[stray.mover].strays |= stray.is_off_leash;
      expose(interval, stray.mover);
    });
  }
  for (const Contact* contact : struck_)
    contact->for_each_mover(interval, [&](std::uint32_t mover) { publish(interval, mover); });
}

void Batch::look_for_strays(const Interval& interval) {
  for (std::uint32_t at = 0; at < leashes_.size(); ++at) {
    const RigidBody& now = bodies_.all[at + 1];
    Mover& body = interval.movers.mover[members[at]];
    if (!body.is_substepped() ||
        !leashes_[at].is_broken(now.position, now.angle * interval.movers.path[members[at]].radius))
      continue;
    body.strays = true;
    expose(interval, members[at]);
  }
}

// If threads and supports each built on the other's last answer they would shake. So the threads
// know nothing of the supports, or of joints, and give a little where they press on one.
void Batch::solve_cloths(const Interval& interval, const Kick& kick) {
  const auto is_in_cloth = [&](const Contact& contact) {
    return interval.movers.mover[contact.pair.a].in_cloth;
  };
  const auto impel = [&](double duration) {
    supports_.impel(is_in_cloth, duration, bodies_);
    for (const Block& block : blocks_.all()) block.impel_cloth(duration, bodies_);
  };
  impel(-kick.drift);
  cloths_.solve(interval, kick, bodies_);
  impel(kick.drift);
}

// An impact puts a kink in a path, and leapfrog then errs in the energy of a spring by k·(Δv·h)²/24
// on average, always upward. Taking the next force from Δv·h/12 further on cancels that.
void Batch::apply_forces(const Interval& interval, const Kick& kick) {
  const double lead = square(substep_) / (12 * kick.duration);
  for (Kink& kink : kinks_) {
    kink.before = bodies_.all[kink.slot];
    bodies_.all[kink.slot].move_by(kink.change * lead);
  }
  bodies_.reapply([&] {
    for (SubstepForce* const force : forces_) force->accelerate(interval, kick, bodies_);
  });
  for (; !kinks_.empty(); kinks_.pop_back()) bodies_.all[kinks_.back().slot] = kinks_.back().before;
}

// From the softest to the most rigid, so that surfaces have the last word.
void Batch::kick(const Interval& interval, const Kick& kick) {
  if (!forces_.empty()) apply_forces(interval, kick);
  bodies_.begin_kick(kick.duration);
  // A cloth answers a push so sharply that no guess would do, so contacts wait for the answer.
  if (!cloths_.empty()) solve_cloths(interval, kick);
  const double next_kick = substeps_begun_ + 1 == substeps_ ? kick.drift / 2 : kick.drift;
  if (has_wide()) wide->solve(interval, kick, next_kick, bodies_, struck_);
  soft_.solve(interval, kick, bodies_, struck_);
  for (Block& block : blocks_.all()) block.solve(interval, kick, bodies_, struck_);
  supports_.solve(interval, kick, bodies_, struck_);
  for (SubstepForce* const force : forces_) force->hold(interval, kick, bodies_);

  for (SubstepForce* const force : forces_) force->account(interval, kick, bodies_);
  cloths_.account(interval, kick, bodies_);
  if (has_wide()) wide->record(interval, kick, bodies_);
  soft_.record(interval, kick, bodies_);
  supports_.record(interval, kick, bodies_);
  bodies_.end_kick(kick.duration, kick.drift);
}

void Batch::finish(const Interval& interval) {
  CAROM_ASSERT(is_in_last_substep());
  kick(interval, {rung_, interval.duration, substep_, substep_ / 2, substep_ / 2, 0});
  for (const std::uint32_t mover : paused_) interval.movers.mover[mover].stalled = true;
  for (const std::uint32_t mover : members) {
    const Mover& body = interval.movers.mover[mover];
    if (body.is_substepped())
      end_path(interval.movers, mover, interval.duration, bodies_.motion_of(body.slot));
  }
  if (has_wide()) {
    const double work = wide->finish(interval);
    if (is_inelastic) interval.state.tally.lost.impacts -= work;
  }
  // Elastic contacts take energy from a cloth only because its substeps are coarse.
  const auto owe_to_cloth = [&](std::uint32_t mover, double energy) {
    if (mover != Movers::kNone && interval.movers.mover[mover].in_cloth)
      owe(interval, interval.movers.mover[mover], energy);
  };
  if (!cloths_.empty()) {
    supports_.for_each_error(
        [&](const Contact& contact, double energy) { owe_to_cloth(contact.pair.a, energy); });
  }
  for (Block& block : blocks_.all())
    owe_to_cloth(block.cloth_node(), block.linkage().stranded_debt());
  cloths_.finish(interval, substeps_);
}

}  // namespace carom
