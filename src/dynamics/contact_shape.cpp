#include "dynamics/contact_shape.hpp"

#include "base/assert.hpp"
#include "collide/segment.hpp"

namespace carom {

ContactShape::ContactShape(const Interval& interval, Kind kind, const Pair& pair,
                           BodyGatherer& gatherer)
    : kind_(kind), disc_{gatherer.body_of(pair.a)}, radius_(interval.movers.path[pair.a].radius) {
  CAROM_ASSERT(kind != Kind::kLink);
  const Vec2 tiles = interval.wrapping.offset(pair.image);
  if (kind == Kind::kBodies) {
    reach_ = interval.movers.path[pair.b].radius;
    ends_[0] = {.body = gatherer.body_of(pair.b), .offset = tiles};
  } else {
    surface_ = interval.neighbours.surface(pair.b).shape;
    surface_.origin += tiles;
  }
}

ContactShape::ContactShape(const Interval& interval, const LinkPair& pair, BodyGatherer& gatherer)
    : kind_(Kind::kLink),
      disc_(gatherer.anchor_of(pair.disc)),
      radius_(pair.radius),
      reach_(interval.state.links.link[pair.link].thickness / 2),
      ends_{gatherer.anchor_of(interval.graph[pair.link][0]),
            gatherer.anchor_of(interval.graph[pair.link][1])} {}

ContactPoint ContactShape::locate(const RigidBodies& bodies, double time) const {
  const AnchorPoint disc = bodies.locate(disc_, time);
  if (kind_ == Kind::kSurface) {
    const Proximity near = proximity(surface_, disc.center, radius_);
    return {.normal = near.normal, .gap = near.gap, .facing = near.facing};
  }
  const Vec2 first = bodies.locate(ends_[0], time).seen_from(disc);
  if (kind_ == Kind::kBodies) {
    const double distance = length(first);
    // Discs with one centre have no normal, and so no force.
    return {distance > 0 ? first / -distance : Vec2{}, distance - (radius_ + reach_)};
  }
  const Nearest near = nearest_on(first, bodies.locate(ends_[1], time).seen_from(disc));
  return {near.normal, near.distance - (radius_ + reach_), near.share};
}

void ContactShape::linearize(const RigidBodies& bodies, const ContactPoint& point, Vec2 direction,
                             Row& row) const {
  row.term_count = 0;
  const double sideways = cross(point.normal, direction);  // Exactly 0 for the normal itself.
  row.add_term(disc_.body, {direction, -radius_ * sideways});
  if (kind_ == Kind::kBodies) row.add_term(ends_[0].body, {-direction, -reach_ * sideways});
  if (kind_ != Kind::kLink) return;
  // A link has no mass, so it passes a push on to its ends by the law of the lever.
  row.add_term(ends_[0].body, direction * (point.share - 1), bodies.locate(ends_[0], 0).arm);
  row.add_term(ends_[1].body, direction * -point.share, bodies.locate(ends_[1], 0).arm);
}

}  // namespace carom
