#include "impacts/link_predictor.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "impacts/snapping.hpp"
#include "joints/link_encounter.hpp"
#include "joints/link_load.hpp"

namespace carom {
namespace {

constexpr std::uint64_t kWorkOfLinkPrediction = 6;

/// It grows whenever the path of either end of the event's link changes.
std::uint32_t link_version(const Interval& interval, const Event& event) {
  const std::uint32_t link =
      event.kind == Event::Kind::kRope ? event.b : interval.link_neighbours.pairs()[event.b].link;
  std::uint32_t sum = 0;
  for (const End& end : interval.graph[link])
    sum += end.moves() ? interval.movers.version[end.mover] : 0;
  return sum;
}

/// `subject` is a rope, or the place of a pair.
Event event_on(const Interval& interval, Event::Kind kind, double time, std::uint32_t mover,
               std::uint32_t subject) {
  Event event{time, mover, subject, interval.movers.version[mover], 0, {}, kind};
  event.version_b = link_version(interval, event);
  return event;
}

std::optional<Event> meeting_with_link(const Interval& interval, const Batches& batches,
                                       std::uint32_t place, double now) {
  interval.budget.spend(kWorkOfLinkPrediction);
  const LinkPair& pair = interval.link_neighbours.pairs()[place];
  double until = interval.duration;
  double patience = interval.duration;
  bool all_wait = true;
  for_each_mover(interval, pair, [&](std::uint32_t mover) {
    const Mover& body = interval.movers.mover[mover];
    until = std::min(until, batches.horizon(interval, body));
    patience = std::min(patience, patience_of(interval, body));
    all_wait = all_wait && (body.stalled || body.is_driven());
  });
  if (all_wait) return std::nullopt;

  const MovingSegment segment = segment_of(interval, pair, now);
  const double clearance = clearance_of(interval, pair);
  const double slack =
      touch_tolerance(clearance, interval.movers.path[first_mover(interval, pair)].arc.position);
  double delay = time_to_touch(segment, clearance, {until - now, slack}, interval.budget);
  if (delay == kNever) return std::nullopt;

  // What comes too slowly for an impact may sink a little first.
  const Encounter meeting = encounter(segment.from(delay), clearance);
  if (pair.held ? meeting.closing <= pair.bounce_speed : meeting.is_still(patience)) {
    const double distance = clearance + std::min(meeting.gap, 0.0);
    const double deeper = distance - kSlack * std::min(distance, pair.radius);
    delay += time_to_touch(segment.from(delay), deeper, {until - now - delay}, interval.budget);
    if (delay == kNever) return std::nullopt;
  }
  return event_on(interval, Event::Kind::kLink, std::min(now + delay, until),
                  first_mover(interval, pair), place);
}

std::optional<Event> snap_of_rope(const Interval& interval, const Batches& batches,
                                  std::uint32_t rope, double now) {
  interval.budget.spend(kWorkOfLinkPrediction);
  const Tie& tie = interval.graph[rope];
  const std::uint32_t mover = any_mover(tie);
  const Mover& body = interval.movers.mover[mover];
  const auto waits = [&](const End& end) {
    return end.moves() && interval.movers.mover[end.mover].stalled;
  };
  if (waits(tie[0]) || waits(tie[1]) || has_snapped(interval.state, rope)) return std::nullopt;

  const double until = batches.horizon(interval, body);
  const double taut = interval.state.links.load[rope].reeled;
  const Arc span = span_from(tie, interval.movers, now);
  const double delay = time_to_leave_circle(
      span, taut, {until - now, touch_tolerance(taut, interval.movers.path[mover].arc.position)});
  if (delay == kNever) return std::nullopt;

  const Encounter snap = encounter_inside(span.from(delay), taut);
  const double pull = std::max(snap.pull, snap.pressing);
  if (snap.closing <=
      snapping_speed(interval, rope, pull, interval.duration / kSubstepLadder[body.batch])) {
    return std::nullopt;
  }
  return event_on(interval, Event::Kind::kRope, std::min(now + delay, until), mover, rope);
}

}  // namespace

void LinkPredictor::begin(const Interval& interval, Batches& batches, EventQueue& queue) {
  ropes_by_mover_.restart(interval.arena);
  last_call_by_pair_.restart(interval.arena);
  const auto watch = [&](const Rod& rope) {
    if (!rope.is_rope() || rope.reels()) return;
    if (interval.state.links.link[rope.link()].material.restitution == 0) return;
    for (const End& end : interval.graph[rope.link()]) {
      if (!end.moves()) continue;
      ropes_by_mover_.add(end.mover, rope.link());
      batches.batch(interval.movers.mover[end.mover].batch).expose(interval, end.mover);
    }
    if (const auto event = snap_of_rope(interval, batches, rope.link(), 0)) queue.push(*event);
  };
  for (const std::uint8_t rung : batches.rungs()) {
    for (Block& block : batches.batch(rung).blocks())
      std::ranges::for_each(block.rods().all(), watch);
  }
  for (std::uint32_t place = 0; place < interval.link_neighbours.pairs().size(); ++place) {
    if (const auto event = meeting_with_link(interval, batches, place, 0)) queue.push(*event);
  }
}

void LinkPredictor::predict(const Interval& interval, const Batches& batches,
                            std::span<const std::uint32_t> movers, double now, EventQueue& queue) {
  ++calls_;
  last_call_by_pair_.resize(interval.link_neighbours.pairs().size(), 0);
  for (const std::uint32_t mover : movers) {
    interval.link_neighbours.pairs_by_mover().for_each(mover, [&](std::uint32_t place) {
      if (std::exchange(last_call_by_pair_[place], calls_) == calls_) return;
      if (const auto event = meeting_with_link(interval, batches, place, now)) queue.push(*event);
    });
    ropes_by_mover_.for_each(mover, [&](std::uint32_t rope) {
      if (const auto event = snap_of_rope(interval, batches, rope, now)) queue.push(*event);
    });
  }
}

bool LinkPredictor::is_void(const Interval& interval, const Event& event) {
  return event.version_b != link_version(interval, event);
}

}  // namespace carom
