#include "solve/heap.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/prefetch.hpp"
#include "solve/contact_terms.hpp"
#include "solve/seating.hpp"

namespace carom {
namespace {

constexpr std::size_t kSeats = HeapBlock::kLanes;

[[gnu::always_inline]] inline void pack(const ContactTerms<double>& terms, const HeapUnits& units,
                                        std::size_t lane, HeapBlock& block) {
  const auto put = [lane](auto& field, double value) { field[lane] = static_cast<float>(value); };
  auto& to = block.terms;
  put(to.offset_x, terms.offset_x * units.per_length);
  put(to.offset_y, terms.offset_y * units.per_length);
  put(to.reach, terms.reach * units.per_length);
  put(to.mass, terms.mass * units.per_mass);
  put(to.share_a, terms.share_a);
  put(to.share_b, terms.share_b);
  put(to.rim_share_a, terms.rim_share_a);
  put(to.rim_share_b, terms.rim_share_b);
  put(to.tangent_share, terms.tangent_share);
  put(to.friction, std::min(terms.friction, HeapUnits::kLargest));
  put(to.slow_parting, terms.slow_parting * units.per_length);
  put(to.bounce_speed, terms.bounce_speed * units.per_speed);
  put(to.distance, terms.distance * units.per_length);
  put(to.force_x, terms.force_x * units.per_acceleration);
  put(to.force_y, terms.force_y * units.per_acceleration);
  put(to.tangent_force, terms.tangent_force * units.per_acceleration);
}

}  // namespace

void Heap::load(const Leg& leg, std::span<Contact* const> contacts, SlicedBodies& guests) {
  const std::size_t seams = bodies.tiles();
  if (groups_.size() <= seams) groups_.resize(seams + 1);
  for (Group& group : groups()) group.contacts.clear();
  for (Contact* const contact : contacts) {
    const std::size_t tile = bodies.tile_of(contact->pair.a);
    groups_[tile == bodies.tile_of(contact->pair.b) ? tile : seams].contacts.push_back(contact);
  }

  const ContactPass first_kick{
      .slice = 1, .kick = 0.5, .slow_release = 0, .is_last = false, .may_bounce = false};
  const auto prepare = [&](std::size_t group) {
    seat(groups_[group], bodies.spare_place(group));
    fill(leg, groups_[group]);
    apply_heap_forces(groups_[group].blocks, first_kick, bodies.columns().guess);
  };
  colors_used_.assign(bodies.count(), 0);
  leg.workers.for_each(seams, bodies.count(), prepare);
  std::fill(colors_used_.begin(), colors_used_.end(), 0);
  prepare(seams);
  bodies.greet(leg, guests);
}

void Heap::seat(Group& group, std::uint32_t spare_place) {
  const auto places_of = [&](std::size_t index) {
    const Pair& pair = group.contacts[index]->pair;
    return std::pair(bodies.place_of(pair.a), bodies.place_of(pair.b));
  };
  group.blocks.resize(
      seat_pairs<kSeats>(group.contacts.size(), places_of, colors_used_, group.seats));
  group.contact_by_seat.assign(group.blocks.size() * kSeats, nullptr);
  for (std::size_t index = 0; index < group.contacts.size(); ++index) {
    group.contact_by_seat[group.seats[index]] = group.contacts[index];
  }
  // Blocks fill up from their first lane.
  for (std::size_t block = 0; block < group.blocks.size(); ++block) {
    if (group.contact_by_seat[(block + 1) * kSeats - 1] != nullptr) continue;
    group.blocks[block] = {};
    group.blocks[block].a.fill(spare_place * HeapBlock::kFloatsPerQuad);
    group.blocks[block].b.fill(spare_place * HeapBlock::kFloatsPerQuad);
  }
}

void Heap::fill(const Leg& leg, Group& group) const {
  const HeapUnits units = bodies.units();
  group.driven.clear();
  for (std::size_t index = 0; index < group.contacts.size(); ++index) {
    const Contact& contact = *group.contacts[index];
    HeapBlock& block = group.blocks[group.seats[index] / kSeats];
    const std::size_t lane = group.seats[index] % kSeats;
    if (lane == 0 && &block != &group.blocks.back()) prefetch_all(&block + 1);
    const ContactTerms<double> terms = terms_of(leg, contact, units.time);
    block.a[lane] = bodies.place_of(contact.pair.a) * HeapBlock::kFloatsPerQuad;
    block.b[lane] = bodies.place_of(contact.pair.b) * HeapBlock::kFloatsPerQuad;
    pack(terms, units, lane, block);
    if (terms.share_a == 0 || terms.share_b == 0) group.driven.push_back(group.seats[index]);
  }
}

ContactTotals Heap::solve(const Leg& leg, ContactPass pass, double next_kick,
                          SlicedBodies& guests) {
  const HeapUnits& units = bodies.units();
  const double kick_ratio = next_kick / pass.kick;
  pass.kick /= std::exchange(pass.slice, 1);
  pass.is_last = true;
  const auto solve_group = [&](Group& group) {
    group.totals = solve_heap(group.blocks, pass, bodies.columns(), group.struck);
  };

  bodies.admit(guests);
  solve_group(groups().back());
  leg.workers.for_each(bodies.tiles(), bodies.count(), [&](std::size_t tile) {
    solve_group(groups_[tile]);
    bodies.move(leg, tile, kick_ratio);
  });
  bodies.dismiss(kick_ratio, guests);

  ContactTotals totals;
  const double mass_by_speed = units.mass * units.speed;
  for (const Group& group : groups()) {
    totals.friction_heat += group.totals.friction_heat * mass_by_speed * units.speed;
    totals.virial += group.totals.virial * mass_by_speed * units.length;
  }
  return totals;
}

double Heap::driver_power(const Leg& leg, const SlicedBodies& guests) const {
  double power = 0;
  for (const Group& group : groups()) {
    for (const std::uint32_t seat : group.driven) {
      const auto& terms = group.blocks[seat / kSeats].terms;
      const std::size_t lane = seat % kSeats;
      const Pair& pair = group.contact_by_seat[seat]->pair;
      const bool is_a = leg.movers.mover[pair.a].is_driven();
      const Vec2 on_a{terms.force_x[lane], terms.force_y[lane]};
      power += terms.mass[lane] * guests.power_of(leg.movers.mover[is_a ? pair.a : pair.b].slot,
                                                  is_a ? -on_a : on_a, terms.tangent_force[lane]);
    }
  }
  return power * bodies.units().force();
}

void Heap::take_struck(const Leg& leg, std::vector<Pair>& pairs) {
  for (Group& group : groups()) {
    for (const std::uint32_t seat : group.struck) {
      if (hand_over(leg, group.contact_by_seat[seat]->pair, pairs)) continue;
      group.blocks[seat / kSeats].terms.bounce_speed[seat % kSeats] =
          std::numeric_limits<float>::infinity();
    }
    group.struck.clear();
  }
}

void Heap::store(const Leg& leg) const {
  leg.workers.for_each(groups().size(), bodies.count(), [&](std::size_t at) {
    // The seams come first, to share a thread with the fewest tiles.
    const Group& group = groups_[(at + bodies.tiles()) % groups().size()];
    const HeapUnits units = bodies.units();
    const double force = units.force();
    for (std::size_t index = 0; index < group.contacts.size(); ++index) {
      const auto& terms = group.blocks[group.seats[index] / kSeats].terms;
      const std::size_t lane = group.seats[index] % kSeats;
      const double scale = terms.mass[lane] * force;
      group.contacts[index]->load =
          ContactLoad::of(terms.normal_force[lane] * scale, terms.tangent_force[lane] * scale,
                          (terms.reach[lane] - terms.distance[lane]) * units.length, units.time);
    }
  });
}

}  // namespace carom
