// Coordinates, drawn in the scene.
#pragma once

#include "draw/frame.hpp"
#include "draw/labels.hpp"

#include <string>

namespace carom::draw {

/// Between numbered ticks and strong lines: a round length, the same both ways.
double grid_step(const Viewport& viewport);

void add_grid(Frame& frame);

/// They cross at the origin. One that would be out of view keeps to the nearest edge.
void add_axes(Frame& frame, const std::string& unit, LabelLayout& labels);

}  // namespace carom::draw
