#include "solve/batch.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <utility>

#include "base/sample.hpp"
#include "solve/contact_terms.hpp"

namespace carom {
namespace {

// The range of a body that needs no watching here, since its exits are predicted from its path.
constexpr double kAnywhere = std::numeric_limits<double>::infinity();

// Less than this share of its weight from contacts, and a body is falling freely.
constexpr double kUntouched = 1e-3;
// A share of its speed. Swinging or sliding round a curve changes it by less in a slice.
constexpr double kAbrupt = 0.05;

}  // namespace

Batch::Batch(Arena& arena) {
  restart_all(arena, members, between_bodies, with_surfaces, assemblies, forces_, kinks_, tiles_,
              ranges_, exposed_, paused_, struck_bodies_, struck_surfaces_);
}

void Batch::load(const Leg& leg, std::uint8_t rung, std::span<SliceForce* const> forces) {
  leg.movers.fall_alike = false;
  rung_ = rung;
  slices_ = kSliceLadder[rung];
  slice_ = leg.duration / slices_;
  if (has_heap()) move_into_heap(leg);
  give_out_slots(leg);
  bodies_.load(leg.movers, members, leg.arena);
  for (SliceForce* const force : forces) {
    if (force->load(leg, rung, bodies_)) forces_.push_back(force);
  }
  load_contacts(leg);
  link_contacts_.load(leg, rung, bodies_);
  rods_.load(leg, assemblies, rung, bodies_);
  supports_.load(leg, with_surfaces, slice_, bodies_);
  for (const Contact* contact : with_surfaces) rods_.jolt(leg.movers.mover[contact->pair.a]);
  if (!assemblies.empty()) scratch_.reset(leg.arena, bodies_.spare_slot(1));
  if (has_contacts() && !(assemblies.empty() && forces_.empty())) bodies_.meter_work(leg.arena);
  tiles_.resize(bodies_.tiles());
  for (Tile& tile : tiles_) tile.strays.restart(leg.arena);

  ranges_.reserve(members.size());
  for (const std::uint32_t mover : members) {
    const Envelope& envelope = leg.neighbours.envelope(mover);
    const double margin = envelope.reach - leg.movers.path[mover].radius;
    ranges_.push_back({envelope.center, leg.movers.mover[mover].exposed ? kAnywhere : margin});
  }
}

void Batch::load_contacts(const Leg& leg) {
  std::span<Contact* const> one_by_one = between_bodies;
  if (settled) {  // They always fit in their heap.
    if (!settled->are_packed) heap->pack(leg, settled->contacts);
  } else if (has_heap()) {
    heap->pack(leg, std::exchange(one_by_one, {}));
  }
  if (has_heap()) heap->begin(leg, bodies_);
  contacts_.load(leg, one_by_one, slice_, bodies_);
}

/// Most of them join movers whose numbers differ by less than this, which is about a row of the
/// heap.
std::size_t Batch::span_of_heap_contacts() const {
  const std::size_t count = settled ? settled->contacts.size() : between_bodies.size();
  const auto span_of = [&](std::size_t at) {
    const Pair& pair = settled ? settled->contacts[at].pair : between_bodies[at]->pair;
    return std::max(pair.a, pair.b) - std::min(pair.a, pair.b);
  };
  return count == 0 ? 0 : static_cast<std::size_t>(Sample(count, span_of).spread());
}

/// The heap takes the settled bodies, or else all that lean on another.
void Batch::move_into_heap(const Leg& leg) {
  const auto leans = [&](std::uint32_t mover) { return leg.movers.mover[mover].leans; };
  const std::span<std::uint32_t> list =
      leg.arena.take<std::uint32_t>(settled ? leg.neighbours.settled_count() : members.size());
  auto end = list.end();
  if (settled) {
    std::iota(list.begin(), end, 0U);
  } else {
    end = std::copy_if(members.begin(), members.end(), list.begin(), leans);
  }
  if (!heap->bodies.load(leg, {list.begin(), end}, span_of_heap_contacts(), slice_)) {
    heap = nullptr;
    return;
  }
  members.erase_if(leans);
  heap->bodies.list_guests(members);
  heap->bodies.list_exposed_residents(exposed_);
}

void Batch::give_out_slots(const Leg& leg) {
  published_.restart(leg.arena, members.size() + (has_heap() ? heap->bodies.count() : 0), 0);
  for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
    Mover& body = leg.movers.mover[members[slot]];
    body.slot = slot;
    if (body.exposed) exposed_.push_back(members[slot]);
  }
}

SliceMotion Batch::motion_of(const Leg& leg, std::uint32_t mover) const {
  const Mover& body = leg.movers.mover[mover];
  return is_resident(body) ? heap->bodies.motion_of(mover) : bodies_.motion_of(body.slot);
}

void Batch::begin_slice(const Leg& leg) {
  for (; resumed_ < paused_.size(); ++resumed_) leg.movers.mover[paused_[resumed_]].stalled = false;
  const double lag = slices_begun_ == 0 ? 0 : slice_ / 2;
  kick(leg, {rung_, slices_begun_ * slice_, slice_, lag + slice_ / 2, lag, slice_});
  ++slices_begun_;
  slice_end_ = is_in_last_slice() ? leg.duration : slices_begun_ * slice_;

  exposed_.erase_if([&](std::uint32_t mover) { return !leg.movers.mover[mover].is_sliced(); });
  for (const std::uint32_t mover : exposed_) publish(leg, mover);
  for (const Tile& tile : tiles_) {
    for (const std::uint32_t mover : tile.strays) expose(leg, mover);
  }
  for (const std::uint32_t mover : rods_.strays()) expose(leg, mover);

  struck_bodies_.clear();
  struck_surfaces_.clear();
  if (has_heap()) {
    heap->bodies.for_each_stray([&](std::uint32_t mover) { expose(leg, mover); });
    heap->take_struck(leg, struck_bodies_);
  }
  contacts_.take_struck(leg, struck_bodies_);
  supports_.take_struck(struck_surfaces_);
  for (const Pair& pair : struck_bodies_) {
    publish(leg, pair.a);
    publish(leg, pair.b);
  }
  for (const Pair& pair : struck_surfaces_) publish(leg, pair.a);
}

// Rods and supports are both rigid, and if each built on the other's last answer they would shake.
// So rods forget more of a support's force than they mend of their own error, and give a little
// where they press on one.
template <typename Solve>
void Batch::apart_from_supports(const Leg& leg, const Kick& kick, bool in_meshes,
                                const Solve& solve) {
  const double forgotten = kick.drift * (in_meshes ? 1 : 3 * Frame::kMending);
  const auto is_concerned = [&](const Mover& body) {
    return body.rigged && (rods_.frame_of(body) == nullptr) == in_meshes;
  };
  supports_.impel(leg, is_concerned, -forgotten, bodies_);
  solve();
  supports_.impel(leg, is_concerned, forgotten, bodies_);
}

// An impact puts a kink in a path, and leapfrog then errs in the energy of a spring by k·(Δv·h)²/24
// on average, always upward. Taking the next force from Δv·h/12 further on cancels that.
void Batch::apply_forces(const Leg& leg, const Kick& kick) {
  const double lead = square(slice_) / (12 * kick.duration);
  for (Kink& kink : kinks_) {
    kink.position = bodies_.position.linear(kink.slot);
    kink.rolled = bodies_.position.rim(kink.slot);
    bodies_.position.add(kink.slot, kink.change * lead, kink.rim_change * lead);
  }
  bodies_.reapply([&] {
    for (SliceForce* const force : forces_) force->accelerate(leg, kick, bodies_);
  });
  for (; !kinks_.empty(); kinks_.pop_back()) {
    bodies_.position.set(kinks_.back().slot, kinks_.back().position, kinks_.back().rolled);
  }
}

void Batch::kick(const Leg& leg, const Kick& kick) {
  if (!forces_.empty()) apply_forces(leg, kick);
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) bodies_.begin_kick(tile, kick.duration);
  // A mesh answers a push so sharply that no guess would do, so contacts wait for the answer.
  if (rods_.has_meshes()) {
    apart_from_supports(leg, kick, true, [&] { rods_.solve_meshes(leg, kick, bodies_); });
  }
  const ContactTotals totals = solve_contacts(leg, kick);
  link_contacts_.solve(kick, bodies_);
  if (!rods_.frames().empty()) {
    apart_from_supports(leg, kick, false, [&] { rods_.solve_frames(leg, kick, bodies_); });
  }
  const Supports::Totals supported = supports_.solve(leg, kick.duration, kick.drift, bodies_);

  double unexplained = -account(leg, kick);
  leg.workers.for_each(tiles_.size(), members.size(), [&](std::size_t tile) {
    tiles_[tile].contact_work = bodies_.end_kick(tile, kick.duration, kick.drift);
    find_strays(tile);
  });
  for (const Tile& tile : tiles_) unexplained += tile.contact_work;

  // Whatever contacts took from the bodies other than by slipping, they took along their normals.
  const double friction_heat = totals.friction_heat + supported.friction_heat;
  Tally& tally = leg.state.tally;
  tally.lost.friction += friction_heat;
  if (has_contacts()) tally.lost.impacts -= unexplained + friction_heat;
  tally.virial += totals.virial / 2;
  tally.bounds_impulse += supported.bounds_impulse;
}

ContactTotals Batch::solve_contacts(const Leg& leg, const Kick& kick) {
  const ContactPass pass{.slice = slice_,
                         .kick = kick.duration,
                         .slow_release = slow_release_in(leg, slice_),
                         .is_last = true,
                         .may_bounce = kick.drift > 0};
  if (!has_heap()) return contacts_.solve(pass, bodies_);
  const double next_kick = slices_begun_ + 1 == slices_ ? kick.drift / 2 : kick.drift;
  const ContactTotals in_heap = heap->solve(leg, pass, next_kick, bodies_);
  const ContactTotals others = contacts_.solve(pass, bodies_);
  return {in_heap.friction_heat + others.friction_heat, in_heap.virial + others.virial};
}

/// Books the work of forces, rods and drivers. Returns what it booked of the work that end_kick()
/// measures.
double Batch::account(const Leg& leg, const Kick& kick) {
  for (SliceForce* const force : forces_) force->account(leg, kick, bodies_);
  const LinkContacts::Totals on_links = link_contacts_.account(kick, bodies_);
  const double driven = on_links.driver_work + contacts_.driver_work(kick.duration, bodies_) +
                        (has_heap() ? heap->driver_power(leg, bodies_) * kick.duration : 0);
  leg.state.tally.added_energy += driven;
  leg.state.tally.lost.friction += on_links.friction_heat;
  return driven - on_links.friction_heat +
         (assemblies.empty() ? 0 : rods_.account(leg, kick, bodies_));
}

void Batch::find_strays(std::size_t tile) {
  tiles_[tile].strays.clear();
  const std::size_t end = std::min((tile + 1) * SlicedBodies::kTile, members.size());
  for (std::size_t slot = tile * SlicedBodies::kTile; slot < end; ++slot) {
    const Envelope& range = ranges_[slot];
    if (length_squared(bodies_.position.linear(slot) - range.center) > square(range.reach)) {
      tiles_[tile].strays.push_back(members[slot]);
    }
  }
}

void Batch::finish(const Leg& leg) {
  kick(leg, {rung_, leg.duration, slice_, slice_ / 2, slice_ / 2, 0});
  for (const std::uint32_t mover : paused_) leg.movers.mover[mover].stalled = true;
  for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
    if (!leg.movers.mover[members[slot]].is_sliced()) continue;
    end_path(leg.movers, members[slot], leg.duration, bodies_.motion_of(slot));
  }
  if (has_heap()) leg.state.tally.lost.impacts -= heap->bodies.finish(leg);
}

void Batch::store(const Leg& leg, ContactMemory& memory) {
  if (has_heap()) heap->store(leg, settled ? settled->contacts.data() : nullptr);
  contacts_.store(slice_);
  link_contacts_.store(leg, memory);
  supports_.store(leg, memory);
}

/// Whether rods or contacts changed a slot's velocity abruptly in the last kick.
bool Batch::is_jerked(std::uint32_t slot) const {
  const auto size_in = [&](const FreedomColumn& column) {
    return largest_component(column.linear(slot)) + std::abs(column.rim(slot));
  };
  return size_in(bodies_.acceleration) >
         2 * size_in(bodies_.applied) + kAbrupt * size_in(bodies_.velocity) / slice_;
}

void Batch::publish(const Leg& leg, std::uint32_t mover) {
  Mover& body = leg.movers.mover[mover];
  if (MeshNodes* const keeper = rods_.keeper_of(body)) {
    keeper->publish(leg, mover, slice_end_);
    return;
  }
  const std::size_t entry =
      is_resident(body) ? members.size() + heap->bodies.place_of(mover) : body.slot;
  if (std::exchange(published_[entry], slices_begun_) == slices_begun_) return;

  // A parabola keeps the energy of an impact exact. But a jerk, or the jolts in a crowd or a mesh,
  // say nothing about how a body accelerates between them, so there its path is the chord, unless
  // it is falling.
  const bool is_jolted =
      !body.is_driven() && (body.crowded || body.limp || (body.tethered && is_jerked(body.slot)));
  const SliceMotion motion = motion_of(leg, mover);
  Vec2 acceleration = motion.arc.acceleration;
  if (is_jolted) {
    const Vec2 free = leg.movers.free_acceleration(mover);
    const bool is_falling =
        largest_component(acceleration - free) < kUntouched * largest_component(free);
    acceleration = is_falling ? free : Vec2{};
  }
  body.rim_acceleration = is_jolted ? 0 : motion.rim_acceleration;
  body.rolled = motion.rolled;
  body.rim_speed = motion.rim_speed + body.rim_acceleration * (slice_ / 2);

  Path& path = leg.movers.path[mover];
  path.arc = {motion.arc.position, motion.arc.velocity + acceleration * (slice_ / 2), acceleration};
  path.since = slice_end_;
}

Vec2 Batch::velocity_change(const Leg& leg, std::uint32_t mover) const {
  return leg.movers.path[mover].from(slice_end_ - slice_ / 2).velocity -
         motion_of(leg, mover).arc.velocity;
}

Vec2 Batch::direction_between(const Leg& leg, const Pair& pair) const {
  const Vec2 offset = motion_of(leg, pair.a).arc.position - motion_of(leg, pair.b).arc.position -
                      leg.wrapping.offset(pair.image);
  return offset / (length(offset) + std::numeric_limits<double>::min());
}

void Batch::absorb(const Leg& leg, std::uint32_t mover) {
  const double early = slice_end_ - slice_ / 2 - leg.movers.path[mover].since;
  leg.movers.advance(mover, slice_end_);
  const Mover& body = leg.movers.mover[mover];
  if (body.limp) rods_.jolt(body);
  if (MeshNodes* const keeper = rods_.keeper_of(body)) {
    keeper->absorb(leg, mover);
    return;
  }
  const Arc& arc = leg.movers.path[mover].arc;
  const Vec2 velocity = arc.velocity_at(-slice_ / 2);
  const double rim_speed = body.rim_speed - body.rim_acceleration * (slice_ / 2);
  if (is_resident(body)) {
    heap->bodies.set_motion(leg, mover, {{arc.position, velocity, {}}, body.rolled, rim_speed});
    return;
  }
  bodies_.position.set(body.slot, arc.position, body.rolled);
  if (body.tethered && !forces_.empty()) {
    kinks_.push_back({body.slot, velocity - bodies_.velocity.linear(body.slot),
                      rim_speed - bodies_.velocity.rim(body.slot)});
    // A chord bends to no force.
    if (arc.acceleration == bodies_.acceleration.linear(body.slot)) {
      for (SliceForce* const force : forces_)
        force->account_detour(leg, mover, kinks_.back().change * early);
    }
  }
  bodies_.velocity.set(body.slot, velocity, rim_speed);
}

void Batch::expose(const Leg& leg, std::uint32_t mover) {
  Mover& body = leg.movers.mover[mover];
  if (body.exposed) return;
  body.exposed = true;
  exposed_.push_back(mover);
  if (is_resident(body)) {
    heap->bodies.let_roam(mover);
  } else if (rods_.keeper_of(body) == nullptr) {
    ranges_[body.slot].reach = kAnywhere;
  }
  publish(leg, mover);
}

void Batch::pause(const Leg& leg, std::uint32_t mover) {
  const Mover& body = leg.movers.mover[mover];
  // Otherwise its links would wind it up, kick after kick, while it goes nowhere.
  const double travelled = 1 - (slice_end_ - leg.movers.path[mover].since) / slice_;
  if (MeshNodes* const keeper = rods_.keeper_of(body)) {
    keeper->pause(leg, mover, travelled);
  } else {
    const Vec2 velocity = bodies_.velocity.linear(body.slot);
    bodies_.position.set(body.slot, leg.movers.path[mover].arc.position, body.rolled);
    bodies_.velocity.set(body.slot, velocity * travelled, bodies_.velocity.rim(body.slot));
    leg.state.tally.lost.impacts +=
        body.mass() * length_squared(velocity) * (1 - square(travelled)) / 2;
  }
  rods_.jolt(body);
  paused_.push_back(mover);
  expose(leg, mover);
}

void Batch::release(const Leg& leg, std::uint32_t mover) {
  Mover& body = leg.movers.mover[mover];
  if (has_heap() && body.leans) heap->bodies.abandon(leg, mover);
  if (!is_resident(body)) {
    bodies_.abandon(body.slot);
    ranges_[body.slot].reach = kAnywhere;
  }
  body.batch = kNoBatch;
  leg.movers.let_fly(mover, leg.state.bodies);
}

}  // namespace carom
