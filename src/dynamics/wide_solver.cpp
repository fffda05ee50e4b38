#include "dynamics/wide_solver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "dynamics/contact_terms.hpp"
#include "dynamics/seating.hpp"

namespace carom {
namespace {

constexpr std::size_t kSeats = WideBlock::kLanes;

[[gnu::always_inline]] inline void pack_terms(const ContactTerms<double>& terms, Vec2 offset,
                                              const ContactLoad& load, const WideUnits& units,
                                              std::size_t lane, WideBlock& block) {
  const auto put = [lane](auto& field, double value) { field[lane] = static_cast<float>(value); };
  auto& to = block.terms;
  put(to.offset_x, (terms.offset_x + offset.x) * units.per_length);
  put(to.offset_y, (terms.offset_y + offset.y) * units.per_length);
  put(to.reach, terms.reach * units.per_length);
  put(to.mass, terms.mass * units.per_mass);
  put(to.share_a, terms.share_a);
  put(to.share_b, terms.share_b);
  put(to.rim_share_a, terms.rim_share_a);
  put(to.rim_share_b, terms.rim_share_b);
  put(to.tangent_share, terms.tangent_share);
  put(to.friction, std::min(terms.friction, WideUnits::kLargest));
  put(to.slow_parting, terms.slow_parting * units.per_length);
  put(to.distance, 0);
  // By the rounded mass, so that packing a stored load gives back the very bits that it came from.
  const double per_force = 1 / (to.mass[lane] * units.force);
  put(to.normal_force, load.normal_force * per_force);
  put(to.tangent_force, load.tangent_force * per_force);
}

[[gnu::always_inline]] inline void pack_rest(const ContactRest<double>& terms, double bounce_speed,
                                             const WideUnits& units, std::size_t lane,
                                             WideRest& rest) {
  rest.terms.touching[lane] = static_cast<float>(terms.touching * units.per_length);
  rest.terms.most_recovery[lane] = static_cast<float>(terms.most_recovery * units.per_length);
  rest.terms.spare[lane] = static_cast<float>(terms.spare);
  rest.bounce_speed[lane] = static_cast<float>(bounce_speed * units.per_speed);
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
    resume_wide(groups_[group].blocks, groups_[group].rests.data(), bodies.columns());
  });
  bodies.greet(interval, guests);
}

void WideSolver::seat(Group& group, std::uint32_t spare_place) {
  const auto places_of = [&](std::size_t index) {
    const Pair& pair = group.contacts[index]->pair;
    return std::pair(bodies.place_of(pair.a), bodies.place_of(pair.b));
  };
  group.seats = arena_->take<std::uint32_t>(group.contacts.size());
  group.blocks = arena_->take<WideBlock>(seat_pairs<kSeats>(places_of, colors_used_, group.seats));
  group.rests = arena_->take<WideRest>(group.blocks.size());
  group.contact_by_seat.restart(*arena_, group.blocks.size() * kSeats, nullptr);
  for (std::size_t index = 0; index < group.contacts.size(); ++index) {
    group.contact_by_seat[group.seats[index]] = group.contacts[index];
  }
  // Blocks fill up from their first lane.
  for (std::size_t block = 0; block < group.blocks.size(); ++block) {
    if (group.contact_by_seat[(block + 1) * kSeats - 1] != nullptr) continue;
    group.blocks[block] = {};
    group.rests[block] = {};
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
    const ContactTerms<double> terms = terms_of(interval, contact, units.time);
    const std::uint32_t a = bodies.place_of(contact.pair.a);
    const std::uint32_t b = bodies.place_of(contact.pair.b);
    block.a[lane] = a * WideBlock::kFloatsPerQuad;
    block.b[lane] = b * WideBlock::kFloatsPerQuad;
    pack_terms(terms, bodies.origin_at(a) - bodies.origin_at(b), contact.load, units, lane, block);
    pack_rest(rest_of(interval, contact), terms.bounce_speed, units, lane,
              group.rests[group.seats[index] / kSeats]);
    if (terms.share_a == 0 || terms.share_b == 0) group.driven.push_back(group.seats[index]);
  }
}

ContactTotals WideSolver::solve(const Interval& interval, ContactPass pass, double next_kick,
                                SolverBodies& guests) {
  const WideUnits& units = bodies.units();
  const double kick_ratio = next_kick / pass.kick;
  pass.kick /= std::exchange(pass.substep, 1);
  pass.is_last = true;

  bodies.admit(guests);
  for_each_group(interval, [&](std::size_t at) {
    Group& group = groups_[at];
    group.totals = solve_wide(group.blocks, pass, bodies.columns(), group.struck);
    if (at % 2 == 0) bodies.move(interval, at / 2, kick_ratio);
  });
  bodies.dismiss(kick_ratio, guests);

  ContactTotals totals;
  const double mass_by_speed = units.mass * units.speed;
  for (const Group& group : groups_) {
    totals.friction_heat += group.totals.friction_heat * mass_by_speed * units.speed;
    totals.virial += group.totals.virial * mass_by_speed * units.length;
  }
  return totals;
}

double WideSolver::driver_power(const Interval& interval, const SolverBodies& guests) const {
  double power = 0;
  for (const Group& group : groups_) {
    for (const std::uint32_t seat : group.driven) {
      const auto& terms = group.blocks[seat / kSeats].terms;
      const std::size_t lane = seat % kSeats;
      const Pair& pair = group.contact_by_seat[seat]->pair;
      const bool is_a = interval.movers.mover[pair.a].is_driven();
      const Vec2 on_a{terms.force_x[lane], terms.force_y[lane]};
      const std::uint32_t driver = is_a ? pair.a : pair.b;
      const Twist force{is_a ? -on_a : on_a,
                        terms.tangent_force[lane] * interval.movers.path[driver].radius};
      power += terms.mass[lane] *
               dot(force, guests.mean_velocities()[interval.movers.mover[driver].slot]);
    }
  }
  return power * bodies.units().force;
}

void WideSolver::take_struck(const Interval& interval, ArenaList<Pair>& pairs) {
  for (Group& group : groups_) {
    for (const std::uint32_t seat : group.struck) {
      if (hand_over(interval, group.contact_by_seat[seat]->pair, pairs)) continue;
      group.blocks[seat / kSeats].terms.bounce_speed[seat % kSeats] =
          std::numeric_limits<float>::infinity();
    }
    group.struck.clear();
  }
}

void WideSolver::store(const Interval& interval, const Contact* first_settled) {
  RememberedContact* const remembered = interval.state.contacts.data();
  for_each_group(interval, [&](std::size_t at) {
    const Group& group = groups_[at];
    const WideUnits units = bodies.units();
    for (std::size_t index = 0; index < group.contacts.size(); ++index) {
      const auto& terms = group.blocks[group.seats[index] / kSeats].terms;
      const std::size_t lane = group.seats[index] % kSeats;
      const double scale = terms.mass[lane] * units.force;
      Contact* const contact = group.contacts[index];
      (first_settled == nullptr ? contact->load : remembered[contact - first_settled].load) =
          ContactLoad::of(terms.normal_force[lane] * scale, terms.tangent_force[lane] * scale,
                          (terms.reach[lane] - terms.distance[lane]) * units.length, units.time);
    }
  });
}

}  // namespace carom
