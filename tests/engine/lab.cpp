#include "lab.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace carom::lab {
namespace {

template <typename Term>
auto sum_over(const World& world, const Term& term) {
  decltype(term(BodyId{})) sum{};
  for (const BodyId body : world.bodies()) sum += term(body);
  return sum;
}

double mean_over(const World& world, const auto& term) {
  return sum_over(world, term) / static_cast<double>(world.body_count());
}

double distance_to_wall(Vec2 point, const WallDef& wall) {
  double nearest = std::numeric_limits<double>::infinity();
  if (wall.center && wall.radius) nearest = std::abs(length(point - *wall.center) - *wall.radius);
  for (std::size_t end = 1; end < wall.points.size(); ++end) {
    nearest = std::min(nearest, distance_to_segment(point, wall.points[end - 1], wall.points[end]));
  }
  return nearest - wall.thickness / 2;
}

struct Circle {
  Vec2 center;
  double radius = 0;
};

/// Sorted by left edge. Under wrapping bounds, each also stands one width to the right.
std::vector<Circle> circles_from_left(const World& world) {
  const WorldDef settings = world.settings();
  std::vector<Circle> circles;
  for (const BodyId body : world.bodies()) {
    circles.push_back({world.position(body), world.radius(body)});
    if (settings.bounds.type == BoundsType::kWrap) {
      circles.push_back({world.position(body) + Vec2{settings.size.x, 0}, world.radius(body)});
    }
  }
  std::ranges::sort(circles, {}, [](Circle circle) { return circle.center.x - circle.radius; });
  return circles;
}

}  // namespace

double length(Vec2 vector) { return std::sqrt(dot(vector, vector)); }

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double share = from == to ? 0 : dot(point - from, along) / dot(along, along);
  return length(point - from - along * std::clamp(share, 0.0, 1.0));
}

BodyId add_ball(World& world, Vec2 position, Vec2 velocity, double mass) {
  return world.add_disc({.position = position, .velocity = velocity, .radius = 10, .mass = mass});
}

std::vector<BodyId> add_row(World& world, int count, Vec2 first, Vec2 pitch, double mass) {
  std::vector<BodyId> row;
  row.reserve(count);
  for (int place = 0; place < count; ++place) {
    row.push_back(add_ball(world, first + pitch * place, {}, mass));
  }
  return row;
}

void add_lattice(World& world, Vec2 first, int columns, int rows) {
  for (int row = 0; row < rows; ++row) {
    const Vec2 shift{10.0 * (row % 2), -10 * std::numbers::sqrt3 * row};
    add_row(world, columns - row % 2, first + shift, {20, 0});
  }
}

World make_gas(const GasDef& gas, WorldDef world) {
  const auto [low, high] = gas.radius;
  const double mean_area = kPi * (low * low + low * high + high * high) / 3;
  const double side = std::sqrt(static_cast<double>(gas.count) * mean_area / gas.cover);
  world.size = {side, side};
  World made(world);
  made.scatter({.count = gas.count, .radius = gas.radius, .speed = gas.speed});
  return made;
}

World make_heap(std::size_t count, double restitution, double friction) {
  World world = make_gas({.count = count},
                         {.gravity = kDown, .restitution = restitution, .friction = friction});
  run(world, 3);
  return world;
}

void run(World& world, double seconds) {
  for (long due = std::lround(seconds * world.settings().rate); due > 0; --due) world.step();
}

std::vector<Impact> record(World& world, double seconds) {
  std::vector<Impact> all;
  for (long due = std::lround(seconds * world.settings().rate); due > 0; --due) {
    world.step();
    all.insert(all.end(), world.impacts().begin(), world.impacts().end());
  }
  return all;
}

std::vector<Vec2> positions(const World& world) {
  std::vector<Vec2> all(world.body_count());
  world.read_positions(all);
  return all;
}

std::vector<Vec2> velocities(const World& world) {
  std::vector<Vec2> all(world.body_count());
  world.read_velocities(all);
  return all;
}

double speed(const World& world, BodyId body) { return length(world.velocity(body)); }

double rms_speed(const World& world) {
  return std::sqrt(mean_over(world, [&](BodyId body) { return std::pow(speed(world, body), 2); }));
}

double kinetic_energy(const World& world) {
  return sum_over(world, [&](BodyId body) {
    const Vec2 velocity = world.velocity(body);
    return (world.mass(body) * dot(velocity, velocity) +
            world.inertia(body) * std::pow(world.spin(body), 2)) /
           2;
  });
}

double total_energy(const World& world) {
  const WorldDef settings = world.settings();
  double in_springs = 0;
  for (const LinkId link : world.links()) {
    if (world.type(link) != LinkType::kSpring) continue;
    const auto [from, to] = world.segment(link);
    in_springs +=
        world.stiffness(link) * std::pow(length(to - from) - world.rest_length(link), 2) / 2;
  }
  return kinetic_energy(world) + in_springs + sum_over(world, [&](BodyId body) {
           const double mass = world.fixed(body) ? 0 : world.mass(body);
           return mass * dot(settings.gravity, settings.size - world.center(body));
         });
}

double total_lost(const World& world) {
  const auto [impacts, friction, drag, damping, breaks] = world.energy().lost;
  return impacts + friction + drag + damping + breaks;
}

Vec2 total_momentum(const World& world) {
  return sum_over(world, [&](BodyId body) { return world.velocity(body) * world.mass(body); });
}

double angular_momentum(const World& world) {
  return sum_over(world, [&](BodyId body) {
    return world.mass(body) * cross(world.center(body), world.velocity(body)) +
           world.inertia(body) * world.spin(body);
  });
}

Vec2 center_of_mass(const World& world) {
  return sum_over(world, [&](BodyId body) { return world.center(body) * world.mass(body); }) /
         sum_over(world, [&](BodyId body) { return world.mass(body); });
}

double mean_height(const World& world) {
  return world.settings().size.y -
         mean_over(world, [&](BodyId body) { return world.position(body).y; });
}

int escaped(const World& world) {
  const Vec2 size = world.settings().size;
  return sum_over(world, [&](BodyId body) {
    const auto [x, y] = world.position(body);
    return x >= 0 && x <= size.x && y >= 0 && y <= size.y ? 0 : 1;
  });
}

Overlaps overlaps(const World& world) {
  const WorldDef settings = world.settings();
  const std::vector<Circle> circles = circles_from_left(world);
  Overlaps found;
  double pairs = 0;
  for (auto a = circles.begin(); a != circles.end(); ++a) {
    const double right_edge = a->center.x + a->radius;
    for (auto b = a + 1; b != circles.end() && b->center.x - b->radius < right_edge; ++b) {
      Vec2 offset = b->center - a->center;
      if (settings.bounds.type == BoundsType::kWrap) {
        offset.y = std::remainder(offset.y, settings.size.y);
      }
      const double depth = a->radius + b->radius - length(offset);
      if (depth <= 0) continue;
      const double share = depth / std::min(a->radius, b->radius);
      found.worst = std::max(found.worst, share);
      found.mean += (share - found.mean) / ++pairs;
    }
  }
  return found;
}

double worst_wall_overlap(const World& world) {
  const WorldDef settings = world.settings();
  std::vector<WallDef> walls;
  for (const WallId wall : world.walls()) walls.push_back(world.wall(wall));
  double worst = 0;
  for (const BodyId body : world.bodies()) {
    if (world.fixed(body)) continue;
    const Vec2 center = world.position(body);
    const Vec2 rest = settings.size - center;
    double room = world.radius(body);
    if (settings.bounds.type == BoundsType::kWalls) {
      room = std::min({room, center.x, center.y, rest.x, rest.y});
    }
    for (const WallDef& wall : walls) room = std::min(room, distance_to_wall(center, wall));
    worst = std::max(worst, 1 - room / world.radius(body));
  }
  return worst;
}

}  // namespace carom::lab
