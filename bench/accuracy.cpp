#include "accuracy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>
#include <string_view>

#include "table.hpp"

namespace carom::bench {
namespace {

double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A body of the workload, at one time.
struct Placed : Motion {
  const Body* body = nullptr;

  [[nodiscard]] Vec2 to_world(Vec2 local) const { return position + turned(local, angle); }
  /// Where the point is now that was at `start` when the run began.
  [[nodiscard]] Vec2 carrying(Vec2 start) const {
    return to_world(turned(start - body->start.position, -body->start.angle));
  }
};

struct Outcome {
  const Workload* workload;
  std::vector<Placed> bodies;
};

/// With no motions, it is the start.
Outcome outcome_of(const Workload& workload, std::span<const Motion> motions = {}) {
  Outcome outcome{&workload, {}};
  for (const Body& body : workload.bodies) {
    outcome.bodies.push_back(
        {motions.empty() ? body.start : motions[outcome.bodies.size()], &body});
  }
  return outcome;
}

struct MassData {
  double mass = 0;
  Vec2 center{};
  double inertia = 0;  ///< About that centre.
};

MassData mass_data(const Body& body) {
  if (body.polygons.empty())
    return {disc_mass(body), {}, disc_mass(body) * body.radius * body.radius / 2};
  MassData sum;
  for (const Polygon& polygon : body.polygons) {
    const std::vector<Vec2> corners = corners_of(polygon);
    for (Vec2 a = corners.back(); const Vec2 b : corners) {
      const double area = cross(a, b) / 2;  // Of the triangle with the origin.
      sum.mass += area;
      sum.center += (a + b) * (area / 3);
      sum.inertia += area * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
      a = b;
    }
  }
  const Vec2 center = sum.center / sum.mass;
  return {sum.mass, center, sum.inertia - sum.mass * dot(center, center)};
}

/// Their attraction at unit distance.
double attraction(const Workload& workload, const Body& a, const Body& b) {
  return workload.gravitation * disc_mass(a) * disc_mass(b) -
         workload.coulomb * a.charge * b.charge;
}

double pair_energy(const Workload& workload, const Placed& a, const Placed& b) {
  const Vec2 way = a.position - b.position;
  if (!workload.lennard_jones) return -attraction(workload, *a.body, *b.body) / length_of(way);
  constexpr double kCutoff = 2.5;
  const Vec2 size = workload.world.size;
  const Vec2 nearest{std::min(std::abs(way.x), size.x - std::abs(way.x)),
                     std::min(std::abs(way.y), size.y - std::abs(way.y))};
  if (dot(nearest, nearest) >= kCutoff * kCutoff) return 0;
  const auto uncut = [](double r) { return 4 * (std::pow(r, -12) - std::pow(r, -6)); };
  return uncut(length_of(nearest)) - uncut(kCutoff);
}

double energy_of_pairs(const Outcome& outcome) {
  const Workload& workload = *outcome.workload;
  if (workload.gravitation == 0 && workload.coulomb == 0 && !workload.lennard_jones) return 0;
  double sum = 0;
  for (auto a = outcome.bodies.begin(); a != outcome.bodies.end(); ++a) {
    for (auto b = outcome.bodies.begin(); b != a; ++b) sum += pair_energy(workload, *a, *b);
  }
  return sum;
}

double total_energy(const Outcome& outcome) {
  const Workload& workload = *outcome.workload;
  double sum = energy_of_pairs(outcome);
  for (const Placed& placed : outcome.bodies) {
    const auto [mass, center, inertia] = mass_data(*placed.body);
    const double height = workload.world.size.y - placed.to_world(center).y;
    sum += mass * (dot(placed.velocity, placed.velocity) / 2 + workload.world.gravity.y * height) +
           inertia * placed.spin * placed.spin / 2;
  }
  return sum;
}

/// Of what the drag should leave, in a world without gravity.
double energy_kept(const Outcome& end) {
  const Workload& workload = *end.workload;
  const double left = std::exp(-2 * workload.drag * workload.steps / workload.world.rate);
  return total_energy(end) / (left * total_energy(outcome_of(workload)));
}

/// A free body's disc, or its first polygon and the circle about that.
struct Solid {
  Vec2 center;
  double radius;
  int group;
  std::vector<Vec2> corners{};

  [[nodiscard]] double left() const { return center.x - radius; }
};

/// Visits each two discs, or each two polygons, that could collide and whose circles overlap.
void for_close_pairs(const Outcome& end, bool polygons, const auto& visit) {
  std::vector<Solid> solids;
  for (const Placed& placed : end.bodies) {
    const Body& body = *placed.body;
    if (body.fixed || body.driven || body.polygons.empty() == polygons) continue;
    Solid& solid = solids.emplace_back(Solid{placed.position, body.radius, body.group});
    if (!polygons) continue;
    for (const Vec2 corner : corners_of(body.polygons.front())) {
      solid.corners.push_back(placed.to_world(corner));
      solid.radius = std::max(solid.radius, length_of(corner));
    }
  }
  std::ranges::sort(solids, {}, &Solid::left);
  for (auto a = solids.begin(); a != solids.end(); ++a) {
    for (auto b = a + 1; b != solids.end() && b->left() < a->center.x + a->radius; ++b) {
      if (a->group != 0 && a->group == b->group) continue;
      if (length_of(a->center - b->center) < a->radius + b->radius) visit(*a, *b);
    }
  }
}

/// As a share of the smaller radius.
double disc_overlap(const Solid& a, const Solid& b) {
  return (a.radius + b.radius - length_of(a.center - b.center)) / std::min(a.radius, b.radius);
}

double worst_overlap(const Outcome& end) {
  double worst = 0;
  for_close_pairs(end, false, [&](const Solid& a, const Solid& b) {
    worst = std::max(worst, disc_overlap(a, b));
  });
  return worst;
}

double mean_overlap(const Outcome& end) {
  double mean = 0;
  double pairs = 0;
  for_close_pairs(end, false, [&](const Solid& a, const Solid& b) {
    mean += (disc_overlap(a, b) - mean) / ++pairs;
  });
  return mean;
}

/// The least that `other` reaches in past any edge of `owner`.
double depth_past_edges(const Solid& owner, const Solid& other) {
  double least = std::numeric_limits<double>::infinity();
  for (Vec2 from = owner.corners.back(); const Vec2 to : owner.corners) {
    const auto inward = [&](Vec2 point) { return cross(to - from, point - from); };
    least =
        std::min(least, inward(std::ranges::max(other.corners, {}, inward)) / length_of(to - from));
    from = to;
  }
  return least;
}

double worst_depth(const Outcome& end) {
  double worst = 0;
  for_close_pairs(end, true, [&](const Solid& a, const Solid& b) {
    worst = std::max(worst, std::min(depth_past_edges(a, b), depth_past_edges(b, a)));
  });
  return worst;
}

double greatest(const auto& items, const auto& figure_of) {
  double most = 0;
  for (const auto& item : items) most = std::max(most, figure_of(item));
  return most;
}

double mean_over(const Outcome& end, const auto& figure_of) {
  double sum = 0;
  for (const Placed& placed : end.bodies) sum += figure_of(placed);
  return sum / static_cast<double>(end.bodies.size());
}

double worst_stretch(const Outcome& end) {
  return greatest(end.workload->rods, [&](const Rod& rod) {
    const double length = length_of(end.bodies[rod.to].position - end.bodies[rod.from].position);
    return std::abs(length / length_of(rod, *end.workload) - 1);
  });
}

double worst_gap(const Outcome& end) {
  return greatest(end.workload->hinges, [&](const Hinge& hinge) {
    return length_of(end.bodies[hinge.to].carrying(hinge.at) -
                     end.bodies[hinge.from].carrying(hinge.at));
  });
}

double past_limits(const Outcome& end) {
  const auto turn = [&](std::size_t place) {
    return end.bodies[place].angle - end.bodies[place].body->start.angle;
  };
  return greatest(end.workload->hinges, [&](const Hinge& hinge) {
    const double bend = std::remainder(turn(hinge.to) - turn(hinge.from), 2 * std::numbers::pi);
    return std::max(hinge.limits.low - bend, bend - hinge.limits.high);
  });
}

double rms_speed(const Outcome& end) {
  return std::sqrt(
      mean_over(end, [](const Placed& placed) { return dot(placed.velocity, placed.velocity); }));
}

double mean_height(const Outcome& end) {
  return end.workload->world.size.y -
         mean_over(end, [](const Placed& placed) { return placed.position.y; });
}

double farthest_move(const Outcome& end) {
  return greatest(end.bodies, [](const Placed& placed) {
    return length_of(placed.position - placed.body->start.position);
  });
}

/// Along either axis of the last body, which holds the others.
double farthest_out(const Outcome& end) {
  const Placed& drum = end.bodies.back();
  return greatest(end.bodies, [&](const Placed& placed) {
    const auto [x, y] = turned(placed.position - drum.position, -drum.angle);
    return std::max(std::abs(x), std::abs(y));
  });
}

double escaped(const Outcome& end) {
  const WorldDef& world = end.workload->world;
  if (world.bounds.type != BoundsType::kWalls) return 0;
  return static_cast<double>(std::ranges::count_if(end.bodies, [&](const Placed& placed) {
    const auto [x, y] = placed.position;
    return x <= 0 || x >= world.size.x || y <= 0 || y >= world.size.y;
  }));
}

std::string plain(double figure) { return fmt::format("{:.3g}", figure); }
std::string share(double figure) { return plain(100 * figure) + '%'; }
/// Only an exact engine's figure needs many places.
std::string share_kept(double figure) {
  return percent(figure, std::abs(figure - 1) < 1e-4 ? 8 : 2);
}

struct Gauge {
  std::string_view name;
  double (*read)(const Outcome&);
  std::string (*format)(double) = plain;
};

/// In the order of `Measure`.
constexpr std::array<Gauge, 12> kGauges{{{"energy", energy_kept, share_kept},
                                         {"worst overlap", worst_overlap, share},
                                         {"mean overlap", mean_overlap, share},
                                         {"depth", worst_depth},
                                         {"stretch", worst_stretch, share},
                                         {"gap", worst_gap},
                                         {"past limits", past_limits},
                                         {"speed", rms_speed},
                                         {"height", mean_height},
                                         {"moved", farthest_move},
                                         {"farthest out", farthest_out},
                                         {"escaped", escaped}}};

}  // namespace

Accuracy accuracy_of(const std::vector<Motion>& motions, const Workload& workload) {
  const bool finite = std::ranges::all_of(motions, [](const Motion& motion) {
    return std::isfinite(motion.position.x + motion.position.y + motion.angle);
  });
  if (!finite || motions.size() < workload.bodies.size()) return {"bodies were lost", false};

  const Outcome end = outcome_of(workload, motions);
  Accuracy accuracy;
  for (const auto& [measure, accepted] : workload.checks) {
    const Gauge& gauge = kGauges.at(static_cast<std::size_t>(measure));
    const double figure = gauge.read(end);
    if (accepted) {
      accuracy.accepted =
          accuracy.accepted.value_or(true) && figure >= accepted->low && figure <= accepted->high;
    }
    if (measure == Measure::kEscaped && figure == 0) continue;
    if (!accuracy.figures.empty()) accuracy.figures += ", ";
    accuracy.figures += fmt::format("{} {}", gauge.name, gauge.format(figure));
  }
  return accuracy;
}

// The field is read from the velocities after a step that is too short for anything to move.
double force_error(const Engine& engine, Workload workload) {
  workload.world.rate = 1e9;
  for (Body& disc : workload.bodies) {
    disc.start.velocity = {};
    disc.collides = false;
  }
  const Loaded simulation = engine.load(workload);
  std::array<double, 1> seconds{};
  simulation->advance(seconds);
  const Outcome end = outcome_of(workload, simulation->motions());
  return std::sqrt(mean_over(end, [&](const Placed& disc) {
    Vec2 exact;
    for (const Placed& other : end.bodies) {
      const Vec2 way = other.position - disc.position;
      const double squared = dot(way, way);
      if (squared == 0) continue;
      exact += way * (attraction(workload, *disc.body, *other.body) /
                      (disc_mass(*disc.body) * squared * std::sqrt(squared)));
    }
    const Vec2 error = disc.velocity * workload.world.rate - exact;
    return dot(error, error) / dot(exact, exact);
  }));
}

}  // namespace carom::bench
