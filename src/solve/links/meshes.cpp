#include "solve/links/meshes.hpp"

#include <cstddef>
#include <utility>

#include "solve/seating.hpp"

namespace carom {
namespace {

// A mesh loses nothing by a change of slices, so it can soon forget a peak load.
constexpr double kPeakKept = 0.9;

}  // namespace

void Meshes::load(const Leg& leg, std::span<const Assembly* const> assemblies, double slice,
                  SlicedBodies& bodies) {
  plain_.clear();
  others_.clear();
  for (const Assembly* assembly : assemblies) {
    if (assembly->is_frame) continue;
    if (plain_.empty()) pull_.assign(std::size_t{2} * bodies.spare_slot(1), 0);
    for (const std::uint32_t link : assembly->links) {
      if (!load_plain(leg, link, slice, bodies)) others_.emplace_back(leg, link, bodies);
    }
  }
  if (!plain_.empty()) fill_blocks(bodies);
}

bool Meshes::load_plain(const Leg& leg, std::uint32_t link, double slice, SlicedBodies& bodies) {
  const auto is_plain = [&](const End& end) {
    return end.moves() && end.arm == Vec2{} && end.offset == Vec2{} &&
           !leg.movers.mover[end.mover].is_driven();
  };
  const Tie& tie = leg.rigging[link];
  if (!is_plain(tie[0]) || !is_plain(tie[1])) return false;
  if (leg.state.links.link[link].type != LinkType::kRod) return false;
  const Mover& a = leg.movers.mover[tie[0].mover];
  const Mover& b = leg.movers.mover[tie[1].mover];
  const Vec2 span = bodies.position.linear(b.slot) - bodies.position.linear(a.slot);
  const double distance = length(span);
  const Reel reel = plan_reel(leg, link, distance);
  if (reel.turns() || distance == 0) return false;

  const double reduced_mass = 1 / (a.inverse_mass + b.inverse_mass);
  plain_.push_back({link, a.slot, b.slot, reel.end, a.inverse_mass * reduced_mass, reduced_mass});
  const Vec2 force = span * (leg.state.links.load[link].force / distance);
  const auto accelerate = [&](std::size_t slot, Vec2 acceleration) {
    bodies.acceleration.add(slot, acceleration, 0);
    pull_[2 * slot] += acceleration.x * slice;
    pull_[2 * slot + 1] += acceleration.y * slice;
  };
  accelerate(a.slot, force * a.inverse_mass);
  accelerate(b.slot, -force * b.inverse_mass);
  return true;
}

void Meshes::fill_blocks(const SlicedBodies& bodies) {
  impulse_.resize(pull_.size());
  ahead_.assign(pull_.size(), 0);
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
    block.length[lane] = plain_[rod].length;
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
          std::size_t{2} * bodies.spare_slot(0)};
}

// Only stretch carries load here, and the half kick that ends a leg has no drift to measure it by.
// So that one keeps the last forces, and the half kick that begins the next leg takes them back.
void Meshes::solve(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  if (kick.drift == 0) {
    for (std::size_t at = 0; !plain_.empty() && at < pull_.size(); ++at)
      impulse_[at] = pull_[at] / 2;
    for (Rod& rod : others_) rod.impulse = rod.force * kick.duration;
    return;
  }
  for (Rod& rod : others_) {
    rod.strand.pull(bodies.velocity, rod.axis, -rod.force * kick.slice);
    rod.impulse = 0;
  }
  if (!plain_.empty()) solve_mesh(blocks_, columns(bodies), kick.slice, kick.duration);
  for (Rod& rod : others_) {
    rod.axis = rod.strand.axis(bodies, kick.drift);
    const double stretch = rod.axis.distance - rod.target(leg, kick);
    if (stretch > 0 || !rod.is_rope) rod.add_impulse(bodies, stretch / (kick.drift * rod.strand.lightness(rod.axis)));
    const double old_force = std::exchange(rod.force, rod.impulse / kick.slice);
    rod.impulse -= old_force * (kick.slice - kick.duration);
  }
}

double Meshes::account(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
  RodWork held{plain_.empty() ? 0 : mesh_work(columns(bodies))};
  RodWork reeled;
  for (Rod& rod : others_) {
    (rod.reel.turns() ? reeled : held).add(rod, rod.impulse, bodies);
    rod.total_impulse += rod.impulse;
  }
  if (kick.drift == 0) store(leg, kick.slice);

  const double added = held.by_drivers + reeled.by_drivers + reeled.by_rods;
  leg.state.tally.added_energy += added;
  leg.state.tally.lost.damping -= held.by_rods;
  return added + held.by_rods;
}

void Meshes::store(const Leg& leg, double slice) const {
  for (std::size_t rod = 0; rod < plain_.size(); ++rod) {
    const RodBlock& block = blocks_[seats_[rod] / kLanes];
    const std::size_t lane = seats_[rod] % kLanes;
    const double per_stretch = plain_[rod].reduced_mass / slice;
    store_load(leg, plain_[rod].link, block.total_stretch[lane] * per_stretch,
               block.stretch[lane] * per_stretch / slice, kPeakKept);
  }
  for (const Rod& rod : others_) store_load(leg, rod.link, rod.total_impulse, rod.force, kPeakKept);
}

}  // namespace carom
