// How bodies are drawn, where that differs from what they are.
#include <carom/world.hpp>

#include <algorithm>

#include "base/trigonometry.hpp"
#include "world/data.hpp"
#include "world/discs.hpp"
#include "world/reading.hpp"

namespace carom {
namespace {

/// The time that far through the last step.
double drawn_time(const State& state, double blend) {
  check_between("blend", blend, 0, 1);
  return std::max(0.0, (static_cast<double>(state.steps) - (1 - blend)) / state.settings.rate);
}

}  // namespace

std::optional<Pulse> World::pulse(BodyId body) const {
  const auto found = data_->state.pulses.find(data_->identity(body).id);
  if (found == data_->state.pulses.end()) return std::nullopt;
  return found->second;
}

void World::set_pulse(BodyId body, std::optional<Pulse> pulse) {
  check_pulse(pulse);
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

}  // namespace carom
