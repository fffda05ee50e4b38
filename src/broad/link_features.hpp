#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "broad/link_neighbours.hpp"
#include "broad/link_pair.hpp"
#include "state/geometry.hpp"

namespace carom {

/// Lists the places where one link may meet a thing that is not a disc.
///
/// Two convex shapes first touch at a corner of one of them. So a link meets corners along its
/// length, and edges only with its ends. Most ends lie within their bodies, which do that for them.
class LinkFeatures {
 public:
  LinkFeatures(const LinkNeighbours::Surroundings& around, std::uint32_t link,
               ArenaList<LinkPair>& pairs, ArenaList<LinkCrossing>& crossings)
      : around_(around), link_(link), pairs_(pairs), crossings_(crossings) {}

  /// Anything but a post.
  void add_surface(std::uint32_t index, Image image);
  /// One part of a shaped mover.
  void add_part(std::uint32_t mover, std::uint32_t part, Image image);

 private:
  void add_ring(const Surface& ring, LinkPair pair);
  void add_flat(const Surface& surface, LinkPair pair);
  void add_polygon(const Polygon& polygon, std::uint32_t shape, const LinkPair& pair);
  void add_end(LinkPair pair, LinkPair::Kind kind, std::uint8_t end, const Tie& edge);

  /// Whether an end reaches out of its body, or that body passes through the other thing.
  [[nodiscard]] bool is_bare(std::uint8_t end, std::uint32_t other_row, Filter filter) const;
  /// A thin wall has no inside to round off, so a thin link keeps that far from it.
  [[nodiscard]] double padding_of(const Shape& wall, double size) const;
  /// As the interval began.
  [[nodiscard]] Vec2 place_of(const End& end) const;
  [[nodiscard]] const Tie& tie() const { return around_.graph[link_]; }
  [[nodiscard]] double half_thickness() const {
    return around_.state.links.all[link_].thickness / 2;
  }

  const LinkNeighbours::Surroundings& around_;
  std::uint32_t link_;
  ArenaList<LinkPair>& pairs_;
  ArenaList<LinkCrossing>& crossings_;
};

}  // namespace carom
