#include "accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::bench {
namespace {

double length_squared(Vec2 vector) { return vector.x * vector.x + vector.y * vector.y; }
double left_edge(const DiscState& disc) { return disc.position.x - disc.radius; }
double mass(const DiscState& disc) { return std::numbers::pi * disc.radius * disc.radius; }

/// The sum over all pairs of their masses' product over their distance.
double binding(const std::vector<DiscState>& discs) {
  double sum = 0;
  for (auto a = discs.begin(); a != discs.end(); ++a) {
    for (auto b = discs.begin(); b != a; ++b) {
      sum += mass(*a) * mass(*b) / std::sqrt(length_squared(a->position - b->position));
    }
  }
  return sum;
}

}  // namespace

double energy(const std::vector<DiscState>& discs, const Workload& workload) {
  const WorldDef& world = workload.world;
  double sum = 0;
  for (const DiscState& disc : discs) {
    const double rim_speed = disc.spin * disc.radius;
    const double kinetic = length_squared(disc.velocity) / 2 + rim_speed * rim_speed / 4;
    const double potential = world.gravity.y * (world.size.y - disc.position.y);
    sum += mass(disc) * (kinetic + potential);
  }
  return workload.gravitation ? sum - workload.gravitation->constant * binding(discs) : sum;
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

// The field is read from the velocities after a step that is too short for anything to move.
double force_error(const Engine& engine, Workload workload) {
  workload.world.rate = 1e9;
  for (DiscDef& disc : workload.discs) {
    disc.velocity = {};
    disc.collides = false;
  }
  const auto simulation = engine.load(workload);
  simulation->step();
  const std::vector<DiscState> discs = simulation->discs();
  const double constant = workload.gravitation.value_or(GravitationDef{}).constant;
  double sum = 0;
  for (const DiscState& disc : discs) {
    Vec2 exact;
    for (const DiscState& other : discs) {
      const Vec2 way = other.position - disc.position;
      const double squared = length_squared(way);
      if (squared > 0) exact += way * (constant * mass(other) / (squared * std::sqrt(squared)));
    }
    sum += length_squared(disc.velocity * workload.world.rate - exact) / length_squared(exact);
  }
  return std::sqrt(sum / static_cast<double>(discs.size()));
}

}  // namespace carom::bench
