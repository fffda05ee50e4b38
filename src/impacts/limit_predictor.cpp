#include "impacts/limit_predictor.hpp"

#include <algorithm>
#include <optional>

#include "impacts/limits.hpp"
#include "impacts/link_events.hpp"
#include "impacts/snapping.hpp"
#include "joints/joint_load.hpp"
#include "joints/link_load.hpp"

namespace carom {
namespace {

// A share of its size. A dead joint may overshoot by this until the next kick.
constexpr double kOvershoot = 2e-3;

/// What a search needs to know of the tie's batch.
struct Search {
  double now;
  double horizon;  // From now.
  double substep;
  Vec2 place;
};

double time_to_snap(const Interval& interval, std::uint32_t rope, const Search& search) {
  if (has_snapped(interval.state, rope)) return kNever;
  const Link& link = interval.state.links.all[rope];
  const double taut = interval.state.links.load[rope].reeled;
  const ToiQuery query{search.horizon, touch_tolerance(taut, search.place)};
  const auto if_fast = [&](double delay, const Encounter& snap) {
    return snap.closing > snapping_speed(interval, link, std::max(snap.pull, snap.pressing),
                                         search.substep)
               ? delay
               : kNever;
  };
  if (link.through) {
    const Quadratic slack = slack_in_rope(interval, rope, search.now);
    const double delay = time_to_close(slack, query);
    return delay == kNever ? kNever : if_fast(delay, encounter(slack.from(delay)));
  }
  const Arc span = span_from(interval.graph[rope], interval.movers, search.now);
  const double delay = time_to_leave_circle(span, taut, query);
  return delay == kNever ? kNever : if_fast(delay, encounter_inside(span.from(delay), taut));
}

double time_to_limit(const Interval& interval, std::uint32_t tie, const Search& search) {
  if (joint_load_at(interval, tie).has_snapped) return kNever;
  const Joint& joint = joint_at(interval, tie);
  const double size = size_of(interval.movers, interval.graph[tie]);
  const auto time_to_use_up = [&](const Quadratic& room) {
    const double delay = time_to_close(room, {search.horizon, touch_tolerance(size, search.place)});
    if (delay == kNever) return kNever;
    const Encounter stop = encounter(room.from(delay));
    const double slow = joint.restitution > 0 ? snapping_speed(interval, joint.restitution, size,
                                                               stop.pull, search.substep)
                                              : kOvershoot * size / search.substep;
    return stop.closing > slow ? delay : kNever;
  };
  const auto [low, high] = room_in_joint(interval, tie, search.now);
  return std::min(time_to_use_up(low), time_to_use_up(high));
}

void predict_limit(const Interval& interval, const Batches& batches, std::uint32_t tie, double now,
                   EventQueue& queue) {
  interval.budget.spend(kWorkOfLinkPrediction);
  const auto waits = [&](const End& end) {
    return end.moves() && interval.movers.mover[end.mover].stalled;
  };
  if (std::ranges::any_of(interval.graph[tie], waits)) return;
  const std::uint32_t mover = any_mover(interval.graph[tie]);
  const Mover& body = interval.movers.mover[mover];
  const double until = batches.horizon(interval, body);
  const Search search{now, until - now, interval.duration / kSubstepLadder[body.batch],
                      interval.movers.path[mover].arc.position};
  const double delay =
      (interval.graph.is_joint(tie) ? time_to_limit : time_to_snap)(interval, tie, search);
  if (delay != kNever)
    queue.push(event_on(interval, Event::Kind::kLimit, std::min(now + delay, until), mover, tie));
}

}  // namespace

void LimitPredictor::watch(const Interval& interval, Batches& batches, std::uint32_t tie,
                           bool bounces, EventQueue& queue) {
  for (const End& end : interval.graph[tie]) {
    if (!end.moves()) continue;
    (bounces ? bouncing_ : dead_).add(end.mover, tie);
    if (bounces) batches.batch(interval.movers.mover[end.mover].batch).expose(interval, end.mover);
  }
  if (bounces) predict_limit(interval, batches, tie, 0, queue);
}

void LimitPredictor::begin(const Interval& interval, Batches& batches, EventQueue& queue) {
  bouncing_.restart(interval.arena);
  dead_.restart(interval.arena);
  const auto watch_all = [&](const Linkage& linkage) {
    for (const Rod& rod : linkage.rods()) {
      if (rod.is_rope() && !rod.reels() &&
          interval.state.links.all[rod.link()].material.restitution > 0)
        watch(interval, batches, rod.link(), true, queue);
    }
    for (const JointRows& rows : linkage.joints()) {
      const Joint& joint = joint_at(interval, rows.tie());
      if (rows.has_free_limits())
        watch(interval, batches, rows.tie(), joint.restitution > 0, queue);
    }
  };
  for (const std::uint8_t rung : batches.rungs()) {
    for (Block& block : batches.batch(rung).blocks()) watch_all(block.linkage());
  }
}

void LimitPredictor::predict_one(const Interval& interval, Batches& batches, std::uint32_t tie,
                                 double now, EventQueue& queue) {
  for (const End& end : interval.graph[tie]) {
    if (end.moves())
      batches.batch(interval.movers.mover[end.mover].batch).publish(interval, end.mover);
  }
  predict_limit(interval, batches, tie, now, queue);
}

void LimitPredictor::predict(const Interval& interval, Batches& batches,
                             std::span<const std::uint32_t> movers, double now, bool after_impact,
                             EventQueue& queue) const {
  for (const std::uint32_t mover : movers) {
    bouncing_.for_each(
        mover, [&](std::uint32_t tie) { predict_limit(interval, batches, tie, now, queue); });
    if (!after_impact) continue;
    dead_.for_each(mover,
                   [&](std::uint32_t tie) { predict_one(interval, batches, tie, now, queue); });
  }
}

}  // namespace carom
