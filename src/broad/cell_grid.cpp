#include "broad/cell_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sample.hpp"

namespace carom {

void CellGrid::build(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
                     std::uint32_t first_index) {
  first_index_ = first_index;
  lay_out(envelopes, members);
  sort(envelopes, members);
}

void CellGrid::lay_out(std::span<const Envelope> envelopes,
                       std::span<const std::uint32_t> members) {
  Extent centers;
  double largest_reach = 0;
  for (const std::uint32_t member : members) {
    centers.include({envelopes[member].center, envelopes[member].center});
    largest_reach = std::max(largest_reach, envelopes[member].reach);
  }
  centers_ = centers;
  largest_reach_ = largest_reach;
  cells_per_length_ = 1 / (2 * largest_reach * kCellAllowance);
  origin_ = envelopes[members[0]].center;
  table_size_ = width_ = 1;
  if (members.size() <= kFew) return;

  const Sample xs(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.x; });
  const Sample ys(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.y; });
  origin_ = {xs.median(), ys.median()};

  // The table gets the proportions of the crowd, so that it folds over as seldom as it can.
  while (table_size_ < members.size()) table_size_ *= 2;
  const double aspect =
      (1 + xs.spread() * cells_per_length_) / (1 + ys.spread() * cells_per_length_);
  const double width = std::clamp(std::sqrt(table_size_ * aspect), 4.0, table_size_ / 4.0);
  width_ = static_cast<std::uint32_t>(width) | 1U;  // An odd width spreads a column over it all.
}

inline Vec2 CellGrid::in_cells(Vec2 point) const {
  return within_cells((point - origin_) * cells_per_length_);
}

inline std::uint32_t CellGrid::place_of(Vec2 cells) const {
  return (static_cast<std::uint32_t>(cell_at(cells.y)) * width_ +
          static_cast<std::uint32_t>(cell_at(cells.x))) &
         (table_size_ - 1);
}

inline Circle CellGrid::circle_of(Vec2 cells, double reach) const {
  constexpr float kRounding = 0x1p-21F;
  const auto x = static_cast<float>(cells.x);
  const auto y = static_cast<float>(cells.y);
  // Enough to reach every cell, and its square is still within single precision.
  const auto radius = static_cast<float>(std::min(reach * cells_per_length_, 4 * kMostCells));
  return {x, y, radius + (radius + std::abs(x) + std::abs(y)) * kRounding};
}

/// A counting sort.
void CellGrid::sort(std::span<const Envelope> envelopes, std::span<std::uint32_t> members) {
  unsorted_.resize(members.size());
  places_.resize(members.size());
  for (auto* column : {&x_, &y_, &reach_}) column->resize(members.size() + kSweepPadding);

  // Counts go in two entries late. Filling then moves each place's start from one late to its own.
  starts_.assign(table_size_ + 2, 0);
  for (std::size_t at = 0; at < members.size(); ++at) {
    const Envelope& envelope = envelopes[members[at]];
    const Vec2 cells = in_cells(envelope.center);
    Entry& entry = unsorted_[at];
    entry.circle = circle_of(cells, envelope.reach);
    entry.place = place_of(cells);
    entry.member = members[at];
    ++starts_[entry.place + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t at = 0; at < members.size(); ++at) {
    members[starts_[unsorted_[at].place + 1]++] = at;
  }
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Entry& entry = unsorted_[members[index]];
    members[index] = entry.member;
    places_[index] = entry.place;
    x_[index] = entry.circle.x;
    y_[index] = entry.circle.y;
    reach_[index] = entry.circle.reach;
  }
}

void CellGrid::probe(const Envelope& envelope, std::uint32_t owner, Meetings& meetings) const {
  const Extent wanted = Extent::around(envelope.center, envelope.reach + largest_reach_);
  if (!wanted.meets(centers_)) return;
  const Vec2 low =
      in_cells({std::max(wanted.low.x, centers_.low.x), std::max(wanted.low.y, centers_.low.y)});
  const Vec2 high = in_cells(
      {std::min(wanted.high.x, centers_.high.x), std::min(wanted.high.y, centers_.high.y)});
  const std::int64_t columns = cell_at(high.x) - cell_at(low.x) + 1;
  const std::int64_t rows = cell_at(high.y) - cell_at(low.y) + 1;

  const Circle circle = circle_of(in_cells(envelope.center), envelope.reach);
  const auto sweep = [&](std::int64_t first_place, std::int64_t places) {
    sweep_places(table(), circle, owner,
                 static_cast<std::uint32_t>(first_place) & (table_size_ - 1),
                 static_cast<std::uint32_t>(places), meetings);
  };
  // No place may be swept twice, so rows that run into each other are swept as one.
  if (rows > table_size_ || (rows - 1) * width_ + columns > table_size_) {
    sweep(0, table_size_);
  } else if (columns >= width_) {
    sweep(place_of(low), (rows - 1) * width_ + columns);
  } else {
    for (std::int64_t row = 0; row < rows; ++row) sweep(place_of(low) + row * width_, columns);
  }
}

}  // namespace carom
