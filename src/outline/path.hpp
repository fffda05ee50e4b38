// SVG path data, as lines and curves.
#pragma once

#include <carom/values.hpp>

#include <string_view>
#include <variant>
#include <vector>

#include "outline/grid.hpp"

namespace carom {

/// The control points of a cubic Bézier curve.
struct PathCubic {
  Vec2 first;
  Vec2 second;
};

/// Part of an ellipse.
struct PathArc {
  Vec2 radii;
  double tilt = 0;  // Of its first axis, in radians.
  bool is_large = false;
  bool is_positive = false;  // In its sense.
};

/// It starts where the one before it ends.
struct PathSegment {
  Vec2 to;
  std::variant<std::monostate, PathCubic, PathArc> curve{};  // A line has none.
};

struct Subpath {
  Vec2 start;
  std::vector<PathSegment> segments{};
};

/// Throws an Error for "path" that gives the offset of a mistake.
std::vector<Subpath> read_path(std::string_view data);

/// Closes each subpath, and puts lines in the place of its curves. Throws past the limits.
std::vector<Ring> flatten(const std::vector<Subpath>& path);

}  // namespace carom
