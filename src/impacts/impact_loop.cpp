#include "impacts/impact_loop.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/assert.hpp"
#include "base/sort.hpp"
#include "dynamics/contact_rules.hpp"
#include "dynamics/one_way.hpp"
#include "dynamics/shape_pair.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

constexpr double kDeepestWhileWaiting = 0.4;  // In radii.
constexpr std::uint64_t kWorkOfHit = 10;

/// Stalling a tethered body wrenches its links. So it may sink in a little instead, and have the
/// impact after the next kick.
bool can_wait_for_kick(const Interval& interval, const Batches& batches, const Hit& hit,
                       double now) {
  double until = kNever;
  double radius = kNever;
  for (const std::uint32_t mover : hit.movers()) {
    const Mover& body = interval.movers.mover[mover];
    if (body.stalled) return false;
    if (body.tethered) until = std::min(until, batches.horizon(interval, body));
    radius = std::min(radius, interval.movers.thickness(mover));
  }
  if (hit.event.kind == Event::Kind::kLimit) return true;
  if (hit.event.kind == Event::Kind::kLink) {
    const LinkPair& pair = interval.link_neighbours.pairs()[hit.event.b];
    radius = std::min(pair.size, std::abs(clearance_of(interval, pair)));
  }
  const double time = until - now;
  return until != kNever &&
         (hit.meeting.closing + hit.meeting.pull * time / 2) * time - hit.meeting.gap <
             kDeepestWhileWaiting * radius;
}

}  // namespace

void ImpactLoop::run(const Interval& interval, const CandidatePairs& candidates, Batches& batches) {
  now_ = 0;
  rattles_ = {};
  restart_all(interval.arena, changed_, stalls_);
  props_.restart(interval.arena);
  moment_.restart(interval.arena);
  schedule_.begin(interval, candidates, batches);

  while (const Event* const next = schedule_.peek(interval)) {
    const Event event = *next;
    schedule_.pop();
    CAROM_ASSERT(event.time >= now_ - kSameTime * interval.duration &&
                 event.time <= interval.duration);
    now_ = event.time;
    if (event.is_impact()) {
      collide(interval, batches, event);
    } else if (event.kind == Event::Kind::kLeavesEnvelope) {
      leave_envelope(interval, batches, event.a);
    } else {
      const auto rung = static_cast<std::uint8_t>(event.a);
      batches.batch(rung).begin_substep(interval);
      schedule_.predict_substep(interval, batches, rung, now_);
    }
  }

  props_.end_all(interval);
  for (const auto& [mover, velocity, spin] : stalls_) {
    interval.movers.advance(mover, interval.duration);
    interval.movers.path[mover].arc.velocity = velocity;
    interval.movers.mover[mover].rotation.spin = spin;
  }
}

void ImpactLoop::leave_envelope(const Interval& interval, Batches& batches, std::uint32_t mover) {
  if (spend_event(interval, interval.movers.mover[mover], now_)) {
    schedule_.renew_envelope(interval, batches, mover, now_);
    return;
  }
  // A driven body stops for nothing, so it goes on unwatched.
  if (interval.movers.mover[mover].is_driven()) {
    interval.budget.lost_sight = true;
    return;
  }
  interval.budget.ran_out_of_events = true;
  changed_.clear();
  stall(interval, batches, mover);
  schedule_.predict(interval, batches, changed_, now_, true);
}

void ImpactLoop::collide(const Interval& interval, Batches& batches, const Event& first) {
  changed_.clear();
  moment_.clear();
  if (!admit(interval, first)) {
    jam(interval, batches, Hit(interval, first, now_));
  } else if (moment_.hits()[0].is_miss()) {
    for (const std::uint32_t mover : moment_.hits()[0].movers()) changed_.push_back(mover);
  } else {
    admit_simultaneous(interval);
    moment_.resolve(interval, batches, now_, changed_);
    take_blows(interval, batches);
    rattles_.note(interval, moment_.hits(), now_);
  }
  schedule_.predict(interval, batches, changed_, now_, true);
}

/// Adds an impact to the present moment, unless its bodies have to stall.
bool ImpactLoop::admit(const Interval& interval, const Event& event) {
  interval.budget.spend(kWorkOfHit);
  const Hit& hit = moment_.add(interval, event, now_);
  if (!event.involves_link() && !hit.is_miss())
    interval.one_way.note_impact(interval, event.pair(), hit.is_with_surface());
  if (must_stall(interval, hit, now_)) {
    moment_.drop_last();
    return false;
  }
  count_impact(interval, hit, now_);
  return true;
}

inline const Event* ImpactLoop::peek_simultaneous(const Interval& interval) {
  const Event* const next = schedule_.peek(interval);
  return next != nullptr && next->time - now_ <= kSameTime * interval.duration && next->is_impact()
             ? next
             : nullptr;
}

void ImpactLoop::admit_simultaneous(const Interval& interval) {
  while (const Event* const next = peek_simultaneous(interval)) {
    if (Hit(interval, *next, now_).meeting.gap > kSamePlace * interval.movers.path[next->a].radius)
      return;
    if (!admit(interval, *next)) return;
    schedule_.pop();
  }
}

void ImpactLoop::take_blows(const Interval& interval, Batches& batches) {
  if (changed_.size() > moment_.hits()[0].movers().size()) {
    sort_fully(changed_.begin(), changed_.end());
    changed_.cut_at(std::unique(changed_.begin(), changed_.end()));
  }
  for (const std::uint32_t mover : changed_) {
    const Mover& body = interval.movers.mover[mover];
    if (body.is_substepped()) {
      take_blow_in_batch(interval, batches, mover);
    } else {
      props_.end(interval, mover, now_);
    }
  }
  for (const Hit& hit : moment_.hits()) {
    if (!hit.is_with_surface()) continue;
    const Mover& mover = interval.movers.mover[hit.event.a];
    // However slight the corner, the body has left the face that held it.
    if (mover.is_substepped() && turns_corner(interval, hit.event.pair(), hit.meeting, now_))
      release(interval, batches, hit.event.a);
    if (!hit.comes_to_rest || mover.is_substepped() || mover.propped || mover.shaped) continue;
    props_.begin(interval, hit, now_);
  }
}

void ImpactLoop::jam(const Interval& interval, Batches& batches, const Hit& hit) {
  const bool is_over_budget =
      interval.budget.is_spent() || (interval.budget.events_left < 0 &&
                                     has_had_too_many(interval, lighter_of(interval, hit), now_));
  interval.budget.ran_out_of_events |= is_over_budget;
  const bool may_wait = can_wait_for_kick(interval, batches, hit, now_);
  for (const std::uint32_t mover : hit.movers()) {
    if (!may_wait) stall(interval, batches, mover);
    // An elastic body that was merely held up by a stalled one can bounce in the next step.
    if (is_over_budget || hit.restitution() < 1)
      add_crowding(interval.movers.mover[mover], kCrowded);
  }
}

void ImpactLoop::stall(const Interval& interval, Batches& batches, std::uint32_t mover) {
  Mover& body = interval.movers.mover[mover];
  if (body.stalled || body.is_driven()) return;
  props_.end(interval, mover, now_);
  interval.movers.advance(mover, now_);
  Arc& arc = interval.movers.path[mover].arc;
  if (body.tethered) {
    batches.batch(body.batch).pause(interval, mover);
  } else {
    if (body.is_substepped()) release(interval, batches, mover);
    stalls_.push_back({mover, arc.velocity, body.rotation.spin});
  }
  arc = {arc.position, {}, {}};
  body.rotation.acceleration = 0;
  if (body.shaped) body.rotation.spin = 0;
  body.stalled = true;
  changed_.push_back(mover);
}

void ImpactLoop::take_blow_in_batch(const Interval& interval, Batches& batches,
                                    std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  const bool loses_energy =
      body.shaped ? interval.damps(body.material) || body.is_collapsing()
                  : body.crowded && (interval.dissipates(body.material) || body.is_collapsing());
  // The forces of its contacts would go on acting until the end of the substep, and do work that is
  // not there.
  const bool flies = !loses_energy && !body.tethered && disturbs_contacts(interval, batches, mover);
  if (flies && !body.shaped) {
    release(interval, batches, mover);
    interval.movers.mover[mover].crowded = false;
    return;
  }
  // Nothing props a corner up in free flight, so a shape has its contacts back in the next kick.
  if (flies) interval.movers.let_fly(mover, interval.state.bodies);
  batches.batch(body.batch).absorb(interval, mover);
}

bool ImpactLoop::disturbs_contacts(const Interval& interval, Batches& batches,
                                   std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  const Batch& batch = batches.batch(body.batch);
  const Twist change = batch.velocity_change(interval, mover);
  const double swing =
      body.shaped ? std::abs(change.angular) * interval.movers.path[mover].radius : 0;
  const double unnoticed =
      rest_speed(1, length(interval.movers.free_acceleration(mover)), interval.duration);
  bool disturbs = false;
  schedule_.adjacency(interval).for_each_other(mover, [&](const Neighbour& neighbour) {
    if (!Batches::holds(interval, body, neighbour)) return;
    const Pair pair{mover, neighbour.index, neighbour.image};
    if (has_shapes(interval, pair, neighbour.is_surface)) {
      const ShapePair shapes(interval, pair, neighbour.is_surface, now_);
      const Proximity near = shapes.overlap(kNear * shapes.thickness);
      disturbs = disturbs || (near.gap <= kNear * shapes.thickness &&
                              std::abs(dot(change.linear, near.normal)) + swing > unnoticed);
      return;
    }
    const Vec2 normal = neighbour.is_surface ? proximity(interval, pair, now_).normal
                                             : batch.direction_between(interval, pair);
    disturbs = disturbs || std::abs(dot(change.linear, normal)) > unnoticed;
  });
  return disturbs;
}

void ImpactLoop::release(const Interval& interval, Batches& batches, std::uint32_t mover) {
  Batch& batch = batches.batch(interval.movers.mover[mover].batch);
  batch.release(interval, mover);
  schedule_.adjacency(interval).for_each_other(mover, [&](const Neighbour& neighbour) {
    if (neighbour.held && !neighbour.is_surface &&
        interval.movers.mover[neighbour.index].is_substepped()) {
      interval.movers.mover[neighbour.index].strays = true;
      batch.expose(interval, neighbour.index);
    }
  });
}

}  // namespace carom
