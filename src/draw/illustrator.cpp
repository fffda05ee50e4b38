#include "draw/illustrator.hpp"

#include "draw/bodies.hpp"
#include "draw/joints.hpp"
#include "draw/links.hpp"
#include "draw/roles.hpp"
#include "draw/scenery.hpp"
#include "draw/typography.hpp"

namespace carom::draw {
namespace {

// In points.
constexpr double kMargin = 14;
constexpr double kTitleSize = 17;
constexpr double kCounterSize = 14;
constexpr double kKeyTextSize = 12;
constexpr double kKeyLength = 110;

constexpr std::size_t kMostTrails = 200;

std::string counters(const World& world, const Overlays& overlays, double time) {
  std::string text;
  if (overlays.impacts) {
    text =
        std::to_string(world.impact_count()) + (world.impact_count() == 1 ? " impact" : " impacts");
  }
  if (overlays.time) text += (text.empty() ? "" : " · ") + fixed(time, 2) + " s";
  return text;
}

/// Text in the corners of the picture, whatever it shows.
class Captions {
 public:
  explicit Captions(Frame& frame)
      : frame_(frame),
        size_(Vec2{1.0 * frame.viewport.width, 1.0 * frame.viewport.height} / frame.viewport.pen) {}

  /// On the left and the right of the top line. Either may be empty.
  void add_heading(const std::string& title, const std::string& counters) {
    constexpr double kBaseline = kMargin + 13;
    if (!counters.empty()) {
      Label label = text({size_.x - kMargin, kBaseline}, counters, kCounterSize);
      label.align = Label::Align::kRight;
      frame_.add(std::move(label));
    }
    if (title.empty()) return;
    const double room = size_.x - 2 * kMargin - kCounterSize * text_width(counters);
    Label label = text({kMargin, kBaseline}, elided(title, 0.88 * room / kTitleSize), kTitleSize);
    label.bold = true;
    frame_.add(std::move(label));
  }

  void add_color_key(const std::string& caption, std::span<const Color> ramp) {
    constexpr int kSteps = 32;
    const double y = add_key_text(caption, kKeyLength);
    const auto at_step = [&](int step) { return place({kMargin + kKeyLength * step / kSteps, y}); };
    for (int step = 0; step < kSteps; ++step) {
      frame_.add(Stroke{at_step(step), at_step(step + 1), frame_.viewport.points(7),
                        along(ramp, step / (kSteps - 1.0))});
    }
  }

  void add_arrow_key(const std::string& caption) {
    const double y = add_key_text(caption, kFullArrow);
    add_arrow(frame_, place({kMargin - 3, y}), {frame_.viewport.points(kFullArrow), 0});
  }

 private:
  [[nodiscard]] Vec2 place(Vec2 points) const {
    return frame_.viewport.to_scene(points * frame_.viewport.pen);
  }

  [[nodiscard]] Color halo() const {
    return with_alpha(frame_.background, frame_.background.alpha * 7 / 8);
  }

  [[nodiscard]] Label text(Vec2 at, std::string words, double size) const {
    return {.at = place(at),
            .text = std::move(words),
            .size = frame_.viewport.points(size),
            .color = ink_color(frame_.background),
            .halo = halo()};
  }

  /// Keys stack up from the bottom left. Returns the height of this one's middle.
  double add_key_text(const std::string& caption, double indent) {
    const double y = size_.y - kMargin - 21 * keys_++;
    const double end = kMargin + indent + 0.95 * kKeyTextSize * text_width(caption) + 8;
    frame_.add(Stroke{place({kMargin, y}), place({end, y}), frame_.viewport.points(20), halo()});
    frame_.add(text({kMargin + indent + 10, y + 4}, caption, kKeyTextSize));
    return y;
  }

  Frame& frame_;
  Vec2 size_;  // In points.
  int keys_ = 0;
};

}  // namespace

void Illustrator::observe(const World& world) {
  const bool ours_to_choose = look_.trails.seconds > 0 && look_.trails.bodies.empty();
  observe(world, ours_to_choose ? leading_bodies(world, kMostTrails) : look_.trails.bodies);
}

void Illustrator::observe(const World& world, std::span<const BodyId> trailed) {
  gauges_.observe(world, look_.overlays);
  trails_.observe(world, trailed, look_.trails.seconds);
}

Frame Illustrator::frame(const World& world, const Viewport& viewport, double blend,
                         Selection selected) const {
  const Overlays& overlays = look_.overlays;
  const WorldDef settings = world.settings();
  const double time = std::max(0.0, world.time() - (1 - blend) / settings.rate);
  Frame frame{.viewport = viewport, .background = look_.background, .title = look_.title};
  frame.shapes.reserve(world.body_count() + world.link_count() + 256);

  BodyPicture bodies(world, frame, blend);
  if (overlays.speed) bodies.color_by_speed(gauges_.speed());
  LinkPicture links(world, frame, blend);
  if (overlays.tension) links.color_by_tension(gauges_.tension());
  JointPicture joints(world, bodies, frame, blend);

  add_forces_and_emitters(frame, world);
  if (look_.trails.seconds > 0) trails_.add_to(frame, bodies, time);
  add_bounds_and_walls(frame, world, time);
  links.add_links_behind_bodies();
  joints.add_arms();
  bodies.add_bodies(time);
  links.add_links_and_pins_in_front();
  joints.add_marks();
  if (overlays.velocity) bodies.add_arrows(gauges_.speed());
  if (overlays.names) bodies.add_names();
  if (selected.body) bodies.add_selection(selected.body);
  if (selected.joint) joints.add_selection(selected.joint);

  Captions captions(frame);
  captions.add_heading(overlays.title ? look_.title : "", counters(world, overlays, time));
  if (overlays.tension && world.link_count() > 0) {
    const std::string most = brief(gauges_.tension());
    captions.add_color_key("tension −" + most + " to " + most, tension_ramp(frame.background));
  }
  if (overlays.speed) captions.add_color_key("speed 0 to " + brief(gauges_.speed()), kSpeedRamp);
  if (overlays.velocity) captions.add_arrow_key("speed " + brief(gauges_.speed()));
  return frame;
}

}  // namespace carom::draw
