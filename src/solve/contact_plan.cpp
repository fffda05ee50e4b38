#include "solve/contact_plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "base/runs.hpp"
#include "solve/contact_memory.hpp"
#include "solve/contact_rules.hpp"
#include "solve/overlap_tolerance.hpp"
#include "solve/thresholds.hpp"

namespace carom {
namespace {

bool are_near(const Leg& leg, const Pair& pair) {
  const double reach = leg.movers.path[pair.a].radius + leg.movers.path[pair.b].radius;
  return length_squared(leg.offset_at_start(pair)) < square(reach * (1 + kNear / 2));
}

double larger_acceleration(const Path& a, const Path& b) {
  return std::sqrt(
      std::max(length_squared(a.arc.acceleration), length_squared(b.arc.acceleration)));
}

[[gnu::always_inline]] inline void hold_as_in_heap(const Leg& leg, const Pair& pair,
                                                   double acceleration, const ContactLoad& load,
                                                   Contact& contact) {
  const double radius = std::min(leg.movers.path[pair.a].radius, leg.movers.path[pair.b].radius);
  contact.pair = pair;
  contact.recovers = true;
  contact.load = load;
  contact.bounce_speed = crowd_speed(acceleration, radius, leg.duration);
  contact.fall_speed = acceleration * leg.duration;
}

Contact support_for(const Leg& leg, const Pair& pair) {
  const Mover& mover = leg.movers.mover[pair.a];
  const Path& path = leg.movers.path[pair.a];
  const double acceleration = length(path.arc.acceleration);
  const Material material = combined(mover.material, leg.neighbours.surface(pair.b).material);
  const double bounce_speed = mover.crowded
                                  ? crowd_speed(acceleration, path.radius, leg.duration)
                                  : rest_speed(material.restitution, acceleration, leg.duration);
  return {pair, false, ContactMemory::recall(leg.state, ContactMemory::key_of_surface(leg, pair)),
          (mover.crowded || mover.tethered) && !mover.jammed ? bounce_speed : kNever,
          acceleration * leg.duration};
}

}  // namespace

void ContactPlan::make(const Leg& leg, const Shortlist& shortlist) {
  restart_all(leg.arena, between_bodies_, with_surfaces_, overlapping_, floor_normals_);
  memory_ = {};

  const std::vector<Mover>& movers = leg.movers.mover;
  const std::span<Pair> pairs = leg.neighbours.body_pairs();
  if (leg.movers.any_crowded()) {
    between_bodies_.reserve(pairs.size());
    company_.restart(leg.arena, movers.size(), Company::kNone);
    std::fill_n(company_.begin(), leg.neighbours.settled_count(), Company::kHeldToAnother);
    widen_crowd(leg);
    for (Pair& pair : pairs) {
      if (hold_in_heap(leg, pair)) continue;
      if ((movers[pair.a].crowded && movers[pair.b].crowded) || are_near(leg, pair)) {
        consider_bodies(leg, pair);
      }
    }
  } else {
    for (const std::uint32_t place : shortlist.places()) {
      if (are_near(leg, pairs[place])) consider_bodies(leg, pairs[place]);
    }
  }

  for_each_run(leg.neighbours.surface_pairs(), first_of,
               [&](std::span<Pair> of_one) { consider_surfaces(leg, of_one); });
}

std::span<Contact> ContactPlan::hold_settled(const Leg& leg) {
  const std::span<const Pair> pairs = leg.neighbours.settled_pairs();
  // Not the acceleration of their paths, which a grab may change while the lull lasts.
  const double gravity = length(leg.state.settings.gravity);
  ContactMemory::Reader memory;
  refit(settled_, pairs.size());
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    hold_as_in_heap(leg, pairs[at], gravity, memory.recall(leg, pairs[at]), settled_[at]);
  }
  return settled_;
}

/// Whatever lands dully on a crowd is part of it before the step is out, so it joins in advance.
void ContactPlan::widen_crowd(const Leg& leg) {
  std::vector<Mover>& movers = leg.movers.mover;
  newcomers_.restart(leg.arena);
  for (const Pair& pair : leg.neighbours.body_pairs()) {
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
inline bool ContactPlan::hold_in_heap(const Leg& leg, Pair& pair) {
  const Mover& a = leg.movers.mover[pair.a];
  const Mover& b = leg.movers.mover[pair.b];
  if (!is_in_heap(leg, pair) || a.jammed || b.jammed || leg.state.parting_spawns ||
      combined(a.material, b.material).restitution == 1) {
    return false;
  }
  const Path& path_a = leg.movers.path[pair.a];
  const Path& path_b = leg.movers.path[pair.b];
  const double radius = std::min(path_a.radius, path_b.radius);
  const double buried_within = path_a.radius + path_b.radius - kToleratedInHeap * radius;
  if (length_squared(leg.offset_at_start(pair)) < square(buried_within)) return false;

  pair.held = true;
  hold_as_in_heap(leg, pair, larger_acceleration(path_a, path_b), memory_.recall(leg, pair),
                  between_bodies_.emplace_back());
  company_[pair.a] = company_[pair.b] = Company::kHeldToAnother;
  return true;
}

void ContactPlan::consider_bodies(const Leg& leg, Pair& pair) {
  const Path& path_a = leg.movers.path[pair.a];
  const Path& path_b = leg.movers.path[pair.b];
  const Mover& a = leg.movers.mover[pair.a];
  const Mover& b = leg.movers.mover[pair.b];
  const double reach = path_a.radius + path_b.radius;
  const Arc arc = leg.relative_arc(pair, 0);
  const ContactLoad& load = memory_.recall(leg, pair);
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

  const bool buried = is_buried(leg, situation);
  if (buried) leg.movers.mover[pair.a].crowding = leg.movers.mover[pair.b].crowding = kCrowded;
  pair.held = buried || is_lasting(leg, situation);
  const double excess = -situation.encounter.gap - (pair.held ? load.compression : 0);
  const double tolerated = tolerated_overlap(leg, pair);
  if (pair.held) {
    const double slow = crowd_speed(situation.acceleration, situation.radius, leg.duration);
    const double bounce_speed =
        situation.crowded
            ? slow
            : rest_speed(situation.material.restitution, situation.acceleration, leg.duration);
    // The forces on a tethered body may turn within the leg, and then hurl it at what it touched.
    const bool may_bounce =
        (situation.crowded || a.tethered || b.tethered) && !situation.jammed && !buried;
    // What the overlap repair is working on is left to it, as it gives no speed.
    const bool recovers = is_in_heap(leg, pair) && excess <= tolerated / 4;
    between_bodies_.push_back({pair, recovers, load, may_bounce ? bounce_speed : kNever,
                               situation.acceleration * leg.duration});
  }
  if (pair.held && situation.crowded) company_[pair.a] = company_[pair.b] = Company::kHeldToAnother;
  if (excess > tolerated) {
    for (const std::uint32_t mover : {pair.a, pair.b}) overlapping_.push_back(mover);
  }
}

void ContactPlan::consider_surfaces(const Leg& leg, std::span<Pair> pairs) {
  const std::uint32_t index = pairs[0].a;
  const Path& path = leg.movers.path[index];
  const Mover& mover = leg.movers.mover[index];
  const double tolerated = tolerated_surface_overlap(leg, index);

  // Beyond this, even a body that starts from rest lands too hard for a lasting contact.
  const double farthest = tolerated + length(path.arc.acceleration) * square(leg.duration) / 2;

  floor_normals_.clear();
  for (Pair& pair : pairs) {
    const Surface& surface = leg.neighbours.surface(pair.b);
    const Arc arc = leg.arc_by_surface(pair, 0);
    const Proximity near = proximity(surface.shape, arc.position, path.radius);
    if (near.gap > farthest && near.curvature >= 0 && !mover.crowded) continue;
    if (near.facing && -near.gap > tolerated) overlapping_.push_back(index);
    // Beside a face's end it is the post that matters, unless the body is sliding toward the face.
    if (!near.facing && -near.gap > tolerated && !mover.crowded) continue;

    const ContactLoad load =
        mover.crowded ? ContactMemory::recall(leg.state, ContactMemory::key_of_surface(leg, pair))
                      : ContactLoad{};
    pair.held =
        is_lasting(leg, {.encounter = encounter(near, arc),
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
    pair.held = pair.held || is_post_under_floor(leg, pair);
    if (pair.held) with_surfaces_.push_back(support_for(leg, pair));
  }
}

/// A body that slides on a face can only roll over the posts at its ends, never strike them.
bool ContactPlan::is_post_under_floor(const Leg& leg, const Pair& pair) const {
  const Shape& shape = leg.neighbours.surface(pair.b).shape;
  if (shape.kind != Shape::Kind::kPost || floor_normals_.empty()) return false;
  const Vec2 offset = leg.arc_by_surface(pair, 0).position - shape.origin;
  const double depth =
      leg.movers.path[pair.a].radius + shape.padding - tolerated_surface_overlap(leg, pair.a);
  return std::any_of(floor_normals_.begin(), floor_normals_.end(),
                     [&](Vec2 normal) { return dot(offset, normal) >= depth; });
}

}  // namespace carom
