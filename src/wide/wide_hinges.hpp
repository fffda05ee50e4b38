#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "joints/articulations.hpp"
#include "wide/hinge_kernel.hpp"
#include "wide/wide_bodies.hpp"

namespace carom {

/// The joints of a batch's hinged articulations: see hinged.hpp. It lives in the interval's arena.
class WideHinges {
 public:
  void pack(const Interval& interval, std::span<const Articulation* const> articulations,
            const WideBodies& bodies);
  void begin(WideBodies& bodies) { resume_hinges(blocks_, bodies.columns()); }
  void solve(const WidePass& pass, WideBodies& bodies);
  /// The ties whose limits that left to the impact loop.
  [[nodiscard]] std::span<const std::uint32_t> struck() const { return struck_; }
  /// Gives the joints their loads.
  void finish(const Interval& interval, const WideUnits& units) const;

 private:
  struct Hinge {
    std::uint32_t tie;
    std::uint32_t seat;  // Until it has one, its level: how many blocks must come before it.
    bool is_child_second;
    bool is_first_of_child;
    bool is_first_of_parent;
  };

  /// What is left of the trees at a place, while they are stripped of their leaves.
  struct Node {
    std::uint32_t degree = 0;
    std::uint32_t ties = 0;  // Their exclusive or, which for a leaf is its one tie.
    std::uint32_t level = 0;
  };

  /// Lists the hinges from the leaves inward, with their levels.
  void strip_leaves(const Interval& interval, std::span<const Articulation* const> articulations,
                    const WideBodies& bodies);
  /// Returns how many blocks they take.
  std::size_t seat(Arena& arena);
  void fill(const Interval& interval, const Hinge& hinge, const WideBodies& bodies);

  ArenaList<Hinge> hinges_;
  std::span<std::uint32_t> tie_by_seat_;
  ArenaList<std::uint32_t> struck_;
  std::span<HingeBlock> blocks_;
  std::span<Quad> linear_;
  std::span<Quad> angular_;
};

}  // namespace carom
