#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collide/convex.hpp"
#include "collide/extent.hpp"
#include "state/state.hpp"

namespace carom {

/// A body's motion from one waypoint to the next.
struct PathPiece {
  double start = 0;  // Since the world began. It is the time 0 of the other two.
  Arc arc;
  Rotation rotation;

  [[nodiscard]] Transform frame_at(double time) const {
    return {arc.position_at(time - start), unit(rotation.from(time - start).angle)};
  }
};

/// The pieces of one body through a step. The last is the body as the step left it, and takes no
/// time. Under wrapping bounds the others lead up to that one without a jump.
using Trajectory = std::span<const PathPiece>;

/// Where a body's centre went, and the range of its angle.
struct Travel {
  Extent extent;
  double turn = 0;
};
Travel travel_along(Trajectory trajectory);

/// The trajectory of each body through the step that has just been taken.
class Trajectories {
 public:
  /// From State::waypoints. The rows from `first_born` on were emitted during the step.
  void build(const State& state, double start, std::size_t first_born);

  [[nodiscard]] Trajectory operator[](std::uint32_t row) const {
    return std::span(pieces_).subspan(firsts_[row], firsts_[row + 1] - firsts_[row]);
  }

 private:
  void group_by_row(const State& state);

  std::vector<PathPiece> pieces_;
  std::vector<std::uint32_t> firsts_;  // By row, and then the end.
  std::vector<const Waypoint*> grouped_;
  std::vector<std::uint32_t> group_ends_;
};

/// A gas leaves no waypoints, since its impacts say as much.
/// `accelerations` are by row, or empty if all fall alike.
void add_waypoints_of_gas(State& state, std::span<const Vec2> accelerations);

}  // namespace carom
