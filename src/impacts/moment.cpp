#include "impacts/moment.hpp"

#include <algorithm>
#include <utility>

#include "base/runs.hpp"
#include "base/sort.hpp"
#include "collide/segment.hpp"
#include "dynamics/batches.hpp"
#include "dynamics/contact_rules.hpp"
#include "dynamics/free_body_notes.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/impact_log.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

constexpr std::uint64_t pack(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32U | low;
}
constexpr std::uint32_t high_of(std::uint64_t key) {
  return static_cast<std::uint32_t>(key >> 32U);
}
constexpr std::uint32_t low_of(std::uint64_t key) { return static_cast<std::uint32_t>(key); }

void note_blow(const Interval& interval, const Hit& hit, double now) {
  PairImpulse impulse{hit.meeting.normal, hit.impulse, hit.friction_impulse};
  if (hit.shapes) {
    impulse.arm_a = hit.shapes->arm_a;
    impulse.arm_b = hit.shapes->arm_b;
  } else if (hit.event.kind == Event::Kind::kLink) {
    const LinkPair& pair = interval.link_neighbours.pairs()[hit.event.b];
    const auto place = [&](const End& end) { return end.arc_from(interval.movers, now).position; };
    const Vec2 disc = place(pair.disc);
    impulse.share = nearest_on(place(pair.segment[0]) - disc, place(pair.segment[1]) - disc).share;
  }
  note_contact(interval, hit.kind(), hit.event.pair(), impulse);
}

/// Of the two sides that log_impact() names.
std::array<Exchange::Movement, 2> movements_in(const Interval& interval, const Hit& hit,
                                               double correction) {
  const auto of = [&](std::uint32_t mover) -> Exchange::Movement {
    if (mover == Movers::kNone) return {};
    const Mover& body = interval.movers.mover[mover];
    return {interval.movers.path[mover].arc.velocity * (body.is_driven() ? 1 : correction),
            body.rotation.spin};
  };
  const Event& event = hit.event;
  if (event.kind == Event::Kind::kLink)
    return {of(interval.link_neighbours.pairs()[event.b].other().mover)};
  return {of(event.a), of(event.kind == Event::Kind::kBodies ? event.b : Movers::kNone)};
}

/// `correction` turns the speeds of the moment into true ones: see Drag::Law().
/// Returns whether it counts as an impact.
bool record(const Interval& interval, const Hit& hit, double now, double correction) {
  const Event& event = hit.event;
  Tally& tally = interval.state.tally;
  if (event.kind == Event::Kind::kLimit) return false;
  if (interval.state.free_bodies.any()) note_blow(interval, hit, now);
  if (event.kind == Event::Kind::kLink) {
    const LinkPair& pair = interval.link_neighbours.pairs()[event.b];
    if (pair.kind == LinkPair::Kind::kAlong)
      tally.virial += hit.impulse * clearance_of(interval, pair) / 2;
    if (is_on_bounds(interval, pair)) tally.bounds_impulse += hit.impulse;
  } else if (event.kind == Event::Kind::kBodies && hit.shapes) {
    const Vec2 normal = hit.meeting.normal;
    tally.virial += dot(normal * hit.impulse + perpendicular(normal) * hit.friction_impulse,
                        hit.shapes->arm_b - hit.shapes->arm_a) /
                    2;
  } else if (event.kind == Event::Kind::kBodies) {
    tally.virial += hit.impulse *
                    (interval.movers.path[event.a].radius + interval.movers.path[event.b].radius) /
                    2;
  } else if (interval.neighbours.surface(event.b).target.kind == Target::Kind::kBounds) {
    tally.bounds_impulse += hit.impulse;
  }
  if (hit.comes_to_rest || hit.impulse <= 0) return false;
  log_impact(interval, hit, now, hit.impulse * correction, hit.meeting.closing * correction);
  return true;
}

void note_crowding(const Interval& interval, const Hit& hit, double now, double heat) {
  // Of the energy in a blow. Rough, elastic bodies that lose less to slipping are not collapsing.
  constexpr double kTellingHeat = 0.01;

  if (!interval.dissipates(hit.material) || hit.event.kind == Event::Kind::kLimit) return;
  // Elastic impacts only pile up without end where a force presses the bodies together.
  if (hit.material.restitution == 1 && interval.movers.free_acceleration(hit.event.a) == Vec2{})
    return;
  if (!interval.damps(hit.material) && !hit.comes_to_rest &&
      heat < kTellingHeat * hit.impulse * hit.meeting.closing / 2)
    return;

  const int amount = crowding_from(hit.material.restitution);
  if (hit.is_with_surface()) {
    if (turns_corner(interval, hit.event.pair(), hit.meeting, now)) return;
    // Coming to rest on one surface while held by another is the start of being wedged. Only a
    // disc is propped up.
    Mover& mover = interval.movers.mover[hit.event.a];
    add_crowding(mover,
                 hit.comes_to_rest && (!mover.flies_free() || mover.shaped) ? kCrowded : amount);
    return;
  }
  for (const std::uint32_t mover : hit.movers()) {
    add_crowding(interval.movers.mover[mover], hit.comes_to_rest ? kCrowded : amount);
  }
}

/// See Drag::Law::speed_correction(). It is that of the fastest body.
double speed_correction(const Interval& interval, const Hit& hit, double now) {
  double top_speed = 0;
  std::uint32_t fastest = hit.event.a;
  for (const std::uint32_t mover : hit.movers()) {
    const double speed = length(interval.movers.path[mover].arc.velocity);
    if (speed <= top_speed) continue;
    top_speed = speed;
    fastest = mover;
  }
  if (top_speed == 0) return 1;
  return interval.drag
      .law_for(interval.state, interval.movers.mover[fastest].row, interval.duration)
      .speed_correction(top_speed, now - interval.duration / 2);
}

}  // namespace

/// For hits that share bodies, or one alone.
void Moment::solve_cluster(const Interval& interval, Batches& batches, std::span<Hit> hits,
                           double now, ArenaList<std::uint32_t>& moved) {
  const double correction =
      interval.drag.is_present() ? speed_correction(interval, hits[0], now) : 1;
  LastImpacts& impacts = interval.state.impacts;
  if (impacts.wants_exchanges) {
    incoming_.clear();
    for (const Hit& hit : hits) incoming_.push_back(movements_in(interval, hit, correction));
  }
  const bool is_plain = hits.size() == 1 && hits[0].is_plain(interval);
  const ImpactLosses lost =
      is_plain ? hits[0].bounce() : solver_.solve(interval, batches, hits, now);
  for (const std::uint32_t mover : is_plain ? hits[0].movers() : solver_.moved()) {
    // A drum may have thousands of neighbours, and what was predicted for them still holds.
    if (is_plain || !interval.movers.mover[mover].is_driven()) moved.push_back(mover);
  }

  // What the correction adds to these losses, drag has taken early or will take late.
  Energy::Lost& total = interval.state.tally.lost;
  total.impacts += lost.impacts * square(correction);
  total.friction += lost.friction * square(correction);
  total.breaks += lost.breaks;
  total.drag += (lost.impacts + lost.friction) * (1 - square(correction));
  for (const Hit& hit : hits) {
    if (record(interval, hit, now, correction) && impacts.wants_exchanges) {
      impacts.add({incoming_[static_cast<std::size_t>(&hit - hits.data())],
                   movements_in(interval, hit, correction)});
    }
    note_crowding(interval, hit, now, lost.friction);
  }
}

void Moment::resolve(const Interval& interval, Batches& batches, double now,
                     ArenaList<std::uint32_t>& moved) {
  if (hits_.size() > 1) drop_repeats();
  if (hits_.size() == 1) {
    solve_cluster(interval, batches, hits_, now, moved);
    return;
  }
  find_clusters(interval, batches);
  std::swap(unsorted_, hits_);
  hits_.clear();
  for_each_run(std::span(keys_), high_of, [&](std::span<const std::uint64_t> cluster) {
    for (const std::uint64_t key : cluster) hits_.push_back(unsorted_[low_of(key)]);
    solve_cluster(interval, batches, std::span(hits_).last(cluster.size()), now, moved);
  });
}

/// Each body of a pair may have predicted their impact.
void Moment::drop_repeats() {
  const auto precedes = [](const Hit& a, const Hit& b) {
    return a.event.subject() < b.event.subject();
  };
  const auto repeats = [](const Hit& a, const Hit& b) {
    return a.event.subject() == b.event.subject();
  };
  sort_fully(hits_.begin(), hits_.end(), precedes);
  hits_.cut_at(std::unique(hits_.begin(), hits_.end(), repeats));
}

/// Leaves a key for each hit, of its cluster and its place, in order.
void Moment::find_clusters(const Interval& interval, const Batches& batches) {
  const auto count = static_cast<std::uint32_t>(hits_.size());
  keys_.clear();
  for (std::uint32_t hit = 0; hit < count; ++hit) {
    for (const std::uint32_t mover : hits_[hit].movers()) {
      const Articulation* const whole = batches.articulations().sharing_blows(interval, mover);
      keys_.push_back(pack(whole != nullptr ? whole->members[0] : mover, hit));
    }
  }
  sort_fully(keys_.begin(), keys_.end());
  clusters_.reset(count);
  for_each_run(std::span(keys_), high_of, [&](std::span<const std::uint64_t> of_one_body) {
    for (const std::uint64_t key : of_one_body) clusters_.join(low_of(of_one_body[0]), low_of(key));
  });

  keys_.clear();
  for (std::uint32_t hit = 0; hit < count; ++hit) keys_.push_back(pack(clusters_.root(hit), hit));
  sort_fully(keys_.begin(), keys_.end());
}

}  // namespace carom
