#include "solve/body_contacts.hpp"

#include <algorithm>
#include <utility>

#include "solve/overlap_tolerance.hpp"
#include "solve/seating.hpp"
#include "solve/thresholds.hpp"

namespace carom {
namespace {

// A contact parts slowly if it gives up less than this share of its compression in a step.
constexpr double kSlowRelease = 0.2;
// More passes in each kick make contacts deader, as rigid ones would be. A small batch can afford
// them.
constexpr std::size_t kSpareWork = 256;
constexpr std::size_t kMostPasses = 4;
// The share of a heap's excess overlap that is handed back in each step.
constexpr double kRecovery = 0.1;

Vec2 offset_of(const ContactBlock& block, std::size_t lane, const SlicedBodies& bodies) {
  return bodies.position.linear(block.a[lane]) - bodies.position.linear(block.b[lane]) -
         Vec2{block.offset_x[lane], block.offset_y[lane]};
}

/// Only overlap that force made may push back, so that neither a body born inside another nor a
/// change of stiffness releases energy. In a heap, the rest of it is handed back a little at a
/// time.
double reach_of(const Leg& leg, const Contact& contact, double distance, double slice) {
  const Pair& pair = contact.pair;
  const ContactLoad& load = contact.load;
  const double touching = leg.movers.path[pair.a].radius + leg.movers.path[pair.b].radius;
  const double compression = load.slice > 0 ? load.compression * square(slice / load.slice) : 0;
  const double excess = touching - distance - compression;
  if (excess <= 0) return touching;
  // What the overlap repair is working on is left to it, as it gives no speed.
  if (!is_in_heap(leg, pair) || excess > tolerated_overlap(leg, pair) / 4) {
    return distance + compression;
  }
  const double fall =
      largest_component(leg.movers.free_acceleration(pair.a)) * square(leg.duration) / 2;
  return distance + compression + std::min(kRecovery * excess, fall);
}

}  // namespace

void BodyContacts::load(const Leg& leg, std::span<const Contact* const> contacts, double slice,
                        SlicedBodies& bodies) {
  slice_ = slice;
  slow_release_ = kSlowRelease * slice / leg.duration;
  passes_ =
      static_cast<int>(std::clamp<std::size_t>(kSpareWork / (contacts.size() + 1), 1, kMostPasses));
  wraps_ = leg.wrapping.is_on();
  has_friction_ = false;
  const std::size_t between_tiles = bodies.tiles();
  group_count_ = between_tiles + 1;
  if (groups_.size() < group_count_) groups_.resize(group_count_);
  for (Group& group : groups_) group.contacts.clear();

  for (const Contact* contact : contacts) {
    const Mover& a = leg.movers.mover[contact->pair.a];
    const Mover& b = leg.movers.mover[contact->pair.b];
    const std::size_t tile = a.slot / SlicedBodies::kTile;
    groups_[tile == b.slot / SlicedBodies::kTile ? tile : between_tiles].contacts.push_back(
        contact);
    has_friction_ |= a.material.friction > 0 || b.material.friction > 0;
  }

  const auto pack = [&](std::size_t group) {
    seat(leg, groups_[group], bodies.spare_slot(group));
    fill(leg, groups_[group], bodies);
  };
  colors_used_.assign(bodies.spare_slot(0), 0);
  leg.workers.for_each(between_tiles, colors_used_.size(), pack);
  std::fill(colors_used_.begin(), colors_used_.end(), 0);
  pack(between_tiles);
}

void BodyContacts::seat(const Leg& leg, Group& group, std::uint32_t spare_slot) {
  const auto slots_of = [&](std::size_t index) {
    const Pair& pair = group.contacts[index]->pair;
    return std::pair(leg.movers.mover[pair.a].slot, leg.movers.mover[pair.b].slot);
  };
  const std::size_t blocks = seat_pairs(group.contacts.size(), slots_of, colors_used_, group.seats);
  ContactBlock empty{};
  empty.a.fill(spare_slot);
  empty.b.fill(spare_slot);
  group.blocks.assign(blocks, empty);
  group.contact_by_seat.resize(blocks * kLanes);
}

void BodyContacts::fill(const Leg& leg, Group& group, SlicedBodies& bodies) const {
  group.driven.clear();
  for (std::size_t index = 0; index < group.contacts.size(); ++index) {
    const Contact& contact = *group.contacts[index];
    const Pair& pair = contact.pair;
    const ContactLoad& load = contact.load;
    const Mover& a = leg.movers.mover[pair.a];
    const Mover& b = leg.movers.mover[pair.b];
    ContactBlock& block = group.blocks[group.seats[index] / kLanes];
    const std::size_t lane = group.seats[index] % kLanes;

    group.contact_by_seat[group.seats[index]] = &contact;
    if (a.is_driven() || b.is_driven()) group.driven.push_back(group.seats[index]);
    block.bounce_speed[lane] = contact.bounce_speed_in(leg, slice_);
    block.slow_parting[lane] = contact.fall_speed * slice_;
    block.a[lane] = a.slot;
    block.b[lane] = b.slot;
    block.offset_x[lane] = leg.wrapping.offset(pair.image).x;
    block.offset_y[lane] = leg.wrapping.offset(pair.image).y;
    block.inverse_mass_a[lane] = a.inverse_mass;
    block.inverse_mass_b[lane] = b.inverse_mass;
    block.inverse_rim_mass_a[lane] = a.inverse_rim_mass();
    block.inverse_rim_mass_b[lane] = b.inverse_rim_mass();
    block.normal_mass[lane] = 1 / (a.inverse_mass + b.inverse_mass);
    block.tangent_mass[lane] =
        1 / (a.inverse_mass + b.inverse_mass + a.inverse_rim_mass() + b.inverse_rim_mass());
    block.friction[lane] = combined(a.material, b.material).friction;

    const Vec2 offset = offset_of(block, lane, bodies);
    const double distance = length(offset);
    block.distance[lane] = distance;
    block.reach[lane] = reach_of(leg, contact, distance, slice_);

    if (load.normal_force == 0 || distance == 0) continue;
    const double tangent_force = has_friction_ ? load.tangent_force : 0;
    const Vec2 force =
        (offset * load.normal_force + perpendicular(offset) * tangent_force) / distance;
    block.force_x[lane] = force.x;
    block.force_y[lane] = force.y;
    block.tangent_force[lane] = tangent_force;
    bodies.acceleration.add(a.slot, force * a.inverse_mass, -tangent_force * a.inverse_rim_mass());
    bodies.acceleration.add(b.slot, -force * b.inverse_mass, -tangent_force * b.inverse_rim_mass());
  }
}

ContactTotals BodyContacts::solve(std::size_t group, double kick, bool may_bounce,
                                  SlicedBodies& bodies) {
  if (groups_[group].blocks.empty()) return {};
  ContactPass pass{.position = bodies.position.data(),
                   .velocity = bodies.velocity.data(),
                   .rim_speed = bodies.velocity.rim_data(),
                   .slice = slice_,
                   .kick = kick,
                   .slow_release = slow_release_,
                   .has_friction = has_friction_,
                   .wraps = wraps_,
                   .is_last = false,
                   .struck = may_bounce ? &groups_[group].struck : nullptr};
  for (int earlier = 1; earlier < passes_; ++earlier) solve_contacts(groups_[group].blocks, pass);
  pass.is_last = true;
  return solve_contacts(groups_[group].blocks, pass);
}

double BodyContacts::driver_power(const SlicedBodies& bodies) const {
  double power = 0;
  for (const Group& group : std::span(groups_).first(group_count_)) {
    for (const std::uint32_t seat : group.driven) {
      const ContactBlock& block = group.blocks[seat / kLanes];
      const std::size_t lane = seat % kLanes;
      const bool is_a = block.inverse_mass_a[lane] == 0;
      const std::uint32_t slot = is_a ? block.a[lane] : block.b[lane];
      const Vec2 on_a{block.force_x[lane], block.force_y[lane]};
      power += dot(is_a ? -on_a : on_a, bodies.mean_velocity().linear(slot)) +
               block.tangent_force[lane] * bodies.mean_velocity().rim(slot);
    }
  }
  return power;
}

void BodyContacts::take_struck(const Leg& leg, std::vector<Pair>& pairs) {
  for (Group& group : std::span(groups_).first(group_count_)) {
    for (const std::uint32_t seat : group.struck) {
      const Pair& pair = group.contact_by_seat[seat]->pair;
      const Mover& a = leg.movers.mover[pair.a];
      const Mover& b = leg.movers.mover[pair.b];
      if (a.is_sliced() && b.is_sliced()) pairs.push_back(pair);
      if (a.is_collapsing() || b.is_collapsing()) {
        group.blocks[seat / kLanes].bounce_speed[seat % kLanes] = kNever;
      }
    }
    group.struck.clear();
  }
}

void BodyContacts::store(const Leg& leg, const SlicedBodies& bodies, ContactMemory& memory) const {
  for (const Group& group : std::span(groups_).first(group_count_)) {
    for (std::size_t index = 0; index < group.contacts.size(); ++index) {
      const ContactBlock& block = group.blocks[group.seats[index] / kLanes];
      const std::size_t lane = group.seats[index] % kLanes;
      const Vec2 force{block.force_x[lane], block.force_y[lane]};
      if (force == Vec2{}) continue;

      const Pair& pair = group.contacts[index]->pair;
      const Vec2 offset = offset_of(block, lane, bodies);
      const double distance = length(offset);
      memory.note(ContactMemory::key_of_bodies(leg, pair),
                  {dot(force, offset) / distance, block.tangent_force[lane],
                   std::max(block.reach[lane] - distance, 0.0), slice_});

      leg.movers.mover[pair.a].crowding = leg.movers.mover[pair.b].crowding = kCrowded;
    }
  }
}

}  // namespace carom
