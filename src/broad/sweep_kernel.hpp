// The inner loops of the neighbour search: one circle against a run of circles.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/arena_list.hpp"
#include "broad/envelope.hpp"

namespace carom {

/// The kernels try this many circles at once, and so may read as many past the ones that matter.
constexpr std::size_t kSweepPadding = 8;

struct Circle {
  float x;
  float y;
  float reach;
};

/// Circles sorted by their place in a table of cells, which joins up at its ends. Single precision
/// doubles the lanes; reaches are padded for its rounding.
struct CircleTable {
  const float* x = nullptr;
  const float* y = nullptr;
  const float* reach = nullptr;
  const std::uint32_t* places = nullptr;  // For each circle.
  // For each place its first circle, and then the number of circles.
  const std::uint32_t* starts = nullptr;
  std::uint32_t size = 1;         // A power of two.
  std::uint32_t width = 1;        // Places from one row to the next.
  std::uint32_t strips = 1;       // Places in the width of a cell. No circle is wider than that.
  std::uint32_t first_index = 0;  // What the first circle is called.
};

/// Pairs of circles that meet, as a bit for each pair tried.
struct Meetings {
  /// One circle against kSweepPadding in a row.
  struct Trial {
    std::uint32_t owner;
    std::uint32_t first;
  };

  static constexpr std::size_t kAll = ~std::size_t{0};

  ArenaList<Trial> trials;
  ArenaList<std::uint8_t> met;  // For each trial. There is room for a whole word after the last.
  std::size_t trial_count = 0;
  std::size_t count = 0;  // Of pairs.

  /// Beyond this many trials or pairs, long runs are cut short.
  std::size_t most = kAll;
  bool is_cut = false;

  void restart(Arena& arena) { restart_all(arena, trials, met); }
  void make_room(std::size_t count_of_trials);
  void clear(std::size_t new_most = kAll) {
    trial_count = count = 0;
    most = new_most;
    is_cut = false;
  }
  /// In the order tried. Returns the end of what it wrote.
  Pair* list(Pair* to) const;
};

/// Tries a circle against those in `places` places from `first_place` on.
void sweep_places(const CircleTable& table, Circle circle, std::uint32_t owner,
                  std::uint32_t first_place, std::uint32_t places, Meetings& meetings);

/// Finds each pair of the table's own circles whose first is in [begin, end).
void sweep_table(const CircleTable& table, std::uint32_t begin, std::uint32_t end,
                 Meetings& meetings);

}  // namespace carom
