#pragma once

#include <cstdint>

#include "state/constraint_graph.hpp"
#include "state/material.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// A place where a solid link and another thing may meet. It is always a disc against a segment,
/// and all of its points are in the link's tile.
struct LinkPair {
  enum class Kind : std::uint8_t {
    kAlong,      // The segment is the link. The disc is a body, a corner, a post or a ring.
    kEndOnEdge,  // The disc is an end of the link. The segment is an edge, a face or a bound.
    kEndInRing,  // Likewise, inside a ring. The segment is only the centre of that.
  };

  std::uint32_t link = 0;
  End disc;
  Tie segment;
  Image image;        // Of the other thing.
  double radius = 0;  // How far that reaches beyond its point or edge. Negative inside a ring.
  double size = 0;    // The length that tolerances are shares of.
  Material material;  // The other thing's.
  std::uint32_t surface = 0;  // If that is fixed.
  // Tells corners and edges apart. On a mover it counts Polygon::kMostCorners for each part.
  std::uint32_t feature = 0;
  Kind kind = Kind::kAlong;
  std::uint8_t end = 0;  // Which end of the link the disc is, if it is one.
  bool held = false;
  /// While the contact solver holds the pair, only a blow faster than this is an impact.
  double bounce_speed = 0;

  /// A point of the thing that the link meets.
  [[nodiscard]] const End& other() const { return kind == Kind::kAlong ? disc : segment[0]; }
  /// The disc's, unless that is fixed.
  [[nodiscard]] std::uint32_t first_mover() const {
    return disc.moves() ? disc.mover : any_mover(segment);
  }
  /// Calls `visit(mover)` once for each that it has.
  void for_each_mover(const auto& visit) const {
    if (disc.moves()) visit(disc.mover);
    if (segment[0].moves()) visit(segment[0].mover);
    if (segment[1].moves() && kind == Kind::kAlong) visit(segment[1].mover);
  }
};

/// A link that lies too deep in a shaped body to be pushed out.
struct LinkCrossing {
  std::uint32_t link = 0;
  std::uint32_t row = 0;
};

}  // namespace carom
