#include "cloth/cloths.hpp"

#include <algorithm>
#include <cstddef>

#include "dynamics/solver_bodies.hpp"
#include "joints/energy_debt.hpp"

namespace carom {
namespace {

// In one interval, however many substeps it has.
constexpr double kMostScalingOfCloth = 0.9;
// In each step. What stretch stores comes back within a few dozen, and what was lost long ago must
// not pay for a gain now.
constexpr double kForgotten = 0.02;

/// Scales the nodes' motion to pay what is `owed`, and returns what it paid. A cloth spreads a jerk
/// over many substeps, so it needs no rebound.
double pay(const Interval& interval, const Articulation& cloth, int substeps, double owed,
           EnergyDebt& debt) {
  // The room is taken in every interval, so that the first payment allocates nothing.
  RigidBodies nodes;
  ArenaList<Twist> applied;
  nodes.restart(interval.arena);
  restart_all(interval.arena, applied, debt.motion);
  const auto reserve = [&](auto&... lists) { (lists.reserve(cloth.members.size() + 1), ...); };
  reserve(nodes.all, nodes.velocities, applied, debt.motion);
  if (owed == 0) return 0;

  applied.push_back({});
  for (const std::uint32_t mover : cloth.members) {
    nodes.add(rigid_body_of(interval.movers, mover), velocity_of(interval.movers, mover));
    applied.push_back({interval.movers.free_acceleration(mover)});
  }
  const double due = debt.assess(nodes, applied, interval.duration / substeps, owed,
                                 interval.state.tally.lost.impacts);
  if (due == 0) return 0;
  const double paid = debt.pay(nodes, due, std::min(kMostScaling * substeps, kMostScalingOfCloth));
  debt.taken = std::max(debt.taken - paid, 0.0);
  for (std::size_t at = 0; at < cloth.members.size(); ++at)
    interval.movers.path[cloth.members[at]].arc.velocity = nodes.velocities[at + 1].linear;
  return paid;
}

}  // namespace

void Cloths::load(const Interval& interval, std::span<const Articulation* const> articulations,
                  std::uint8_t rung, SolverBodies& bodies) {
  all_ = articulations;
  strays_.restart(interval.arena);
  if (all_.empty()) return;
  first_owned_slot_ = bodies.count();
  by_slot_.restart(interval.arena, first_owned_slot_, 0);
  for (std::uint32_t place = 0; place < all_.size(); ++place) {
    Cloth& cloth = *all_[place]->cloth;
    const auto first_slot = static_cast<std::uint32_t>(by_slot_.size());
    cloth.load(interval, rung, first_slot, bodies);
    by_slot_.resize(first_slot + cloth.places(), place);
    for (const ClothNodes::Shared& node : cloth.nodes().shared()) by_slot_[node.slot] = place;
  }
}

void Cloths::solve(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  strays_.clear();
  for (const Articulation* each : all_) each->cloth->solve(interval, kick, bodies, strays_);
}

void Cloths::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  for (const Articulation* each : all_) each->cloth->account(interval, kick, bodies);
}

void Cloths::finish(const Interval& interval, int substeps) {
  for (const Articulation* each : all_) {
    double& kept = interval.state.links.load[each->links[0]].debt;
    EnergyDebt debt{kept + each->cloth->taken(), each->restitution, each->anchors > 0};
    if (each->restitution > 0) {
      // Paying back what it gave up by sagging under its own weight would keep it astir.
      pay(interval, *each, substeps, debt.taken - std::clamp(debt.taken, 0.0, each->cloth->sag()),
          debt);
      kept = debt.taken;
      continue;
    }
    // Dead threads owe nothing, but may give back no more than they lately took.
    const double paid = pay(interval, *each, substeps, std::min(debt.taken, 0.0), debt);
    interval.state.tally.lost.impacts += each->cloth->taken() - paid;
    kept = debt.taken * (1 - kForgotten * interval.duration * interval.state.settings.rate);
  }
}

}  // namespace carom
