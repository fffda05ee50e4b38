// The geometry of a contact of any kind, and the rows that it makes. Impacts use it too.
#pragma once

#include <array>
#include <cstdint>

#include "collide/shape.hpp"
#include "dynamics/body_gatherer.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/row.hpp"

namespace carom {

struct ContactPoint {
  Vec2 normal;  // Toward the disc.
  double gap = 0;
  double share = 0;    // Of the way along a link.
  bool facing = true;  // See Proximity.
};

/// A disc, and what it may touch.
class ContactShape {
 public:
  enum class Kind : std::uint8_t { kSurface, kBodies, kLink };

  /// `pair` is of two movers, or of a mover and a surface.
  ContactShape(const Interval& interval, Kind kind, const Pair& pair, BodyGatherer& gatherer);
  ContactShape(const Interval& interval, const LinkPair& pair, BodyGatherer& gatherer);

  /// After `time` more at the present velocities.
  [[nodiscard]] ContactPoint locate(const RigidBodies& bodies, double time) const;
  /// Sets the Jacobian of a push on the disc along `direction`, at the point.
  void linearize(const RigidBodies& bodies, const ContactPoint& point, Vec2 direction,
                 Row& row) const;

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] double radius() const { return radius_; }

 private:
  Kind kind_;
  Anchor disc_;
  double radius_;
  double reach_ = 0;              // The other disc's radius, or half of the link's thickness.
  std::array<Anchor, 2> ends_{};  // Of the link. The first may be the other disc's centre.
  Shape surface_{};
};

}  // namespace carom
