#include "draw/look.hpp"

#include "draw/framing.hpp"

#include <algorithm>
#include <cmath>

namespace carom::draw {
namespace {

constexpr double kUsualShowing = 10;  // In seconds of watching.
constexpr double kUsualRate = 60;
constexpr Range kWatchableRates{0.1, 1e5};

// Of the view's width.
constexpr double kRoomForAxes = 0.06;
constexpr double kRoomForWeight = 0.17;
constexpr double kRoomForTitle = 0.025;

std::uint64_t usual_steps(const Scene& scene) {
  const double time = scene.duration.value_or(kUsualShowing * playing_speed(scene));
  return std::llround(std::min(time * scene.world.settings().rate, 1e15));
}

}  // namespace

void Look::set_theme(Theme chosen) {
  theme = chosen;
  if (is_dark(background) == (theme == Theme::kDark)) return;
  background = with_alpha(theme == Theme::kLight ? kPaper : kBackground, background.alpha);
}

Box Look::shown() const {
  double side = overlays.axes ? kRoomForAxes : 0;
  double below = side;
  if (overlays.forces && ends_at_walls) {
    side = kRoomForAxes;
    below = kRoomForWeight;
  }
  const double above = side > 0 ? side + kRoomForTitle : 0;
  return {view.x - side * view.width, view.y - (y == YAxis::kUp ? below : above) * view.width,
          view.width * (1 + 2 * side), view.height + (above + below) * view.width};
}

Look look_of(const Scene& scene, std::optional<std::uint64_t> steps) {
  Look look{
      .title = scene.title,
      .background = scene.background.value_or(kBackground),
      .view = view_of(scene, steps.value_or(usual_steps(scene))),
      .overlays = scene.overlays,
      .trails = scene.trails,
      .y = scene.y,
      .theme = scene.theme,
      .strobe = scene.strobe,
      .units = scene.units,
      .speed = playing_speed(scene),
      .ends_at_walls = !scene.view && scene.world.settings().bounds.type == BoundsType::kWalls};
  if (!scene.background || (scene.background->alpha == 0 && scene.theme == Theme::kLight)) {
    look.set_theme(scene.theme);
  }
  return look;
}

double playing_speed(const Scene& scene) {
  const double rate = scene.world.settings().rate;
  if (scene.speed != 1 || (rate >= kWatchableRates.low && rate <= kWatchableRates.high)) {
    return scene.speed;
  }
  return scene.duration > 0 ? *scene.duration / kUsualShowing : kUsualRate / rate;
}

Viewport viewport_for(const Look& look, std::optional<int> width) {
  Viewport viewport = viewport_of(look.shown(), width);
  viewport.y = look.y;
  return viewport;
}

}  // namespace carom::draw
