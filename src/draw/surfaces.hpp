// The marks of belts, one-way surfaces and sensors, for walls and bodies alike.
#pragma once

#include "draw/frame.hpp"

#include <span>

namespace carom::draw {

/// Chevrons that ride on the belt, and point the way that it runs.
void mark_belt(Frame& frame, std::span<const Vec2> line, double speed, double time);

/// Chevrons that point the `way` that things can pass, along a wall or across a body.
void mark_one_way(Frame& frame, std::span<const Vec2> line, Vec2 way);
void mark_one_way(Frame& frame, std::span<const Contour> body, Vec2 way);

/// A dashed edge.
void mark_sensor(Frame& frame, std::span<const Contour> contours, Color color);

}  // namespace carom::draw
