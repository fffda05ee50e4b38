#include "draw/ruler.hpp"

#include "base/vec2.hpp"
#include "draw/marks.hpp"
#include "draw/palette.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace carom::draw {
namespace {

// In points.
constexpr double kRulerWidth = 16;
constexpr double kLeastRulerStep = 30;
constexpr double kRulerFromEdge = 84;

/// Only those in view, so that a ruler costs the same at any zoom.
void add_graduations(Frame& frame, const Segment& ruler, const Station& start, double inward) {
  const Viewport& viewport = frame.viewport;
  const Box& view = viewport.view;
  const std::optional<Segment> seen =
      Extent{{view.x, view.y}, {view.x + view.width, view.y + view.height}}.part_of(ruler);
  if (!seen) return;
  const double step = round_up(viewport.points(kLeastRulerStep));
  const double fine = fine_step(step);
  const double first = std::ceil(length(seen->from - ruler.from) / fine - 1e-6);
  const double last = std::floor(length(seen->to - ruler.from) / fine + 1e-6);
  for (int mark = 0; mark <= std::min(last - first, length(seen->to - seen->from) / fine + 1);
       ++mark) {
    const double along = (first + mark) * fine;
    const bool is_long = std::abs(std::remainder(along, step)) < fine / 2;
    frame.add(Stroke{start.ahead(along), start.ahead(along, inward * (is_long ? 0.65 : 0.3)),
                     viewport.points(1), ink_color(frame.background)});
  }
}

}  // namespace

Segment usual_ruler(const Viewport& viewport) {
  const Vec2 size = viewport.size_in_points();
  // Away from the axis of x, and from the keys.
  const Vec2 middle = viewport.from_points(
      viewport.y == YAxis::kUp ? Vec2{0.36 * size.x, std::min(kRulerFromEdge, size.y / 2)}
                               : Vec2{size.x / 2, std::max(size.y - kRulerFromEdge, size.y / 2)});
  const Vec2 half{round_up(viewport.view.width / 6) / 2, 0};
  return {middle - half, middle + half};
}

std::string reading_of(const Segment& ruler, const std::string& unit) {
  const Vec2 span = ruler.to - ruler.from;
  const double degrees = std::round(std::atan2(span.y, span.x) * 3600 / kFullTurn) / 10;
  return amount_text(brief(length(span)), unit) +
         (degrees == 0 ? "" : " at " + brief(degrees) + "°");
}

bool is_on_ruler(const Segment& ruler, const Viewport& viewport, Vec2 place) {
  const Vec2 from = viewport.to_points(ruler.from);
  const Vec2 span = viewport.to_points(ruler.to) - from;
  const Vec2 arm = viewport.to_points(place) - from;
  const double aside = cross(span, arm);
  return dot(span, arm) > 0 && dot(span, arm) < length_squared(span) && aside >= 0 &&
         aside <= kRulerWidth * length(span);
}

void add_ruler(Frame& frame, const Segment& ruler, const std::string& unit, LabelLayout& labels) {
  const Viewport& viewport = frame.viewport;
  const Color ink = ink_color(frame.background);
  const double span = length(ruler.to - ruler.from);
  const Station start{ruler.from, span > 0 ? (ruler.to - ruler.from) / span : Vec2{1, 0}};
  // As seen, it lies to the right of its edge.
  const double inward = viewport.points(viewport.y == YAxis::kUp ? -kRulerWidth : kRulerWidth);
  frame.add(Path{{{ruler.from, ruler.to, start.ahead(span, inward), start.ahead(0, inward)}},
                 with_alpha(kAmber, is_dark(frame.background) ? 70 : 120)});
  add_graduations(frame, ruler, start, inward);
  frame.add(Stroke{ruler.from, ruler.to, viewport.points(1.2), ink});
  for (const Vec2 end : {ruler.from, ruler.to}) {
    frame.add(Ring{end, viewport.points(4.5), viewport.points(1.5), ink});
  }

  const Extent picture{{}, viewport.size_in_points()};
  const std::optional<Segment> seen =
      picture.part_of({viewport.to_points(ruler.from), viewport.to_points(ruler.to)});
  if (!seen) return;
  const Vec2 middle = (seen->from + seen->to) / 2;
  const Vec2 across = viewport.to_points(start.ahead(0, inward)) - viewport.to_points(ruler.from);
  const Vec2 way = length(across) > 0 ? across : Vec2{0, 1};
  labels.avoid(*seen);
  labels.avoid(Segment{seen->from + across, seen->to + across});
  labels.add(reading_of(ruler, unit), ink,
             std::to_array<LabelLayout::Anchor>(
                 {{middle + across, way},
                  {middle, -way},
                  {middle + across, {way.x >= 0 ? 1.0 : -1.0, way.y >= 0 ? 1.0 : -1.0}}}));
}

}  // namespace carom::draw
