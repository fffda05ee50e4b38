#include "impacts/limits.hpp"

#include "joints/joint_shape.hpp"
#include "joints/link_shape.hpp"

namespace carom {
namespace {

Rotation rotation_of(const Movers& movers, const End& end, double time) {
  return end.moves() ? movers.rotation_from(end.mover, time) : Rotation{};
}

Quadratic angle_from(const Interval& interval, std::uint32_t tie, double time) {
  const Rotation from = rotation_of(interval.movers, interval.graph[tie][0], time);
  const Rotation to = rotation_of(interval.movers, interval.graph[tie][1], time);
  return {angle_of(interval.state, joint_at(interval, tie)) + (to.angle - from.angle),
          to.spin - from.spin, (to.acceleration - from.acceleration) / 2};
}

/// To second order, since the axis may turn.
Quadratic offset_from(const Interval& interval, std::uint32_t tie, double time) {
  const auto [angle, spin, acceleration] =
      rotation_of(interval.movers, interval.graph[tie][0], time);
  const Vec2 axis = rotated(axis_of(interval.state, joint_at(interval, tie)), unit(angle));
  const Arc span = span_from(interval.graph[tie], interval.movers, time);
  const Quadratic along = project(span, axis);
  const Quadratic across = project(span, perpendicular(axis));
  return {along.value, along.slope + spin * across.value,
          along.curve + spin * across.slope +
              (acceleration * across.value - square(spin) * along.value) / 2};
}

}  // namespace

LimitRoom room_in_joint(const Interval& interval, std::uint32_t tie, double time) {
  const Joint& joint = joint_at(interval, tie);
  const auto [low, high] = joint.limits.value_or(Range{-kNever, kNever});
  const auto [value, slope, curve] =
      joint.slides() ? offset_from(interval, tie, time) : angle_from(interval, tie, time);
  const double scale = joint.slides() ? 1 : size_of(interval.movers, interval.graph[tie]);
  return {{(value - low) * scale, slope * scale, curve * scale},
          {(high - value) * scale, -slope * scale, -curve * scale}};
}

Quadratic slack_in_rope(const Interval& interval, std::uint32_t rope, double time) {
  const std::vector<Vec2>& pulleys = *interval.state.links.all[rope].through;
  Quadratic slack{interval.state.links.load[rope].reeled - length_between(pulleys)};
  for (const Tie& leg : legs_of(interval.graph[rope], pulleys)) {
    const Arc span = span_from(leg, interval.movers, time);
    if (span.position == Vec2{}) continue;
    const Encounter meeting = encounter_inside(span, 0);
    slack = {slack.value + meeting.gap, slack.slope - meeting.closing,
             slack.curve - meeting.pressing / 2};
  }
  return slack;
}

Encounter encounter_at_limit(const Interval& interval, std::uint32_t tie, double time) {
  if (interval.graph.is_joint(tie)) {
    const LimitRoom room = room_in_joint(interval, tie, time);
    return encounter(room.is_low_nearer() ? room.low : room.high);
  }
  if (interval.state.links.all[tie].through) return encounter(slack_in_rope(interval, tie, time));
  return encounter_inside(span_from(interval.graph[tie], interval.movers, time),
                          interval.state.links.load[tie].reeled);
}

}  // namespace carom
