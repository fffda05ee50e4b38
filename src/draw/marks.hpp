// The lines and arrows that marks are made of.
#pragma once

#include "draw/frame.hpp"

#include <span>
#include <vector>

namespace carom::draw {

/// A place, and a direction of unit length.
struct Station {
  Vec2 at{};
  Vec2 heading{};

  /// So far along the heading, and so far to the side that x turns toward y.
  [[nodiscard]] Vec2 ahead(double along, double aside = 0) const {
    return at + heading * along + Vec2{-heading.y, heading.x} * aside;
  }
};

/// In the light theme, bodies have outlines, and a scene's pale lines are deepened.
bool is_on_paper(const Frame& frame);
Color line_color(const Frame& frame, Color color);

double length_of(std::span<const Vec2> line);

// These two divide a line into equal parts of about `spacing`. They leave out what is far from the
// view, so that a line costs the same at any zoom.

/// One in the middle of each part, all moved on by `travel`. What leaves the end comes back at the
/// start.
std::vector<Station> stations_along(std::span<const Vec2> line, const Viewport& viewport,
                                    double spacing, double travel = 0);
void add_dashes(Frame& frame, const Line& line, double spacing);

/// The head of an arrow.
std::vector<Vec2> chevron(const Station& tip, double size);

/// A filled one, whose length and direction are `head`.
Polygon arrowhead(Vec2 tip, Vec2 head, Color color);
/// Its `width` is in points. One that would be a speck is left out.
void add_arrow(Frame& frame, Vec2 from, Vec2 extent, Color color, double width);

/// Lines in a casing, so that they show on a body of any colour. Where they meet, they join.
void add_cased(Frame& frame, std::vector<std::vector<Vec2>> lines, double width, Color color);

}  // namespace carom::draw
