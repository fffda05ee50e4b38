#pragma once

#include <cstddef>
#include <cstdint>

#include <span>

#include "base/arena_list.hpp"
#include "base/once.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/solver_bodies.hpp"
#include "dynamics/substep_force.hpp"
#include "wide/wide_bodies.hpp"
#include "wide/wide_discs.hpp"
#include "wide/wide_hinges.hpp"
#include "wide/wide_manifolds.hpp"

namespace carom {

/// The soft contacts of a large batch and its supports, packed into blocks of single precision.
/// They give by a hundredth of a radius anyway, and it halves the time of a substep.
///
/// They come in groups. Group g joins bodies in bands g and g + 1, so the even ones are within
/// partitions, and the odd ones are the *boundaries* between them. The last group has all other
/// contacts. It is solved first, and each boundary before both of its partitions. Threads may then
/// take partitions in any order.
class WideSolver {
 public:
  /// Below this many contacts between discs, packing them costs more than it saves. Tethered bodies
  /// are guests, which are copied in every kick .
  static constexpr std::size_t fewest_contacts(bool any_tethered) {
    return any_tethered ? 256 : 80;
  }
  /// Each of these saves far more.
  static constexpr std::size_t kFewestManifolds = 32;

  WideBodies bodies;

  // For `bodies` that are loaded.
  /// After pack(), once in a cached island. It resets the arena, which must last as long.
  void pack_settled(const Interval& interval, const SettledContacts& settled, Arena& arena);
  void pack(const Interval& interval, std::span<Contact* const> contacts,
            std::span<const Articulation* const> hinged);
  /// Before the first kick. Adds the remembered forces to the guests' accelerations.
  void begin(const Interval& interval, SolverBodies& guests);
  /// Corrects the guests' velocities. The other bodies get their whole kick, and then move through
  /// the substep, if `next_kick` seconds are to follow it.
  void solve(const Interval& interval, const Kick& kick, double next_kick, SolverBodies& guests,
             StruckContacts& struck);
  /// The ties whose limits that left to the impact loop.
  [[nodiscard]] std::span<const std::uint32_t> struck_limits() const { return hinges_.struck(); }
  /// Once the guests' velocities are final.
  void record(const Interval& interval, const Kick& kick, const SolverBodies& guests);
  /// Gives the bodies their final paths, and the contacts their new loads. Those of settled ones go
  /// straight to State::contacts. Returns the work done along the normals.
  double finish(const Interval& interval);

 private:
  /// Of one group, in the order that they are solved in.
  struct Contacts {
    WideDiscs discs;
    WideManifolds hulls{WideManifolds::Kind::kHulls};
    WideManifolds far_hulls{WideManifolds::Kind::kFarHulls};
    WideManifolds parts{WideManifolds::Kind::kParts};
    WideManifolds supports{WideManifolds::Kind::kSupports};

    void restart(Arena& arena);
    void add(Contact& contact);
    template <typename Visit>
    void for_each_kind(const Visit& visit) {
      if (!discs.empty()) visit(discs);
      for (WideManifolds* const kind : {&far_hulls, &hulls, &parts, &supports}) {
        if (!kind->empty()) visit(*kind);
      }
    }
  };

  /// What changes in every kick is in cache lines of its own.
  struct Group {
    Once as_boundary;
    WideTotals totals;
    Contacts others;  // Than settled ones.
  };

  template <typename Work>
  void for_each_group(const Interval& interval, const Work& work);
  template <typename Visit>
  void for_each_kind(std::size_t group, const Visit& visit);
  [[nodiscard]] std::size_t group_of(const Contact& contact) const;
  void pack(const Interval& interval, Arena& arena, std::size_t group, Contacts& contacts);

  std::span<Group> groups_;  // In the interval's arena.
  WideHinges hinges_;        // They come before all groups.
  SettledContacts settled_;
  std::span<Contacts> settled_groups_;

  double work_ = 0;  // In this interval: on the guests, less that of friction and of drivers.
  std::uint64_t round_ = 0;               // Of work on all groups.
  std::span<std::uint64_t> colors_used_;  // For each place.
};

}  // namespace carom
