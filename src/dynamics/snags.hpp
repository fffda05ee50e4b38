#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Finds the linked bodies that were placed in a wall or a fixed disc. Parting each by itself would
/// wind their links up, so a figure that is not pinned is moved out in one piece.
///
/// A figure is *snagged* if a link is too short to let both of its ends out on their own sides. A
/// free one then passes through the wall. Of a pinned one, the bodies in the wall do, until they
/// come out.
class Snags {
 public:
  struct Move {
    std::uint32_t mover = 0;
    Vec2 shift;
  };

  /// Takes their pairs out of the neighbours for this interval.
  void find(const Interval& interval);
  [[nodiscard]] bool any() const { return !obstacles_.empty(); }
  /// For the overlap repair to make.
  [[nodiscard]] std::span<const Move> moves() const { return moves_; }

 private:
  /// Free bodies that links join.
  struct Figure {
    int pins = 0;  // Links to what does not give way.
    double mass = 0;
    Vec2 moment;  // Mass × position.
    double least_radius = kNever;
    bool is_snagged = false;
    Vec2 way_out;  // The sum of a unit vector for each of `ways` surfaces.
    double ways = 0;
    double distance = 0;  // To go along their mean in this interval.

    [[nodiscard]] Vec2 heading() const { return pins > 0 || ways == 0 ? Vec2{} : way_out / ways; }
  };

  void weigh_figures(const Interval& interval);
  void find_snags(const Interval& interval);
  void let_through(const Interval& interval);
  void plan_moves(const Interval& interval);
  [[nodiscard]] bool is_snagged_on(std::uint32_t mover, std::uint64_t obstacle);
  [[nodiscard]] Figure& figure_of(std::uint32_t mover) { return figures_[sets_.root(mover)]; }

  DisjointSets sets_;
  ArenaList<Pair> sunk_;                 // Linked bodies, and the surfaces that they are in.
  ArenaList<Figure> figures_;            // By the first of their movers.
  ArenaLists<std::uint64_t> obstacles_;  // Likewise: what each is snagged on.
  ArenaList<Move> moves_;
};

}  // namespace carom
