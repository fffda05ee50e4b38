#include "draw/marks.hpp"

#include "base/vec2.hpp"
#include "draw/palette.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::draw {
namespace {

constexpr double kDashShare = 0.45;
constexpr double kCasingWidths = 2.2;

/// A straight piece of a line.
struct Stretch {
  Station start;
  double before = 0;  // The length of the line up to it.
  double span = 0;
};

/// Those within `margin` of the circle that holds the view.
std::vector<Stretch> stretches_in_view(std::span<const Vec2> line, const Viewport& viewport,
                                       double margin) {
  const Vec2 half_size = Vec2{viewport.view.width, viewport.view.height} / 2;
  const Vec2 middle = Vec2{viewport.view.x, viewport.view.y} + half_size;
  const double range = length(half_size) + margin;
  std::vector<Stretch> stretches;
  double before = 0;
  for (std::size_t end = 1; end < line.size(); ++end) {
    const Vec2 from = line[end - 1];
    const double span = length(line[end] - from);
    if (span == 0) continue;
    const Vec2 heading = (line[end] - from) / span;
    const double nearest = dot(middle - from, heading);
    const double first = std::max(0.0, nearest - range);
    // Far off, rounding could stretch it.
    const double kept = std::min(std::min(span, nearest + range) - first, 2 * range);
    if (kept > 0 && std::abs(cross(heading, middle - from)) < range) {
      stretches.push_back({{from + heading * first, heading}, before + first, kept});
    }
    before += span;
  }
  return stretches;
}

double fitted(double spacing, std::span<const Vec2> line) {
  const double total = length_of(line);
  return total / std::max(1.0, std::round(total / spacing));
}

/// From 0 up to `period`.
double phase_of(double distance, double period) {
  const double rest = std::fmod(distance, period);
  return rest < 0 ? rest + period : rest;
}

}  // namespace

bool is_on_paper(const Frame& frame) {
  return frame.theme == Theme::kLight && !is_dark(frame.background);
}

Color line_color(const Frame& frame, Color color) {
  return is_on_paper(frame) ? legible(color, frame.background) : color;
}

double length_of(std::span<const Vec2> line) {
  double total = 0;
  for (std::size_t end = 1; end < line.size(); ++end) total += length(line[end] - line[end - 1]);
  return total;
}

std::vector<Station> stations_along(std::span<const Vec2> line, const Viewport& viewport,
                                    double spacing, double travel) {
  const double period = fitted(spacing, line);
  std::vector<Station> stations;
  for (const auto& [start, before, span] : stretches_in_view(line, viewport, spacing)) {
    const double first = phase_of(travel + period / 2 - before, period);
    for (int count = 0; first + count * period < span; ++count) {
      stations.push_back({start.ahead(first + count * period), start.heading});
    }
  }
  return stations;
}

void add_dashes(Frame& frame, const Line& line, double spacing) {
  const double period = fitted(spacing, line.points);
  const double dash = kDashShare * period;
  for (const auto& [start, before, span] :
       stretches_in_view(line.points, frame.viewport, spacing)) {
    const double first = -phase_of(before + dash / 2, period);
    for (int count = 0; first + count * period < span; ++count) {
      const double from = first + count * period;
      if (from + dash <= 0) continue;
      frame.add(Stroke{start.ahead(std::max(from, 0.0)), start.ahead(std::min(from + dash, span)),
                       line.width, line.color});
    }
  }
}

std::vector<Vec2> chevron(const Station& tip, double size) {
  return {tip.ahead(-size, -size), tip.at, tip.ahead(-size, size)};
}

Polygon arrowhead(Vec2 tip, Vec2 head, Color color) {
  const Vec2 barb = 0.42 * perpendicular(head);
  return {{tip, tip - head + barb, tip - head - barb}, color};
}

void add_arrow(Frame& frame, Vec2 from, Vec2 extent, Color color, double width) {
  const double point = frame.viewport.points(1);
  const double span = length(extent);
  if (!(span > 2 * point)) return;
  const Vec2 head = extent * (std::min((3.5 + 3 * width) * point, span / 2) / span);
  frame.add(Stroke{from, from + extent - head, width * point, color});
  frame.add(arrowhead(from + extent, head, color));
}

void add_cased(Frame& frame, std::vector<std::vector<Vec2>> lines, double width, Color color) {
  const Color casing =
      faded(casing_color(frame.background), Color{0, 0, 0, 0}, color.alpha / 255.0);
  for (const std::vector<Vec2>& line : lines) frame.add(Line{line, kCasingWidths * width, casing});
  for (std::vector<Vec2>& line : lines) frame.add(Line{std::move(line), width, color});
}

}  // namespace carom::draw
