#include "draw/gauges.hpp"

#include "base/vec2.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace carom::draw {
namespace {

// A jerk lasts one step, and must not flatten the scale for the rest of the run.
constexpr double kTensionSmoothing = 1.0 / 20;
constexpr double kTensionsOffScale = 0.02;
// A value may pass the top of its scale by this factor before the scale grows.
constexpr double kOverrun = 1.15;

/// The greatest speed, unless that is a rare one.
double high_speed(const World& world) {
  double greatest = 0;
  double sum = 0;
  double moving = 0;
  for (const BodyId body : world.bodies()) {
    const double squared = length_squared(world.velocity(body));
    greatest = std::max(greatest, squared);
    sum += squared;
    moving += squared > 0 ? 1 : 0;
  }
  return moving == 0 ? 0 : std::sqrt(std::min(greatest, 4 * sum / moving));
}

/// Of a fall through half the area. Without it, arrows would not grow as a fall begins.
double falling_speed(const World& world) {
  if (world.link_count() + world.joint_count() > 0) return 0;
  const WorldDef settings = world.settings();
  return std::sqrt(std::abs(settings.gravity.x) * settings.size.x +
                   std::abs(settings.gravity.y) * settings.size.y);
}

double high_tension(const World& world) {
  std::vector<double> tensions(world.link_count());
  if (tensions.empty()) return 0;
  world.read_link_tensions(tensions);
  const auto off_scale = kTensionsOffScale * static_cast<double>(tensions.size());
  const auto high = tensions.begin() + static_cast<std::ptrdiff_t>(off_scale);
  std::nth_element(tensions.begin(), high, tensions.end(),
                   [](double a, double b) { return std::abs(a) > std::abs(b); });
  return std::abs(*high);
}

/// In finer steps than an axis has, since half of a colour scale is too much to waste.
double top_of_scale(double value) {
  if (!std::isnormal(value)) return 1;
  const double step = round_up(value / 5);
  return std::ceil(value / kOverrun / step) * step;
}

}  // namespace

void Gauges::observe(const World& world, const Overlays& overlays) {
  const bool uses_speed = overlays.velocity || overlays.speed;
  speed_ = uses_speed ? std::max({speed_, high_speed(world), falling_speed(world)}) : 0;

  const double now = overlays.tension ? high_tension(world) : 0;
  recent_tension_ = tension_ == 0 ? now : std::lerp(recent_tension_, now, kTensionSmoothing);
  tension_ = overlays.tension ? std::max(tension_, recent_tension_) : 0;
}

double Gauges::speed() const { return top_of_scale(speed_); }
double Gauges::tension() const { return top_of_scale(tension_); }

}  // namespace carom::draw
