#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_list.hpp"
#include "cloth/cloths.hpp"
#include "dynamics/blocks.hpp"
#include "dynamics/contact_sweep.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/leash.hpp"
#include "dynamics/soft_sweep.hpp"
#include "dynamics/solver_bodies.hpp"
#include "dynamics/substep_force.hpp"
#include "wide/wide_solver.hpp"

namespace carom {

/// All of the islands that cut the interval into the same number of substeps, advanced together. It
/// lives in the interval's arena.
///
/// The scheme is leapfrog: half a kick, then drifts and whole kicks in turn, then half a kick.
/// Impacts happen during the drifts. They work on paths, so a body's path is published when an
/// impact may need it, and absorbed again if one changed it.
class Batch {
 public:
  explicit Batch(Arena& arena);

  /// The contacts between the settled bodies of a cached island.
  struct Settled {
    SettledContacts all;
    Arena* packing_arena;  // Null if its wide solver still has them, from the last interval.
  };

  /// Movers, but for settled ones. Once loaded: all but the wide solver's residents.
  ArenaList<std::uint32_t> members;
  ArenaList<Contact*> soft;  // Fit for a wide solver.
  ArenaList<Contact*> other_soft;
  ArenaList<Contact*> rigid;  // In the order that a Block takes.
  ArenaList<const Articulation*> articulations;
  ArenaList<const Articulation*> cloths;
  ArenaList<const Articulation*> hinged;
  std::size_t manifolds = 0;  // Among `soft`.
  bool any_piled = false;
  bool any_tethered = false;
  bool is_inelastic = false;  // Some soft contact damps.
  std::optional<Settled> settled;
  /// Lent to it if it wants one.
  WideSolver* wide = nullptr;

  [[nodiscard]] bool wants_wide() const {
    return settled || any_piled || manifolds >= WideSolver::kFewestManifolds ||
           soft.size() - 2 * manifolds >= WideSolver::fewest_contacts(any_tethered);
  }
  /// Takes up the lists above, and those of the forces that act on its members.
  void load(const Interval& interval, std::uint8_t rung, const WideScale& scale,
            std::span<SubstepForce* const> forces, Blocks::Scratch& scratch);
  /// Kicks the bodies, and sets them on their way through the next substep.
  void begin_substep(const Interval& interval);
  /// After the last substep: gives the bodies their final paths, and the contacts their loads.
  void finish(const Interval& interval);

  /// Does nothing if the path is already that of this substep.
  void publish(const Interval& interval, std::uint32_t mover);
  void absorb(const Interval& interval, std::uint32_t mover);
  /// The change that impacts made to a published path, which has yet to be absorbed.
  [[nodiscard]] Twist velocity_change(const Interval& interval, std::uint32_t mover) const;
  /// Of unit length, as of the end of the substep, for two bodies of this batch.
  [[nodiscard]] Vec2 direction_between(const Interval& interval, const Pair& pair) const;
  /// Publishes the mover now, and in each substep to come.
  void expose(const Interval& interval, std::uint32_t mover);
  /// Lets the mover go on from its published path, in free flight.
  void release(const Interval& interval, std::uint32_t mover);

  /// As a substep begins, for the members whose paths are not published.
  void add_waypoints(const Interval& interval, double now);

  /// Stops a tethered mover where its path starts, until the substep ends.
  void pause(const Interval& interval, std::uint32_t mover);

  [[nodiscard]] std::span<Block> blocks() { return blocks_.all(); }
  [[nodiscard]] bool has_wide() const { return wide != nullptr; }

  /// Some may have been released since.
  [[nodiscard]] std::span<const std::uint32_t> exposed() const { return exposed_; }
  /// In this substep. None is on a link.
  [[nodiscard]] std::span<const Contact* const> struck() const { return struck_; }
  /// Likewise, the ties of hinged articulations.
  [[nodiscard]] std::span<const std::uint32_t> struck_limits() const {
    return has_wide() ? wide->struck_limits() : std::span<const std::uint32_t>{};
  }
  [[nodiscard]] bool is_in_last_substep() const { return substeps_begun_ == substeps_; }
  [[nodiscard]] double substep_end() const { return substep_end_; }

 private:
  /// The range of a body that needs no watching here, since its exits are predicted from its path.
  static constexpr double kAnywhere = kNever;

  /// An impact, in a substep that forces act on.
  struct Kink {
    std::uint32_t slot;
    Twist change;        // In velocity.
    RigidBody before{};  // Scratch.
  };

  void look_for_strays(const Interval& interval);
  [[nodiscard]] std::size_t span_of_wide_contacts() const;
  void move_into_wide(const Interval& interval, const WideScale& scale);
  void load_soft_contacts(const Interval& interval);
  [[nodiscard]] bool is_resident(const Mover& body) const {
    return (body.hinged || !body.articulated) && body.slot >= bodies_.count();
  }
  [[nodiscard]] SubstepMotion motion_of(const Interval& interval, std::uint32_t mover) const;
  /// Through the substep, with the end of that as its time 0.
  [[nodiscard]] SubstepMotion path_of(const Interval& interval, std::uint32_t mover);
  [[nodiscard]] bool is_jerked(const Mover& body, double radius);
  /// See SubstepForce::deflection_of().
  [[nodiscard]] Vec2 deflection_of(std::uint32_t mover) const;
  void kick(const Interval& interval, const Kick& kick);
  void apply_forces(const Interval& interval, const Kick& kick);
  void solve_cloths(const Interval& interval, const Kick& kick);
  void owe(const Interval& interval, const Mover& body, double energy);

  std::uint8_t rung_ = 0;
  int substeps_ = 0;
  int substeps_begun_ = 0;
  double substep_ = 0;
  double substep_end_ = 0;
  SolverBodies bodies_;
  Cloths cloths_;
  SoftSweep soft_;  // Those that are not in the wide solver.
  Blocks blocks_;
  ContactSweep supports_;  // The contacts with surfaces that are in no block.
  ArenaList<SubstepForce*> forces_;
  ArenaList<Kink> kinks_;       // In this substep.
  ArenaList<Envelope> ranges_;  // Where each slot's centre may go.
  ArenaList<Leash> leashes_;    // For each member, unless the world has only discs.
  // For each slot, and then each place in the wide solver: which substep, counted from 1, its path
  // is for.
  ArenaList<int> published_;
  ArenaList<std::uint32_t> exposed_;
  ArenaList<std::uint32_t> paused_;  // In this interval.
  std::size_t resumed_ = 0;          // How many of those.
  StruckContacts struck_;
};

}  // namespace carom
