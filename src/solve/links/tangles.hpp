#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "solve/leg.hpp"
#include "solve/links/assemblies.hpp"

namespace carom {

/// Finds the bodies that were placed in the midst of a *net*: an assembly with loops, such as
/// cloth or a chain between two pins.
///
/// No move would part them, and trying would only wind the rods up against the contacts. So such a
/// body passes through the net until it has a way out, as if it lay in front of it.
class Tangles {
 public:
  /// Takes their pairs out of the neighbours for this leg. Returns whether there were any.
  bool find(const Leg& leg, const Assemblies& assemblies);

 private:
  /// One that no force made, of a body with a part of a net.
  struct Overlap {
    std::uint32_t row = 0;
    std::uint32_t net = 0;
    Vec2 push;  // The move that would undo it.
    bool covers_node = false;
  };

  void note(const Leg& leg, std::uint32_t row, std::uint32_t node, Vec2 offset, double radius);
  void note_bodies(const Leg& leg);
  void note_pegs(const Leg& leg);
  void note_links(const Leg& leg);
  void add(const Overlap& overlap);
  [[nodiscard]] std::uint32_t net_of(const Leg& leg, std::uint32_t mover) const;
  [[nodiscard]] bool is_hemmed_in(const Leg& leg, const Overlap& overlap) const;

  const Assemblies* assemblies_ = nullptr;
  ArenaList<Overlap> overlaps_;
  ArenaLists<std::uint32_t> overlaps_by_row_;
};

}  // namespace carom
