#include "broad/cell_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sample.hpp"

namespace carom {
namespace {

// More would gain little, and two rows of the smallest table could no longer be told apart.
constexpr double kMostStrips = 6;
// A circle is this much wider for each cell of its size and of its distance from the origin.
constexpr double kRounding = 0x1p-21;
// Enough to reach every cell, and its square is still within single precision.
constexpr double kLongestReach = 4 * kMostCells;

}  // namespace

CellGrid::CellGrid(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
                   std::uint32_t first_index, Arena& arena)
    : count_(static_cast<std::uint32_t>(members.size())), table_{.first_index = first_index} {
  lay_out(envelopes, members);
  sort(envelopes, members, arena);
}

void CellGrid::lay_out(std::span<const Envelope> envelopes,
                       std::span<const std::uint32_t> members) {
  DuoBox centers = duo_box({});
  double largest_reach = 0;
  for (const std::uint32_t member : members) {
    const auto& [center, reach] = envelopes[member];
    centers = centers.joined_with({duo(center), duo(center)});
    largest_reach = std::max(largest_reach, reach);
  }
  centers_ = extent_of(centers);
  largest_reach_ = largest_reach;
  origin_ = envelopes[members[0]].center;
  cells_per_length_ = 1 / (2 * largest_reach * kCellAllowance);
  if (members.size() <= kFew) return;

  const Sample xs(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.x; });
  const Sample ys(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.y; });
  while (table_.size < members.size()) table_.size *= 2;

  // Places that the crowd leaves over go to narrower strips, which leave fewer circles to try.
  const double size = table_.size;
  const double columns = 1 + xs.spread() * cells_per_length_;
  const double rows = 1 + ys.spread() * cells_per_length_;
  table_.strips = static_cast<std::uint32_t>(std::clamp(size / (columns * rows), 1.0, kMostStrips));

  // The table gets the proportions of the crowd, so that it folds over as seldom as it can.
  const double width = std::clamp(std::sqrt(size * table_.strips * (columns / rows)),
                                  2.0 * table_.strips + 2, size / 4);
  table_.width =
      static_cast<std::uint32_t>(width) | 1U;  // An odd width spreads a column over it all.
  // It starts from the crowd's corner, strays aside, so that its end does not cut the crowd in two.
  origin_ = {std::max(centers_.low.x, xs.median() - xs.spread()),
             std::min(centers_.high.y, ys.median() + ys.spread())};
}

inline Duo CellGrid::in_strips(Vec2 point) const {
  return within_cells(in_cells(point) * Duo{static_cast<double>(table_.strips), 1});
}

inline std::uint32_t CellGrid::place_of(Duo strips) const {
  return (static_cast<std::uint32_t>(cell_at(strips[1])) * table_.width +
          static_cast<std::uint32_t>(cell_at(strips[0]))) &
         (table_.size - 1);
}

inline Circle CellGrid::circle_of(const Envelope& envelope) const {
  const Duo center = within_cells(in_cells(envelope.center));
  const Duo distance = magnitudes(center);
  const double radius = std::min(envelope.reach * cells_per_length_, kLongestReach);
  return {static_cast<float>(center[0]), static_cast<float>(center[1]),
          static_cast<float>(radius + (radius + distance[0] + distance[1]) * kRounding)};
}

/// A counting sort.
void CellGrid::sort(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
                    Arena& arena) {
  struct Entry {
    Circle circle;
    std::uint32_t member;
    std::uint32_t place;
  };
  const std::span<Entry> entries = arena.take<Entry>(members.size());
  // Counts go in two entries late. Filling then moves each place's start from one late to its own.
  const std::span<std::uint32_t> starts = arena.take<std::uint32_t>(table_.size + 2);
  std::fill(starts.begin(), starts.end(), 0);
  for (std::size_t at = 0; at < members.size(); ++at) {
    const Envelope& envelope = envelopes[members[at]];
    entries[at] = {circle_of(envelope), members[at], place_of(in_strips(envelope.center))};
  }
  for (const Entry& entry : entries) ++starts[entry.place + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());

  const auto take_column = [&] {
    float* const column = arena.take<float>(members.size() + kSweepPadding).data();
    std::fill_n(column + members.size(), kSweepPadding, 0.0F);
    return column;
  };
  float* const x = take_column();
  float* const y = take_column();
  float* const reach = take_column();
  std::uint32_t* const places = arena.take<std::uint32_t>(members.size()).data();
  for (const auto& [circle, member, place] : entries) {
    const std::uint32_t index = starts[place + 1]++;
    members[index] = member;
    places[index] = place;
    x[index] = circle.x;
    y[index] = circle.y;
    reach[index] = circle.reach;
  }
  table_ = {x,
            y,
            reach,
            places,
            starts.data(),
            table_.size,
            table_.width,
            table_.strips,
            table_.first_index};
}

void CellGrid::probe(const Envelope& envelope, std::uint32_t owner, Meetings& meetings) const {
  const Extent wanted = Extent::around(envelope.center, envelope.reach + largest_reach_);
  if (!wanted.meets(centers_)) return;
  const Duo low =
      in_strips({std::max(wanted.low.x, centers_.low.x), std::min(wanted.high.y, centers_.high.y)});
  const Duo high =
      in_strips({std::min(wanted.high.x, centers_.high.x), std::max(wanted.low.y, centers_.low.y)});
  const std::int64_t columns = cell_at(high[0]) - cell_at(low[0]) + 1;
  const std::int64_t rows = cell_at(high[1]) - cell_at(low[1]) + 1;

  const Circle circle = circle_of(envelope);
  const auto sweep = [&](std::int64_t first_place, std::int64_t places) {
    sweep_places(table_, circle, owner, static_cast<std::uint32_t>(first_place) & (table_.size - 1),
                 static_cast<std::uint32_t>(places), meetings);
  };
  // No place may be swept twice, so rows that run into each other are swept as one.
  if (rows > table_.size || (rows - 1) * table_.width + columns > table_.size) {
    sweep(0, table_.size);
  } else if (columns >= table_.width) {
    sweep(place_of(low), (rows - 1) * table_.width + columns);
  } else {
    for (std::int64_t row = 0; row < rows; ++row)
      sweep(place_of(low) + row * table_.width, columns);
  }
}

}  // namespace carom
