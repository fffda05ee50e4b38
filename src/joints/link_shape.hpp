#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/interval.hpp"
#include "dynamics/rigid_bodies.hpp"
#include "dynamics/row.hpp"
#include "dynamics/solver_bodies.hpp"

namespace carom {

/// The length of a rope from its first pulley to its last.
inline double length_between(const std::vector<Vec2>& pulleys) {
  double sum = 0;
  for (std::size_t at = 1; at < pulleys.size(); ++at) sum += length(pulleys[at] - pulleys[at - 1]);
  return sum;
}

/// The geometry of a link. Its row's speed is that at which it shortens, and its impulse is a pull.
class LinkShape {
 public:
  /// `numbering.body_of(mover)` says which body of the rows a mover is.
  LinkShape(const Interval& interval, std::uint32_t link, auto&& numbering)
      : ends_{anchor_of(interval.graph[link][0], numbering),
              anchor_of(interval.graph[link][1], numbering)},
        pulleys_(interval.state.links.all[link].through.get()),
        between_pulleys_(pulleys_ != nullptr ? length_between(*pulleys_) : 0) {}

  [[nodiscard]] const std::array<Anchor, 2>& ends() const { return ends_; }

  /// From the first end to the second, after `time` more at the present velocities.
  [[nodiscard]] Vec2 span(const RigidBodies& bodies, double time) const {
    return bodies.locate(ends_[1], time).seen_from(bodies.locate(ends_[0], time));
  }

  /// The same along it, over any pulleys.
  [[nodiscard]] double distance(const RigidBodies& bodies, double time) const {
    const AnchorPoint first = bodies.locate(ends_[0], time);
    const AnchorPoint second = bodies.locate(ends_[1], time);
    if (pulleys_ == nullptr) return length(second.seen_from(first));
    return length(first_leg(first)) + between_pulleys_ + length(last_leg(second));
  }

  /// Sets the row's Jacobian, and returns that distance.
  [[gnu::always_inline]] double linearize(const RigidBodies& bodies, Row& row,
                                          double time = 0) const {
    const AnchorPoint first = bodies.locate(ends_[0], time);
    const AnchorPoint second = bodies.locate(ends_[1], time);
    Leg leaving(pulleys_ == nullptr ? second.seen_from(first) : first_leg(first));
    Leg arriving = leaving;
    if (pulleys_ != nullptr) [[unlikely]] {
      arriving = Leg(last_leg(second));
      leaving.distance = leaving.distance + between_pulleys_ + arriving.distance;
    }
    // A term on the ground does nothing, and with always two the loops over them unroll.
    row.all_terms[0] = {ends_[0].body, {leaving.direction, cross(first.arm, leaving.direction)}};
    row.all_terms[1] = {ends_[1].body,
                        {-arriving.direction, cross(arriving.direction, second.arm)}};
    row.term_count = 2;
    return leaving.distance;
  }

  /// Of the second end's body, less the first one's.
  [[nodiscard]] Vec2 relative(std::span<const Twist> by_body) const {
    return by_body[ends_[1].body].linear - by_body[ends_[0].body].linear;
  }

 private:
  /// A straight stretch of it.
  struct Leg {
    explicit Leg(Vec2 span)
        : distance(length(span)), direction(distance > 0 ? span * (1 / distance) : Vec2{0, 1}) {}

    double distance;
    Vec2 direction;  // Ends that coincide may part in any.
  };

  [[nodiscard]] Vec2 first_leg(const AnchorPoint& end) const {
    return -end.seen_from({pulleys_->front(), {}});
  }
  [[nodiscard]] Vec2 last_leg(const AnchorPoint& end) const {
    return end.seen_from({pulleys_->back(), {}});
  }

  std::array<Anchor, 2> ends_;
  const std::vector<Vec2>* pulleys_;  // Null if it has none.
  double between_pulleys_;
};

}  // namespace carom
