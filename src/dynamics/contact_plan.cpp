#include "dynamics/contact_plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "base/runs.hpp"
#include "dynamics/contact_memory.hpp"
#include "dynamics/contact_rules.hpp"
#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

bool are_near(const Interval& interval, const Pair& pair) {
  const double reach = interval.movers.path[pair.a].radius + interval.movers.path[pair.b].radius;
  return length_squared(interval.offset_at_start(pair)) < square(reach * (1 + kNear / 2));
}

double larger_acceleration(const Path& a, const Path& b) {
  return std::sqrt(
      std::max(length_squared(a.arc.acceleration), length_squared(b.arc.acceleration)));
}

[[gnu::always_inline]] inline void hold_as_in_heap(const Interval& interval, const Pair& pair,
                                                   double acceleration, const ContactLoad& load,
                                                   Contact& contact) {
  const double radius =
      std::min(interval.movers.path[pair.a].radius, interval.movers.path[pair.b].radius);
  contact.pair = pair;
  contact.recovers = true;
  contact.load = load;
  contact.bounce_speed = crowd_speed(acceleration, radius, interval.duration);
  contact.fall_speed = acceleration * interval.duration;
}

Contact support_for(const Interval& interval, const Pair& pair) {
  const Mover& mover = interval.movers.mover[pair.a];
  const Path& path = interval.movers.path[pair.a];
  const double acceleration = length(path.arc.acceleration);
  const Material material = combined(mover.material, interval.neighbours.surface(pair.b).material);
  const double bounce_speed =
      mover.crowded ? crowd_speed(acceleration, path.radius, interval.duration)
                    : rest_speed(material.restitution, acceleration, interval.duration);
  return {pair, false,
          ContactMemory::recall(interval.state, ContactMemory::key_of_surface(interval, pair)),
          (mover.crowded || mover.tethered) && !mover.jammed ? bounce_speed : kNever,
          acceleration * interval.duration};
}

}  // namespace

void ContactPlan::make(const Interval& interval, const CandidatePairs& candidates) {
  restart_all(interval.arena, between_bodies_, with_surfaces_, overlapping_, floor_normals_);
  memory_ = {};

  const std::vector<Mover>& movers = interval.movers.mover;
  const std::span<Pair> pairs = interval.neighbours.body_pairs();
  if (interval.movers.any_crowded()) {
    between_bodies_.reserve(pairs.size());
    company_.restart(interval.arena, movers.size(), Company::kNone);
    std::fill_n(company_.begin(), interval.neighbours.settled_count(), Company::kHeldToAnother);
    widen_crowd(interval);
    for (Pair& pair : pairs) {
      if (hold_in_heap(interval, pair)) continue;
      if ((movers[pair.a].crowded && movers[pair.b].crowded) || are_near(interval, pair)) {
        consider_bodies(interval, pair);
      }
    }
  } else {
    for (const std::uint32_t place : candidates.places()) {
      if (are_near(interval, pairs[place])) consider_bodies(interval, pairs[place]);
    }
  }

  for_each_run(interval.neighbours.surface_pairs(), first_of,
               [&](std::span<Pair> of_one) { consider_surfaces(interval, of_one); });
}

std::span<Contact> ContactPlan::hold_settled(const Interval& interval) {
  const std::span<const Pair> pairs = interval.neighbours.settled_pairs();
  // Not the acceleration of their paths, which a grab may change while the cached island lasts.
  const double gravity = length(interval.state.settings.gravity);
  ContactMemory::Reader memory;
  refit(settled_, pairs.size());
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    hold_as_in_heap(interval, pairs[at], gravity, memory.recall(interval, pairs[at]), settled_[at]);
  }
  return settled_;
}

/// Whatever lands dully on a crowd is part of it before the step is out, so it joins in advance.
void ContactPlan::widen_crowd(const Interval& interval) {
  std::vector<Mover>& movers = interval.movers.mover;
  newcomers_.restart(interval.arena);
  for (const Pair& pair : interval.neighbours.body_pairs()) {
    const Mover& a = movers[pair.a];
    const Mover& b = movers[pair.b];
    if (a.crowded != b.crowded && combined(a.material, b.material).restitution < kDullRestitution) {
      newcomers_.push_back(a.crowded ? pair.b : pair.a);
    }
  }
  for (const std::uint32_t mover : newcomers_) movers[mover].crowded = true;
}

/// What consider_bodies() would do, in the case of nearly every pair of a heap. Returns false for
/// any other case.
inline bool ContactPlan::hold_in_heap(const Interval& interval, Pair& pair) {
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  if (!is_in_heap(interval, pair) || a.jammed || b.jammed || interval.state.parting_spawns ||
      combined(a.material, b.material).restitution == 1) {
    return false;
  }
  const Path& path_a = interval.movers.path[pair.a];
  const Path& path_b = interval.movers.path[pair.b];
  const double radius = std::min(path_a.radius, path_b.radius);
  const double buried_within = path_a.radius + path_b.radius - kToleratedInHeap * radius;
  if (length_squared(interval.offset_at_start(pair)) < square(buried_within)) return false;

  pair.held = true;
  hold_as_in_heap(interval, pair, larger_acceleration(path_a, path_b),
                  memory_.recall(interval, pair), between_bodies_.emplace_back());
  company_[pair.a] = company_[pair.b] = Company::kHeldToAnother;
  return true;
}

void ContactPlan::consider_bodies(const Interval& interval, Pair& pair) {
  const Path& path_a = interval.movers.path[pair.a];
  const Path& path_b = interval.movers.path[pair.b];
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  const double reach = path_a.radius + path_b.radius;
  const Arc arc = interval.relative_arc(pair, 0);
  const ContactLoad& load = memory_.recall(interval, pair);
  const Situation situation{.encounter = encounter(arc, reach),
                            .material = combined(a.material, b.material),
                            .radius = std::min(path_a.radius, path_b.radius),
                            .tolerance = touch_tolerance(reach, path_a.arc.position),
                            .speed = length(arc.velocity),
                            .acceleration = larger_acceleration(path_a, path_b),
                            .loaded = load.normal_force > 0,
                            .crowded = a.crowded && b.crowded,
                            .jammed = a.crowded && b.crowded && (a.jammed || b.jammed),
                            .buried = a.is_collapsing() && b.is_collapsing(),
                            .has_company = true};

  const bool buried = is_buried(interval, situation);
  if (buried)
    interval.movers.mover[pair.a].crowding = interval.movers.mover[pair.b].crowding = kCrowded;
  pair.held = buried || is_lasting(interval, situation);
  const double excess = -situation.encounter.gap - (pair.held ? load.compression : 0);
  const double tolerated = tolerated_overlap(interval, pair);
  if (pair.held) {
    const double slow = crowd_speed(situation.acceleration, situation.radius, interval.duration);
    const double bounce_speed =
        situation.crowded
            ? slow
            : rest_speed(situation.material.restitution, situation.acceleration, interval.duration);
    // The forces on a tethered body may turn within the interval, and then hurl it at what it
    // touched.
    const bool may_bounce =
        (situation.crowded || a.tethered || b.tethered) && !situation.jammed && !buried;
    // What the overlap repair is working on is left to it, as it gives no speed.
    const bool recovers = is_in_heap(interval, pair) && excess <= tolerated / 4;
    between_bodies_.push_back({pair, recovers, load, may_bounce ? bounce_speed : kNever,
                               situation.acceleration * interval.duration});
  }
  if (pair.held && situation.crowded) company_[pair.a] = company_[pair.b] = Company::kHeldToAnother;
  if (excess > tolerated) {
    for (const std::uint32_t mover : {pair.a, pair.b}) overlapping_.push_back(mover);
  }
}

void ContactPlan::consider_surfaces(const Interval& interval, std::span<Pair> pairs) {
  const std::uint32_t index = pairs[0].a;
  const Path& path = interval.movers.path[index];
  const Mover& mover = interval.movers.mover[index];
  const double tolerated = tolerated_surface_overlap(interval, index);

  // Beyond this, even a body that starts from rest lands too hard for a lasting contact.
  const double farthest = tolerated + length(path.arc.acceleration) * square(interval.duration) / 2;

  floor_normals_.clear();
  bool meets_corner = false;
  for (Pair& pair : pairs) {
    const Surface& surface = interval.neighbours.surface(pair.b);
    const Arc arc = interval.arc_by_surface(pair, 0);
    const Proximity near = proximity(surface.shape, arc.position, path.radius);
    if (near.gap > farthest && near.curvature >= 0 && !mover.crowded) continue;
    if (near.facing && -near.gap > tolerated) overlapping_.push_back(index);
    // Beside a face's end it is the post that matters, unless the body is sliding toward the face.
    if (!near.facing && -near.gap > tolerated && !mover.crowded) continue;

    const ContactLoad load =
        mover.crowded
            ? ContactMemory::recall(interval.state, ContactMemory::key_of_surface(interval, pair))
            : ContactLoad{};
    const Encounter meeting = encounter(near, arc);
    if (near.gap > tolerated && turns_corner(interval, pair, meeting, 0)) {
      pair.held = false;
      meets_corner = meets_corner || near.gap < meeting.closing * interval.duration;
      continue;
    }
    pair.held =
        is_lasting(interval, {.encounter = meeting,
                              .material = combined(mover.material, surface.material),
                              .radius = path.radius,
                              .tolerance = touch_tolerance(path.radius, path.arc.position),
                              .speed = length(arc.velocity),
                              .acceleration = length(arc.acceleration),
                              .loaded = load.normal_force > 0,
                              .crowded = mover.crowded,
                              .jammed = mover.jammed,
                              .buried = mover.is_collapsing(),
                              .has_company = mover.crowded && company_[index] != Company::kNone});
    if (pair.held && surface.shape.kind == Shape::Kind::kFace && near.facing &&
        near.gap <= kNear * path.radius) {
      floor_normals_.push_back(near.normal);
    }
  }

  for (Pair& pair : pairs) {
    // A body that is about to leave its face is propped up until then.
    pair.held = !meets_corner && (pair.held || is_post_under_floor(interval, pair));
    if (pair.held) with_surfaces_.push_back(support_for(interval, pair));
  }
}

/// A body that slides on a face can only roll over the posts at its ends, never strike them.
bool ContactPlan::is_post_under_floor(const Interval& interval, const Pair& pair) const {
  const Shape& shape = interval.neighbours.surface(pair.b).shape;
  if (shape.kind != Shape::Kind::kPost || floor_normals_.empty()) return false;
  const Vec2 offset = interval.arc_by_surface(pair, 0).position - shape.origin;
  const double depth = interval.movers.path[pair.a].radius + shape.padding -
                       tolerated_surface_overlap(interval, pair.a);
  return std::any_of(floor_normals_.begin(), floor_normals_.end(),
                     [&](Vec2 normal) { return dot(offset, normal) >= depth; });
}

}  // namespace carom
