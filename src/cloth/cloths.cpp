#include "cloth/cloths.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "dynamics/body_gatherer.hpp"
#include "joints/energy_debt.hpp"

namespace carom {
namespace {

// In one interval, however many substeps it has.
constexpr double kMostScalingOfCloth = 0.9;
// In each step. What stretch stores comes back within a few dozen, and what was lost long ago must
// not pay for a gain now.
constexpr double kForgotten = 0.02;

/// Books what dead threads took in a jolt, or else by giving way.
void book_loss(Tally& tally, double loss, bool is_jolt) {
  double& own = is_jolt ? tally.lost.impacts : tally.lost.damping;
  double& other = is_jolt ? tally.lost.damping : tally.lost.impacts;
  // Stretch that is given back may have been taken either way.
  const double from_other = std::clamp(-loss - std::max(own, 0.0), 0.0, std::max(other, 0.0));
  other -= from_other;
  own += loss + from_other;
  tally.lost.impacts += std::min(tally.lost.damping, 0.0);
  tally.lost.damping = std::max(tally.lost.damping, 0.0);
}

/// What it gave up by sagging under its own weight. Paying that back would keep it astir.
double work_of_sag(const Interval& interval, const Articulation& cloth) {
  double weight = 0;
  for (const std::uint32_t mover : cloth.members)
    weight +=
        interval.movers.mover[mover].mass() * length(interval.movers.free_acceleration(mover));
  if (weight == 0 || cloth.anchors == 0) return 0;
  double work = 0;
  for (const std::uint32_t link : cloth.links) {
    const LinkLoad& load = interval.state.links.load[link];
    const Vec2 span = span_from(interval.graph[link], interval.movers, interval.duration).position;
    const double share = std::min(weight / (cloth.anchors * std::abs(load.force)), 1.0);
    work += square(share) * std::max(load.force * (length(span) - load.reeled), 0.0);
  }
  return work;
}

/// Room for a payment. It is taken in every interval, so that the first one allocates nothing.
struct Room {
  RigidBodies nodes;
  ArenaList<Twist> applied;
  ArenaList<Twist> motion;

  Room(Arena& arena, std::size_t count) {
    nodes.restart(arena);
    applied.restart(arena, 1, {});
    motion.restart(arena);
    nodes.all.reserve(count + 1);
    for (ArenaList<Twist>* const list : {&nodes.velocities, &applied, &motion})
      list->reserve(count + 1);
  }
};

/// Scales the nodes' motion to pay what is `owed`, if that is more than leapfrog wavers by. Returns
/// what it paid. A cloth spreads a jerk over many substeps, so it needs no rebound.
double pay(const Interval& interval, const Articulation& cloth, int substeps, double owed,
           EnergyDebt& debt, Room& room) {
  auto& [nodes, applied, motion] = room;
  for (const std::uint32_t mover : cloth.members) {
    nodes.add(rigid_body_of(interval.movers, mover), velocity_of(interval.movers, mover));
    applied.push_back({interval.movers.free_acceleration(mover)});
  }
  motion.resize(nodes.count());
  scalable_motion(nodes, cloth.anchors > 0, motion);
  if (std::abs(owed) <= tolerated_debt(nodes.all, motion, applied, interval.duration / substeps))
    return 0;

  const double due = debt.write_off(owed, cloth.restitution, interval.state.tally.lost.impacts);
  const double paid =
      pay_by_scaling(nodes, motion, due, std::min(kMostScaling * substeps, kMostScalingOfCloth));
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
  spare_.restart(interval.arena, bodies.count(), {});
  first_kept_slot_ = bodies.count();
  by_slot_.restart(interval.arena, first_kept_slot_, 0);
  for (std::uint32_t place = 0; place < all_.size(); ++place) {
    Cloth& cloth = *all_[place]->cloth;
    const auto first_slot = static_cast<std::uint32_t>(by_slot_.size());
    cloth.load(interval, rung, first_slot, bodies, spare_);
    by_slot_.resize(first_slot + cloth.places(), place);
    for (const ClothNodes::Borrowed& node : cloth.nodes().borrowed()) by_slot_[node.slot] = place;
  }
}

void Cloths::solve(const Interval& interval, const Kick& kick, SolverBodies& bodies) {
  strays_.clear();
  for (const Articulation* each : all_) each->cloth->solve(interval, kick, bodies, spare_, strays_);
}

double Cloths::account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) {
  double work = 0;
  for (const Articulation* each : all_) work += each->cloth->account(interval, kick, bodies);
  return work;
}

void Cloths::finish(const Interval& interval, int substeps) {
  for (const Articulation* each : all_) {
    Room room(interval.arena, each->members.size());
    double& kept = interval.state.links.load[each->links[0]].debt;
    EnergyDebt debt{kept + each->cloth->taken()};
    if (each->restitution > 0) {
      const double sag = std::clamp(debt.taken, 0.0, work_of_sag(interval, *each));
      pay(interval, *each, substeps, debt.taken - sag, debt, room);
      kept = debt.taken;
      continue;
    }
    // Dead threads owe nothing, but may give back no more than they lately took.
    const double paid = debt.taken < 0 ? pay(interval, *each, substeps, debt.taken, debt, room) : 0;
    book_loss(interval.state.tally, each->cloth->taken() - paid, each->cloth->is_jolted());
    kept = debt.taken * (1 - kForgotten * interval.duration * interval.state.settings.rate);
  }
}

}  // namespace carom
