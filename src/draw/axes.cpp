#include "draw/axes.hpp"

#include "base/vec2.hpp"
#include "draw/marks.hpp"
#include "draw/palette.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace carom::draw {
namespace {

// In points.
constexpr double kLeastGridStep = 48;
constexpr double kAxisTextSize = 11;
constexpr double kTickLength = 4;
constexpr double kClearOfTip = 14;
constexpr Vec2 kAxesInset{34, 22};  // For the numbers.
constexpr Vec2 kTipInset{12, 42};   // The second is for the title.

/// The middle of a line that covers whole pixels, so that it is sharp.
double on_pixels(double pixel, double width) { return std::round(pixel - width / 2) + width / 2; }

void add_rule(Frame& frame, Vec2 from, Vec2 to, Color color) {
  const Viewport& viewport = frame.viewport;
  const double width = std::max(1.0, std::round(viewport.pen));
  const auto sharp = [&](Vec2 points) {
    const Vec2 pixel = points * viewport.pen;
    return viewport.to_scene({on_pixels(pixel.x, width), on_pixels(pixel.y, width)});
  };
  frame.add(Stroke{sharp(from), sharp(to), width / viewport.scale, color});
}

Ticks ticks_at(double low, double span, double step) {
  Ticks ticks = ticks_over({low, low + span}, span / step, false);
  std::erase_if(ticks.ticks, [&](const Ticks::Tick& tick) {
    return tick.value < low || tick.value > low + span;
  });
  return ticks;
}

void add_lattice(Frame& frame, double step, double strength) {
  const Viewport& viewport = frame.viewport;
  const Box& view = viewport.view;
  const Vec2 size = viewport.size_in_points();
  const Color color = faded(ink_color(frame.background), frame.background, strength);
  const Vec2 first{std::ceil(view.x / step), std::ceil(view.y / step)};
  for (int line = 0; line * step <= std::max(view.width, view.height); ++line) {
    const Vec2 at = viewport.to_points((first + Vec2{1.0 * line, 1.0 * line}) * step);
    if (at.x <= size.x) add_rule(frame, {at.x, 0}, {at.x, size.y}, color);
    if (at.y >= 0 && at.y <= size.y) add_rule(frame, {0, at.y}, {size.x, at.y}, color);
  }
}

class AxesPicture {
 public:
  AxesPicture(Frame& frame, const std::string& unit, LabelLayout& labels)
      : frame_(frame),
        viewport_(frame.viewport),
        unit_(unit),
        labels_(labels),
        color_(faded(ink_color(frame.background), frame.background, 0.75)),
        size_(viewport_.size_in_points()),
        step_(grid_step(viewport_)),
        origin_(viewport_.to_points({})),
        crossing_{
            std::max(std::min(origin_.x, size_.x - kAxesInset.y), kAxesInset.x),
            std::min(std::max(origin_.y, kTipInset.y + kClearOfTip), size_.y - kAxesInset.y)} {}

  void add_x() {
    const Ticks ticks = ticks_at(viewport_.view.x, viewport_.view.width, step_);
    const Vec2 tip{size_.x - kTipInset.x, crossing_.y};
    const double side = crossing_.y < kTipInset.y + 2 * kClearOfTip ? -1 : 1;
    add_line({0, crossing_.y}, tip);
    for (const Ticks::Tick& tick : ticks.ticks) {
      const Vec2 foot{viewport_.to_points({tick.value, 0}).x, crossing_.y};
      if (foot.x < kClearOfTip || foot.x > tip.x - kClearOfTip) continue;
      add_rule(frame_, foot, foot + Vec2{0, side * kTickLength}, color_);
      // The other axis would run through it.
      const bool steps_aside = std::abs(foot.x - crossing_.x) < kClearOfTip;
      if (steps_aside && tick.value != 0) continue;
      add_number(foot + Vec2{steps_aside ? -6.0 : 0.0, 4 + 12 * side},
                 steps_aside ? "0" : tick.text,
                 steps_aside ? Label::Align::kRight : Label::Align::kCenter);
    }
    add_title("x", ticks, {tip + Vec2{4, -4 * side}, {-1, -side}});
  }

  void add_y() {
    const Ticks ticks = ticks_at(viewport_.view.y, viewport_.view.height, step_);
    const bool is_up = viewport_.y == YAxis::kUp;
    const Range ends{kTipInset.y, size_.y - (is_up ? 0 : kTipInset.x)};
    const Vec2 tip{crossing_.x, is_up ? ends.low : ends.high};
    add_line({crossing_.x, is_up ? ends.high : ends.low}, tip);
    for (const Ticks::Tick& tick : ticks.ticks) {
      const Vec2 foot{crossing_.x, viewport_.to_points({0, tick.value}).y};
      const bool is_clear = std::abs(foot.y - tip.y) > kClearOfTip / 2 &&
                            std::abs(foot.y - crossing_.y) > kClearOfTip;
      if (!is_clear || foot.y < ends.low || foot.y > ends.high - kAxisTextSize / 2) continue;
      add_rule(frame_, foot, foot - Vec2{kTickLength, 0}, color_);
      const bool fits = kAxisTextSize * text_width(tick.text) < foot.x - 6;
      add_number(foot + Vec2{fits ? -7.0 : 4.0, 4}, tick.text,
                 fits ? Label::Align::kRight : Label::Align::kLeft);
    }
    add_title("y", ticks, {tip + Vec2{4, is_up ? 4.0 : -4.0}, {1, 0}});
  }

 private:
  void add_line(Vec2 from, Vec2 tip) {
    add_rule(frame_, from, tip, color_);
    const Vec2 way = viewport_.as_seen(tip - from) / std::max(length(tip - from), 1.0);
    frame_.add(arrowhead(viewport_.from_points(tip) + way * viewport_.points(3),
                         way * viewport_.points(9), color_));
  }

  void add_number(Vec2 at, const std::string& text, Label::Align align) {
    frame_.add(Label{.at = viewport_.from_points(at),
                     .text = text,
                     .size = viewport_.points(kAxisTextSize),
                     .color = color_,
                     .align = align,
                     .halo = frame_.background});
    const double width = kAxisTextSize * text_width(text);
    const double left = at.x - width * static_cast<int>(align) / 2;
    labels_.reserve({{left, at.y - kAxisTextSize}, {left + width, at.y + 1}});
  }

  void add_title(std::string name, const Ticks& ticks, const LabelLayout::Anchor& anchor) {
    const std::string unit = ticks.factor.empty() ? unit_ : amount_text(ticks.factor, unit_);
    if (!unit.empty()) name += " (" + unit + ')';
    const auto [at, way] = anchor;
    // The last is for a key that is in the way.
    labels_.add(name, ink_color(frame_.background),
                std::to_array<LabelLayout::Anchor>(
                    {anchor, {at, {way.x, -way.y}}, {at - Vec2{8, 0}, {-1, way.y}}}));
  }

  Frame& frame_;
  const Viewport& viewport_;
  const std::string& unit_;
  LabelLayout& labels_;
  Color color_;
  Vec2 size_;  // In points, as are the two places below.
  double step_;
  Vec2 origin_;
  Vec2 crossing_;
};

}  // namespace

double grid_step(const Viewport& viewport) { return round_up(viewport.points(kLeastGridStep)); }

void add_grid(Frame& frame) {
  const double step = grid_step(frame.viewport);
  add_lattice(frame, fine_step(step), 0.055);
  add_lattice(frame, step, 0.15);
}

void add_axes(Frame& frame, const std::string& unit, LabelLayout& labels) {
  AxesPicture axes(frame, unit, labels);
  axes.add_x();
  axes.add_y();
}

}  // namespace carom::draw
