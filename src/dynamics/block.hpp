#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/contact_rows.hpp"
#include "dynamics/direct_solver.hpp"
#include "dynamics/solver_bodies.hpp"
#include "joints/linkage.hpp"

namespace carom {

/// The rigid contacts, rods and joints that share bodies: one block of a batch's matrix. All of its
/// rows are solved at once in each kick, so none can work against another.
class Block {
 public:
  /// Those with surfaces come first, and so have the last word: no load presses a body through a
  /// wall.
  ArenaList<Contact*> contacts;
  ArenaList<const Articulation*> articulations;

  explicit Block(Arena& arena);

  /// Takes up those lists. Also adds their remembered forces to the slots' accelerations.
  void load(const Interval& interval, double substep, BodyGatherer& gatherer, SolverBodies& slots);
  /// Books the kick too.
  void solve(const Interval& interval, const Kick& kick, SolverBodies& slots,
             StruckContacts& struck);

  /// Gives the nodes of cloth that its joints hold their last accelerations, for `duration`.
  void impel_cloth(double duration, SolverBodies& slots) const;

  [[nodiscard]] Linkage& linkage() { return linkage_; }
  /// Whether it is undoing an overlap.
  [[nodiscard]] bool recovers() const { return recovers_; }
  /// A node of a cloth among its bodies, or Movers::kNone.
  [[nodiscard]] std::uint32_t cloth_node() const { return cloth_node_; }

 private:
  /// A body of the solver, in the batch.
  struct Member {
    std::uint32_t slot = 0;
    std::uint32_t mover = Movers::kNone;
    double radius = 1;
    Twist acceleration{};      // From the rows, over the last kick.
    Twist recovery{};          // A velocity that only changes its position, to undo overlap.
    bool is_resisted = false;  // Stiffly.
    bool in_cloth = false;
  };
  void plan_recovery(const Interval& interval);
  void recover(const Interval& interval, const Kick& kick, SolverBodies& slots) const;
  void read(const Kick& kick, const SolverBodies& slots);
  void settle(const Kick& kick);
  bool converge(const Kick& kick, Aim aim);
  void loosen_tolerances(const Kick& kick);
  [[nodiscard]] bool explodes(const Interval& interval, const Work& work) const;
  void sweep_only(const Kick& kick);
  Work measure_work(const Kick& kick);
  void write(const Kick& kick, SolverBodies& slots);

  DirectSolver solver_;
  ArenaList<Member> members_;  // By body.
  ArenaList<ContactRows> contacts_;
  Linkage linkage_;
  KickColumns columns_;
  ArenaList<Twist> mean_;  // Scratch.
  std::uint32_t cloth_node_ = Movers::kNone;
  bool recovers_ = false;
};

}  // namespace carom
