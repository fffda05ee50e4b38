// The inner loops of a gas: which paths come near each other, in single precision.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace carom {

/// A *glance* tries this many pairs at once.
constexpr std::uint32_t kGlance = 8;

/// A path in the units of a Page: lengths in lines, and times in steps.
struct Stroke {
  float x, y;  // At time 0.
  float travel_x, travel_y;
  float radius;
};

/// Strokes in *slots*, sorted by the cell that their discs started in. Cells are numbered along
/// *lines*, and those at the edges go on without end. Each line ends in one more cell, with a
/// glance's worth of blank slots, so that no glance sees two lines.
struct Page {
  static constexpr float kCellsInUnit = 4;  // Along a line. A line is 1 high.

  float* x;  // Not a number in a blank slot.
  float* y;
  float* travel_x;
  float* travel_y;
  float* radius;
  const std::uint32_t* starts;  // For each cell its first slot.
  std::uint32_t columns;        // With the blank one.
  std::uint32_t lines;
  // The slots of the *outsize* discs, which come last.
  std::uint32_t first_outsize;
  std::uint32_t end_of_outsize;
  float reach;    // No other disc gets further from its start, on either axis.
  float longest;  // The same for all discs.

  /// A slot's radius never changes.
  void draw(std::size_t slot, const Stroke& stroke) const {
    x[slot] = stroke.x;
    y[slot] = stroke.y;
    travel_x[slot] = stroke.travel_x;
    travel_y[slot] = stroke.travel_y;
  }
};

/// New strokes for two slots, and where to look for what they may meet.
struct Search {
  std::array<Stroke, 2> strokes;
  std::array<std::uint32_t, 2> slots;
  float now;
  std::int32_t left, top, right, bottom;  // Cells, with both ends included.
};

/// What a series of glances saw: a bit for each pair that may meet. Rounding only adds to those.
struct Glances {
  struct Glance {
    std::uint32_t own;
    std::uint32_t first_other;  // A slot.
  };
  /// If there are more than this, the later ones replace the earlier.
  static constexpr std::size_t kMost = 2048;

  std::size_t count = 0;
  std::array<Glance, kMost> taken{};
  std::array<std::uint8_t, kMost + sizeof(std::uint64_t)> seen{};  // With room for a last word.
};

/// Tries slots of one line, from `begin` on, against all later ones but the outsize, for the whole
/// step. Returns where it stopped. Bit n pairs the nth slots after `own` and after `first_other`.
std::uint32_t glance_ahead(const Page& page, std::uint32_t line, std::uint32_t begin,
                           Glances& glances);

/// For each search in turn, tries its strokes against its cells and the outsize discs, and then
/// draws them. A glance's `own` counts the strokes.
void glance_around(const Page& page, std::span<const Search> searches, Glances& glances);

}  // namespace carom
