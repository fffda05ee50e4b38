#include "solve/links/link_forecast.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "solve/links/link_encounter.hpp"
#include "solve/links/snapping.hpp"

namespace carom {
namespace {

// However slowly it comes, a disc is stopped by an impact at this share of its clearance.
constexpr double kLastStand = 0.5;
constexpr std::uint64_t kWorkOfForecast = 6;

/// It grows whenever the path of either end of the event's link changes.
std::uint32_t link_version(const Leg& leg, const Event& event) {
  const std::uint32_t link =
      event.kind == Event::Kind::kRope ? event.b : leg.link_neighbours.pairs()[event.b].link;
  std::uint32_t sum = 0;
  for (const End& end : leg.rigging[link]) sum += end.moves() ? leg.movers.version[end.mover] : 0;
  return sum;
}

/// `subject` is a rope, or the place of a pair.
Event event_on(const Leg& leg, Event::Kind kind, double time, std::uint32_t mover,
               std::uint32_t subject) {
  Event event{time, mover, subject, leg.movers.version[mover], 0, {}, kind};
  event.version_b = link_version(leg, event);
  return event;
}

std::optional<Event> meeting_with_link(const Leg& leg, const LastingContacts& contacts,
                                       std::uint32_t place, double now) {
  leg.budget.spend(kWorkOfForecast);
  const LinkPair& pair = leg.link_neighbours.pairs()[place];
  double until = leg.duration;
  double patience = leg.duration;
  bool all_wait = true;
  for_each_mover(leg, pair, [&](std::uint32_t mover) {
    const Mover& body = leg.movers.mover[mover];
    until = std::min(until, contacts.horizon(leg, body));
    patience = std::min(patience, patience_of(leg, body));
    all_wait = all_wait && (body.stalled || body.is_driven());
  });
  if (all_wait) return std::nullopt;

  const MovingSegment segment = segment_of(leg, pair, now);
  const double clearance = clearance_of(leg, pair);
  const double slack =
      touch_tolerance(clearance, leg.movers.path[first_mover(leg, pair)].arc.position);
  double delay = time_to_touch(segment, clearance, {until - now, slack}, leg.budget);
  if (delay == kNever) return std::nullopt;

  // What comes too slowly for an impact may sink: into the contact that holds it, or a little.
  const Encounter meeting = encounter(segment.from(delay), clearance);
  if (pair.held ? meeting.closing <= pair.bounce_speed : meeting.is_still(patience)) {
    const double distance = clearance + std::min(meeting.gap, 0.0);
    const double deeper = std::min(pair.held ? kLastStand * clearance : clearance,
                                   distance - kSlack * std::min(distance, pair.radius));
    delay += time_to_touch(segment.from(delay), deeper, {until - now - delay}, leg.budget);
    if (delay == kNever) return std::nullopt;
  }
  return event_on(leg, Event::Kind::kLink, std::min(now + delay, until), first_mover(leg, pair),
                  place);
}

std::optional<Event> snap_of_rope(const Leg& leg, const LastingContacts& contacts,
                                  std::uint32_t rope, double now) {
  leg.budget.spend(kWorkOfForecast);
  const Tie& tie = leg.rigging[rope];
  const std::uint32_t mover = any_mover(tie);
  const Mover& body = leg.movers.mover[mover];
  const auto waits = [&](const End& end) {
    return end.moves() && leg.movers.mover[end.mover].stalled;
  };
  if (waits(tie[0]) || waits(tie[1])) return std::nullopt;

  const double until = contacts.horizon(leg, body);
  const double taut = leg.state.links.load[rope].reeled;
  const Arc span = span_from(tie, leg.movers, now);
  const double delay = time_to_leave_circle(
      span, taut, {until - now, touch_tolerance(taut, leg.movers.path[mover].arc.position)});
  if (delay == kNever) return std::nullopt;

  const Encounter snap = encounter_inside(span.from(delay), taut);
  const double pull = std::max(snap.pull, snap.pressing);
  if (snap.closing <= snapping_speed(leg, rope, pull, leg.duration / kSliceLadder[body.batch])) {
    return std::nullopt;
  }
  return event_on(leg, Event::Kind::kRope, std::min(now + delay, until), mover, rope);
}

}  // namespace

void LinkForecast::begin(const Leg& leg, LastingContacts& contacts, EventQueue& queue) {
  ropes_by_mover_.restart(leg.arena);
  last_call_by_pair_.restart(leg.arena);
  const auto watch = [&](const Rod& rope) {
    if (!rope.is_rope || rope.reel.turns()) return;
    if (leg.state.links.link[rope.link].material.restitution == 0) return;
    for (const End& end : leg.rigging[rope.link]) {
      if (!end.moves()) continue;
      ropes_by_mover_.add(end.mover, rope.link);
      contacts.batch(leg.movers.mover[end.mover].batch).expose(leg, end.mover);
    }
    if (const auto event = snap_of_rope(leg, contacts, rope.link, 0)) queue.push(*event);
  };
  for (const std::uint8_t rung : contacts.rungs()) {
    for (const Frame& frame : contacts.batch(rung).rods().frames()) {
      if (frame.shares_impacts()) std::for_each(frame.rods().begin(), frame.rods().end(), watch);
    }
  }
  for (std::uint32_t place = 0; place < leg.link_neighbours.pairs().size(); ++place) {
    if (const auto event = meeting_with_link(leg, contacts, place, 0)) queue.push(*event);
  }
}

void LinkForecast::predict(const Leg& leg, const LastingContacts& contacts,
                           std::span<const std::uint32_t> movers, double now, EventQueue& queue) {
  ++calls_;
  last_call_by_pair_.resize(leg.link_neighbours.pairs().size(), 0);
  for (const std::uint32_t mover : movers) {
    leg.link_neighbours.pairs_by_mover().for_each(mover, [&](std::uint32_t place) {
      if (std::exchange(last_call_by_pair_[place], calls_) == calls_) return;
      if (const auto event = meeting_with_link(leg, contacts, place, now)) queue.push(*event);
    });
    ropes_by_mover_.for_each(mover, [&](std::uint32_t rope) {
      if (const auto event = snap_of_rope(leg, contacts, rope, now)) queue.push(*event);
    });
  }
}

bool LinkForecast::is_void(const Leg& leg, const Event& event) {
  return event.version_b != link_version(leg, event);
}

}  // namespace carom
