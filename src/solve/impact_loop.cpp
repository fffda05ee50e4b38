#include "solve/impact_loop.hpp"

#include <algorithm>
#include <cmath>

#include <span>

#include "solve/propping.hpp"
#include "solve/thresholds.hpp"

namespace carom {
namespace {

// Impacts are simultaneous if they are this close, as a share of the leg and of a radius.
constexpr double kSameTime = 1e-9;
constexpr double kSamePlace = 1e-8;

// An impact wears its lighter body by 1 - restitution, so that nearly elastic ones may be many.
// With this much wear a free body would have lost all but e^-40 of its speed: it is being crushed.
constexpr float kMostWear = 40;
// Wear fades at this rate, in each leg, so only impacts that pile up at one instant add up.
constexpr double kHealing = 2048;
// Once the step's budget is spent, every event wears.
constexpr float kWearOverBudget = 8;

/// Counts an event against the budget. Returns the wear that it causes for being over it.
float spend_event(Budget& budget) { return --budget.events_left < 0 ? kWearOverBudget : 0; }

Mover& lighter_of(const Leg& leg, const Hit& hit) {
  Mover& a = leg.movers.mover[hit.event.a];
  if (hit.is_with_surface()) return a;
  Mover& b = leg.movers.mover[hit.event.b];
  return a.inverse_mass >= b.inverse_mass ? a : b;
}

/// Mover::wear runs ahead of this by the body's wear.
float healed_by(const Leg& leg, double now) {
  return static_cast<float>(kHealing * now / leg.duration);
}

void wear_down(const Leg& leg, Mover& mover, double now, double amount) {
  mover.wear = std::max(mover.wear, healed_by(leg, now)) + static_cast<float>(amount) +
               spend_event(leg.budget);
}

bool is_worn_out(const Leg& leg, const Mover& mover, double now) {
  return mover.wear > healed_by(leg, now) + kMostWear;
}

/// A body that runs into a stalled one stalls too, since bouncing off it would lose momentum.
bool must_stall(const Leg& leg, const Hit& hit, double now) {
  const bool meets_stalled = !hit.is_with_surface() && (leg.movers.mover[hit.event.a].stalled ||
                                                        leg.movers.mover[hit.event.b].stalled);
  return meets_stalled || is_worn_out(leg, lighter_of(leg, hit), now);
}

}  // namespace

void ImpactLoop::run(const Leg& leg, const Shortlist& shortlist, LastingContacts& contacts) {
  now_ = 0;
  stalls_.clear();

  schedule_.begin(leg, shortlist, contacts);

  while (const Event* const next = schedule_.peek(leg)) {
    const Event event = *next;
    schedule_.pop();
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
  wear_down(leg, leg.movers.mover[mover], now_, 0);
  if (leg.budget.events_left >= 0 || !is_worn_out(leg, leg.movers.mover[mover], now_)) {
    schedule_.renew_envelope(leg, contacts, mover, now_);
    return;
  }
  leg.budget.ran_out_of_events = true;
  changed_.clear();
  stall(leg, contacts, mover);
  schedule_.predict(leg, contacts, changed_, now_, true);
}

void ImpactLoop::collide(const Leg& leg, LastingContacts& contacts, const Event& first) {
  changed_.clear();
  const Hit first_hit(leg, first, now_);
  if (must_stall(leg, first_hit, now_)) {
    jam(leg, contacts, first_hit);
    return;
  }

  wear_down(leg, lighter_of(leg, first_hit), now_, 1 - first_hit.restitution());
  moment_.begin(first_hit);
  for (const Event* next = schedule_.peek(leg);
       next != nullptr && next->is_impact() && next->time - now_ <= kSameTime * leg.duration;
       next = schedule_.peek(leg)) {
    const Hit hit(leg, *next, now_);
    if (hit.meeting.gap > kSamePlace * leg.movers.path[next->a].radius) break;
    if (must_stall(leg, hit, now_)) break;
    wear_down(leg, lighter_of(leg, hit), now_, 1 - hit.restitution());
    moment_.add(hit);
    schedule_.pop();
  }
  moment_.resolve(leg, now_);

  for (const Hit& hit : moment_.hits()) {
    changed_.push_back(hit.event.a);
    if (!hit.is_with_surface()) changed_.push_back(hit.event.b);
  }
  if (moment_.hits().size() > 1) {
    std::sort(changed_.begin(), changed_.end());
    changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
  }
  for (const std::uint32_t mover : changed_) take_blow(leg, contacts, mover);
  for (const Hit& hit : moment_.hits()) {
    const Mover& mover = leg.movers.mover[hit.event.a];
    if (hit.is_with_surface() && hit.comes_to_rest && !mover.is_sliced() && !mover.propped) {
      prop_up(leg, hit, now_);
    }
  }
  schedule_.predict(leg, contacts, changed_, now_, true);
}

void ImpactLoop::jam(const Leg& leg, LastingContacts& contacts, const Hit& hit) {
  const bool is_over_budget =
      leg.budget.events_left < 0 && is_worn_out(leg, lighter_of(leg, hit), now_);
  leg.budget.ran_out_of_events |= is_over_budget;
  for (const std::uint32_t mover :
       {hit.event.a, hit.is_with_surface() ? hit.event.a : hit.event.b}) {
    stall(leg, contacts, mover);
    // An elastic body that was merely held up by a stalled one can bounce in the next step.
    if (is_over_budget || hit.restitution() < 1) add_crowding(leg.movers.mover[mover], kCrowded);
  }
  schedule_.predict(leg, contacts, changed_, now_, true);
}

void ImpactLoop::stall(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  Mover& body = leg.movers.mover[mover];
  if (body.stalled) return;
  leg.movers.advance(mover, now_);
  if (body.is_sliced()) release(leg, contacts, mover);
  Arc& arc = leg.movers.path[mover].arc;
  stalls_.push_back({mover, arc.velocity});
  arc = {arc.position, {}, {}};
  body.rim_acceleration = 0;
  body.stalled = true;
  changed_.push_back(mover);
}

/// Squares whatever held the mover with its new path.
void ImpactLoop::take_blow(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  const Mover& body = leg.movers.mover[mover];
  if (!body.is_sliced()) {
    if (body.propped) leg.movers.let_fly(mover, leg.state.bodies);
  } else if (!body.crowded && disturbs_contacts(leg, contacts, mover)) {
    // Their forces would go on acting until the end of the slice, and do work that is not there.
    release(leg, contacts, mover);
  } else {
    contacts.batch(body.batch).absorb(leg, mover);
  }
}

bool ImpactLoop::disturbs_contacts(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  const Mover& body = leg.movers.mover[mover];
  const Batch& batch = contacts.batch(body.batch);
  const Vec2 change = batch.velocity_change(leg, mover);
  const double unnoticed = rest_speed(1, length(leg.movers.free_acceleration(mover)), leg.duration);
  const double radius = leg.movers.path[mover].radius;

  bool disturbs = false;
  schedule_.adjacency().for_each_other(mover, [&](const Neighbour& neighbour) {
    if (!LastingContacts::holds(leg, body, neighbour)) return;
    const Pair pair{mover, neighbour.index, neighbour.image};
    const Vec2 normal = neighbour.is_surface
                            ? proximity(leg.neighbours.surface(pair.b).shape,
                                        leg.arc_by_surface(pair, now_).position, radius)
                                  .normal
                            : batch.direction_between(leg, pair);
    disturbs = disturbs || std::abs(dot(change, normal)) > unnoticed;
  });
  return disturbs;
}

void ImpactLoop::release(const Leg& leg, LastingContacts& contacts, std::uint32_t mover) {
  Batch& batch = contacts.batch(leg.movers.mover[mover].batch);
  batch.release(leg, mover);
  schedule_.adjacency().for_each_other(mover, [&](const Neighbour& neighbour) {
    if (neighbour.held && !neighbour.is_surface && leg.movers.mover[neighbour.index].is_sliced()) {
      batch.expose(leg, neighbour.index);
    }
  });
}

}  // namespace carom
