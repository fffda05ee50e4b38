#include "wide/wide_hinges.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "dynamics/thresholds.hpp"
#include "joints/joint_load.hpp"
#include "wide/seating.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kHingeSeats = WideBlock::kLanes;
constexpr double kNoLimit = 1e6;  // Radians.

}  // namespace

void WideHinges::pack(const Interval& interval, std::span<const Articulation* const> articulations,
                      const WideBodies& bodies) {
  restart_all(interval.arena, hinges_, struck_);
  blocks_ = {};
  if (articulations.empty()) return;
  strip_leaves(interval, articulations, bodies);
  blocks_ = interval.arena.take<HingeBlock>(seat(interval.arena));
  const std::uint32_t spare = bodies.spare_place(0);
  for (HingeBlock& block : blocks_) {
    block = {};
    block.a.fill(spare * WideBlock::kFloatsPerQuad);
    block.b = block.a;
  }
  tie_by_seat_ = interval.arena.take<std::uint32_t>(blocks_.size() * kHingeSeats);
  for (const Hinge& hinge : hinges_) {
    tie_by_seat_[hinge.seat] = hinge.tie;
    fill(interval, hinge, bodies);
  }
  linear_ = interval.arena.take<Quad>(spare + 1);
  angular_ = interval.arena.take<Quad>(spare + 1);
}

void WideHinges::strip_leaves(const Interval& interval,
                              std::span<const Articulation* const> articulations,
                              const WideBodies& bodies) {
  const std::span<Node> nodes = interval.arena.take<Node>(bodies.count());
  const auto node_of = [&](std::uint32_t mover) -> Node& { return nodes[bodies.place_of(mover)]; };
  ArenaList<std::uint32_t> leaves;
  leaves.restart(interval.arena);
  for (const Articulation* articulation : articulations) {
    for (const std::uint32_t tie : articulation->joints) {
      for (const End& end : interval.graph[tie]) {
        ++node_of(end.mover).degree;
        node_of(end.mover).ties ^= tie;
      }
    }
    for (const std::uint32_t mover : articulation->members) {
      if (node_of(mover).degree == 1) leaves.push_back(mover);
    }
  }
  for (std::size_t next = 0; next < leaves.size(); ++next) {
    Node& child = node_of(leaves[next]);
    if (child.degree == 0) continue;  // It is a root.
    const Tie& ends = interval.graph[child.ties];
    const bool is_child_second = ends[1].mover == leaves[next];
    const std::uint32_t other = ends[is_child_second ? 0 : 1].mover;
    Node& parent = node_of(other);
    const std::uint32_t level = std::max(child.level, parent.level);
    hinges_.push_back({child.ties, level, is_child_second, child.level == 0, parent.level == 0});
    parent = {parent.degree - 1, parent.ties ^ child.ties, level + 1};
    child.degree = 0;
    if (parent.degree == 1) leaves.push_back(other);
  }
}

std::size_t WideHinges::seat(Arena& arena) {
  ArenaList<std::uint32_t> next_seats;  // By level.
  next_seats.restart(arena, std::ranges::max(hinges_, {}, &Hinge::seat).seat + 1, 0);
  for (const Hinge& hinge : hinges_) ++next_seats[hinge.seat];
  std::uint32_t blocks = 0;
  for (std::uint32_t& seat : next_seats)
    blocks += (std::exchange(seat, blocks * kHingeSeats) + kHingeSeats - 1) / kHingeSeats;
  for (Hinge& hinge : hinges_) hinge.seat = next_seats[hinge.seat]++;
  return blocks;
}

void WideHinges::fill(const Interval& interval, const Hinge& hinge, const WideBodies& bodies) {
  HingeBlock& block = blocks_[hinge.seat / kHingeSeats];
  const Lane lane{hinge.seat % kHingeSeats};
  const WideUnits& units = bodies.units();
  const End& child = interval.graph[hinge.tie][hinge.is_child_second ? 1 : 0];
  const End& parent = interval.graph[hinge.tie][hinge.is_child_second ? 0 : 1];
  const std::uint32_t place_a = bodies.place_of(child.mover);
  const std::uint32_t place_b = bodies.place_of(parent.mover);
  const WideBodies::Member& a = bodies.member_at(place_a);
  const WideBodies::Member& b = bodies.member_at(place_b);
  const double radius_a = interval.movers.path[child.mover].radius;
  const double radius_b = interval.movers.path[parent.mover].radius;
  const auto put_both = [&](WideBlock::Lanes& x, WideBlock::Lanes& y, Vec2 value) {
    lane.put(x, value.x);
    lane.put(y, value.y);
  };

  block.a[lane.index] = place_a * WideBlock::kFloatsPerQuad;
  block.b[lane.index] = place_b * WideBlock::kFloatsPerQuad;
  put_both(block.share_a, block.share_b, Vec2{a.inverse_mass, b.inverse_mass} * units.mass);
  put_both(block.rim_share_a, block.rim_share_b,
           Vec2{a.inverse_rim_mass, b.inverse_rim_mass} * units.mass);
  const double inverse_inertia = interval.movers.mover[child.mover].inverse_inertia +
                                 interval.movers.mover[parent.mover].inverse_inertia;
  lane.put(block.inverse_inertia, inverse_inertia * units.mass * square(units.length));
  put_both(block.offset_x, block.offset_y,
           (a.origin - b.origin + (child.offset - parent.offset)) * units.per_length);
  put_both(block.arm_a_x, block.arm_a_y, child.arm / radius_a);
  put_both(block.arm_b_x, block.arm_b_y, parent.arm / radius_b);
  put_both(block.radius_a, block.radius_b, Vec2{radius_a, radius_b} * units.per_length);
  put_both(block.per_radius_a, block.per_radius_b,
           {units.length / radius_a, units.length / radius_b});
  lane.put(block.is_first_of_a, hinge.is_first_of_child ? 1 : 0);
  lane.put(block.is_first_of_b, hinge.is_first_of_parent ? 1 : 0);

  const Joint& joint = joint_at(interval, hinge.tie);
  Vec2 room{kNoLimit, kNoLimit};
  if (joint.limits) {
    const double angle = angle_of(interval.state, joint);
    room = {std::min(angle - joint.limits->low, kNoLimit),
            std::min(joint.limits->high - angle, kNoLimit)};
  }
  put_both(block.room_below, block.room_above, hinge.is_child_second ? room : Vec2{room.y, room.x});
  // As between piled bodies, it is the rebound that must be fast enough to count.
  const double size = std::min(radius_a, radius_b);
  const double slow = crowd_speed(taxicab_length(interval.movers.free_acceleration(child.mover)),
                                  size, interval.duration);
  lane.put(block.bounce_spin,
           joint.restitution > 0
               ? std::min(slow * units.time / (size * joint.restitution), kNoLimit)
               : kNoLimit);

  JointLoad& load = joint_load_at(interval, hinge.tie);
  const double per_force = (hinge.is_child_second ? 1 : -1) / units.force;
  put_both(block.force_x, block.force_y, last_force(joint, load) * per_force);
  lane.put(block.torque, limit_torque(load) * per_force * units.per_length);
}

void WideHinges::solve(const WidePass& pass, WideBodies& bodies) {
  struck_.clear();
  solve_hinges(blocks_, pass, bodies.columns(), linear_.data(), angular_.data(), struck_);
  for (std::uint32_t& seat : struck_) seat = tie_by_seat_[seat];
}

void WideHinges::finish(const Interval& interval, const WideUnits& units) const {
  for (const Hinge& hinge : hinges_) {
    const HingeBlock& block = blocks_[hinge.seat / kHingeSeats];
    const std::size_t lane = hinge.seat % kHingeSeats;
    const double scale = hinge.is_child_second ? units.force : -units.force;
    const Vec2 force = Vec2{block.force_x[lane], block.force_y[lane]} * scale;
    const double torque = block.torque[lane] * scale * units.length;
    const Twist impulse = Twist{{block.impulse_x[lane], block.impulse_y[lane]},
                                block.angular_impulse[lane] * units.length} *
                          (scale * units.time);

    JointLoad& load = joint_load_at(interval, hinge.tie);
    add_reaction(interval, load, impulse);
    force_in(load, JointRole::kAlong) = force.x;
    force_in(load, JointRole::kAcross) = force.y;
    force_in(load, JointRole::kLowLimit) = std::max(torque, 0.0);
    force_in(load, JointRole::kHighLimit) = std::max(-torque, 0.0);
    load.peak = std::max(load.peak * kDampedPeakKept, length(impulse.linear) / interval.duration);
    load.debt = 0;
    load.was_adjusted = load.rings = false;
  }
}

}  // namespace carom
