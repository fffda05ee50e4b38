#include "draw/chart.hpp"

#include "base/vec2.hpp"
#include "draw/palette.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::draw {
namespace {

using Align = Label::Align;

// In ems.
constexpr double kLine = 1.5;
constexpr double kLongestName = 16;
constexpr double kSwatch = 1.2;
constexpr double kBetweenXTicks = 5.5;
constexpr double kBetweenYTicks = 2.4;
constexpr double kRoomForYTicks = 3.4;  // At least, so that a live chart's edge keeps still.

bool is_finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// Pieces of that length, with gaps nearly as long.
std::vector<std::vector<Vec2>> dashes_along(const std::vector<Vec2>& points, double dash) {
  std::vector<std::vector<Vec2>> dashes{{points.front()}};
  bool is_drawn = true;
  double left = dash;
  for (std::size_t next = 1; next < points.size(); ++next) {
    Vec2 at = points[next - 1];
    double rest = length(points[next] - at);
    for (; rest > left; left = is_drawn ? dash : 0.9 * dash) {
      at += (points[next] - at) * (left / rest);
      rest -= left;
      if (is_drawn) dashes.back().push_back(at);
      is_drawn = !is_drawn;
      if (is_drawn) dashes.push_back({at});
    }
    left -= rest;
    if (is_drawn) dashes.back().push_back(points[next]);
  }
  return dashes;
}

Range range_of(const Chart& chart, const Axis& axis, double Vec2::* coordinate) {
  std::optional<Range> range = axis.holds;
  for (const Series& series : chart.series) {
    for (const Vec2& point : series.points) {
      if (!is_finite(point)) continue;
      const double value = point.*coordinate;
      range = range ? Range{std::min(range->low, value), std::max(range->high, value)} : value;
    }
  }
  return range.value_or(0);
}

std::string title_of(const Axis& axis, const Ticks& ticks) {
  if (ticks.factor.empty()) return axis.title;
  const std::size_t unit = axis.title.rfind(" (");
  if (unit == std::string::npos || !axis.title.ends_with(')'))
    return axis.title + " (" + ticks.factor + ')';
  return std::string(axis.title).insert(unit + 2, ticks.factor + ' ');
}

/// Takes strips off the edges of its box for each kind of text, and plots in what is left.
class Layout {
 public:
  Layout(Frame& frame, const Chart& chart, const Box& box, double em)
      : frame_(frame),
        chart_(chart),
        em_(em),
        low_{box.x + 0.7 * em, box.y + 0.4 * em},
        high_{box.x + box.width - 1.6 * em, box.y + box.height - 0.6 * em} {}

  void draw() {
    add_heading();
    high_.y -= 2 * kLine * em_;
    y_ = ticks_over(range_of(chart_, chart_.y, &Vec2::y),
                    (high_.y - low_.y) / (kBetweenYTicks * em_), true);
    double widest = kRoomForYTicks;
    for (const Ticks::Tick& tick : y_.ticks) widest = std::max(widest, text_width(tick.text));
    const double left = low_.x;
    low_.x += (kLine + widest + 0.3) * em_;
    if (high_.x - low_.x < em_ || high_.y - low_.y < em_) return;
    x_ = ticks_over(range_of(chart_, chart_.x, &Vec2::x),
                    (high_.x - low_.x) / (kBetweenXTicks * em_), false);

    const Vec2 middle = (low_ + high_) / 2;
    frame_.add(text({middle.x, high_.y + 2.8 * em_}, title_of(chart_.x, x_), Align::kCenter));
    Label y_title = text({left + em_, middle.y}, title_of(chart_.y, y_), Align::kCenter);
    y_title.upward = true;
    frame_.add(y_title);
    add_grid();
    for (const Series& series : chart_.series) add_series(series);
  }

 private:
  [[nodiscard]] Color ink(double strength = 1) const {
    return faded(ink_color(frame_.background), frame_.background, strength);
  }

  /// Thin lines need a deeper shade on paper than discs do.
  [[nodiscard]] Color color_of(const Series& series) const {
    if (!series.hue) return ink();
    if (series.bar_width > 0) return faded(*series.hue, frame_.background, 0.8);
    return is_dark(frame_.background) ? *series.hue : mix(*series.hue, {}, 0.14);
  }

  [[nodiscard]] Label text(Vec2 at, std::string words, Align align = Align::kLeft) const {
    return {.at = at, .text = std::move(words), .size = em_, .color = ink(0.8), .align = align};
  }

  [[nodiscard]] Vec2 place(Vec2 value) const {
    const auto share = [](double of, Range range) {
      return (of - range.low) / (range.high - range.low);
    };
    const double up = share(value.y, y_.range);
    return {std::lerp(low_.x, high_.x, share(value.x, x_.range)),
            std::lerp(low_.y, high_.y, chart_.y.downward ? up : 1 - up)};
  }

  /// The title and the legend, which run on like the words of a paragraph.
  void add_heading() {
    Vec2 at{low_.x, low_.y + 1.1 * em_};
    if (!chart_.title.empty()) {
      frame_.add(Label{.at = at, .text = chart_.title, .size = em_, .color = ink(), .bold = true});
      at.x += (1.1 * text_width(chart_.title) + 1) * em_;
    }
    for (const Series& series : chart_.series) {
      if (series.name.empty()) continue;
      const std::string name =
          elided(series.name, std::max(kLongestName, 0.6 * (high_.x - low_.x) / em_));
      const double width = (kSwatch + 0.3 + text_width(name)) * em_;
      if (at.x > low_.x && at.x + width > high_.x + em_) at = {low_.x, at.y + kLine * em_};
      add_swatch(series, at - Vec2{0, 0.35 * em_});
      frame_.add(text(at + Vec2{(kSwatch + 0.2) * em_, 0}, name));
      at.x += width + 0.8 * em_;
    }
    low_.y = at.y + 1.1 * em_;
  }

  void add_swatch(const Series& series, Vec2 left) {
    const Vec2 across{(kSwatch - 0.2) * em_, 0};
    if (series.marked) return add_marks(series, {left + across / 2});
    if (series.dashed) return add_marks(series, {left, left + across});
    const Vec2 half{0, (series.bar_width > 0 ? 0.35 : 0.125) * em_};
    frame_.add(rectangle(left - half, left + across + half, color_of(series)));
  }

  /// A level or upright line, on whole pixels so that it is sharp.
  void add_rule(Vec2 from, Vec2 to, double strength) {
    const double scale = frame_.viewport.scale;
    const double width = std::max(1.0, std::round(scale));
    const auto sharp = [&](Vec2 at) {
      const Vec2 half{width / 2, width / 2};
      const Vec2 edge = at * scale - half;
      return (Vec2{std::round(edge.x), std::round(edge.y)} + half) / scale;
    };
    frame_.add(Stroke{sharp(from), sharp(to), width / scale, ink(strength)});
  }

  void add_grid() {
    constexpr double kFaint = 0.1;
    constexpr double kStrong = 0.5;
    const double tick_length = 0.3 * em_;
    for (const Ticks::Tick& tick : x_.ticks) {
      const Vec2 foot{place({tick.value, y_.range.low}).x, high_.y};
      add_rule({foot.x, low_.y}, foot, kFaint);
      add_rule(foot, foot + Vec2{0, tick_length}, kStrong);
      frame_.add(text(foot + Vec2{0, 1.4 * em_}, tick.text, Align::kCenter));
    }
    for (const Ticks::Tick& tick : y_.ticks) {
      const Vec2 foot{low_.x, place({x_.range.low, tick.value}).y};
      add_rule(foot, {high_.x, foot.y}, tick.value == 0 ? 3 * kFaint : kFaint);
      add_rule(foot, foot - Vec2{tick_length, 0}, kStrong);
      frame_.add(text(foot + Vec2{-0.6 * em_, 0.35 * em_}, tick.text, Align::kRight));
    }
    add_rule(low_, {low_.x, high_.y}, kStrong);
    add_rule({low_.x, high_.y}, high_, kStrong);
  }

  void add_series(const Series& series) {
    if (series.bar_width > 0) return add_bars(series);
    std::vector<Vec2> unbroken;
    for (const Vec2 point : series.points) {
      if (is_finite(point)) {
        unbroken.push_back(place(point));
      } else {
        add_marks(series, std::exchange(unbroken, {}));
      }
    }
    add_marks(series, unbroken);
  }

  void add_bars(const Series& series) {
    const double half = 0.44 * series.bar_width;
    for (const Vec2 top : series.points) {
      if (top.y <= 0) continue;
      frame_.add(
          rectangle(place({top.x - half, top.y}), place({top.x + half, 0}), color_of(series)));
    }
  }

  /// `points` are on the page.
  void add_marks(const Series& series, const std::vector<Vec2>& points) {
    const Color color = color_of(series);
    if (series.marked || points.size() <= 1) {
      for (const Vec2 point : points) frame_.add(spot(point, 0.25 * em_, color));
    } else if (series.dashed) {
      for (std::vector<Vec2>& dash : dashes_along(points, 0.35 * em_)) {
        frame_.add(Line{.points = std::move(dash), .width = 0.09 * em_, .color = color});
      }
    } else {
      // Wide enough to show on both sides of a theory that it follows.
      const bool has_theory = std::ranges::any_of(chart_.series, &Series::dashed);
      frame_.add(Line{.points = points, .width = (has_theory ? 0.25 : 0.15) * em_, .color = color});
    }
  }

  Frame& frame_;
  const Chart& chart_;
  double em_;
  Vec2 low_;
  Vec2 high_;
  Ticks x_;
  Ticks y_;
};

}  // namespace

Frame frame_of(std::span<const Chart> charts, const Page& page) {
  Frame frame{.viewport = {.view = {0, 0, page.size.x, page.size.y},
                           .scale = page.scale,
                           .width = static_cast<int>(std::round(page.size.x * page.scale)),
                           .height = static_cast<int>(std::round(page.size.y * page.scale)),
                           .pen = page.scale},
              .background = page.background,
              .title = page.title};
  double top = 0;
  if (!page.title.empty()) {
    const double size = 1.35 * page.text_size;
    top = 2 * size;
    frame.add(Label{.at = {0.7 * page.text_size, 1.5 * size},
                    .text = elided(page.title, 0.85 * page.size.x / size),
                    .size = size,
                    .color = ink_color(page.background),
                    .bold = true});
  }
  const double rows = std::ceil(static_cast<double>(charts.size()) / page.columns);
  const Vec2 cell{page.size.x / page.columns, (page.size.y - top) / rows};
  for (int index = 0; index < std::ssize(charts); ++index) {
    const int row = index / page.columns;
    const Box box{cell.x * (index % page.columns), top + cell.y * row, cell.x, cell.y};
    Layout(frame, charts[index], box, page.text_size).draw();
  }
  return frame;
}

}  // namespace carom::draw
