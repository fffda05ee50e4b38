// The shapes that a body may have. Like all definitions, these only ever gain fields at the end.
#pragma once

#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// Which places the subpaths of a path enclose, as in SVG.
enum class FillRule : std::uint8_t { kNonZero, kEvenOdd };

/// One shape of a compound. It has a `size`, `points`, a `path`, `sides` or a `length`. With none
/// of those it is a disc.
struct ShapeDef {
  Vec2 position{};  ///< Of its origin, in the body's frame.
  double angle = 0;
  std::optional<Vec2> size{};  ///< A box about the origin.
  std::vector<Vec2> points{};  ///< An outline that does not cross itself, in either winding.
  std::vector<std::vector<Vec2>> holes{};  ///< In that outline.
  std::string path{};                      ///< SVG path data.
  FillRule fill_rule = FillRule::kNonZero;
  /// A regular polygon within `radius`. At angle 0 an edge is flat on the side of greatest y.
  std::optional<std::size_t> sides{};
  std::optional<double> length{};  ///< A capsule along x: between the centres of its ends.
  std::optional<double> radius{};  ///< Of a disc, a regular polygon or a capsule; 10 if unset.
  double rounding = 0;             ///< The radius that corners are rounded to. Sides stay put.
  // The body's, if unset.
  std::optional<double> density{};
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<double> static_friction{};
  std::optional<Color> color{};
  std::optional<double> rolling_resistance{};
  /// It reports what overlaps it, and pushes nothing. Beside solid shapes it has no mass.
  bool sensor = false;
};

/// A closed line around a body, or around a hole in it, in the body's frame. One point makes a
/// disc and two a capsule.
struct Outline {
  /// A solid runs in the positive sense, and a hole in the negative one.
  std::vector<Vec2> points{};
  double rounding = 0;    ///< The body reaches this far beyond the line.
  std::size_t shape = 0;  ///< Which of a compound's shapes it belongs to.
  bool is_hole = false;
  std::optional<Color> color{};  ///< That shape's own.
  bool is_sensor = false;        ///< That shape is one. For a whole body, see World::sensor().
};

}  // namespace carom
