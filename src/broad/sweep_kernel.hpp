// The inner loops of the neighbour search: one circle against a run of circles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace carom {

/// The kernels may read and write this many elements past the ones that matter.
constexpr std::size_t kSweepPadding = 8;

struct Circle {
  float x;
  float y;
  float reach;
};

/// Circles sorted by their place in a table of cells, which joins up at its ends. Single precision
/// doubles the lanes; reaches are padded for its rounding.
struct CircleTable {
  const float* x;
  const float* y;
  const float* reach;
  const std::uint32_t* places;  // For each circle.
  const std::uint32_t* starts;  // For each place its first circle, and then the number of circles.
  std::uint32_t size;           // A power of two.
  std::uint32_t width;          // Places from one row to the next.
  std::uint32_t strips;         // Places in the width of a cell. No circle is wider than that.
  std::uint32_t first_index;    // What the first circle is called.
};

/// Pairs of circles that meet, in the order tried. Only the first `count` of each column matter.
struct Meetings {
  std::vector<std::uint32_t> owners;
  std::vector<std::uint32_t> found;
  std::size_t count = 0;
};

/// Tries a circle against those in `places` places from `first_place` on.
void sweep_places(const CircleTable& table, Circle circle, std::uint32_t owner,
                  std::uint32_t first_place, std::uint32_t places, Meetings& meetings);

/// Finds each pair of the table's own circles whose first is in [begin, end).
void sweep_table(const CircleTable& table, std::uint32_t begin, std::uint32_t end,
                 Meetings& meetings);

}  // namespace carom
