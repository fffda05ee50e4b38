// The impulses of hits whose friction acts off a centre of mass.
#include <algorithm>
#include <optional>
#include <utility>

#include "impacts/impulses.hpp"
#include "impacts/stronge.hpp"

namespace carom {
namespace {

// Shares of the energy that a blow turns, and of its speed.
constexpr double kEnergyRounding = 1e-12;
constexpr double kUnsolved = 0.01;

}  // namespace

/// On the only point. The rods answer.
void ImpulseSolver::impose(double normal, double tangent) {
  solver_.take_back(incoming_);
  for (const auto& [row, impulse] : {std::pair(0, normal), std::pair(1, tangent)}) {
    solver_.rows[row].bound(impulse, impulse);
    solver_.set_impulse(row, impulse);
  }
  solver_.solve(kMostIterations);
}

/// Stronge's law, for a point whose response the rods take part in.
ImpactLosses ImpulseSolver::strike_point() {
  const Row& normal = solver_.rows[0];
  const Row& tangent = solver_.rows[1];
  const double probe = normal.impulse;
  if (probe <= 0) return {};
  const Hit& hit = *points_[0].hit;
  const auto response_of = [&](const Row& row) {
    return (solver_.speed(row) - row.speed(incoming_)) / probe;
  };
  // Rods that waver do work in a blow, which a bounce must count as the point's own.
  const auto speed_of = [&](const Row& row) {
    return row.speed(incoming_) - row.drive +
           (hit.restitution() > 0 ? energy_of(rod_rows()).slope / probe : 0);
  };

  PointResponse response{response_of(normal), response_of(tangent)};
  const double opening = speed_of(normal);
  impose(0, probe);
  response.tangent = response_of(tangent);

  const PointImpulse blow =
      strike(response, opening, speed_of(tangent), hit.restitution(), hit.material.friction);
  impose(blow.normal, blow.tangent);
  const double by_rods = hit.restitution() > 0 ? 0 : energy_of(rod_rows()).slope;
  return {.impacts = blow.lost_along_normal - by_rods, .friction = blow.lost_to_friction};
}

/// Several points have no one clock to follow friction by. Each leaves at its restitution's share
/// of the speed that it came with, under Coulomb's law (Moreau). So a face that lands flat stays
/// flat.
///
/// Where friction reverses a slip or drives a corner in, that law may gain energy or have no answer
/// (Kane's and Painlevé's paradoxes). It then gives none, and leaves the points stopped.
std::optional<ImpactLosses> ImpulseSolver::strike_faces() {
  bool is_elastic = true;
  for (const Point& point : points_) {
    Row& normal = solver_.rows[point.row];
    normal.target = -point.hit->restitution() * normal.speed(incoming_);
    let_rub(point);
    is_elastic = is_elastic && point.hit->restitution() == 1;
  }
  solver_.solve(kMostIterations);

  const EnergyParabola energy = energy_of(solver_.rows);
  const auto still_closes = [&](const Point& point) {
    const Row& normal = solver_.rows[point.row];
    return normal.most > 0 && solver_.shortfall(normal) > kUnsolved * point.hit->meeting.closing;
  };
  if (energy.at(1) > kEnergyRounding * energy.curvature ||
      std::ranges::any_of(points_, still_closes)) {
    for (Row& row : std::span(solver_.rows).first(first_rod_)) {
      row.target = row.drive;
      row.friction = 0;
    }
    solve_anew();
    return std::nullopt;
  }

  const double loss = std::max(-energy.at(1), 0.0);
  double along_normals = 0;
  for (const Point& point : points_)
    along_normals -= energy_of({&solver_.rows[point.row], 1}).at(1);
  along_normals = is_elastic ? 0 : std::clamp(along_normals, 0.0, loss);
  return ImpactLosses{.impacts = along_normals, .friction = loss - along_normals};
}

}  // namespace carom
