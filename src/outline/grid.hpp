// Outlines are cut on a fine grid of whole numbers, where it is never in doubt which side of a line
// a point is on. The grid only decides: the corners that come out are the ones that went in.
#pragma once

#include <carom/values.hpp>

#include <span>
#include <vector>

namespace carom {

/// A closed line.
using Ring = std::vector<Vec2>;

class Grid {
 public:
  /// Coordinates are within this many cells of 0. A cell is then some hundreds of roundings wide,
  /// so that points which were meant to be in line are.
  static constexpr double kReach = 0x1p44;
  /// Things this many cells apart touch. Snapping moves each of them by less than one.
  static constexpr double kTouching = 4;

  /// One that reaches all of these.
  explicit Grid(std::span<const Ring> rings);

  [[nodiscard]] Vec2 snap(Vec2 point) const;
  /// kTouching, as a length.
  [[nodiscard]] double tolerance() const { return kTouching * cell_; }

 private:
  double cell_;  // A power of two, so that round numbers stay in line.
};

// These take points of the grid, up to 8 times its reach away.

/// Twice the triangle's area, whose sign is exact: it is positive if `c` is left of `a` to `b`.
double orientation(Vec2 a, Vec2 b, Vec2 c);
/// Whether `point` is inside the circle through a positive triangle, beyond any doubt of rounding.
bool is_in_circle(Vec2 point, Vec2 a, Vec2 b, Vec2 c);
/// Whether `point` touches the segment, between its ends.
bool is_on_segment(Vec2 point, Vec2 from, Vec2 to);
/// The order of a Z-shaped curve, which keeps most neighbours together.
bool is_before_in_z_order(Vec2 a, Vec2 b);

}  // namespace carom
