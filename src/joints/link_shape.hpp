#pragma once

#include <array>

#include "dynamics/body_gatherer.hpp"
#include "dynamics/row.hpp"

namespace carom {

/// The geometry of a rod or a rope. Its row's speed is that at which it shortens, and its impulse
/// is a pull. Impacts use it too.
class LinkShape {
 public:
  LinkShape(const Tie& tie, BodyGatherer& gatherer)
      : ends_{gatherer.anchor_of(tie[0]), gatherer.anchor_of(tie[1])} {}

  /// From the first end to the second, after `time` more at the present velocities.
  [[nodiscard]] Vec2 span(const RigidBodies& bodies, double time) const {
    return bodies.locate(ends_[1], time).seen_from(bodies.locate(ends_[0], time));
  }

  /// Sets the row's Jacobian, and returns the distance between the ends.
  double linearize(const RigidBodies& bodies, Row& row) const {
    const AnchorPoint first = bodies.locate(ends_[0], 0);
    const AnchorPoint second = bodies.locate(ends_[1], 0);
    const Vec2 whole = second.seen_from(first);
    const double distance = length(whole);
    // Ends that coincide may part in any direction.
    const Vec2 direction = distance > 0 ? whole * (1 / distance) : Vec2{0, 1};
    row.term_count = 0;
    row.add_term(ends_[0].body, direction, first.arm);
    row.add_term(ends_[1].body, -direction, second.arm);
    return distance;
  }

  /// Of the second end's body, less the first one's.
  [[nodiscard]] Vec2 relative(std::span<const Twist> by_body) const {
    return by_body[ends_[1].body].linear - by_body[ends_[0].body].linear;
  }

 private:
  std::array<Anchor, 2> ends_;
};

}  // namespace carom
