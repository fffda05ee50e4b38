#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "base/arena_list.hpp"
#include "base/prefetch.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/free_body_notes.hpp"
#include "wide/wide_bodies.hpp"

namespace carom {

/// What it takes to pack one group's contacts.
struct Packer {
  const Interval& interval;
  const WideBodies& bodies;
  Arena& arena;
  std::span<std::uint64_t> colors_used;  // Scratch, by place.
  std::uint32_t spare_place;             // For unused lanes, and for the ground.
};

/// A lane of a block, to write doubles to.
struct Lane {
  std::size_t index;

  void put(WideBlock::Lanes& field, double value) const {
    field[index] = static_cast<float>(value);
  }
};

/// Contacts of one kind, each in a *seat*, which is block × kLanes + lane.
class Seating {
 public:
  void restart(Arena& arena);
  void add(Contact& contact) { contacts_.push_back(&contact); }
  [[nodiscard]] bool empty() const { return contacts_.empty(); }
  /// After the last kick: tells the FreeBodies of what note_contacts() has summed.
  void tell_of_contacts(const Interval& interval);

 protected:
  static constexpr std::size_t kSeats = WideBlock::kLanes;

  /// Makes the blocks, and sets what every WideBlock has. For the rest it calls
  /// `fill(contact, offset, lane, block, start)`, with the offset between the bodies' origins.
  template <typename Block, typename Start, typename Fill>
  void pack(const Packer& packer, std::span<Block>& blocks, std::span<Start>& starts,
            const Fill& fill) {
    blocks = packer.arena.take<Block>(seat(packer));
    starts = packer.arena.take<Start>(blocks.size());
    // Blocks fill up from their first lane.
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      if (by_seat_[(block + 1) * kSeats - 1] != nullptr) continue;
      blocks[block] = {};
      starts[block] = {};
      blocks[block].a.fill(packer.spare_place * WideBlock::kFloatsPerQuad);
      blocks[block].b = blocks[block].a;
    }
    for (std::size_t index = 0; index < contacts_.size(); ++index) {
      Block& block = blocks[seats_[index] / kSeats];
      const Lane lane{seats_[index] % kSeats};
      if (lane.index == 0 && &block != &blocks.back()) prefetch_all(&block + 1);
      const Contact& contact = *contacts_[index];
      fill(contact, fill_pair(packer, contact, lane, block), lane, block,
           starts[seats_[index] / kSeats]);
      if (contact.kind == Contact::Kind::kBodies &&
          (block.share_a[lane.index] == 0 || block.share_b[lane.index] == 0))
        driven_.push_back(seats_[index]);
    }
  }

  /// Passes on what a kernel listed in `struck_`. Impacts have failed for a body that collapses, so
  /// its contact is left to them only once: after that, no speed makes its lane bounce.
  template <typename Block>
  void hand_over(const Interval& interval, StruckContacts& struck, std::span<Block> blocks) {
    for (const std::uint32_t seat : struck_) {
      bool are_substepped = true;
      by_seat_[seat]->for_each_mover(interval, [&](std::uint32_t mover) {
        are_substepped = are_substepped && interval.movers.mover[mover].is_substepped();
        if (interval.movers.mover[mover].is_collapsing())
          blocks[seat / kSeats].bounce_speed[seat % kSeats] =
              std::numeric_limits<float>::infinity();
      });
      if (are_substepped) struck.push_back(by_seat_[seat]);
    }
    struck_.clear();
  }

  /// That of the driven bodies. `load_at(block, lane)` gives the force on the first body, and the
  /// same force's moments about the rims of each.
  template <typename LoadAt>
  [[nodiscard]] double driver_power(const Interval& interval, const SolverBodies& guests,
                                    const LoadAt& load_at) const {
    double power = 0;
    for (const std::uint32_t seat : driven_) {
      const Pair& pair = by_seat_[seat]->pair;
      const auto [force, on_rim_a, on_rim_b] = load_at(seat / kSeats, seat % kSeats);
      const bool is_a = interval.movers.mover[pair.a].is_driven();
      const std::uint32_t driver = is_a ? pair.a : pair.b;
      const Twist load{force, (is_a ? on_rim_a : on_rim_b) * interval.movers.path[driver].radius};
      power +=
          dot(load, guests.mean_velocities()[interval.movers.mover[driver].slot]) * (is_a ? -1 : 1);
    }
    return power;
  }

  /// What a contact that has a body whose forces are measured has given in this interval.
  struct MeasuredSeat {
    std::uint32_t seat = 0;
    Vec2 impulse{};
    double along = 0;
    // Each times the impulse along the normal.
    Vec2 normals{};
    Vec2 arms_a{};
    Vec2 arms_b{};

    void add(const PairImpulse& blow) {
      impulse += blow.normal * blow.along + perpendicular(blow.normal) * blow.across;
      along += blow.along;
      normals += blow.normal * blow.along;
      arms_a += blow.arm_a * blow.along;
      arms_b += blow.arm_b * blow.along;
    }
  };

  std::span<MeasuredSeat> measured_seats(const Interval& interval);

  struct LaneLoad {
    Vec2 force;
    double on_rim_a;
    double on_rim_b;
  };

  // NOLINTBEGIN(readability-identifier-naming): they are as good as private.
  ArenaList<Contact*> contacts_;
  std::span<std::uint32_t> seats_;  // For each contact.
  ArenaList<const Contact*> by_seat_;
  ArenaList<std::uint32_t> struck_;  // Seats. It is in the interval's arena.
                                     // NOLINTEND(readability-identifier-naming)

 private:
  /// Returns how many blocks it takes.
  std::size_t seat(const Packer& packer);

  [[gnu::always_inline]] static Vec2 fill_pair(const Packer& packer, const Contact& contact,
                                               const Lane& lane, WideBlock& block) {
    const WideBodies& bodies = packer.bodies;
    const bool is_support = contact.kind == Contact::Kind::kSurface;
    const std::uint32_t a = bodies.place_of(contact.pair.a);
    const std::uint32_t b = is_support ? packer.spare_place : bodies.place_of(contact.pair.b);
    static constexpr WideBodies::Member kGroundMember;
    const WideBodies::Member& first = bodies.member_at(a);
    const WideBodies::Member& second = is_support ? kGroundMember : bodies.member_at(b);
    const double mass = 1 / (first.inverse_mass + second.inverse_mass);
    block.a[lane.index] = a * WideBlock::kFloatsPerQuad;
    block.b[lane.index] = b * WideBlock::kFloatsPerQuad;
    lane.put(block.mass, mass * bodies.units().per_mass);
    lane.put(block.share_a, first.inverse_mass * mass);
    lane.put(block.share_b, second.inverse_mass * mass);
    lane.put(block.rim_share_a, first.inverse_rim_mass * mass);
    lane.put(block.rim_share_b, second.inverse_rim_mass * mass);
    const Wrapping& wrapping = packer.interval.wrapping;
    const Vec2 offset = is_support ? Vec2{} : first.origin - second.origin;
    return wrapping.is_on() ? offset - wrapping.offset(contact.pair.image) : offset;
  }

  ArenaList<std::uint32_t> driven_;  // Seats.
  ArenaList<MeasuredSeat> measured_;
  std::uint64_t measured_revision_ = 0;  // Of the FreeBodies, as that was listed.
};

/// Where contacts leave their loads: with themselves, or for settled ones in State::contacts.
class LoadHomes {
 public:
  LoadHomes() = default;
  /// `remembered` has an entry for each settled contact, and then one for each second point.
  LoadHomes(const SettledContacts& settled, RememberedContact* remembered)
      : settled_(settled), remembered_(remembered) {}

  [[nodiscard]] ContactLoad& first(Contact& contact) const {
    if (remembered_ == nullptr) return contact.load;
    return remembered_[&contact - settled_.contacts.data()].load;
  }
  [[nodiscard]] ContactLoad& second(Contact& contact) const {
    if (remembered_ == nullptr) return *contact.second_load();
    return (remembered_ + settled_.contacts.size())[contact.second - settled_.second_loads].load;
  }

 private:
  SettledContacts settled_;
  RememberedContact* remembered_ = nullptr;
};

}  // namespace carom
