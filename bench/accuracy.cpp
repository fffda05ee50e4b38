#include "accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::bench {
namespace {

double length_squared(Vec2 vector) { return vector.x * vector.x + vector.y * vector.y; }
double left_edge(const DiscState& disc) { return disc.position.x - disc.radius; }

}  // namespace

double energy(const std::vector<DiscState>& discs, const WorldDef& world) {
  double sum = 0;
  for (const DiscState& disc : discs) {
    const double rim_speed = disc.spin * disc.radius;
    const double kinetic = length_squared(disc.velocity) / 2 + rim_speed * rim_speed / 4;
    const double potential = world.gravity.y * (world.size.y - disc.position.y);
    sum += std::numbers::pi * disc.radius * disc.radius * (kinetic + potential);
  }
  return sum;
}

double worst_overlap(std::vector<DiscState> discs) {
  std::ranges::sort(discs, {}, left_edge);
  double worst = 0;
  for (auto a = discs.begin(); a != discs.end(); ++a) {
    for (auto b = a + 1; b != discs.end() && left_edge(*b) < a->position.x + a->radius; ++b) {
      const double gap = std::sqrt(length_squared(a->position - b->position));
      worst = std::max(worst, (a->radius + b->radius - gap) / std::min(a->radius, b->radius));
    }
  }
  return worst;
}

double rms_speed(const std::vector<DiscState>& discs) {
  double sum = 0;
  for (const DiscState& disc : discs) sum += length_squared(disc.velocity);
  return std::sqrt(sum / static_cast<double>(discs.size()));
}

}  // namespace carom::bench
