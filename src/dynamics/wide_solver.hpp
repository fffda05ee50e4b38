#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "base/once.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/solver_bodies.hpp"
#include "dynamics/substep_force.hpp"
#include "dynamics/wide_bodies.hpp"
#include "dynamics/wide_kernel.hpp"

namespace carom {

/// Whether a mover is a disc whose surface has nothing but a restitution and one friction.
inline bool fits_wide_solver(const Interval& interval, std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  return !body.shaped && body.material.static_friction + body.material.rolling_resistance == 0 &&
         !interval.traits_of(mover).has_special_surface();
}

/// The soft contacts of a large batch, packed into blocks of single precision.
/// They give by a hundredth of a radius anyway, and it halves the time of a substep.
///
/// They come in groups. Group g joins bodies in bands g and g + 1, so the even ones are within
/// partitions, and the odd ones are the *boundaries* between them. The last group has all other
/// contacts. It is solved first, and each boundary before both of its partitions. Threads may then
/// take partitions in any order.
class WideSolver {
 public:
  /// Below this many contacts, packing them costs more than it saves. Tethered bodies are guests,
  /// which are copied in every kick and keep their momentum only to single precision.
  static constexpr std::size_t fewest_contacts(bool any_tethered) {
    return any_tethered ? 256 : 80;
  }

  WideBodies bodies;

  /// For `bodies` that are loaded. Settled contacts need only be packed once in their cached
  /// island.
  void pack(const Interval& interval, std::span<Contact* const> contacts);
  void pack(const Interval& interval, std::span<Contact> settled);
  /// Before the first kick. Adds the remembered forces to the guests' accelerations.
  void begin(const Interval& interval, SolverBodies& guests);
  /// Corrects the guests' velocities. The other bodies get their whole kick, and then move through
  /// the substep, if `next_kick` seconds are to follow it.
  void solve(const Interval& interval, const Kick& kick, double next_kick, SolverBodies& guests,
             StruckContacts& struck);
  /// Once the guests' velocities are final.
  void record(const Interval& interval, const Kick& kick, const SolverBodies& guests);
  /// Gives the bodies their final paths, and the contacts their new loads. If they are settled
  /// ones, from `first_settled` on, the loads go straight to the same places in State::contacts.
  /// Returns the work done along the normals.
  double finish(const Interval& interval, const Contact* first_settled);

 private:
  struct Group {
    ArenaList<Contact*> contacts;
    std::span<std::uint32_t> seats;  // For each contact: block × kLanes + lane.
    std::span<WideBlock> blocks;
    std::span<WideStart> starts;  // For each block.
    ArenaList<const Contact*> contact_by_seat;
    ArenaList<std::uint32_t> driven;  // Seats.
    // What changes in every kick is in cache lines of its own.
    Once as_boundary;
    WideTotals totals;
    ArenaList<std::uint32_t> struck;  // Seats.
  };

  template <typename Work>
  void for_each_group(const Interval& interval, const Work& work);
  [[nodiscard]] std::size_t group_of(const Pair& pair) const;
  void seat(Group& group, std::uint32_t spare_place);
  void fill(const Interval& interval, Group& group) const;
  void hand_over(const Interval& interval, StruckContacts& struck);
  [[nodiscard]] double driver_power(const Interval& interval, const SolverBodies& guests) const;

  std::unique_ptr<Arena> arena_ =
      std::make_unique<Arena>();  // Reset by pack(), not by each interval.
  std::span<Group> groups_;
  double work_ = 0;  // In this interval: on the guests, less that of friction and of drivers.
  std::uint64_t round_ = 0;  // Of work on all groups.
  std::vector<Contact*> listed_;
  std::vector<std::uint64_t> colors_used_;  // For each place.
};

}  // namespace carom
