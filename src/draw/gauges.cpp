#include "draw/gauges.hpp"

#include "base/vec2.hpp"
#include "draw/roles.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

namespace carom::draw {
namespace {

constexpr double kFastestGrowth = 1.6;  // In two steps. Any faster is a jerk.
constexpr double kGaugeRounding = 1.001;
// Of a crowd, this share may be off the scale, so that the rest can be told apart.
constexpr double kShareOffScale = 0.02;
constexpr std::size_t kFallsForeseen = 32;

double high_among(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto off_scale = kShareOffScale * static_cast<double>(values.size());
  const auto high = values.begin() + static_cast<std::ptrdiff_t>(off_scale);
  std::nth_element(values.begin(), high, values.end(),
                   [](double a, double b) { return std::abs(a) > std::abs(b); });
  return std::abs(*high);
}

/// Of the bodies that move.
std::vector<double> squared_speeds(const World& world) {
  std::vector<Vec2> velocities(world.body_count());
  world.read_velocities(velocities);
  std::vector<double> squares;
  squares.reserve(velocities.size());
  for (const Vec2 velocity : velocities) {
    if (velocity != Vec2{}) squares.push_back(length_squared(velocity));
  }
  return squares;
}

std::vector<double> tensions_in(const World& world) {
  std::vector<double> tensions(world.link_count());
  world.read_link_tensions(tensions);
  return tensions;
}

/// The fastest that a loose body would be once it had dropped onto what is under it, or out of
/// view. Without it, arrows would not grow as a fall begins.
double falling_speed(const World& world, const Box& view) {
  const Vec2 gravity = world.settings().gravity;
  if (gravity == Vec2{}) return 0;
  const Vec2 down = gravity / length(gravity);
  const Vec2 foot{view.x + (down.x > 0 ? view.width : 0), view.y + (down.y > 0 ? view.height : 0)};
  double fastest = 0;
  for (const BodyId body : leading_bodies(world, kFallsForeseen)) {
    if (world.driven(body) || !world.links(body).empty() || !world.joints(body).empty()) continue;
    const Vec2 from = world.center(body);
    const double depth = std::min(dot(foot - from, down), length({view.width, view.height}));
    if (depth <= 0) continue;
    const std::optional<RayHit> ground = world.cast_ray({from, from + down * depth});
    const double drop = std::max(0.0, (ground ? ground->distance : depth) - world.radius(body));
    fastest = std::max(fastest, length_squared(world.velocity(body)) +
                                    2 * length(gravity) * world.gravity_scale(body) * drop);
  }
  return std::sqrt(fastest);
}

}  // namespace

void Gauge::observe(double value) {
  const double lasting = std::min(recent_[0], recent_[1]);
  raise_to(value <= kFastestGrowth * lasting ? value : lasting);
  recent_ = {value, recent_[0]};
}

void Gauge::raise_to(double value) { peak_ = std::max(peak_, value); }

// In finer steps than an axis has, since half of a colour scale is too much to waste.
double Gauge::top() const {
  const double value = (peak_ > 0 ? peak_ : recent_[0]) / kGaugeRounding;
  if (!std::isnormal(value)) return 1;
  const double step = round_up(value / 10);
  return std::ceil(value / step) * step;
}

bool Gauge::is_off_scale(double value) const { return value > top() * kGaugeRounding; }

void Gauges::observe(const World& world, const Look& look) {
  if (look.overlays.velocity || look.overlays.speed) {
    if (!std::exchange(knows_falls_, true)) speed_.raise_to(falling_speed(world, look.view));
    speed_.raise_to(std::sqrt(high_among(squared_speeds(world))));
  } else {
    speed_ = {};
    knows_falls_ = false;
  }

  if (look.overlays.tension && world.link_count() > 0) {
    const std::vector<double> tensions = tensions_in(world);
    tension_.observe(high_among(tensions));
    compression_ = std::max(compression_, -std::ranges::min(tensions));
  } else {
    tension_ = {};
    compression_ = 0;
  }
}

bool Gauges::has_compression() const { return compression_ > tension_.top() / 100; }

double greatest_speed(const World& world) {
  const std::vector<double> squares = squared_speeds(world);
  return squares.empty() ? 0 : std::sqrt(std::ranges::max(squares));
}

double greatest_tension(const World& world) {
  double greatest = 0;
  for (const double tension : tensions_in(world)) greatest = std::max(greatest, std::abs(tension));
  return greatest;
}

}  // namespace carom::draw
