// What bounds the time of a step, and what was given up to stay within it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace carom {

/// Each of these becomes a warning.
struct Shortfalls {
  bool ran_out_of_events = false;
  bool ran_out_of_work = false;
  bool ran_out_of_substeps = false;
  bool softened_gas = false;
  bool strained_rods = false;
  bool strained_joints = false;
  bool garbled_a_pass = false;
  bool garbled_atoms = false;
  bool garbled_a_field = false;
  bool lost_sight = false;
  bool skipped_pairs = false;
  bool lacked_room = false;
  bool lacked_digits = false;
  bool stopped_runaways = false;
  std::uint64_t broken_formula = 0;  // The key of one that gave no finite force.

  bool operator==(const Shortfalls&) const = default;
};

/// Work is counted, never timed, so a step gives up at the same point on every machine. A unit is
/// about one look at a neighbour. There are three lines of defence:
///
/// 1. Once the events are spent, only the busiest bodies stall.
/// 2. Once the work is spent, every event stalls its bodies, and no further interval begins.
/// 3. At twice that work, the interval is given up.
class Budget : public Shortfalls {
 public:
  /// Thrown for the third. The solver is then in no state to go on, and must be made anew.
  struct Overrun {};

  std::int64_t events_left;

  Budget(std::size_t bodies, std::size_t links, double rate);

  /// For work that the motion causes, which nothing else bounds.
  void spend(std::uint64_t work) {
    spent_ += work;
    if (spent_ > 2 * allowance_) [[unlikely]]
      give_up();
  }
  /// For work that is bounded within an interval. It only counts against further intervals.
  void plan(std::uint64_t work) { planned_ += work; }

  [[nodiscard]] bool is_spent() const { return spent_ > allowance_; }
  /// Whether there is room for work that makes a step more exact, but that it can do without.
  [[nodiscard]] bool has_plenty() const { return spent_ < allowance_ / 8; }
  [[nodiscard]] bool allows_another_interval() const;
  /// The most that spend() would still take.
  [[nodiscard]] std::uint64_t credit() const { return 2 * allowance_ - spent_; }

 private:
  [[noreturn]] static void give_up();

  std::uint64_t allowance_;
  std::uint64_t spent_ = 0;
  std::uint64_t planned_ = 0;
};

}  // namespace carom
