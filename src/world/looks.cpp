// How bodies are drawn, where that differs from what they are.
#include <carom/world.hpp>

#include <algorithm>
#include <cmath>

#include "base/ramp.hpp"
#include "base/trigonometry.hpp"
#include "world/bodies.hpp"
#include "world/data.hpp"
#include "world/lives.hpp"
#include "world/reading.hpp"

namespace carom {
namespace {

/// The time that far through the last step.
double drawn_time(const State& state, double blend) {
  check_between("blend", blend, 0, 1);
  return std::max(0.0, time_of(state, -(1 - blend)));
}

Color aged(Color color, const Life& life, double now) {
  const double span = life.death - life.birth;
  if (life.ramp) color = along_ramp(*life.ramp, (now - life.birth) / span);
  if (life.fade > 0) {
    const double opacity = std::clamp((life.death - now) / std::min(life.fade, span), 0.0, 1.0);
    color.alpha = static_cast<std::uint8_t>(std::round(color.alpha * opacity));
  }
  return color;
}

}  // namespace

std::optional<Pulse> World::pulse(BodyId body) const {
  const auto found = data_->state.pulses.find(data_->identity(body).id);
  if (found == data_->state.pulses.end()) return std::nullopt;
  return found->second;
}

void World::set_pulse(BodyId body, std::optional<Pulse> pulse) {
  check_pulse(pulse, data_->geometry(body));
  data_->state.pulses.erase(data_->identity(body).id);
  if (pulse) data_->state.pulses[body] = *pulse;
}

void World::read_drawn_radii(std::span<double> out, double blend) const {
  const State& state = data_->state;
  const double now = drawn_time(state, blend);
  read_all(state.bodies, out, [&](std::size_t row) {
    const double radius = state.bodies.matter[row].radius;
    const auto found = state.pulses.find(state.bodies.identity[row].id);
    if (found == state.pulses.end()) return radius;
    const Pulse& pulse = found->second;
    return std::max(0.0, radius + pulse.amplitude * unit(pulse.omega * now + pulse.phase).y);
  });
}

void World::read_drawn_colors(std::span<Color> out, std::span<const Color> palette,
                              double blend) const {
  const State& state = data_->state;
  const double now = drawn_time(state, blend);
  LifeWalk lives(state);
  read_all(state.bodies, out, [&](std::size_t row) {
    const Identity& identity = state.bodies.identity[row];
    const Color color = identity.color.value_or(
        palette.empty() ? Color{255, 255, 255}
                        : palette[static_cast<std::size_t>(identity.number % palette.size())]);
    const Life* const life = lives.life_of(identity.id);
    return life == nullptr ? color : aged(color, *life, now);
  });
}

}  // namespace carom
