#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "dynamics/interval.hpp"
#include "joints/articulations.hpp"

namespace carom {

/// Finds the bodies that were placed in the midst of a *net*: an articulation with loops, such as
/// cloth or a chain between two pins.
///
/// No move would part them, and trying would only wind the rods up against the contacts. So such a
/// body passes through the net until it has a way out, as if it lay in front of it.
class OverlapFilter {
 public:
  /// Takes their pairs out of the neighbours for this interval. Returns whether there were any.
  bool find(const Interval& interval, const Articulations& articulations);

 private:
  /// One that no force made, of a body with a part of a net.
  struct Overlap {
    std::uint32_t row = 0;
    std::uint32_t net = 0;
    Vec2 push;               // The move that would undo it.
    bool is_caught = false;  // It covers a node, or a link runs through it.
  };

  void note(const Interval& interval, std::uint32_t row, std::uint32_t node, Vec2 offset);
  void note_bodies(const Interval& interval);
  void note_pegs(const Interval& interval);
  void note_links(const Interval& interval);
  void add(const Overlap& overlap);
  [[nodiscard]] std::uint32_t net_of(const Interval& interval, std::uint32_t mover) const;
  [[nodiscard]] std::uint32_t net_of_link(const Interval& interval, std::uint32_t link) const;
  [[nodiscard]] bool is_hemmed_in(const Interval& interval, const Overlap& overlap) const;

  const Articulations* articulations_ = nullptr;
  ArenaList<Overlap> overlaps_;
  ArenaLists<std::uint32_t> overlaps_by_row_;
};

}  // namespace carom
