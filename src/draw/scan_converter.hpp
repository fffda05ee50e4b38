#pragma once

#include "draw/frame.hpp"

#include <span>
#include <vector>

namespace carom::draw {

/// Finds the share of each pixel that a path covers, from the signed areas that its edges sweep.
/// Only the pixels on an edge cost anything, and an edge that two contours share leaves no seam.
class ScanConverter {
 public:
  /// Pixels of one row that are covered alike.
  struct Span {
    int y = 0;
    int left = 0;
    int right = 0;  ///< One beyond the last.
    float coverage = 0;
  };

  explicit ScanConverter(const Viewport& viewport) : viewport_(viewport) {}

  /// In the rows from `top` up to `bottom`. They last until the next call.
  std::span<const Span> spans_of(const Path& path, int top, int bottom);

 private:
  /// The coverage changes by `step` from this pixel on.
  struct Cell {
    int y = 0;
    int x = 0;
    double step = 0;
  };

  void add_edge(Vec2 from, Vec2 to, int top, int bottom);
  void add_crossing(int y, double left, double right, double rise);

  Viewport viewport_;
  std::vector<Cell> cells_;
  std::vector<Span> spans_;
};

}  // namespace carom::draw
