#pragma once

#include <carom/shapes.hpp>

#include <vector>

#include "outline/moments.hpp"
#include "outline/pieces.hpp"

namespace carom {

/// What one shape covers, in its own frame.
struct Region {
  std::vector<Outline> outlines;  // All have the same rounding.
  std::vector<Piece> pieces;      // They tile what those enclose, without the rounding.
  Moments moments;                // At a density of 1.
};

/// `shape` has passed check_shape. Throws if its outline or path is at fault.
Region region_of(const ShapeDef& shape);

}  // namespace carom
