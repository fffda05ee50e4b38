// What a scene looks like at one moment. Every choice of colour and shape is made here, so that
// back ends only fill shapes and all show the same thing.
#pragma once

#include <carom/scene.hpp>
#include <carom/values.hpp>

#include <optional>
#include <vector>

namespace carom::draw {

/// The part of the plane that a picture shows, and at what size.
struct Viewport {
  Box view{};
  double scale = 1;  ///< Pixels for each unit of the scene.
  int width = 0;     ///< In pixels.
  int height = 0;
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

/// A stroke on a disc, with round ends, that shows how it has turned.
struct Spoke {
  Vec2 from{};
  Vec2 to{};
  double width = 0;
  Color color{};
};

struct Disc {
  Vec2 center{};
  double radius = 0;
  Color color{};
  std::optional<Spoke> spoke{};
};

/// Shapes in the units of the scene, from back to front.
struct Frame {
  Viewport viewport{};
  Color background{};
  std::vector<Line> lines{};
  std::vector<Ring> rings{};
  std::vector<Disc> discs{};
};

/// One unit is one pixel if the view is 200 to 4,096 wide; otherwise the picture is 800 wide.
/// Throws `Error` if the view is too tall for its width to be drawn.
Viewport viewport_of(const Scene& scene);

Frame frame_of(const Scene& scene);

}  // namespace carom::draw
