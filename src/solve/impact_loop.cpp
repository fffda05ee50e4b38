#include "solve/impact_loop.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/sort.hpp"
#include "solve/plain_impact.hpp"
#include "solve/propping.hpp"
#include "solve/thresholds.hpp"
#include "solve/wear.hpp"

namespace carom {
namespace {

constexpr double kDeepestWhileWaiting = 0.4;  // In radii.
constexpr std::uint64_t kWorkOfHit = 10;

/// Stalling a tethered body wrenches its links. So it may sink in a little instead, and have the
/// impact after the next kick.
bool can_wait_for_kick(const Leg& leg, const LastingContacts& contacts, const Hit& hit,
                       double now) {
  double until = kNever;
  double radius = kNever;
  for (const std::uint32_t mover : hit.movers()) {
    const Mover& body = leg.movers.mover[mover];
    if (body.stalled) return false;
    if (body.tethered) until = std::min(until, contacts.horizon(leg, body));
    radius = std::min(radius, leg.movers.path[mover].radius);
  }
  if (hit.event.kind == Event::Kind::kRope) return true;
  if (hit.event.kind == Event::Kind::kLink)
    radius = leg.link_neighbours.pairs()[hit.event.b].radius;
  const double time = until - now;
  return until != kNever &&
         (hit.meeting.closing + hit.meeting.pull * time / 2) * time - hit.meeting.gap <
             kDeepestWhileWaiting * radius;
}

}  // namespace

void ImpactLoop::run(const Leg& leg, const Shortlist& shortlist, LastingContacts& contacts) {
  now_ = 0;
  restart_all(leg.arena, changed_, stalls_);
  moment_.restart(leg.arena);
  schedule_.begin(leg, shortlist, contacts);

  while (const Event* const next = schedule_.peek(leg)) {
    const Event event = *next;
    schedule_.pop();
    schedule_.look_ahead(leg);
    now_ = event.time;
    if (event.is_impact()) {
      collide(leg, contacts, event);
    } else if (event.kind == Event::Kind::kLeavesEnvelope) {
      leave_envelope(leg, contacts, event.a);
    } else {
      const auto rung = static_cast<std::uint8_t>(event.a);
      contacts.batch(rung).begin_slice(leg);
      schedule_.predict_slice(leg, contacts, rung, now_);
    }
  }

  for (const auto& [mover, velocity] : stalls_) {
    leg.movers.advance(mover, leg.duration);
    leg.movers.path[mover].arc.velocity = velocity;
  }
}

void ImpactLoop::leave_envelope(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  if (spend_event(leg, leg.movers.mover[mover], now_)) {
    schedule_.renew_envelope(leg, contacts, mover, now_);
    return;
  }
  // A driven body stops for nothing, so it goes on unwatched.
  if (leg.movers.mover[mover].is_driven()) {
    leg.budget.lost_sight = true;
    return;
  }
  leg.budget.ran_out_of_events = true;
  changed_.clear();
  stall(leg, contacts, mover);
  schedule_.predict(leg, contacts, changed_, now_, true);
}

void ImpactLoop::collide(const Leg& leg, LastingContacts& contacts, const Event& first) {
  if (peek_simultaneous(leg) == nullptr && try_plain_impact(leg, first, now_)) {
    schedule_.predict_parting(leg, contacts, first);
    return;
  }

  changed_.clear();
  moment_.clear();
  if (admit(leg, first)) {
    admit_simultaneous(leg);
    moment_.resolve(leg, contacts, now_);
    take_blows(leg, contacts);
  } else {
    jam(leg, contacts, Hit(leg, first, now_));
  }
  schedule_.predict(leg, contacts, changed_, now_, true);
}

/// Adds an impact to the present moment, unless its bodies have to stall.
bool ImpactLoop::admit(const Leg& leg, const Event& event) {
  leg.budget.spend(kWorkOfHit);
  const Hit& hit = moment_.add(leg, event, now_);
  if (must_stall(leg, hit, now_)) {
    moment_.drop_last();
    return false;
  }
  wear_down(leg, hit, now_);
  return true;
}

inline const Event* ImpactLoop::peek_simultaneous(const Leg& leg) {
  const Event* const next = schedule_.peek(leg);
  return next != nullptr && next->time - now_ <= kSameTime * leg.duration && next->is_impact()
             ? next
             : nullptr;
}

void ImpactLoop::admit_simultaneous(const Leg& leg) {
  while (const Event* const next = peek_simultaneous(leg)) {
    if (Hit(leg, *next, now_).meeting.gap > kSamePlace * leg.movers.path[next->a].radius) return;
    if (!admit(leg, *next)) return;
    schedule_.pop();
  }
}

void ImpactLoop::take_blows(const Leg& leg, LastingContacts& contacts) {
  for (const Hit& hit : moment_.hits()) {
    hit.for_each_moved([&](std::uint32_t mover) { changed_.push_back(mover); });
  }
  if (changed_.size() > moment_.hits()[0].movers().size()) {
    sort_fully(changed_.begin(), changed_.end());
    changed_.cut_at(std::unique(changed_.begin(), changed_.end()));
  }
  for (const std::uint32_t mover : changed_) {
    const Mover& body = leg.movers.mover[mover];
    if (body.is_sliced()) {
      take_blow_in_batch(leg, contacts, mover);
    } else if (body.propped) {
      leg.movers.let_fly(mover, leg.state.bodies);
    }
  }
  for (const Hit& hit : moment_.hits()) {
    if (!hit.comes_to_rest || !hit.is_with_surface()) continue;
    const Mover& mover = leg.movers.mover[hit.event.a];
    if (!mover.is_sliced() && !mover.propped) prop_up(leg, hit, now_);
  }
}

void ImpactLoop::jam(const Leg& leg, LastingContacts& contacts, const Hit& hit) {
  const bool is_over_budget =
      leg.budget.is_spent() ||
      (leg.budget.events_left < 0 && is_worn_out(leg, lighter_of(leg, hit), now_));
  leg.budget.ran_out_of_events |= is_over_budget;
  const bool may_wait = can_wait_for_kick(leg, contacts, hit, now_);
  for (const std::uint32_t mover : hit.movers()) {
    if (!may_wait) stall(leg, contacts, mover);
    // An elastic body that was merely held up by a stalled one can bounce in the next step.
    if (is_over_budget || hit.restitution() < 1) add_crowding(leg.movers.mover[mover], kCrowded);
  }
}

void ImpactLoop::stall(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  Mover& body = leg.movers.mover[mover];
  if (body.stalled || body.is_driven()) return;
  leg.movers.advance(mover, now_);
  Arc& arc = leg.movers.path[mover].arc;
  if (body.tethered) {
    contacts.batch(body.batch).pause(leg, mover);
  } else {
    if (body.is_sliced()) release(leg, contacts, mover);
    stalls_.push_back({mover, arc.velocity});
  }
  arc = {arc.position, {}, {}};
  leg.movers.fall_alike = false;
  body.rim_acceleration = 0;
  body.stalled = true;
  changed_.push_back(mover);
}

void ImpactLoop::take_blow_in_batch(const Leg& leg, LastingContacts& contacts,
                                    std::uint32_t mover) {
  const Mover& body = leg.movers.mover[mover];
  const bool keeps_energy =
      !body.crowded || !(leg.dissipates(body.material) || body.is_collapsing());
  if (keeps_energy && !body.tethered && disturbs_contacts(leg, contacts, mover)) {
    // Their forces would go on acting until the end of the slice, and do work that is not there.
    release(leg, contacts, mover);
    leg.movers.mover[mover].crowded = false;
  } else {
    contacts.batch(body.batch).absorb(leg, mover);
  }
}

bool ImpactLoop::disturbs_contacts(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  const Mover& body = leg.movers.mover[mover];
  const Batch& batch = contacts.batch(body.batch);
  const Vec2 change = batch.velocity_change(leg, mover);
  const double unnoticed = rest_speed(1, length(leg.movers.free_acceleration(mover)), leg.duration);
  const auto normal_of_surface = [&](const Pair& pair) {
    return proximity(leg.neighbours.surface(pair.b).shape, leg.arc_by_surface(pair, now_).position,
                     leg.movers.path[mover].radius)
        .normal;
  };

  bool disturbs = false;
  schedule_.adjacency(leg).for_each_other(mover, [&](const Neighbour& neighbour) {
    if (!LastingContacts::holds(leg, body, neighbour)) return;
    const Pair pair{mover, neighbour.index, neighbour.image};
    const Vec2 normal =
        neighbour.is_surface ? normal_of_surface(pair) : batch.direction_between(leg, pair);
    disturbs = disturbs || std::abs(dot(change, normal)) > unnoticed;
  });
  return disturbs;
}

void ImpactLoop::release(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  Batch& batch = contacts.batch(leg.movers.mover[mover].batch);
  batch.release(leg, mover);
  schedule_.adjacency(leg).for_each_other(mover, [&](const Neighbour& neighbour) {
    if (neighbour.held && !neighbour.is_surface && leg.movers.mover[neighbour.index].is_sliced()) {
      batch.expose(leg, neighbour.index);
    }
  });
}

}  // namespace carom
