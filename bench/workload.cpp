#include "workload.hpp"

#include <cmath>
#include <numbers>

namespace carom::bench {

void add_cloth(Workload& workload, const ClothDef& cloth) {
  workload.cloth = cloth;
  for (std::size_t row = 0; row < cloth.rows; ++row) {
    for (std::size_t column = 0; column < cloth.columns; ++column) {
      const std::size_t node = workload.bodies.size();
      const Vec2 cell{static_cast<double>(column), static_cast<double>(row)};
      const bool pinned = row == 0 && !cloth.pinned.empty();
      workload.bodies.push_back({.start = {cloth.position + cell * cloth.spacing},
                                 .radius = cloth.radius.value_or(cloth.spacing / 16),
                                 .mass = cloth.mass,
                                 .fixed = pinned,
                                 .group = 1});
      if (column > 0 && !pinned) workload.rods.push_back({node - 1, node});
      if (row > 0) workload.rods.push_back({node - cloth.columns, node});
    }
  }
}

Workload cut_short(Workload workload, int steps) {
  if (steps >= workload.steps) return workload;
  workload.steps = steps;
  for (Check& check : workload.checks) check.accepted.reset();
  return workload;
}

double length_of(Vec2 vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

double length_of(const Rod& rod, const Workload& workload) {
  return length_of(workload.bodies[rod.to].start.position -
                   workload.bodies[rod.from].start.position);
}

Vec2 turned(Vec2 vector, double angle) {
  return vector * std::cos(angle) + Vec2{-vector.y, vector.x} * std::sin(angle);
}

Vec2 cell_center(int index, int columns, double pitch) {
  const int row = index / columns;
  return Vec2{index % columns + 0.5, row + 0.5} * pitch;
}

std::vector<Vec2> corners_of(const Polygon& polygon) {
  std::vector<Vec2> corners = polygon.points;
  if (polygon.size) {
    const auto [x, y] = *polygon.size / 2;
    corners = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
  }
  for (Vec2& corner : corners) corner += polygon.position;
  return corners;
}

double disc_mass(const Body& disc) {
  return disc.mass.value_or(std::numbers::pi * disc.radius * disc.radius);
}

}  // namespace carom::bench
