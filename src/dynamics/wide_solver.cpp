#include "dynamics/wide_solver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "dynamics/graph_coloring.hpp"
#include "dynamics/soft_contact.hpp"

namespace carom {
namespace {

constexpr std::size_t kSeats = WideBlock::kLanes;

/// `offset` is that between the origins of its bodies.
[[gnu::always_inline]] inline void pack_lane(const Interval& interval, const Contact& contact,
                                             Vec2 offset, const WideUnits& units, std::size_t lane,
                                             WideBlock& block, WideStart& start) {
  const auto put = [lane](auto& field, double value) { field[lane] = static_cast<float>(value); };
  const Pair& pair = contact.pair;
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  const double radius_a = interval.movers.path[pair.a].radius;
  const double radius_b = interval.movers.path[pair.b].radius;
  if (interval.wrapping.is_on()) offset -= interval.wrapping.offset(pair.image);
  const double mass = 1 / (a.inverse_mass + b.inverse_mass);
  const double rim_share_a = a.inverse_inertia * square(radius_a) * mass;
  const double rim_share_b = b.inverse_inertia * square(radius_b) * mass;
  const SoftStart soft(interval, contact, units.time);

  put(block.offset_x, offset.x * units.per_length);
  put(block.offset_y, offset.y * units.per_length);
  put(block.reach, soft.compression * units.per_length);  // Only its excess over this counts:
  put(block.distance, 0);
  put(block.mass, mass * units.per_mass);
  put(block.share_a, a.inverse_mass * mass);
  put(block.share_b, b.inverse_mass * mass);
  put(block.rim_share_a, rim_share_a);
  put(block.rim_share_b, rim_share_b);
  put(block.tangent_share, 1 / (1 + rim_share_a + rim_share_b));
  put(block.friction, std::min(combined(a.material, b.material).friction, WideUnits::kLargest));
  put(block.slow_parting, soft.slow_parting * units.per_length);
  // By the rounded mass, so that packing a stored load gives back the very bits that it came from.
  const double per_force = 1 / (block.mass[lane] * units.force);
  put(block.normal_force, contact.load.normal_force * per_force);
  put(block.tangent_force, contact.load.tangent_force * per_force);

  put(start.touching, (radius_a + radius_b) * units.per_length);
  put(start.most_recovery, soft.most_recovery * units.per_length);
  put(start.spare, soft.spare);
  put(start.bounce_speed, contact.bounce_speed_in(interval, units.time) * units.per_speed);
}

}  // namespace

/// Calls `work(group)` for each. No other thread is then at work on that group's bodies, and no
/// group of a partition's bodies comes after the partition's own.
template <typename Work>
void WideSolver::for_each_group(const Interval& interval, const Work& work) {
  ++round_;
  work(groups_.size() - 1);
  interval.workers.for_each(bodies.partitions(), bodies.count(), [&](std::size_t partition) {
    const std::size_t end = std::min(partition + 1, bodies.partitions() - 1);
    for (std::size_t boundary = partition == 0 ? 0 : partition - 1; boundary < end; ++boundary) {
      groups_[2 * boundary + 1].as_boundary.run(round_, [&] { work(2 * boundary + 1); });
    }
    work(2 * partition);
  });
}

void WideSolver::pack(const Interval& interval, std::span<Contact> settled) {
  refit(listed_, settled.size());
  for (std::size_t at = 0; at < settled.size(); ++at) listed_[at] = &settled[at];
  pack(interval, listed_);
}

void WideSolver::pack(const Interval& interval, std::span<Contact* const> contacts) {
  arena_->reset();
  groups_ = arena_->take<Group>(2 * bodies.partitions());
  for (Group& group : groups_) restart_all(*arena_, group.contacts, group.driven);
  for (Contact* const contact : contacts)
    groups_[group_of(contact->pair)].contacts.push_back(contact);

  refit(colors_used_, bodies.spare_place(0));
  for_each_group(interval, [&](std::size_t group) {
    const std::span<std::uint64_t> colors = colors_used_;
    std::ranges::fill(group + 1 == groups_.size()
                          ? colors
                          : colors.subspan(group * bodies.band_size(), 2 * bodies.band_size()),
                      0);
    seat(groups_[group], bodies.spare_place(group));
    fill(interval, groups_[group]);
  });
}

std::size_t WideSolver::group_of(const Pair& pair) const {
  const std::uint32_t first = std::min(bodies.band_of(pair.a), bodies.band_of(pair.b));
  const std::uint32_t second = std::max(bodies.band_of(pair.a), bodies.band_of(pair.b));
  if (second - first > 1) return groups_.size() - 1;
  return first == second ? first / 2 * 2 : first;
}

void WideSolver::begin(const Interval& interval, SolverBodies& guests) {
  for_each_group(interval, [&](std::size_t group) {
    groups_[group].struck.restart(interval.arena);
    resume_wide(groups_[group].blocks, groups_[group].starts.data(), bodies.columns());
  });
  work_ = 0;
  bodies.greet(interval, guests);
}

void WideSolver::seat(Group& group, std::uint32_t spare_place) {
  const auto places_of = [&](std::size_t index) {
    const Pair& pair = group.contacts[index]->pair;
    return std::pair(bodies.place_of(pair.a), bodies.place_of(pair.b));
  };
  group.seats = arena_->take<std::uint32_t>(group.contacts.size());
  group.blocks = arena_->take<WideBlock>(color_pairs<kSeats>(places_of, colors_used_, group.seats));
  group.starts = arena_->take<WideStart>(group.blocks.size());
  group.contact_by_seat.restart(*arena_, group.blocks.size() * kSeats, nullptr);
  for (std::size_t index = 0; index < group.contacts.size(); ++index) {
    group.contact_by_seat[group.seats[index]] = group.contacts[index];
  }
  // Blocks fill up from their first lane.
  for (std::size_t block = 0; block < group.blocks.size(); ++block) {
    if (group.contact_by_seat[(block + 1) * kSeats - 1] != nullptr) continue;
    group.blocks[block] = {};
    group.starts[block] = {};
    group.blocks[block].a.fill(spare_place * WideBlock::kFloatsPerQuad);
    group.blocks[block].b.fill(spare_place * WideBlock::kFloatsPerQuad);
  }
}

void WideSolver::fill(const Interval& interval, Group& group) const {
  const WideUnits units = bodies.units();
  for (std::size_t index = 0; index < group.contacts.size(); ++index) {
    const Contact& contact = *group.contacts[index];
    WideBlock& block = group.blocks[group.seats[index] / kSeats];
    const std::size_t lane = group.seats[index] % kSeats;
    if (lane == 0 && &block != &group.blocks.back()) prefetch_all(&block + 1);
    const std::uint32_t a = bodies.place_of(contact.pair.a);
    const std::uint32_t b = bodies.place_of(contact.pair.b);
    block.a[lane] = a * WideBlock::kFloatsPerQuad;
    block.b[lane] = b * WideBlock::kFloatsPerQuad;
    pack_lane(interval, contact, bodies.origin_at(a) - bodies.origin_at(b), units, lane, block,
              group.starts[group.seats[index] / kSeats]);
    if (block.share_a[lane] == 0 || block.share_b[lane] == 0)
      group.driven.push_back(group.seats[index]);
  }
}

void WideSolver::solve(const Interval& interval, const Kick& kick, double next_kick,
                       SolverBodies& guests, StruckContacts& struck) {
  const double kick_ratio = next_kick / kick.duration;
  const WidePass pass{kick.duration / kick.substep, kSlowRelease * kick.substep / interval.duration,
                      kick.drift > 0};
  bodies.admit(guests);
  for_each_group(interval, [&](std::size_t at) {
    Group& group = groups_[at];
    group.totals = solve_wide(group.blocks, pass, bodies.columns(), group.struck);
    if (at % 2 == 0) bodies.move(interval, at / 2, kick_ratio);
  });
  bodies.dismiss(kick_ratio, guests);
  hand_over(interval, struck);
}

void WideSolver::record(const Interval& interval, const Kick& kick, const SolverBodies& guests) {
  const WideUnits& units = bodies.units();
  const double driven = driver_power(interval, guests) * kick.duration;
  Tally& tally = interval.state.tally;
  tally.added_energy += driven;
  work_ += bodies.power_on_guests(guests) * kick.duration - driven;
  for (const Group& group : groups_) {
    const double heat = group.totals.friction_heat * units.mass * units.speed * units.speed;
    tally.lost.friction += heat;
    work_ += heat;
    tally.virial += group.totals.virial * units.mass * units.speed * units.length / 2;
  }
}

double WideSolver::driver_power(const Interval& interval, const SolverBodies& guests) const {
  double power = 0;
  for (const Group& group : groups_) {
    for (const std::uint32_t seat : group.driven) {
      const WideBlock& block = group.blocks[seat / kSeats];
      const std::size_t lane = seat % kSeats;
      const Pair& pair = group.contact_by_seat[seat]->pair;
      const bool is_a = interval.movers.mover[pair.a].is_driven();
      const Vec2 on_a{block.force_x[lane], block.force_y[lane]};
      const std::uint32_t driver = is_a ? pair.a : pair.b;
      const Twist force{is_a ? -on_a : on_a,
                        block.tangent_force[lane] * interval.movers.path[driver].radius};
      power += block.mass[lane] *
               dot(force, guests.mean_velocities()[interval.movers.mover[driver].slot]);
    }
  }
  return power * bodies.units().force;
}

/// Impacts have failed for a body that collapses, so its contact is left to them only once.
void WideSolver::hand_over(const Interval& interval, StruckContacts& struck) {
  for (Group& group : groups_) {
    for (const std::uint32_t seat : group.struck) {
      const Contact* const contact = group.contact_by_seat[seat];
      const Mover& a = interval.movers.mover[contact->pair.a];
      const Mover& b = interval.movers.mover[contact->pair.b];
      if (a.is_substepped() && b.is_substepped()) struck.push_back(contact);
      if (!a.is_collapsing() && !b.is_collapsing()) continue;
      group.blocks[seat / kSeats].bounce_speed[seat % kSeats] =
          std::numeric_limits<float>::infinity();
    }
    group.struck.clear();
  }
}

double WideSolver::finish(const Interval& interval, const Contact* first_settled) {
  RememberedContact* const remembered = interval.state.contacts.data();
  for_each_group(interval, [&](std::size_t at) {
    const Group& group = groups_[at];
    const WideUnits units = bodies.units();
    for (std::size_t index = 0; index < group.contacts.size(); ++index) {
      const WideBlock& block = group.blocks[group.seats[index] / kSeats];
      const std::size_t lane = group.seats[index] % kSeats;
      const double scale = block.mass[lane] * units.force;
      Contact* const contact = group.contacts[index];
      (first_settled == nullptr ? contact->load : remembered[contact - first_settled].load) =
          ContactLoad::of(block.normal_force[lane] * scale, block.tangent_force[lane] * scale,
                          (block.reach[lane] - block.distance[lane]) * units.length, units.time);
    }
  });
  return work_ + bodies.finish(interval);
}

}  // namespace carom
