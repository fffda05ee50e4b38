// The geometry of a contact of any kind, and the Jacobians that it makes. Impacts use it too.
#pragma once

#include <array>
#include <cstdint>

#include "collide/shape.hpp"
#include "dynamics/body_gatherer.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/row.hpp"

namespace carom {

struct ContactPoint {
  Vec2 normal;  // Toward the first body.
  double gap = 0;
  double share = 0;    // Of the way along a link.
  bool facing = true;  // See Proximity. A point that a manifold lacks is not.
  // Of a manifold.
  Vec2 arm_a{};
  Vec2 arm_b{};
  double curvature = 0;  // Of a surface: see Proximity.
};

/// A disc and what it may touch, or a point of a manifold.
class ContactShape {
 public:
  /// `numbering.body_of(mover)` says which body of the rows a mover is.
  ContactShape(const Interval& interval, Contact::Kind kind, const Pair& pair, auto&& numbering)
      : ContactShape(interval, kind, pair) {
    for (Anchor* const anchor : {&first_, ends_.data(), &ends_[1]})
      anchor->body = anchor->body == Movers::kNone ? kGround : numbering.body_of(anchor->body);
  }

  ContactShape(const Interval& interval, const Contact& contact, auto&& numbering)
      : ContactShape(interval, contact.kind, contact.pair, numbering) {
    manifold_ = contact.manifold;
    point_ = contact.point;
  }

  /// Before a kick: finds a manifold's features anew if the bodies have moved, or are about to.
  void refresh(const RigidBodies& bodies, std::span<const Twist> velocities, double substep) const {
    if (manifold_ != nullptr && point_ == 0) refresh_manifold(bodies, velocities, substep);
  }

  /// After `time` more at the present velocities.
  [[nodiscard]] ContactPoint locate(const RigidBodies& bodies, double time) const {
    if (manifold_ != nullptr) return locate_on_manifold(bodies, time);
    if (kind_ != Contact::Kind::kSurface) return locate_on_bodies(bodies, time);
    const Vec2 center =
        bodies.all[first_.body].position + bodies.velocities[first_.body].linear * time;
    const Proximity near = proximity(surface_, center, radius_);
    return {
        .normal = near.normal, .gap = near.gap, .facing = near.facing, .curvature = near.curvature};
  }
  /// Sets the Jacobian of a push on the first body along `direction`, at the point.
  void linearize(const RigidBodies& bodies, const ContactPoint& point, Vec2 direction,
                 Row& row) const;

  /// Whether there is anything round that can turn, for rolling resistance to act on.
  [[nodiscard]] bool can_roll(const RigidBodies& bodies) const;
  /// Sets the Jacobian of that: see rolling.hpp. Returns false if the point is a sharp corner.
  bool linearize_rolling(const RigidBodies& bodies, const ContactPoint& point, Row& row) const;

  /// Where the point is in the world.
  [[nodiscard]] Vec2 place_of(const RigidBodies& bodies, const ContactPoint& point) const;
  /// Whether its normal stays the same wherever the disc goes on one side.
  [[nodiscard]] bool is_flat() const { return manifold_ == nullptr && surface_.is_flat(); }

 private:
  /// Its anchors are on movers.
  ContactShape(const Interval& interval, Contact::Kind kind, const Pair& pair);
  [[nodiscard]] ContactPoint locate_on_bodies(const RigidBodies& bodies, double time) const;

  void linearize_on_link(const RigidBodies& bodies, const ContactPoint& point, Vec2 direction,
                         Row& row) const;
  [[nodiscard]] ContactPoint locate_on_manifold(const RigidBodies& bodies, double time) const;
  void refresh_manifold(const RigidBodies& bodies, std::span<const Twist> velocities,
                        double substep) const;

  [[nodiscard]] double rolling_radius_at(const ContactPoint& point) const;

  ContactManifold* manifold_ = nullptr;
  std::uint8_t point_ = 0;
  Contact::Kind kind_;
  LinkPair::Kind link_kind_ = LinkPair::Kind::kAlong;
  bool is_disc_on_link_ = false;  // And no corner, post or end of a link.
  double radius_ = 0;
  Shape surface_{};
  Anchor first_;                // The centre of the first body, or the disc of a LinkPair.
  double reach_ = 0;            // The other disc's radius, or half of the link's thickness.
  std::array<Anchor, 2> ends_;  // Of the segment. The first may be the other body's centre.
};

}  // namespace carom
