#include "impacts/predictor.hpp"

#include <algorithm>
#include <utility>

#include "collide/time_of_impact.hpp"
#include "dynamics/contact_manifold.hpp"
#include "dynamics/contact_rules.hpp"
#include "dynamics/ladder.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/encounter.hpp"
#include "impacts/touches.hpp"

namespace carom {
namespace {

// How far a substepped body may sink in a step, in radii, into one that has stalled before it
// stalls too. Otherwise a whole pile would follow because it rests on the stalled body.
constexpr double kSlackAtStalled = 0.2;

/// An impact cannot part things that are pressed together at rest: it would only repeat at once.
/// They sink a little first, until the contact solver takes them in the next step.
double depth_to_wait_for(const Encounter& encounter, double radius) {
  return std::max(-encounter.gap, 0.0) + kSlack * radius;
}

}  // namespace

ToiQuery Predictor::query_for(const Mover& a, const Mover& b, double radius) const {
  const double time = std::min(horizon(a), horizon(b));
  double slack_per_interval = 0;
  if ((a.stalled && b.is_substepped()) || (b.stalled && a.is_substepped())) {
    slack_per_interval = kSlackAtStalled;
  } else if (a.is_collapsing() && b.is_collapsing() &&
             interval_.dissipates(combined(a.material, b.material))) {
    slack_per_interval = kSlack;
  }
  return {time, slack_per_interval * radius * time / interval_.duration};
}

double Predictor::delay_of_shapes(const Pair& pair, bool is_surface) const {
  const Mover& a = interval_.movers.mover[pair.a];
  const Mover& b = is_surface ? a : interval_.movers.mover[pair.b];
  const ShapePair shapes(interval_, pair, is_surface, now_);
  const ToiQuery query = query_for(a, b, shapes.thickness);
  if (query.horizon <= 0) return kNever;

  const double patience =
      patience_of_shapes(shapes, std::min(patience_of(interval_, a), patience_of(interval_, b)));
  const double still_time = rest_speed(1, 1, patience);
  // The paths of bodies at rest hide the weight that stirs them.
  const double fall = std::max(length(interval_.movers.free_acceleration(pair.a)),
                               is_surface ? 0 : length(interval_.movers.free_acceleration(pair.b)));
  const double pull = std::max(length(shapes.a.acceleration - shapes.b.acceleration),
                               a.is_substepped() || b.is_substepped() ? fall : 0);
  TouchRule rule{.tolerance = shapes.tolerance,
                 .travel = shapes.travel(query.horizon) + shapes.tolerance,
                 .grazing = grazing_for(interval_, pair, is_surface, shapes),
                 .still_speed = std::max({pull * still_time, shapes.tolerance / interval_.duration,
                                          query.slack / query.horizon}),
                 .still_time = still_time,
                 .sink = std::max(kSlack * shapes.thickness, query.slack)};
  if (pair.held) {  // Their contacts see to whatever is slower.
    rule.still_speed =
        std::max({rule.still_speed,
                  bounce_speed_of_shapes(interval_, a, b, shapes.material.restitution,
                                         shapes.thickness, fall),
                  fall * interval_.duration / kSubstepLadder[a.batch] / kSureToBounce});
  }

  double delay = kNever;
  shapes.for_each_near(rule.travel, [&](const PartPair& parts) {
    delay = std::min(delay, time_to_touch(parts.shapes, shapes.a, shapes.b,
                                          std::min(delay, query.horizon), rule, interval_.budget));
  });
  return delay;
}

[[gnu::always_inline]] inline double Predictor::delay_of_discs(const Pair& pair) const {
  const Path& path_a = interval_.movers.path[pair.a];
  const double radius_b = interval_.movers.path[pair.b].radius;
  const double reach = path_a.radius + radius_b;
  const double radius = std::min(path_a.radius, radius_b);

  const Mover& a = interval_.movers.mover[pair.a];
  const Mover& b = interval_.movers.mover[pair.b];
  ToiQuery query = query_for(a, b, radius);
  query.slack += touch_tolerance(reach, path_a.arc.position);

  const Arc arc = interval_.relative_arc(pair, now_);
  double delay = time_to_enter_circle(arc, reach, query);
  if (delay != kNever && arc.acceleration != Vec2{}) {
    const Encounter meeting = encounter(arc.from(delay), reach);
    if (meeting.is_still(std::min(patience_of(interval_, a), patience_of(interval_, b)))) {
      delay += time_to_enter_circle(arc.from(delay), reach - depth_to_wait_for(meeting, radius),
                                    {query.horizon - delay});
    }
  }
  return delay;
}

std::optional<Event> Predictor::touch_of_bodies(const Pair& pair) const {
  // Either body may predict the impact, and both must name it alike.
  const Pair ordered = pair.a < pair.b ? pair : Pair{pair.b, pair.a, -pair.image, pair.held};
  const double delay =
      has_shapes(interval_, pair, false) ? delay_of_shapes(ordered, false) : delay_of_discs(pair);
  if (delay == kNever) return std::nullopt;

  const Mover& a = interval_.movers.mover[pair.a];
  const Mover& b = interval_.movers.mover[pair.b];
  return Event{std::min(time_after(delay, a), time_after(delay, b)),
               ordered.a,
               ordered.b,
               interval_.movers.version[ordered.a],
               interval_.movers.version[ordered.b],
               ordered.image};
}

std::optional<Event> Predictor::touch_of_surface(const Pair& pair) const {
  if (has_shapes(interval_, pair, true))
    return event_after(delay_of_shapes(pair, true), Event::Kind::kSurface, pair);

  const Mover& mover = interval_.movers.mover[pair.a];
  const Shape& shape = interval_.neighbours.surface(pair.b).shape;
  const double radius = interval_.movers.path[pair.a].radius;
  const Arc arc = interval_.arc_by_surface(pair, now_);
  const double deepest = kDeepestIntoSurface * radius;

  ToiQuery query{horizon(mover), touch_tolerance(radius, arc.position)};
  double delay = time_to_touch(shape, arc, radius, query);
  if (delay != kNever && mover.is_collapsing()) {
    // Only a slow approach is let off, or a fast body would graze through too narrow a gap.
    const Encounter meeting = encounter(shape, arc.from(delay), radius);
    if (-meeting.gap < deepest && meeting.closing < crowd_speed(0, radius, interval_.duration)) {
      query.slack += kSlack * radius * query.horizon / interval_.duration;
      delay = time_to_touch(shape, arc, radius, query);
    }
  }
  // A free body that comes to rest needs no wait, as the surface props it up. Only one can, though.
  if (delay != kNever && (mover.propped || mover.is_substepped())) {
    const Encounter meeting = encounter(shape, arc.from(delay), radius);
    const double depth = depth_to_wait_for(meeting, radius);
    if (meeting.is_still(patience_of(interval_, mover)) && depth < deepest &&
        !(delay > 0 && turns_corner(interval_, pair, meeting, now_ + delay))) {
      delay += time_to_touch(shape, arc.from(delay), radius - depth, {query.horizon - delay});
    }
  }
  return event_after(delay, Event::Kind::kSurface, pair);
}

/// The first touch that a one-way surface blocks. From any other it follows the pair through their
/// overlap, in strides that are too short for them to come clear and back.
std::optional<Event> Predictor::landing(const Pair& pair, bool is_surface) const {
  constexpr double kMostStrides = 1024;
  const double end =
      std::min(time_after(kNever, interval_.movers.mover[pair.a]),
               time_after(kNever, interval_.movers.mover[is_surface ? pair.a : pair.b]));
  const double shortest = std::max((end - now_) / kMostStrides, kSameTime * interval_.duration);
  for (double time = now_; time <= end;) {
    OneWaySurfaces::Verdict verdict = interval_.one_way.judge(interval_, pair, is_surface, time);
    if (verdict.blocks || !verdict.is_partly_through) {
      const Predictor later(interval_, batches_, time);
      const std::optional<Event> touch =
          is_surface ? later.touch_of_surface(pair) : later.touch_of_bodies(pair);
      if (!touch) return std::nullopt;
      if (std::exchange(time, touch->time) != touch->time)
        verdict = interval_.one_way.judge(interval_, pair, is_surface, time);
      // The search for a touch of shapes may stop early, and is then taken up again.
      if (verdict.blocks || !verdict.touches) return touch;
    }
    const ShapePair shapes(interval_, pair, is_surface, time);
    double stride = end - time + shortest;
    while (stride > shortest && shapes.travel(stride) > verdict.leeway) stride /= 2;
    time += stride;
  }
  return std::nullopt;
}

std::optional<Event> Predictor::leaving_envelope(std::uint32_t mover) const {
  const Path& path = interval_.movers.path[mover];
  const Envelope& envelope = interval_.neighbours.envelope(mover);
  const Arc arc = path.from(now_).relative_to(envelope.center);
  const double margin = envelope.reach - path.radius;
  // Overlap repair, or an impact at the last moment, may have left it outside already.
  const double delay =
      length_squared(arc.position) > square(margin)
          ? 0
          : time_to_leave_circle(arc, margin, {horizon(interval_.movers.mover[mover])});
  return event_after(delay, Event::Kind::kLeavesEnvelope, {mover, mover, {}});
}

std::optional<Event> Predictor::event_after(double delay, Event::Kind kind,
                                            const Pair& pair) const {
  if (delay == kNever) return std::nullopt;
  return Event{time_after(delay, interval_.movers.mover[pair.a]),
               pair.a,
               pair.b,
               interval_.movers.version[pair.a],
               0,
               pair.image,
               kind};
}

}  // namespace carom
