// Graphs, laid out as the shapes of a frame.
#pragma once

#include "draw/frame.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace carom::draw {

struct Series {
  std::string name{};          ///< If empty, the legend leaves it out.
  std::optional<Color> hue{};  ///< That of the text, if unset.
  std::vector<Vec2> points{};  ///< One that is not finite breaks the line.
  double bar_width = 0;        ///< If above 0, each point is the middle of the top of a bar.
  bool dashed = false;
  bool marked = false;  ///< Whether its points are dots, with no line between.
};

struct Axis {
  std::string title{};
  std::optional<Range> holds{};  ///< Values that it shows even if no series has them.
  bool downward = false;         ///< Whether it grows toward the bottom, as a scene's y does.
};

struct Chart {
  std::string title{};
  Axis x{};
  Axis y{};
  std::vector<Series> series{};
};

/// How charts are put on a page. Lengths are in points.
struct Page {
  std::string title{};
  Vec2 size{800, 500};
  double scale = 1;  ///< Pixels for each point.
  double text_size = 13;
  int columns = 1;
  Color background{255, 255, 255};
};

/// The charts in a grid, each with titled axes, ticks and a legend.
Frame frame_of(std::span<const Chart> charts, const Page& page);

}  // namespace carom::draw
