#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/leash.hpp"
#include "dynamics/solver_bodies.hpp"
#include "wide/wide_block.hpp"
#include "wide/wide_units.hpp"

namespace carom {

inline Vec2 linear_of(const Quad& quad) { return {quad.x, quad.y}; }

/// The bodies that a WideSolver's contacts join, each in a *place*. Most are *residents*, which
/// nothing else acts on, and which are kept here alone. A *guest* has a slot in the batch's
/// SolverBodies, and is copied in and out for each kick.
///
/// Places come in partitions that one thread can work on within its own cache. They are in the
/// movers' order, so a partition is a strip of space. It is made of two *bands*. It all lives
/// in the interval's arena.
class WideBodies {
 public:
  struct Member {
    Vec2 origin;  // Where it began the interval, or its anchor if it is settled.
    double inverse_mass = 0;
    double inverse_rim_mass = 0;  // Of the mass that resists a push along its rim.
    std::uint32_t mover = 0;
    bool is_resident = false;
    bool has_left = false;
    bool roams = false;  // Its exits from its envelope are predicted.
  };

  struct Stray {
    std::uint32_t mover;
    bool is_off_leash;  // If not, it has only left its envelope.
  };

  /// Gives a place to each of `movers`, which all lean on others. The partitions depend on `room`,
  /// which is at least their number, so that settled bodies keep their places among any others.
  void load(const Interval& interval, std::span<const std::uint32_t> movers, std::size_t room,
            std::size_t narrowest_band, const WideUnits& units);

  // These two append to a list of movers.
  void list_guests(ArenaList<std::uint32_t>& movers) const;
  void list_exposed_residents(ArenaList<std::uint32_t>& movers) const;

  /// Finds the guests' slots, and adds what contacts put in their guesses to their accelerations.
  void greet(const Interval& interval, SolverBodies& guests);
  void admit(const SolverBodies& guests);
  /// Ends a kick. Moves the bodies too, unless the next kick is 0 times as long.
  void move(const Interval& interval, std::size_t partition, double kick_ratio);
  void dismiss(double kick_ratio, SolverBodies& guests);
  [[nodiscard]] double power_on_guests(const SolverBodies& guests) const;

  // For residents.
  [[nodiscard]] SubstepMotion motion_of(const Interval& interval, std::uint32_t mover) const;
  void set_motion(const Interval& interval, std::uint32_t mover, const SubstepMotion& motion);
  /// Stops watching whether it leaves its envelope.
  void let_roam(const Interval& interval, std::uint32_t mover);
  /// Parks it far away, where its contacts let go. This one is for guests too.
  void abandon(const Interval& interval, std::uint32_t mover);
  /// Calls `visit(stray)` for each that the present substep takes too far.
  template <typename Visit>
  void for_each_stray(const Visit& visit) const {
    for (const Partition& partition : partitions_) {
      for (const Stray& stray : partition.strays) visit(stray);
    }
  }
  /// After the last kick: gives residents their final paths. Returns the work that contacts did on
  /// them in the interval.
  double finish(const Interval& interval, bool is_supported);

  // For any of them, within a kick.
  [[nodiscard]] SubstepMotion guessed_motion_of(const Interval& interval,
                                                std::uint32_t mover) const;
  [[nodiscard]] bool has_left(std::uint32_t mover) const {
    return members_[place_of(mover)].has_left;
  }

  [[nodiscard]] const WideUnits& units() const { return units_; }
  [[nodiscard]] WideColumns columns() {
    return {position_.data(), velocity_.data(), guess_.data(),
            range_.data(),    frames_.data(),   hulls_.data()};
  }
  [[nodiscard]] std::size_t count() const { return members_.size(); }
  [[nodiscard]] std::size_t partitions() const { return partitions_.size(); }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t mover) const { return seats_[mover].place; }
  [[nodiscard]] std::uint32_t band_of(std::uint32_t mover) const { return seats_[mover].band; }
  [[nodiscard]] std::size_t band_size() const { return partition_size_ / 2; }
  [[nodiscard]] const Member& member_at(std::uint32_t place) const { return members_[place]; }
  /// A place of no body, for unused lanes. There is one for each band.
  [[nodiscard]] std::uint32_t spare_place(std::size_t band) const;

 private:
  struct Seat {
    std::uint32_t place;
    std::uint32_t band;
  };

  struct Guest {
    std::uint32_t place;
    std::uint32_t slot;
    double radius;
    Quad admitted;       // Its velocity.
    Twist acceleration;  // From its contacts here, over the last kick.
  };
  /// What only contacts and impacts change: that of free fall is taken out.
  struct Holdings {
    double energy = 0;
    Vec2 momentum;

    void add(const Holdings& other, double sign) {
      energy += other.energy * sign;
      momentum += other.momentum * sign;
    }
  };
  /// What single precision took off the velocity that an impact gave, which the path still has.
  struct Rounding {
    Vec2 velocity;
    int kick = -1;  // After which it came.
  };
  struct alignas(64) Partition {
    ArenaList<std::uint32_t> guests;   // Places.
    ArenaList<std::uint32_t> exposed;  // Movers: those of its residents that began so.
    ArenaList<std::uint32_t> far;      // Places: see move_wide().
    ArenaList<Stray> strays;
    Holdings gained;  // By its residents, in the interval.
    double mass = 0;  // Of those that stayed.
  };

  void load_partition(const Interval& interval, std::span<const std::uint32_t> movers,
                      std::size_t partition);
  void finish_partition(const Interval& interval, std::size_t partition);
  void load_shape(const Interval& interval, std::uint32_t place);
  void set_range(const Interval& interval, std::uint32_t place);
  void look_at(const Interval& interval, std::uint32_t place, ArenaList<Stray>& strays);
  void note_path_before_impact(const Interval& interval, std::uint32_t mover);
  [[nodiscard]] std::span<const Member> members_of(std::size_t partition) const;
  [[nodiscard]] Holdings holdings_of(const Interval& interval, std::uint32_t mover,
                                     double substeps_ago) const;

  WideUnits units_;
  double next_kick_ = 0;  // In substeps.
  double kicked_ = 0;     // The same: all kicks so far.
  int kicks_ = 0;
  Holdings from_impacts_;
  Vec2 to_guests_;                 // The momentum that its contacts gave them.
  ArenaList<Rounding> roundings_;  // By place.
  ArenaList<Member> members_;      // By place.
  ArenaList<Guest> guests_;
  ArenaList<Seat> seats_;  // By mover.
  ArenaList<Quad> position_, velocity_, guess_, range_;
  ArenaList<WideFrame> frames_;
  // These two are empty in a world of discs.
  ArenaList<const Hull*> hulls_;
  ArenaList<Leash> leashes_;
  std::span<Partition> partitions_;
  std::size_t partition_size_ = 0;
};

}  // namespace carom
