// The geometry of a joint, and the Jacobians that it makes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "dynamics/interval.hpp"
#include "dynamics/rigid_bodies.hpp"
#include "dynamics/row.hpp"
#include "dynamics/solver_bodies.hpp"
#include "state/joint_geometry.hpp"

namespace carom {

/// A way in which a joint's second body may move against its first. For a joint that does not
/// slide, the first two are along x and y.
enum class Freedom : std::uint8_t { kAlong, kAcross, kTurn };
inline constexpr std::array kFreedoms{Freedom::kAlong, Freedom::kAcross, Freedom::kTurn};

/// The one that its limits and its spring act on.
inline Freedom travel_of(const Joint& joint) {
  return joint.slides() ? Freedom::kAlong : Freedom::kTurn;
}

/// The one that its motor acts on.
inline Freedom drive_of(const Joint& joint) {
  return joint.type == JointType::kSlider ? Freedom::kAlong : Freedom::kTurn;
}

inline bool locks(const Joint& joint, Freedom freedom) {
  if (freedom == travel_of(joint) && joint.limits && joint.limits->low == joint.limits->high)
    return true;
  switch (joint.type) {
    case JointType::kHinge:
      return freedom != Freedom::kTurn;
    case JointType::kSlider:
      return freedom != Freedom::kAlong;
    case JointType::kWeld:
      return freedom != Freedom::kTurn || joint.stiffness == 0;
    case JointType::kWheel:
      return freedom == Freedom::kAcross;
    case JointType::kGear:
      break;
  }
  return freedom == Freedom::kTurn;
}

inline const Joint& joint_at(const Interval& interval, std::uint32_t tie) {
  return interval.state.joints.all[interval.graph.joint_at(tie)];
}

inline JointLoad& joint_load_at(const Interval& interval, std::uint32_t tie) {
  return interval.state.joints.load[interval.graph.joint_at(tie)];
}

/// The length that a joint's tolerances are shares of: the radius of its smaller mover.
inline double size_of(const Movers& movers, const Tie& tie) {
  const auto radius = [&](const End& end) {
    return end.moves() ? movers.path[end.mover].radius : kNever;
  };
  return std::min(radius(tie[0]), radius(tie[1]));
}

/// How a joint's bodies stand to each other.
struct JointPose {
  Vec2 span;  // From its place on the first to that on the second.
  Vec2 axis;
  std::array<Vec2, 2> arms;  // From their centres of mass to where it pushes them.
  double angle = 0;

  [[nodiscard]] Vec2 direction(Freedom freedom) const {
    return freedom == Freedom::kAlong ? axis : perpendicular(axis);
  }
  [[nodiscard]] double operator[](Freedom freedom) const {
    return freedom == Freedom::kTurn ? angle : dot(span, direction(freedom));
  }
};

class JointShape {
 public:
  /// `numbering.body_of(mover)` says which body of the rows a mover is.
  JointShape(const Interval& interval, std::uint32_t tie, auto&& numbering)
      : ends_{anchor_of(interval.graph[tie][0], numbering),
              anchor_of(interval.graph[tie][1], numbering)},
        slides_(joint_at(interval, tie).slides()),
        axis_(slides_ ? axis_of(interval.state, joint_at(interval, tie)) : Vec2{1, 0}),
        ratio_(joint_at(interval, tie).ratio),
        angle_(angle_of(interval.state, joint_at(interval, tie))) {}

  [[nodiscard]] const std::array<Anchor, 2>& ends() const { return ends_; }

  /// After `time` more at the present velocities.
  [[nodiscard]] JointPose locate(const RigidBodies& bodies, double time) const {
    const auto turn_of = [&](const Anchor& end) {
      return bodies.all[end.body].angle + bodies.velocities[end.body].angular * time;
    };
    const AnchorPoint first = bodies.locate(ends_[0], time);
    const AnchorPoint second = bodies.locate(ends_[1], time);
    JointPose pose{second.seen_from(first),
                   axis_,
                   {first.arm, second.arm},
                   angle_ + (turn_of(ends_[1]) - ratio_ * turn_of(ends_[0]))};
    if (slides_) {
      pose.axis = rotated(axis_, unit(turn_of(ends_[0])));
      pose.arms[0] += pose.span;
    }
    return pose;
  }

  /// Makes the row's speed `scale` × the rate of that freedom.
  void linearize(const JointPose& pose, Freedom freedom, double scale, Row& row) const {
    row.term_count = 2;
    if (freedom == Freedom::kTurn) {
      row.all_terms[0] = {ends_[0].body, {{}, -ratio_ * scale}};
      row.all_terms[1] = {ends_[1].body, {{}, scale}};
      return;
    }
    const Vec2 direction = pose.direction(freedom) * scale;
    row.all_terms[0] = {ends_[0].body, {-direction, cross(direction, pose.arms[0])}};
    row.all_terms[1] = {ends_[1].body, {direction, cross(pose.arms[1], direction)}};
  }

  /// What an impulse along such a row gives the second body, about the joint's place.
  static Twist reaction_to(const Row& row, double impulse) {
    const auto& [linear, angular] = row.all_terms[1].jacobian;
    return linear == Vec2{} ? Twist{{}, angular * impulse} : Twist{linear * impulse};
  }

 private:
  std::array<Anchor, 2> ends_;
  bool slides_;
  // As the interval began.
  Vec2 axis_;
  double ratio_;
  double angle_;
};

}  // namespace carom
