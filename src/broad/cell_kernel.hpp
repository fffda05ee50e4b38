// Finds where envelopes lie in a grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "broad/envelope.hpp"

namespace carom {

/// How a grid lies in the world. Each cell is cut into upright strips, and each strip has a place
/// in a table: (row × width + strip) modulo its size.
///
/// Rows count upward, against y. A heap's bodies then come floor first, much as they were poured,
/// so each thread meets the same ones in the state as among the movers.
struct CellLayout {
  // A circle is this much wider for each cell of its size and of its distance from the origin.
  static constexpr double kRounding = 0x1p-21;
  // Enough to reach every cell, and its square is still within single precision.
  static constexpr double kLongestReach = 4 * kMostCells;

  Vec2 origin;
  double cells_per_length = 0;
  std::uint32_t strips = 1;  // In a cell.
  std::uint32_t width = 1;   // Places from one row to the next.
  std::uint32_t size = 1;    // A power of two.

  [[nodiscard]] Vec2 in_cells(Vec2 point) const {
    return Vec2{point.x - origin.x, origin.y - point.y} * cells_per_length;
  }
};

/// Envelopes as circles that are measured in cells, with their places. The kernel
/// writes whole vectors, so the columns need some padding.
struct Located {
  static constexpr std::size_t kPadding = 8;

  std::span<float> x, y, reach;
  std::span<std::uint64_t> places;
};

struct Spread {
  Extent centers;
  double largest_reach = 0;
};

// `members` index `envelopes`.

Spread spread_of(std::span<const Envelope> envelopes, std::span<const std::uint32_t> members);
void locate(const CellLayout& layout, std::span<const Envelope> envelopes,
            std::span<const std::uint32_t> members, const Located& located);

}  // namespace carom
