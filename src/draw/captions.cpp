#include "draw/captions.hpp"

#include "draw/marks.hpp"
#include "draw/palette.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace carom::draw {
namespace {

// In points.
constexpr double kMargin = 14;
constexpr double kTopLine = 36;
constexpr double kTitleSize = 17;
constexpr double kCounterSize = 14;
constexpr double kKeyTextSize = 12;
constexpr double kKeyLength = 110;
constexpr double kKeyHeight = 21;
constexpr double kDialRadius = 20;
constexpr Vec2 kStopwatchSize{150, 56};

Vec2 dial_center(Vec2 size) {
  return {size.x - kMargin - kDialRadius, kTopLine + kStopwatchSize.y / 2 + 2};
}

Extent stopwatch_box(Vec2 size) {
  return {{size.x - kStopwatchSize.x, kTopLine}, {size.x, kTopLine + kStopwatchSize.y}};
}

}  // namespace

Captions::Captions(const Frame& frame, const Look& look, LabelLayout& labels)
    : sheet_{.viewport = frame.viewport, .background = frame.background},
      labels_(labels),
      size_(frame.viewport.size_in_points()),
      keys_on_right_(look.y == YAxis::kUp || look.overlays.axes),
      keys_on_top_(look.y == YAxis::kUp) {}

void Captions::add_heading(const std::string& title, const std::string& counters) {
  constexpr double kBaseline = kMargin + 13;
  const double taken = kCounterSize * text_width(counters);
  if (!counters.empty()) {
    Label label = text({size_.x - kMargin, kBaseline}, counters, kCounterSize);
    label.align = Label::Align::kRight;
    sheet_.add(std::move(label));
    labels_.reserve({{size_.x - kMargin - taken, kMargin}, {size_.x - kMargin, kBaseline + 3}});
    top_ = kTopLine;
  }
  if (title.empty()) return;
  constexpr double kBoldEm = kTitleSize / 0.88;
  Label label = text({kMargin, kBaseline}, elided(title, (size_.x - 2 * kMargin - taken) / kBoldEm),
                     kTitleSize);
  label.bold = true;
  labels_.reserve(
      {{kMargin, kMargin}, {kMargin + kBoldEm * text_width(label.text), kBaseline + 4}});
  sheet_.add(std::move(label));
  top_ = kTopLine;
}

void Captions::add_stopwatch(const std::string& reading, double turns, bool is_running) {
  constexpr int kDialMarks = 10;
  const Viewport& viewport = sheet_.viewport;
  const Color ink = ink_color(sheet_.background);
  const Vec2 center = dial_center(size_);
  const auto add_ray = [&](double turn, Range radii, double width, Color color) {
    const Vec2 way = turn_by((turn - 0.25) * kFullTurn);
    sheet_.add(Stroke{place(center + way * radii.low), place(center + way * radii.high),
                      viewport.points(width), color});
  };
  add_ray(0, {kDialRadius, kDialRadius + 4}, 6, ink);
  sheet_.add(spot(place(center), viewport.points(kDialRadius), with_alpha(sheet_.background, 255)));
  sheet_.add(Ring{place(center), viewport.points(kDialRadius), viewport.points(2), ink});
  for (int mark = 0; mark < kDialMarks; ++mark) {
    add_ray(1.0 * mark / kDialMarks, {kDialRadius - 5.5, kDialRadius - 3}, 1, ink);
  }
  add_ray(turns, {-3, kDialRadius - 5}, 1.8, is_running ? kPinRed : ink);
  sheet_.add(spot(place(center), viewport.points(2.2), ink));

  Label label = text(center + Vec2{-kDialRadius - 9, 6}, reading, kTitleSize);
  label.align = Label::Align::kRight;
  label.bold = true;
  sheet_.add(std::move(label));
  labels_.reserve(stopwatch_box(size_));
  top_ = stopwatch_box(size_).high.y;
}

void Captions::add_color_key(const std::string& caption, std::span<const Color> ramp) {
  constexpr int kSteps = 32;
  const Vec2 start = add_key(caption, kKeyLength);
  const auto at_step = [&](int step) { return place(start + Vec2{kKeyLength * step / kSteps, 0}); };
  for (int step = 0; step < kSteps; ++step) {
    sheet_.add(Stroke{at_step(step), at_step(step + 1), sheet_.viewport.points(7),
                      along(ramp, step / (kSteps - 1.0))});
  }
}

void Captions::add_arrow_key(const std::string& caption, double span, double width) {
  const Vec2 start = add_key(caption, span);
  add_arrow(sheet_, place(start), {sheet_.viewport.points(span), 0}, ink_color(sheet_.background),
            width);
}

void Captions::clear_ground_on(Frame& frame) const {
  frame.shapes.insert(frame.shapes.end(), ground_.begin(), ground_.end());
}

void Captions::draw_on(Frame& frame) {
  std::ranges::move(sheet_.shapes, std::back_inserter(frame.shapes));
}

Color Captions::halo() const {
  return with_alpha(sheet_.background, sheet_.background.alpha * 7 / 8);
}

Label Captions::text(Vec2 at, std::string words, double size) const {
  return {.at = place(at),
          .text = std::move(words),
          .size = sheet_.viewport.points(size),
          .color = ink_color(sheet_.background),
          .halo = halo()};
}

// The samples stand at the picture's edge, one above another, and the words beside them.
Vec2 Captions::add_key(const std::string& caption, double sample) {
  const double stacked = kMargin + kKeyHeight * keys_++;
  const double y = keys_on_top_ ? top_ + stacked : size_.y - stacked;
  const double indent = sample > 0 ? sample + 10 : 0;
  const auto inward = [&](double distance) {
    return Vec2{keys_on_right_ ? size_.x - kMargin - distance : kMargin + distance, y};
  };
  const Vec2 end = inward(indent + 0.92 * kKeyTextSize * text_width(caption));
  ground_.push_back({place(inward(0)), place(end), sheet_.viewport.points(kKeyHeight - 1), halo()});
  Label label = text(inward(indent) + Vec2{0, 4}, caption, kKeyTextSize);
  if (keys_on_right_) label.align = Label::Align::kRight;
  sheet_.add(std::move(label));

  Extent box;
  box.hold(inward(0), kKeyHeight / 2);
  box.hold(end, kKeyHeight / 2);
  labels_.reserve(box);
  return inward(keys_on_right_ ? sample : 0);
}

bool is_on_stopwatch(const Viewport& viewport, Vec2 pixel) {
  return stopwatch_box(viewport.size_in_points()).contains(pixel / viewport.pen);
}

}  // namespace carom::draw
