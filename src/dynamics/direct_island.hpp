#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/direct_solver.hpp"
#include "dynamics/rigid_contact.hpp"
#include "dynamics/solver_bodies.hpp"
#include "joints/rods.hpp"

namespace carom {

/// Bodies that rods and rigid contacts join. All of their rows are solved at once in each kick, so
/// none can work against another.
class DirectIsland {
 public:
  struct Parts {
    ArenaList<Contact*> with_surfaces;
    ArenaList<Contact*> between_bodies;
    ArenaList<LinkPair*> on_links;
    ArenaList<const Articulation*> articulations;

    void restart(Arena& arena) {
      restart_all(arena, with_surfaces, between_bodies, on_links, articulations);
    }
  };
  Parts parts;

  explicit DirectIsland(Arena& arena);
  /// Takes up the parts. Also adds their remembered forces to the slots' accelerations.
  void load(const Interval& interval, double substep, BodyGatherer& gatherer, SolverBodies& slots);
  /// Books the kick too. Returns the work done on the slots.
  double solve(const Interval& interval, const Kick& kick, SolverBodies& slots,
               StruckPairs& struck);
  void store(const Interval& interval, ContactMemory& memory) const;

  [[nodiscard]] Rods& rods() { return rods_; }
  /// Whether it is undoing an overlap.
  [[nodiscard]] bool recovers() const { return recovers_; }
  /// A node of a cloth among its bodies, or Movers::kNone.
  [[nodiscard]] std::uint32_t cloth_node() const { return cloth_node_; }

 private:
  /// A body of the solver, in the batch.
  struct Member {
    std::uint32_t slot = 0;
    double radius = 1;
    Twist acceleration{};  // From the rows, over the last kick.
    Twist recovery{};      // A velocity that only changes its position, to undo overlap.
  };
  /// Of the rows in a kick.
  struct Work {
    double on_slots = 0;
    double by_drivers = 0;
    double lossless = 0;  // Of rods, and of contacts that do not damp.
    Energy::Lost lost;
  };

  void linearize(double duration);
  void plan_recovery(const Interval& interval);
  void recover(const Interval& interval, const Kick& kick, SolverBodies& slots) const;
  void read(const Kick& kick, const SolverBodies& slots);
  bool converge(const Kick& kick, Rod::Aim aim);
  Work measure_work(const Kick& kick);
  void write(const Kick& kick, SolverBodies& slots);

  DirectSolver solver_;
  ArenaList<Member> members_;  // By body.
  ArenaList<RigidContact> contacts_;
  Rods rods_;
  KickColumns columns_;
  ArenaList<Twist> mean_;  // Scratch.
  std::uint32_t cloth_node_ = Movers::kNone;
  bool recovers_ = false;
};

}  // namespace carom
