// A picture, as a list of shapes. Every choice of colour and form is made before this point, so
// that back ends only fill shapes and all show the same thing.
#pragma once

#include "base/vec2.hpp"
#include "draw/viewport.hpp"

#include <carom/values.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>
#include <variant>
#include <vector>

namespace carom::draw {

constexpr double kFullTurn = 2 * std::numbers::pi;

/// The cosine and the sine of an angle.
inline Vec2 turn_by(double angle) { return {std::cos(angle), std::sin(angle)}; }

/// A body. Other round marks are strokes of no length, so that an SVG's circles are its discs.
struct Disc {
  Vec2 center{};
  double radius = 0;
  Color color{};
};

/// A segment with round ends.
struct Stroke {
  Vec2 from{};
  Vec2 to{};
  double width = 0;
  Color color{};
};

/// A polyline with round joins and ends.
struct Line {
  std::vector<Vec2> points{};
  double width = 0;
  Color color{};
};

struct Ring {
  Vec2 center{};
  double radius = 0;  ///< To the middle of its width.
  double width = 0;
  Color color{};
};

/// A part of a ring, with round ends.
struct Arc {
  Vec2 center{};
  double radius = 0;
  Range angles{};  ///< The second is above the first, by no more than a turn.
  double width = 0;
  Color color{};

  [[nodiscard]] Vec2 at(double angle) const { return center + turn_by(angle) * radius; }
};

/// Filled and convex. Its corners go round in either order.
struct Polygon {
  std::vector<Vec2> corners{};
  Color color{};
};

/// A closed line. It runs from x toward y around a solid, and the other way around a hole.
using Contour = std::vector<Vec2>;

/// A body of any other shape: all that its contours wind around.
struct Path {
  std::vector<Contour> contours{};
  Color color{};
  Color halo{0, 0, 0, 0};  ///< A line along each contour, which sets it off from what it touches.
  double halo_width = 0;   ///< Half of it lies under the path.
};

/// One line of text in the system's sans-serif font.
struct Label {
  enum class Align : std::uint8_t { kLeft, kCenter, kRight };

  Vec2 at{};  ///< On the baseline.
  std::string text{};
  double size = 0;  ///< Of an em.
  Color color{};
  Align align = Align::kLeft;
  bool bold = false;
  bool upward = false;     ///< Whether it reads from bottom to top.
  Color halo{0, 0, 0, 0};  ///< An outline that keeps it legible over other shapes.
};

using Shape = std::variant<Disc, Stroke, Line, Ring, Arc, Polygon, Path, Label>;

struct Frame {
  Viewport viewport{};
  Color background{};
  std::string title{};          ///< For the file's metadata: only labels are drawn.
  std::vector<Shape> shapes{};  ///< In the units of the scene, from back to front.
  Theme theme = Theme::kDark;   ///< For whoever adds shapes.

  void add(auto shape) { shapes.emplace_back(std::move(shape)); }
};

/// In ems: the width of the outline, half of which lies under the glyphs.
constexpr double kHaloWidth = 0.3;

inline Stroke spot(Vec2 center, double radius, Color color) {
  return {.from = center, .to = center, .width = 2 * radius, .color = color};
}

inline std::vector<Vec2> closed(Contour contour) {
  contour.push_back(contour.front());
  return contour;
}

inline Line closed_line(Contour contour, double width, Color color) {
  return {.points = closed(std::move(contour)), .width = width, .color = color};
}

/// Of a convex outline: in pixels, and clockwise as seen.
inline std::vector<Vec2> corners_as_seen(std::vector<Vec2> corners, const Viewport& viewport) {
  double area = 0;
  for (Vec2& corner : corners) corner = viewport.to_pixels(corner);
  for (std::size_t index = 2; index < corners.size(); ++index) {
    area += cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
  }
  if (area < 0) std::ranges::reverse(corners);
  return corners;
}

inline Polygon rectangle(Vec2 low, Vec2 high, Color color) {
  return {.corners = {low, {high.x, low.y}, high, {low.x, high.y}}, .color = color};
}

}  // namespace carom::draw
