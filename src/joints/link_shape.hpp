#pragma once

#include <array>

#include "dynamics/body_gatherer.hpp"
#include "dynamics/row.hpp"

namespace carom {

/// The geometry of a link. Its row's speed is that at which it shortens, and its impulse is a pull.
class LinkShape {
 public:
  /// Between gathered bodies.
  LinkShape(const Tie& tie, BodyGatherer& gatherer)
      : ends_{gatherer.anchor_of(tie[0]), gatherer.anchor_of(tie[1])} {}
  /// Between the slots of a batch.
  LinkShape(const Tie& tie, const Movers& movers)
      : ends_{in_slot(tie[0], movers), in_slot(tie[1], movers)} {}

  [[nodiscard]] const std::array<Anchor, 2>& ends() const { return ends_; }

  /// From the first end to the second, after `time` more at the present velocities.
  [[nodiscard]] Vec2 span(const RigidBodies& bodies, double time) const {
    return bodies.locate(ends_[1], time).seen_from(bodies.locate(ends_[0], time));
  }

  /// Sets the row's Jacobian, and returns the distance between the ends, as of that time.
  [[gnu::always_inline]] double linearize(const RigidBodies& bodies, Row& row,
                                          double time = 0) const {
    const AnchorPoint first = bodies.locate(ends_[0], time);
    const AnchorPoint second = bodies.locate(ends_[1], time);
    const Vec2 whole = second.seen_from(first);
    const double distance = length(whole);
    // Ends that coincide may part in any direction.
    const Vec2 direction = distance > 0 ? whole * (1 / distance) : Vec2{0, 1};
    // A term on the ground does nothing, and with always two the loops over them unroll.
    row.all_terms[0] = {ends_[0].body, {direction, cross(first.arm, direction)}};
    row.all_terms[1] = {ends_[1].body, {-direction, cross(direction, second.arm)}};
    row.term_count = 2;
    return distance;
  }

  /// Of the second end's body, less the first one's.
  [[nodiscard]] Vec2 relative(std::span<const Twist> by_body) const {
    return by_body[ends_[1].body].linear - by_body[ends_[0].body].linear;
  }

 private:
  static Anchor in_slot(const End& end, const Movers& movers) {
    return {end.moves() ? movers.mover[end.mover].slot : kGround, end.arm, end.offset};
  }

  std::array<Anchor, 2> ends_;
};

}  // namespace carom
