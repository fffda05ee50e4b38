#include "wide/wide_discs.hpp"

#include <algorithm>

#include "dynamics/free_body_notes.hpp"
#include "dynamics/soft_contact.hpp"

namespace carom {

void WideDiscs::pack(const Packer& packer) {
  const Interval& interval = packer.interval;
  const WideUnits units = packer.bodies.units();
  const auto fill = [&](const Contact& contact, Vec2 offset, const Lane& lane, DiscBlock& block,
                        DiscStart& start) {
    const Pair& pair = contact.pair;
    const double friction = std::max(interval.movers.mover[pair.a].material.friction,
                                     interval.movers.mover[pair.b].material.friction);
    const SoftStart soft(interval, contact, contact.load, units.time);
    lane.put(block.offset_x, offset.x * units.per_length);
    lane.put(block.offset_y, offset.y * units.per_length);
    lane.put(block.reach,
             soft.compression * units.per_length);  // Only its excess over this counts:
    lane.put(block.distance, 0);
    lane.put(block.tangent_share,
             1 / (1 + block.rim_share_a[lane.index] + block.rim_share_b[lane.index]));
    lane.put(block.friction, std::min(friction, WideUnits::kLargest));
    lane.put(block.slow_parting, soft.slow_parting * units.per_length);
    // By the rounded mass, so that packing a stored load gives back the very bits it came from.
    const double per_force = 1 / (block.mass[lane.index] * units.force);
    lane.put(block.normal_force, contact.load.normal_force * per_force);
    lane.put(block.tangent_force, contact.load.tangent_force * per_force);

    const double touching =
        interval.movers.path[pair.a].radius + interval.movers.path[pair.b].radius;
    lane.put(start.touching, touching * units.per_length);
    lane.put(start.most_recovery, soft.most_recovery * units.per_length);
    lane.put(start.spare, soft.spare);
    lane.put(start.bounce_speed, contact.bounce_speed_in(interval, units.time) * units.per_speed);
  };
  Seating::pack(packer, blocks_, starts_, fill);
}

void WideDiscs::begin(const Interval& interval, WideBodies& bodies) {
  struck_.restart(interval.arena);
  resume_discs(blocks_, starts_.data(), bodies.columns());
}

WideTotals WideDiscs::solve(const Interval& /*interval*/, const WidePass& pass,
                            WideBodies& bodies) {
  return solve_discs(blocks_, pass, bodies.columns(), struck_);
}

void WideDiscs::hand_over(const Interval& interval, StruckContacts& struck) {
  Seating::hand_over(interval, struck, blocks_);
}

double WideDiscs::driver_power(const Interval& interval, const SolverBodies& guests) const {
  return Seating::driver_power(interval, guests, [&](std::size_t index, std::size_t lane) {
    const DiscBlock& block = blocks_[index];
    const double mass = block.mass[lane];
    const double on_rims = block.tangent_force[lane] * mass;
    return LaneLoad{Vec2{block.force_x[lane], block.force_y[lane]} * mass, -on_rims, on_rims};
  });
}

void WideDiscs::note_contacts(const Interval& interval, double impulse) {
  for (MeasuredSeat& measured : measured_seats(interval)) {
    const std::uint32_t seat = measured.seat;
    const DiscBlock& block = blocks_[seat / kSeats];
    const std::size_t lane = seat % kSeats;
    const double along = block.normal_force[lane];
    const double across = block.tangent_force[lane];
    if (along == 0) continue;
    // A lane keeps no normal, but it does keep the force that is these two along it and across it.
    const Vec2 force{block.force_x[lane], block.force_y[lane]};
    const Vec2 normal =
        (force * along - perpendicular(force) * across) / (square(along) + square(across));
    const double scale = block.mass[lane] * impulse;
    measured.add({normal, along * scale, across * scale});
  }
}

void WideDiscs::finish(const WideUnits& units, const LoadHomes& homes) const {
  for (std::size_t index = 0; index < contacts_.size(); ++index) {
    const DiscBlock& block = blocks_[seats_[index] / kSeats];
    const std::size_t lane = seats_[index] % kSeats;
    const double scale = block.mass[lane] * units.force;
    homes.first(*contacts_[index]) =
        ContactLoad::of(block.normal_force[lane] * scale, block.tangent_force[lane] * scale,
                        (block.reach[lane] - block.distance[lane]) * units.length, units.time);
  }
}

}  // namespace carom
