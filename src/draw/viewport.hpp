#pragma once

#include <carom/scene.hpp>
#include <carom/values.hpp>

#include <optional>

namespace carom::draw {

/// The part of the plane that a picture shows, and at what size.
struct Viewport {
  Box view{};
  double scale = 1;  ///< Pixels for each unit of the scene.
  int width = 0;     ///< In pixels.
  int height = 0;
  /// Pixels for each *point*, the unit of whatever has no size of its own: text, arrows, thin
  /// walls.
  double pen = 1;
  YAxis y = YAxis::kDown;

  /// In the scene.
  [[nodiscard]] Vec2 top_left() const {
    return {view.x, y == YAxis::kUp ? view.y + view.height : view.y};
  }
  /// A direction of the scene as it is in pixels, and the other way around.
  [[nodiscard]] Vec2 as_seen(Vec2 way) const { return {way.x, y == YAxis::kUp ? -way.y : way.y}; }
  [[nodiscard]] Range as_seen(Range angles) const {
    return y == YAxis::kUp ? Range{-angles.high, -angles.low} : angles;
  }
  [[nodiscard]] Vec2 to_pixels(Vec2 at) const { return as_seen(at - top_left()) * scale; }
  [[nodiscard]] Vec2 to_scene(Vec2 pixel) const { return top_left() + as_seen(pixel) / scale; }
  /// The same two, in points from the top left corner.
  [[nodiscard]] Vec2 to_points(Vec2 at) const { return to_pixels(at) / pen; }
  [[nodiscard]] Vec2 from_points(Vec2 at) const { return to_scene(at * pen); }
  [[nodiscard]] Vec2 size_in_points() const { return {width / pen, height / pen}; }
  /// So many points, in the units of the scene.
  [[nodiscard]] double points(double count) const { return count * pen / scale; }
  /// How far a chord may stray from its arc, in the units of the scene.
  [[nodiscard]] double flatness() const { return 0.03 / scale; }
};

constexpr int kWidestPicture = 16384;

/// Without a `width`, one unit is one pixel if the view is 200 to 4,096 wide; otherwise the picture
/// is 800 wide. Throws `Error` if the picture would be too large.
Viewport viewport_of(const Box& view, std::optional<int> width = {});

/// Shows all of `view` in the middle of a picture of the given size.
Viewport fit(const Box& view, int width, int height, double pen = 1);

}  // namespace carom::draw
