// The contacts of discs with surfaces.
#include <algorithm>
#include <cstddef>

#include "dynamics/contact_rules.hpp"
#include "dynamics/contact_table.hpp"
#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

Contact support_for(const Interval& interval, const Pair& pair) {
  const Mover& mover = interval.movers.mover[pair.a];
  const Path& path = interval.movers.path[pair.a];
  const double acceleration = length(path.arc.acceleration);
  const Material material = combined(mover.material, interval.neighbours.surface(pair.b).material);
  const double bounce_speed =
      mover.crowded ? crowd_speed(acceleration, path.radius, interval.duration)
                    : rest_speed(settling_restitution(material, interval.is_resisted(pair.a)),
                                 acceleration, interval.duration);
  return {
      .pair = pair,
      .kind = Contact::Kind::kSurface,
      .load = ContactMemory::recall(interval, Contact::Kind::kSurface, pair),
      .bounce_speed = (mover.crowded || mover.tethered) && !mover.jammed ? bounce_speed : kNever,
      .fall_speed = acceleration * interval.duration};
}

}  // namespace

void ContactTable::consider_surfaces(const Interval& interval, std::span<Pair> pairs) {
  const std::uint32_t index = pairs[0].a;

  const Path& path = interval.movers.path[index];
  const Mover& mover = interval.movers.mover[index];
  const double tolerated = tolerated_surface_overlap(interval, index);

  // Beyond this, even a body that starts from rest lands too hard for a lasting contact.
  const double farthest = tolerated + length(path.arc.acceleration) * square(interval.duration) / 2;

  floor_normals_.clear();
  corners_.clear();
  for (Pair& pair : pairs) {
    const Surface& surface = interval.neighbours.surface(pair.b);
    const Arc arc = interval.arc_by_surface(pair, 0);
    const Proximity near = proximity(surface.shape, arc.position, path.radius);
    if (near.gap > farthest && near.curvature >= 0 && !mover.crowded) continue;
    if (near.facing && -near.gap > tolerated) overlapping_.push_back(index);
    // Beside a face's end it is the post that matters, unless the body is sliding toward the face.
    if (!near.facing && -near.gap > tolerated && !mover.crowded) continue;

    const Encounter meeting = encounter(near, arc);
    if (near.gap > tolerated && turns_corner(interval, pair, meeting, 0)) {
      pair.held = false;
      if (near.gap < meeting.closing * interval.duration)
        corners_.push_back(static_cast<std::size_t>(&pair - pairs.data()));
      continue;
    }
    pair.held = is_lasting(
        interval,
        {.encounter = meeting,
         .material = combined(mover.material, surface.material),
         .radius = path.radius,
         .tolerance = touch_tolerance(path.radius, path.arc.position),
         .speed = length(arc.velocity),
         .acceleration = length(arc.acceleration),
         .loaded = mover.crowded &&
                   ContactMemory::recall(interval, Contact::Kind::kSurface, pair).normal_force > 0,
         .crowded = mover.crowded,
         .jammed = mover.jammed,
         .resisted = interval.is_resisted(index),
         .buried = mover.is_collapsing(),
         .has_company = mover.crowded && has_company_[index]});
    if (pair.held && is_face(surface.shape, near) && near.facing &&
        near.gap <= kNear * path.radius) {
      floor_normals_.push_back(near.normal);
    }
  }
  add_supports(interval, pairs);
}

void ContactTable::add_supports(const Interval& interval, std::span<Pair> pairs) {
  track_.find(interval, pairs);
  // A body that is about to leave its face is propped up until then.
  const bool meets_corner =
      std::ranges::any_of(corners_, [&](std::size_t place) { return !track_.continues(place); });
  for (std::size_t place = 0; place < pairs.size(); ++place) {
    Pair& pair = pairs[place];
    const bool continues = track_.continues(place);
    pair.held = !meets_corner && (pair.held || continues || is_post_under_floor(interval, pair));
    if (!pair.held) continue;
    all_.push_back(support_for(interval, pair));
    if (continues) all_.back().bounce_speed = kNever;
  }
}

/// A body that slides on a face can only roll over the posts at its ends, never strike them.
bool ContactTable::is_post_under_floor(const Interval& interval, const Pair& pair) const {
  const Shape& shape = interval.neighbours.surface(pair.b).shape;
  if (floor_normals_.empty() || shape.is_flat() || shape.kind == Shape::Kind::kRing) return false;
  const Vec2 center = interval.arc_by_surface(pair, 0).position;
  const Proximity corner = proximity(shape, center, 0);
  const Vec2 offset = corner.normal * (corner.gap + shape.padding);
  const double depth = interval.movers.path[pair.a].radius + shape.padding -
                       tolerated_surface_overlap(interval, pair.a);
  return std::any_of(floor_normals_.begin(), floor_normals_.end(),
                     [&](Vec2 normal) { return dot(offset, normal) >= depth; });
}

}  // namespace carom
