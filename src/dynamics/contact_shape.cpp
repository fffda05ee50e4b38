#include "dynamics/contact_shape.hpp"

#include "collide/segment.hpp"
#include "joints/link_encounter.hpp"

namespace carom {

ContactShape::ContactShape(const Interval& interval, Contact::Kind kind, const Pair& pair)
    : kind_(kind), first_{pair.a}, ends_{Anchor{Movers::kNone}, Anchor{Movers::kNone}} {
  if (kind == Contact::Kind::kLink) {
    const auto anchor_of = [](const End& end) { return Anchor{end.mover, end.arm, end.offset}; };
    const LinkPair& meeting = interval.link_neighbours.pairs()[pair.b];
    radius_ = meeting.radius;
    reach_ = interval.state.links.all[meeting.link].thickness / 2;
    first_ = anchor_of(meeting.disc);
    ends_ = {anchor_of(meeting.segment[0]), anchor_of(meeting.segment[1])};
    link_kind_ = meeting.kind;
    if (const Shape* const arc = arc_in(interval, meeting)) surface_ = *arc;
    is_disc_on_link_ = meeting.kind == LinkPair::Kind::kAlong && meeting.disc.moves() &&
                       !interval.movers.is_shaped(meeting.disc.mover);
    return;
  }
  radius_ = interval.movers.path[pair.a].radius;
  const Vec2 tiles = interval.wrapping.offset(pair.image);
  if (kind == Contact::Kind::kBodies) {
    reach_ = interval.movers.path[pair.b].radius;
    ends_[0] = {.body = pair.b, .offset = tiles};
  } else {
    surface_ = interval.neighbours.surface(pair.b).shape;
    surface_.origin += tiles;
  }
}

ContactPoint ContactShape::locate_on_bodies(const RigidBodies& bodies, double time) const {
  const AnchorPoint disc = bodies.locate(first_, time);
  const Vec2 first = bodies.locate(ends_[0], time).seen_from(disc);
  if (kind_ == Contact::Kind::kBodies) {
    const double distance = length(first);
    // Discs with one centre have no normal, and so no force.
    return {distance > 0 ? first / -distance : Vec2{}, distance - (radius_ + reach_)};
  }
  const Nearest near = nearest_on(first, bodies.locate(ends_[1], time).seen_from(disc));
  const double side = link_kind_ == LinkPair::Kind::kEndInRing ? -1 : 1;
  return {near.normal * side, near.distance * side - (radius_ + reach_), near.share,
          is_facing(surface_.is_arc() ? &surface_ : nullptr, near.normal * side)};
}

void ContactShape::refresh_manifold(const RigidBodies& bodies, std::span<const Twist> velocities,
                                    double substep) const {
  const std::uint32_t first = first_.body;
  const std::uint32_t second = ends_[0].body;
  const MovingFrame a{manifold_->frame_a(bodies.all[first]), velocities[first].linear,
                      velocities[first].angular};
  const MovingFrame b{manifold_->frame_b(bodies.all[second]), velocities[second].linear,
                      velocities[second].angular};
  if (manifold_->is_stale(manifold_->drift(a, b, substep))) manifold_->find_features(a, b, substep);
}

ContactPoint ContactShape::locate_on_manifold(const RigidBodies& bodies, double time) const {
  if (point_ >= manifold_->count())
    return {.normal = {}, .gap = manifold_->thickness, .facing = false};
  const auto moved = [&](std::uint32_t body) {
    RigidBody later = bodies.all[body];
    later.move_by(bodies.velocities[body] * time);
    return later;
  };
  const auto [normal, gap, arm_a, arm_b] = manifold_->locate(
      point_, manifold_->frame_a(moved(first_.body)), manifold_->frame_b(moved(ends_[0].body)));
  return {.normal = normal, .gap = gap, .arm_a = arm_a, .arm_b = arm_b};
}

void ContactShape::linearize(const RigidBodies& bodies, const ContactPoint& point, Vec2 direction,
                             Row& row) const {
  row.term_count = 0;
  if (manifold_ != nullptr) {
    row.add_term(first_.body, direction, point.arm_a);
    row.add_term(ends_[0].body, -direction, point.arm_b);
    return;
  }
  if (kind_ == Contact::Kind::kLink) {
    linearize_on_link(bodies, point, direction, row);
    return;
  }

  const double sideways = cross(point.normal, direction);  // Exactly 0 for the normal itself.
  row.add_term(first_.body, {direction, -radius_ * sideways});
  if (kind_ == Contact::Kind::kBodies)
    row.add_term(ends_[0].body, {-direction, -reach_ * sideways});
}

/// A push acts on the surface of the other thing, and on the middle of the link's thickness.
void ContactShape::linearize_on_link(const RigidBodies& bodies, const ContactPoint& point,
                                     Vec2 direction, Row& row) const {
  const double at_surface = -radius_ * cross(point.normal, direction);
  const Vec2 arm = bodies.locate(first_, 0).arm;
  const Vec2 first = bodies.locate(ends_[0], 0).arm;
  const Vec2 second = bodies.locate(ends_[1], 0).arm;
  if (link_kind_ != LinkPair::Kind::kAlong) {
    row.add_term(first_.body, direction, arm);
    row.add_term(
        ends_[0].body,
        {-direction, at_surface - cross(first + (second - first) * point.share, direction)});
    return;
  }
  row.add_term(first_.body, {direction, at_surface + cross(arm, direction)});
  // A link has no mass, so it passes a push on to its ends by the law of the lever.
  row.add_term(ends_[0].body, direction * (point.share - 1), first);
  row.add_term(ends_[1].body, direction * -point.share, second);
}

bool ContactShape::can_roll(const RigidBodies& bodies) const {
  const auto turns = [&](const Anchor& anchor) {
    return bodies.all[anchor.body].inverse_inertia > 0;
  };
  if (kind_ == Contact::Kind::kLink) return is_disc_on_link_ && turns(first_);
  return (turns(first_) || turns(ends_[0])) && (manifold_ == nullptr || manifold_->is_rounded());
}

double ContactShape::rolling_radius_at(const ContactPoint& point) const {
  if (manifold_ != nullptr) return manifold_->rolling_radius_at(point_);
  return kind_ == Contact::Kind::kBodies ? rolling_radius(radius_, reach_)
                                         : rolling_radius(radius_, point.gap, point.curvature);
}

bool ContactShape::linearize_rolling(const RigidBodies& bodies, const ContactPoint& point,
                                     Row& row) const {
  const double lever = rolling_radius_at(point);
  row.term_count = 0;
  row.add_term(first_.body, {{}, lever});
  if (kind_ != Contact::Kind::kLink) {
    row.add_term(ends_[0].body, {{}, -lever});
    return lever > 0;
  }
  // A link takes a couple as opposite pushes on its ends.
  const AnchorPoint from = bodies.locate(ends_[0], 0);
  const AnchorPoint to = bodies.locate(ends_[1], 0);
  const Vec2 span = to.seen_from(from);
  const Vec2 push = span == Vec2{} ? Vec2{} : perpendicular(span) * (lever / length_squared(span));
  row.add_term(ends_[0].body, push, from.arm);
  row.add_term(ends_[1].body, -push, to.arm);
  return true;
}

Vec2 ContactShape::place_of(const RigidBodies& bodies, const ContactPoint& point) const {
  const auto [center, arm] = bodies.locate(first_, 0);
  if (manifold_ != nullptr) return center + point.arm_a;
  return center + arm - point.normal * (link_kind_ == LinkPair::Kind::kAlong ? radius_ : 0);
}

}  // namespace carom
