#include "accuracy.hpp"

#include <algorithm>
#include <cmath>

namespace carom::bench {
namespace {

struct Disc : Motion {
  double radius = 0;
  double mass = 0;
  bool collides = true;
};

using Discs = std::vector<Disc>;

double length_squared(Vec2 vector) { return vector.x * vector.x + vector.y * vector.y; }
double left_edge(const Disc& disc) { return disc.position.x - disc.radius; }

Discs discs_at_start(const Workload& workload) {
  Discs discs;
  discs.reserve(workload.discs.size());
  for (const DiscDef& def : workload.discs) {
    discs.push_back(
        {{def.position, def.velocity, def.spin}, def.radius, mass_of(def), def.collides});
  }
  return discs;
}

Discs moved(Discs discs, const std::vector<Motion>& motions) {
  for (std::size_t index = 0; index < discs.size(); ++index) {
    static_cast<Motion&>(discs[index]) = motions.at(index);
  }
  return discs;
}

/// The sum over all pairs of their masses' product over their distance.
double binding(const Discs& discs) {
  double sum = 0;
  for (auto a = discs.begin(); a != discs.end(); ++a) {
    for (auto b = discs.begin(); b != a; ++b) {
      sum += a->mass * b->mass / std::sqrt(length_squared(a->position - b->position));
    }
  }
  return sum;
}

double total_energy(const Discs& discs, const Workload& workload) {
  const WorldDef& world = workload.world;
  double sum = 0;
  for (const Disc& disc : discs) {
    const double rim_speed = disc.spin * disc.radius;
    const double kinetic = length_squared(disc.velocity) / 2 + rim_speed * rim_speed / 4;
    const double potential = world.gravity.y * (world.size.y - disc.position.y);
    sum += disc.mass * (kinetic + potential);
  }
  return workload.gravitation ? sum - workload.gravitation->constant * binding(discs) : sum;
}

double rms_speed(const Discs& discs) {
  double sum = 0;
  for (const Disc& disc : discs) sum += length_squared(disc.velocity);
  return std::sqrt(sum / static_cast<double>(discs.size()));
}

std::optional<Overlap> overlap(Discs discs) {
  std::erase_if(discs,
                [](const Disc& disc) { return !disc.collides || std::isnan(left_edge(disc)); });
  if (discs.size() < 2) return std::nullopt;
  std::ranges::sort(discs, {}, left_edge);
  Overlap found;
  double pairs = 0;
  for (auto a = discs.begin(); a != discs.end(); ++a) {
    for (auto b = a + 1; b != discs.end() && left_edge(*b) < a->position.x + a->radius; ++b) {
      const double reach = a->radius + b->radius;
      const double squared = length_squared(a->position - b->position);
      if (!(squared < reach * reach)) continue;
      const double depth = (reach - std::sqrt(squared)) / std::min(a->radius, b->radius);
      found.worst = std::max(found.worst, depth);
      found.mean += (depth - found.mean) / ++pairs;
    }
  }
  return found;
}

std::optional<double> worst_stretch(const Discs& discs, const Workload& workload) {
  if (workload.rods.empty()) return std::nullopt;
  double worst = 0;
  for (const Rod& rod : workload.rods) {
    const double length = length_of(discs[rod.to].position - discs[rod.from].position);
    if (std::isnan(length)) return length;
    worst = std::max(worst, std::abs(length / length_of(rod, workload) - 1));
  }
  return worst;
}

std::optional<std::ptrdiff_t> escaped(const Discs& discs, const WorldDef& world) {
  if (world.bounds.type != BoundsType::kWalls) return std::nullopt;
  return std::ranges::count_if(discs, [&](const Disc& disc) {
    const auto [x, y] = disc.position;
    return !(x > 0 && x < world.size.x && y > 0 && y < world.size.y);
  });
}

}  // namespace

Accuracy accuracy_of(const std::vector<Motion>& motions, const Workload& workload) {
  const Discs start = discs_at_start(workload);
  const Discs end = moved(start, motions);
  return {.energy_kept = total_energy(end, workload) / total_energy(start, workload),
          .rms_speed = rms_speed(end),
          .overlap = overlap(end),
          .worst_stretch = worst_stretch(end, workload),
          .escaped = escaped(end, workload.world)};
}

// The field is read from the velocities after a step that is too short for anything to move.
double force_error(const Engine& engine, Workload workload) {
  workload.world.rate = 1e9;
  for (DiscDef& disc : workload.discs) {
    disc.velocity = {};
    disc.collides = false;
  }
  const Loaded simulation = engine.load(workload);
  simulation->advance(1);
  const Discs discs = moved(discs_at_start(workload), simulation->motions());
  const double constant = workload.gravitation.value_or(GravitationDef{}).constant;
  double sum = 0;
  for (const Disc& disc : discs) {
    Vec2 exact;
    for (const Disc& other : discs) {
      const Vec2 way = other.position - disc.position;
      const double squared = length_squared(way);
      if (squared > 0) exact += way * (constant * other.mass / (squared * std::sqrt(squared)));
    }
    sum += length_squared(disc.velocity * workload.world.rate - exact) / length_squared(exact);
  }
  return std::sqrt(sum / static_cast<double>(discs.size()));
}

}  // namespace carom::bench
