#include "impacts/schedule.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>

#include "dynamics/contact_manifold.hpp"
#include "dynamics/one_way.hpp"
#include "dynamics/shape_pair.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/cull_kernel.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

// In the units of a Budget.
constexpr std::uint64_t kWorkOfPrediction = 6;  // For one mover, with its plain neighbours.
constexpr std::uint64_t kWorkOfOther = 3;
constexpr std::uint64_t kWorkOfRenewal = 30;

/// Whether a path is still within reach of the broad phase. A NaN is not.
bool is_watchable(const Interval& interval, const Arc& arc) {
  const double farthest = interval.wrapping.is_on() ? 0x1p29 * std::min(interval.wrapping.tile().x,
                                                                        interval.wrapping.tile().y)
                                                    : 1e100;
  return taxicab_length(arc.position) < farthest &&
         taxicab_length(arc.velocity) + taxicab_length(arc.acceleration) < 1e100;
}

/// Whether a blow goes on through a contact as an impact, or is left to the contact solver.
bool carries_blow(const Interval& interval, Batches& batches, const Pair& pair, double now) {
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  if (a.is_collapsing() && b.is_collapsing()) return false;
  batches.batch(b.batch).publish(interval, pair.b);

  const Arc arc = interval.relative_arc(pair, now);
  const double approach = -dot(arc.position, arc.velocity);
  if (approach <= 0) return false;

  const double radius =
      std::min(interval.movers.path[pair.a].radius, interval.movers.path[pair.b].radius);
  const double acceleration = length(interval.movers.free_acceleration(pair.a));
  const double slow = a.crowded ? bounce_speed_in_crowd(interval, a, b, radius, acceleration)
                                : rest_speed(1, acceleration, interval.duration);
  return approach > slow * length(arc.position);
}

/// Whether a shape's contacts in a dull pile may take up a blow, as it cannot sink far into them
/// before their next kick.
bool is_cushioned(const Interval& interval, std::uint32_t mover, double horizon) {
  constexpr double kDeepest = 0.25;  // In thicknesses.
  const Mover& body = interval.movers.mover[mover];
  if (!body.shaped || !body.piled || body.material.restitution >= kDullRestitution) return false;
  const Path& path = interval.movers.path[mover];
  const double swing = std::abs(body.rotation.spin) * path.radius;
  return (length(path.arc.velocity) + swing) * horizon <
         kDeepest * interval.movers.thickness(mover);
}

/// Their contacts do not cover a stray, nor the rest of a substep after a blow.
[[gnu::noinline]] bool watches_held_shapes(const Interval& interval, Batches& batches,
                                           const Pair& pair, bool is_surface, bool after_impact) {
  const Mover& a = interval.movers.mover[pair.a];
  if (is_surface) return after_impact || a.strays;
  const Mover& b = interval.movers.mover[pair.b];
  const bool strays = a.strays && !(a.piled && b.piled);
  if (!strays && (!after_impact || (a.is_collapsing() && b.is_collapsing()))) return false;
  batches.batch(b.batch).publish(interval, pair.b);
  return true;
}

/// If two of the movers will meet, both predict it. That is only worth sparing for the two shapes
/// of an impact.
bool is_left_to_other(const Interval& interval, std::span<const std::uint32_t> movers,
                      std::uint32_t mover, std::uint32_t other) {
  return interval.movers.is_shaped(mover) && movers.size() == 2 && other == movers[0] &&
         mover == movers[1];
}

/// One in a crowd or a cloth that nothing watches keeps to a small envelope, and so to its chord.
void add_first_waypoints(const Interval& interval) {
  for (std::uint32_t mover = 0; mover < interval.movers.count(); ++mover) {
    const Mover& body = interval.movers.mover[mover];
    if (body.is_substepped() && !body.exposed) {
      interval.add_waypoint(mover, 0, {interval.movers.path[mover].from(0).position, {}, {}},
                            {interval.movers.rotation_from(mover, 0).angle});
    } else {
      interval.add_waypoint(mover, 0);
    }
  }
}

}  // namespace

void Schedule::begin(const Interval& interval, const CandidatePairs& candidates, Batches& batches) {
  has_adjacency_ = false;
  queue_.reserve(interval.movers.count());
  queue_.reset(interval.movers.count(), 0, interval.duration);

  if (interval.state.waypoints.are_wanted) add_first_waypoints(interval);
  limits_.begin(interval, batches, queue_);
  links_.begin(interval, batches, queue_);
  predict_in_bulk(interval, candidates, batches);
  for (const std::uint8_t rung : batches.rungs()) add_substep(interval, batches, rung, 0);
}

void Schedule::list_neighbours(const Interval& interval) {
  adjacency_.build(interval.arena, interval.movers.count(), interval.neighbours.body_pairs(),
                   interval.neighbours.surface_pairs(), interval.neighbours.settled_neighbours());
  has_adjacency_ = true;
}

void Schedule::predict_substep(const Interval& interval, Batches& batches, std::uint8_t rung,
                               double now) {
  predict(interval, batches, batches.batch(rung).exposed(), now, false);
  add_substep(interval, batches, rung, now);
}

/// Schedules the blows that a batch left out of its new substep, and the end of that substep.
void Schedule::add_substep(const Interval& interval, Batches& batches, std::uint8_t rung,
                           double now) {
  Batch& batch = batches.batch(rung);
  if (interval.state.waypoints.are_wanted) batch.add_waypoints(interval, now);
  const Predictor predictor(interval, batches, now);
  for (const Contact* contact : batch.struck()) {
    push(contact->kind == Contact::Kind::kBodies ? predictor.between_bodies(contact->pair)
                                                 : predictor.with_surface(contact->pair));
  }
  for (const std::uint32_t tie : batch.struck_limits())
    LimitPredictor::predict_one(interval, batches, tie, now, queue_);
  if (!batch.is_in_last_substep()) {
    queue_.push(
        {.time = batch.substep_end(), .a = rung, .image = {}, .kind = Event::Kind::kSubstepEnds});
  }
}

void Schedule::predict_in_bulk(const Interval& interval, const CandidatePairs& candidates,
                               const Batches& batches) {
  const Predictor predictor(interval, batches, 0);
  const std::span<const Pair> body_pairs = interval.neighbours.body_pairs();
  for (const std::uint32_t place : candidates.places()) {
    if (!body_pairs[place].held) push(predictor.between_bodies(body_pairs[place]));
  }
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    if (!pair.held) push(predictor.with_surface(pair));
  }
  // An envelope is made to hold the path that its body had then, unless that was too long.
  if (!batches.changed_paths() && !interval.neighbours.any_clamped()) return;
  for (std::uint32_t index = 0; index < interval.movers.count(); ++index) {
    const Mover& mover = interval.movers.mover[index];
    const bool is_safe = (mover.is_substepped() && !mover.exposed) ||
                         predictor.stays_in_envelope(index, interval.duration);
    if (!is_safe) push(predictor.leaving_envelope(index));
  }
}

void Schedule::predict(const Interval& interval, Batches& batches,
                       std::span<const std::uint32_t> movers, double now, bool after_impact) {
  interval.budget.spend(kWorkOfPrediction * movers.size());
  const Path* const paths = interval.movers.path.data();
  for (const std::uint32_t mover : movers) {
    ++interval.movers.version[mover];
    if (paths[mover].since != now) interval.movers.advance(mover, now);
  }
  if (interval.state.waypoints.are_wanted) {
    for (const std::uint32_t mover : movers) interval.add_waypoint(mover, now);
  }

  const Predictor predictor(interval, batches, now);
  for (const std::uint32_t mover : movers) {
    const Mover& self = interval.movers.mover[mover];
    const double horizon = batches.horizon(interval, self) - now;
    const std::uint32_t* const plain = adjacency(interval).plain(mover).data();
    std::uint32_t near =
        cull_neighbours(paths, mover, plain, horizon, interval.movers.any_shaped());
    if (!predictor.stays_in_envelope(mover, horizon) && !self.stalled) {
      push(predictor.leaving_envelope(mover));
    }
    const bool minds_held = after_impact || self.strays || !self.is_substepped();
    if (minds_held ? adjacency_.has_others(mover) : adjacency_.has_loose_others(mover))
      predict_with_others(interval, batches, mover, now, after_impact);
    for (; near != 0; near &= near - 1) {
      const std::uint32_t other = plain[std::countr_zero(near)];
      if (!is_left_to_other(interval, movers, mover, other))
        push(predictor.between_bodies({mover, other}));
    }
  }
  if (!limits_.is_idle()) limits_.predict(interval, batches, movers, now, after_impact, queue_);
  if (!LinkPredictor::is_idle(interval)) links_.predict(interval, batches, movers, now, queue_);
}

void Schedule::predict_with_others(const Interval& interval, Batches& batches, std::uint32_t mover,
                                   double now, bool after_impact) {
  const Predictor predictor(interval, batches, now);
  const Mover& self = interval.movers.mover[mover];
  const bool any_shaped = interval.movers.any_shaped();
  // Any other disc whose contacts were disturbed has been released from them.
  const bool passes_blow_on = after_impact && (self.crowded || self.tethered);
  const bool is_pile_enough = is_cushioned(interval, mover, batches.horizon(interval, self) - now);
  std::uint64_t looks = 0;
  adjacency_.for_each_other(mover, [&](const Neighbour& neighbour) {
    ++looks;
    const Pair pair{mover, neighbour.index, neighbour.image,
                    Batches::holds(interval, self, neighbour)};
    if (pair.held) {
      if (is_pile_enough && !neighbour.is_surface && interval.movers.mover[pair.b].piled) return;
      const bool is_watched =
          any_shaped && has_shapes(interval, pair, neighbour.is_surface)
              ? watches_held_shapes(interval, batches, pair, neighbour.is_surface, after_impact)
              : passes_blow_on &&
                    (neighbour.is_surface || carries_blow(interval, batches, pair, now));
      if (!is_watched) return;
    }
    if (!neighbour.is_surface) {
      push(predictor.between_bodies(pair));
    } else if (!self.stalled) {
      push(predictor.with_surface(pair));
    }
  });
  interval.budget.spend(kWorkOfOther * looks);
}

void Schedule::renew_envelope(const Interval& interval, Batches& batches, std::uint32_t mover,
                              double now) {
  Mover& self = interval.movers.mover[mover];
  Path& path = interval.movers.path[mover];
  if (!is_watchable(interval, path.from(now))) {
    interval.budget.lost_sight = true;
    return;
  }
  // A fast body would otherwise get too many tiles from home. Contacts pin a substepped body's
  // images.
  if (interval.wrapping.is_on() && !self.is_substepped()) {
    interval.movers.advance(mover, now);
    const Vec2 shift = interval.wrapping.way_home(path.arc.position);
    path.arc.position += shift;
    move_by_tiles(interval.state, self.row, shift);
  }
  interval.neighbours.renew(interval.state, mover, path.from(now), interval.duration - now,
                            adjacency(interval).count(mover));
  interval.budget.spend(kWorkOfRenewal + adjacency_.replace(mover, interval.neighbours.body_pairs(),
                                                            interval.neighbours.surface_pairs()));
  interval.one_way.note_neighbours(interval);

  const auto expose = [&](std::uint32_t index) {
    const Mover& body = interval.movers.mover[index];
    if (body.is_substepped()) batches.batch(body.batch).expose(interval, index);
  };
  expose(mover);
  for (const Pair& pair : interval.neighbours.body_pairs()) expose(pair.b);
  const std::size_t old_link_pairs = interval.link_neighbours.pairs().size();
  interval.link_neighbours.renew(
      {interval.state, interval.movers, interval.graph, interval.neighbours, interval.budget},
      mover);
  for (const LinkPair& pair : interval.link_neighbours.pairs().subspan(old_link_pairs)) {
    pair.for_each_mover(expose);
  }
  // Whatever was predicted for the mover is void now, the wave of a blow included.
  predict(interval, batches, {&mover, 1}, now, true);
}

}  // namespace carom
