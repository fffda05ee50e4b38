#include "events/trajectories.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/room.hpp"
#include "state/wrapping.hpp"

namespace carom {
namespace {

PathPiece piece_between(const Waypoint& from, const Waypoint& to, Vec2 origin) {
  const double duration = to.time - from.time;
  return {
      from.time,
      {origin + from.offset,
       (to.offset - from.offset) / duration - from.acceleration * (duration / 2),
       from.acceleration},
      {from.angle, (to.angle - from.angle) / duration - from.angular_acceleration * (duration / 2),
       from.angular_acceleration}};
}

}  // namespace

// A parabola lies in the triangle of its two ends and the point where their tangents cross.
Travel travel_along(Trajectory trajectory) {
  Extent places;
  Extent angles;
  for (const PathPiece& piece : trajectory) {
    const double half = &piece == &trajectory.back() ? 0 : ((&piece)[1].start - piece.start) / 2;
    for (const double time : {0.0, half}) {
      places.include(Extent::around(piece.arc.position + piece.arc.velocity * time, 0));
      angles.include(Extent::around({piece.rotation.angle + piece.rotation.spin * time, 0}, 0));
    }
  }
  return {places, angles.high.x - angles.low.x};
}

/// A counting sort, which keeps each body's waypoints in their order.
void Trajectories::group_by_row(const State& state) {
  const std::vector<Waypoint>& waypoints = state.waypoints.all;
  refill(group_ends_, state.bodies.rows(), 0);
  for (const Waypoint& waypoint : waypoints) ++group_ends_[waypoint.row];
  std::exclusive_scan(group_ends_.begin(), group_ends_.end(), group_ends_.begin(), 0U);
  make_room(grouped_, waypoints.capacity());
  grouped_.resize(waypoints.size());
  for (const Waypoint& waypoint : waypoints) grouped_[group_ends_[waypoint.row]++] = &waypoint;
}

void Trajectories::build(const State& state, double start, std::size_t first_born) {
  const Bodies& bodies = state.bodies;
  const double end = time_of(state);
  group_by_row(state);
  pieces_.clear();
  make_room(pieces_, grouped_.capacity() + 2 * bodies.rows());
  refill(firsts_, bodies.rows() + 1, 0);

  std::uint32_t next = 0;
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    const Pose& origin = bodies.previous[row];
    const Motion& motion = bodies.motion[row];
    Waypoint from{row, row < first_born ? start : end, {}, origin.angle};
    // Of those at one moment, the last counts.
    const auto go_to = [&](Waypoint to) {
      to.time = std::clamp(to.time, start, end);
      if (to.time > from.time) pieces_.push_back(piece_between(from, to, origin.position));
      if (row < first_born) to.time = std::max(to.time, from.time);
      from = to;
    };
    for (; next < group_ends_[row]; ++next) go_to(*grouped_[next]);
    go_to({row, end, motion.position - origin.position, motion.angle});
    pieces_.push_back({end, {motion.position, motion.velocity, {}}, {motion.angle, motion.spin}});
    firsts_[row + 1] = static_cast<std::uint32_t>(pieces_.size());
  }
}

void add_waypoints_of_gas(State& state, std::span<const Vec2> accelerations) {
  const Bodies& bodies = state.bodies;
  const Wrapping wrapping(state.settings);
  const auto pull_on = [&](std::uint32_t row) {
    return accelerations.empty() ? state.settings.gravity : accelerations[row];
  };
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.matter[row].is_free())
      state.waypoints.add({row, time_of(state), {}, bodies.previous[row].angle, pull_on(row)});
  }
  for (const Impact& impact : state.impacts.in_order()) {
    const double elapsed = impact.time - time_of(state);
    for (const auto& [body, side] : {std::pair(impact.a.body, 1.0), {impact.b.body, -1.0}}) {
      const auto row = bodies.find(body);
      if (!row || bodies.matter[*row].fixed) continue;
      const Pose& origin = bodies.previous[*row];
      Vec2 offset =
          impact.point + impact.normal * (side * bodies.matter[*row].radius) - origin.position;
      // Beside its fall, a gas goes less than a quarter of the way across in a step.
      const Vec2 fall = pull_on(*row) * (square(elapsed) / 2);
      if (wrapping.is_on()) offset += wrapping.way_home(offset - fall + wrapping.tile() / 2);
      state.waypoints.add({*row, impact.time, offset, origin.angle, pull_on(*row)});
    }
  }
}

}  // namespace carom
