#include "impacts/link_predictor.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/duo.hpp"
#include "dynamics/participants.hpp"
#include "impacts/link_approach.hpp"
#include "impacts/link_events.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

/// A quick test, which nearly every pair passes in a short substep.
bool stays_apart(const Interval& interval, const LinkPair& pair, double now, double horizon) {
  const auto& [from, to] = pair.segment;
  if (pair.kind == LinkPair::Kind::kEndInRing ||
      larger_of(magnitudes(duo(pair.disc.arm)) + magnitudes(duo(from.arm)) +
                magnitudes(duo(to.arm))) > 0)
    return false;
  struct Way {
    Duo start;
    Duo chord;
    Duo sag;  // The most that it strays from that, along each axis.
  };
  const auto way_of = [&](const End& end) {
    if (!end.moves()) return Way{duo(end.offset), {}, {}};
    const Path& path = interval.movers.path[end.mover];
    const double elapsed = now - path.since;
    const Duo velocity = duo(path.arc.velocity);
    const Duo acceleration = duo(path.arc.acceleration);
    return Way{duo(path.arc.position) + duo(end.offset) +
                   (velocity + acceleration * (elapsed / 2)) * elapsed,
               (velocity + acceleration * (elapsed + horizon / 2)) * horizon,
               magnitudes(acceleration) * (square(horizon) / 8)};
  };
  const Way disc = way_of(pair.disc);
  const Way first = way_of(from);
  const Way second = way_of(to);
  const Duo travel = disc.sag + most(magnitudes(first.chord - disc.chord) + first.sag,
                                     magnitudes(second.chord - disc.chord) + second.sag);
  const double reach_squared = square(1.001 * clearance_of(interval, pair) + travel[0] + travel[1]);

  // The squared distance has a part across the segment, and one beyond its ends.
  const Duo offset = disc.start - first.start;
  const Duo along = second.start - first.start;
  const double size_squared = dot(along, along);
  const double beyond =
      larger_of(most(Duo{-dot(offset, along), dot(offset, along) - size_squared}, Duo{}));
  return square(cross(offset, along)) + square(beyond) > reach_squared * size_squared;
}

std::optional<Event> meeting_with_link(const Interval& interval, const Batches& batches,
                                       std::uint32_t place, double now) {
  interval.budget.spend(kWorkOfLinkPrediction);
  const LinkPair& pair = interval.link_neighbours.pairs()[place];
  double until = interval.duration;
  pair.for_each_mover([&](std::uint32_t mover) {
    until = std::min(until, batches.horizon(interval, interval.movers.mover[mover]));
  });
  if (stays_apart(interval, pair, now, until - now)) return std::nullopt;

  double patience = interval.duration;
  bool all_wait = true;
  pair.for_each_mover([&](std::uint32_t mover) {
    const Mover& body = interval.movers.mover[mover];
    patience = std::min(patience, patience_of(interval, body));
    all_wait = all_wait && (body.stalled || body.is_driven());
  });
  if (all_wait) return std::nullopt;

  LinkApproach approach(interval, pair, now, until);
  const double clearance = clearance_of(interval, pair);
  const double slack =
      touch_tolerance(std::abs(clearance), interval.movers.path[pair.first_mover()].arc.position);
  if (!approach.advance_to(clearance, slack)) return std::nullopt;

  // What comes too slowly for an impact may sink a little first.
  const Encounter meeting = encounter(interval, pair, approach.segment(), clearance);
  if (!is_facing(arc_in(interval, pair), meeting.normal)) return std::nullopt;
  if (passes_one_way(interval, place, meeting, pair.held, approach.time())) return std::nullopt;
  if (pair.held ? meeting.closing <= pair.bounce_speed : meeting.is_still(patience)) {
    const double distance = clearance + std::min(meeting.gap, 0.0);
    // A corner has far less clearance than its body has size, and may use up more of it.
    const double room = std::abs(distance) * std::max(pair.size / std::abs(clearance), 1.0);
    const double sink = std::min(kSlack * std::min(room, pair.size), std::abs(distance) / 2);
    if (!approach.advance_to(distance - sink, 0)) return std::nullopt;
  }
  return event_on(interval, Event::Kind::kLink, std::min(approach.time(), until),
                  pair.first_mover(), place);
}

}  // namespace

void LinkPredictor::begin(const Interval& interval, const Batches& batches, EventQueue& queue) {
  restart_all(interval.arena, last_call_by_pair_, clear_until_);
  odometers_.restart(interval.arena);
  for (std::uint32_t place = 0; place < interval.link_neighbours.pairs().size(); ++place) {
    predict_pair(interval, batches, place, 0, queue);
  }
}

void LinkPredictor::predict(const Interval& interval, const Batches& batches,
                            std::span<const std::uint32_t> movers, double now, EventQueue& queue) {
  ++calls_;
  last_call_by_pair_.resize(interval.link_neighbours.pairs().size(), 0);
  for (const std::uint32_t mover : movers) {
    interval.link_neighbours.pairs_by_mover().for_each(mover, [&](std::uint32_t place) {
      if (std::exchange(last_call_by_pair_[place], calls_) == calls_) return;
      predict_pair(interval, batches, place, now, queue);
    });
  }
}

void LinkPredictor::predict_pair(const Interval& interval, const Batches& batches,
                                 std::uint32_t place, double now, EventQueue& queue) {
  if (stays_clear(interval, batches, place, now)) return;
  if (const auto event = meeting_with_link(interval, batches, place, now)) queue.push(*event);
}

/// A shaped body has a pair for each corner, most of which stay far from the link.
bool LinkPredictor::stays_clear(const Interval& interval, const Batches& batches,
                                std::uint32_t place, double now) {
  // The rest of a gap allows for the jumps between paths, as when an overlap is undone.
  constexpr double kTrustedShare = 0.5;
  const LinkPair& pair = interval.link_neighbours.pairs()[place];
  if (pair.held || geometry_of(interval, pair) == nullptr) return false;
  Odometers::Reading sum;
  const auto add = [&](const End& end) {
    if (!end.moves()) return;
    // A link may be fixed beyond its body's circle.
    const double radius = interval.movers.path[end.mover].radius;
    const double lever = length_squared(end.arm) > square(radius) ? length(end.arm) / radius : 1;
    const auto [before, after] = odometers_.read(interval, batches, end.mover, now);
    sum = {sum.before + before * lever, sum.after + after * lever};
  };
  for (const End* const end : {&pair.disc, pair.segment.data(), &pair.segment[1]}) add(*end);
  clear_until_.resize(interval.link_neighbours.pairs().size(), 0);
  if (sum.after < clear_until_[place]) return true;
  interval.budget.spend(kWorkOfLinkPrediction);
  const double gap = encounter(interval, pair, now).gap - kNear * pair.size;
  clear_until_[place] = sum.before + kTrustedShare * gap;
  return sum.after < clear_until_[place];
}

}  // namespace carom
