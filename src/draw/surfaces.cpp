#include "draw/surfaces.hpp"

#include "base/vec2.hpp"
#include "draw/extent.hpp"
#include "draw/marks.hpp"
#include "draw/palette.hpp"

#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace carom::draw {
namespace {

// In points.
constexpr double kSurfaceLine = 1.5;
constexpr double kChevronSize = 4;
constexpr double kChevronSpacing = 28;
constexpr double kSensorDashSpacing = 9;

void add_chevrons(Frame& frame, std::span<const Station> stations, Color color) {
  const double size = frame.viewport.points(kChevronSize);
  std::vector<std::vector<Vec2>> lines;
  for (const Station& station : stations) {
    lines.push_back(chevron({station.ahead(size / 2), station.heading}, size));
  }
  add_cased(frame, std::move(lines), frame.viewport.points(kSurfaceLine), color);
}

}  // namespace

void mark_belt(Frame& frame, std::span<const Vec2> line, double speed, double time) {
  std::vector<Station> stations =
      stations_along(line, frame.viewport, frame.viewport.points(kChevronSpacing), speed * time);
  for (Station& station : stations) station.heading = station.heading * std::copysign(1.0, speed);
  add_chevrons(frame, stations, drive_color(frame.background));
}

void mark_one_way(Frame& frame, std::span<const Vec2> line, Vec2 way) {
  std::vector<Station> stations =
      stations_along(line, frame.viewport, frame.viewport.points(kChevronSpacing));
  for (Station& station : stations) station.heading = way;
  add_chevrons(frame, stations, ink_color(frame.background));
}

void mark_one_way(Frame& frame, std::span<const Contour> body, Vec2 way) {
  const Station origin{body.front().front(), way};
  Extent extent;  // Along the way, and across it.
  for (const Contour& contour : body) {
    for (const Vec2 point : contour) {
      extent.hold({dot(way, point - origin.at), cross(way, point - origin.at)});
    }
  }
  const double middle = (extent.low.x + extent.high.x) / 2;
  mark_one_way(frame,
               std::array{origin.ahead(middle, extent.low.y), origin.ahead(middle, extent.high.y)},
               way);
}

void mark_sensor(Frame& frame, std::span<const Contour> contours, Color color) {
  for (const Contour& contour : contours) {
    add_dashes(frame, closed_line(contour, frame.viewport.points(kSurfaceLine), color),
               frame.viewport.points(kSensorDashSpacing));
  }
}

}  // namespace carom::draw
