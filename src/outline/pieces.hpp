#pragma once

#include <carom/values.hpp>

#include <vector>

#include "outline/tessellation.hpp"

namespace carom {

struct PieceCorner {
  Vec2 point;
  bool is_inner = false;  // The edge from here to the next corner is a cut.
};

/// Strictly convex, in the positive sense, and with no more corners than a Polygon may have.
using Piece = std::vector<PieceCorner>;

/// Joins the enclosed triangles wherever the result is a Piece, as Hertel and Mehlhorn do. Pieces
/// meet corner to corner.
std::vector<Piece> pieces_of(const Tessellation& tessellation);

}  // namespace carom
