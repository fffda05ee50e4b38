#include "solve/links/meshes.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "solve/seating.hpp"

namespace carom {
namespace {

constexpr double kSlackKept = 0.95;  // In each step.
constexpr double kMostSlack = 0.05;  // A share of the length.

bool is_plain(const Leg& leg, std::uint32_t link) {
  const auto is_centre = [&](const End& end) {
    return end.moves() && end.arm == Vec2{} && end.offset == Vec2{} &&
           !leg.movers.mover[end.mover].is_driven();
  };
  return is_centre(leg.rigging[link][0]) && is_centre(leg.rigging[link][1]) &&
         leg.state.links.link[link].type == LinkType::kRod;
}

}  // namespace

void Meshes::load(const Leg& leg, std::span<const Assembly* const> assemblies, double slice,
                  SlicedBodies& bodies) {
  plain_.clear();
  others_.clear();
  reeled_.clear();
  has_arms_ = is_jolted_ = false;
  loss_ = 0;
  for (const Assembly* assembly : assemblies) {
    if (assembly->is_frame) continue;
    if (empty()) {
      for (FreedomColumn* column : {&pull_, &impulse_, &ahead_})
        column->reset(bodies.position.slots());
    }
    for (const std::uint32_t link : assembly->links) {
      if (is_plain(leg, link)) {
        load_plain(leg, link, slice, bodies);
      } else {
        load_other(leg, link, slice, bodies);
      }
    }
  }
  if (!empty()) fill_blocks(bodies);
}

/// Finer slices make a rod stiffer, and the stretch that it has would then fling its ends. So would
/// a nudge from outside. Such stretch becomes slack, which is taken in gently.
Reel Meshes::plan_slack(const Leg& leg, std::uint32_t link, double distance, double slice) {
  LinkLoad& load = leg.state.links.load[link];
  const double stretch = distance - load.reeled - load.slack;
  const bool is_loose = stretch < 0 && leg.state.links.link[link].type == LinkType::kRope;
  bool is_placed = was_placed(leg, link);
  if (is_placed && std::abs(distance - load.reeled) < kMostSlack * load.reeled) {
    load.slack += is_loose ? 0 : stretch;
    is_placed = false;
  } else if (is_placed) {
    load.slack = 0;
  } else if (slice < load.slice && !is_loose) {
    load.slack += stretch * (1 - square(slice / load.slice));
  }
  load.slice = slice;

  const Reel reel = plan_reel(leg, link, distance, is_placed);
  if (reel.turns()) reeled_.emplace_back(link, reel.start - reel.end);
  const double slack = load.slack;
  load.slack = std::abs(slack) < 1e-12 * distance ? 0 : slack * kSlackKept;
  return {reel.start + slack, reel.end + load.slack};
}

void Meshes::load_other(const Leg& leg, std::uint32_t link, double slice, SlicedBodies& bodies) {
  Rod& rod = others_.emplace_back(leg, link, bodies);
  rod.reel = plan_slack(leg, link, rod.axis.distance, slice);
  rod.strand.pull(pull_, rod.axis, rod.force * slice);
  has_arms_ = has_arms_ || rod.strand.grips[0].has_arm || rod.strand.grips[1].has_arm;
}

void Meshes::load_plain(const Leg& leg, std::uint32_t link, double slice, SlicedBodies& bodies) {
  const Mover& a = leg.movers.mover[leg.rigging[link][0].mover];
  const Mover& b = leg.movers.mover[leg.rigging[link][1].mover];
  const Vec2 span = bodies.position.linear(b.slot) - bodies.position.linear(a.slot);
  const double distance = length(span);
  const double reduced_mass = 1 / (a.inverse_mass + b.inverse_mass);
  plain_.push_back({link, a.slot, b.slot, plan_slack(leg, link, distance, slice),
                    a.inverse_mass * reduced_mass, reduced_mass});
  if (distance == 0) return;

  const Vec2 force = span * (leg.state.links.load[link].force / distance);
  const auto accelerate = [&](std::size_t slot, Vec2 acceleration) {
    bodies.acceleration.add(slot, acceleration, 0);
    pull_.add(slot, acceleration * slice, 0);
  };
  accelerate(a.slot, force * a.inverse_mass);
  accelerate(b.slot, -force * b.inverse_mass);
}

void Meshes::fill_blocks(const SlicedBodies& bodies) {
  colors_used_.assign(bodies.spare_slot(0), 0);
  const auto slots_of = [&](std::size_t rod) { return std::pair(plain_[rod].a, plain_[rod].b); };
  RodBlock empty{};
  empty.a.fill(bodies.spare_slot(0));
  empty.b.fill(bodies.spare_slot(0));
  blocks_.assign(seat_pairs(plain_.size(), slots_of, colors_used_, seats_), empty);
  for (std::size_t rod = 0; rod < plain_.size(); ++rod) {
    RodBlock& block = blocks_[seats_[rod] / kLanes];
    const std::size_t lane = seats_[rod] % kLanes;
    block.a[lane] = plain_[rod].a;
    block.b[lane] = plain_[rod].b;
    block.length[lane] = plain_[rod].reel.start;
    block.growth[lane] = plain_[rod].reel.end - plain_[rod].reel.start;
    block.share_a[lane] = plain_[rod].share_a;
  }
}

MeshColumns Meshes::columns(SlicedBodies& bodies) {
  return {bodies.position.data(),
          bodies.velocity.data(),
          bodies.velocity_before.data(),
          bodies.inertia.data(),
          pull_.data(),
          impulse_.data(),
          ahead_.data(),
          (has_arms_ ? 3 : 2) * pull_.slots()};
}

// Only stretch carries load here, and the half kick that ends a leg has no drift to measure it by.
// So that one keeps the last forces, and the half kick that begins the next leg takes them back.
void Meshes::solve(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  if (kick.drift == 0) {
    impulse_.scale_from(pull_, kick.duration / kick.slice);
    return;
  }
  const auto project = [&](Rod& rod) {
    rod.axis = rod.strand.axis(ahead_);
    double shove = (rod.axis.distance - rod.target(leg, kick)) / rod.strand.lightness(rod.axis);
    if (rod.is_rope) shove = std::max(shove, -rod.force * square(kick.slice));
    rod.strand.pull(ahead_, rod.axis, shove);
    rod.force += shove / square(kick.slice);
  };
  const double progress = (kick.time + kick.drift) / leg.duration;
  sweep_forth(blocks_, columns(bodies), kick.slice, progress);
  for (Rod& rod : others_) {
    rod.force = 0;
    project(rod);
  }
  std::for_each(others_.rbegin(), others_.rend(), project);
  sweep_back(blocks_, columns(bodies), kick.slice, progress, kick.duration);
}

double Meshes::account(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  if (empty()) return 0;
  double added = 0;
  for (Rod& rod : others_) {
    const double impulse = rod.force * kick.duration;
    rod.total_impulse += impulse;
    added += impulse * rod.strand.driven_opening(bodies.mean_velocity(), rod.axis);
  }
  if (kick.drift == 0) added += store(leg, kick.slice);

  const double work = mesh_work(columns(bodies));
  leg.state.tally.added_energy += added;
  loss_ += added - work;
  if (kick.drift == 0 && is_jolted_) leg.state.tally.lost.impacts += loss_;
  if (kick.drift == 0 && !is_jolted_) book_give(leg.state.tally, loss_);
  return work;
}

/// Returns the work of the reels.
double Meshes::store(const Leg& leg, double slice) const {
  for (std::size_t rod = 0; rod < plain_.size(); ++rod) {
    const RodBlock& block = blocks_[seats_[rod] / kLanes];
    const std::size_t lane = seats_[rod] % kLanes;
    const double per_stretch = plain_[rod].reduced_mass / slice;
    store_load(leg, plain_[rod].link, block.total_stretch[lane] * per_stretch,
               block.stretch[lane] * per_stretch / slice);
  }
  for (const Rod& rod : others_) store_load(leg, rod.link, rod.total_impulse, rod.force);
  double work = 0;
  for (const auto& [link, shortening] : reeled_)
    work += leg.state.links.load[link].force * shortening;
  return work;
}

}  // namespace carom
