#include "broad/cell_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sample.hpp"

namespace carom {
namespace {

// More would gain little, and two rows of the smallest table could no longer be told apart.
constexpr double kMostStrips = 6;

}  // namespace

CellGrid::CellGrid(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
                   std::uint32_t first_index, Arena& arena)
    : first_index_(first_index), count_(static_cast<std::uint32_t>(members.size())) {
  lay_out(envelopes, members);
  sort(envelopes, members, arena);
}

void CellGrid::lay_out(std::span<const Envelope> envelopes,
                       std::span<const std::uint32_t> members) {
  const Spread spread = spread_of(envelopes, members);
  centers_ = spread.centers;
  largest_reach_ = spread.largest_reach;
  layout_ = {envelopes[members[0]].center, 1 / (2 * largest_reach_ * kCellAllowance)};
  if (members.size() <= kFew) return;

  const Sample xs(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.x; });
  const Sample ys(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.y; });
  while (layout_.size < members.size()) layout_.size *= 2;

  // Places that the crowd leaves over go to narrower strips, which leave fewer circles to try.
  const double size = layout_.size;
  const double columns = 1 + xs.spread() * layout_.cells_per_length;
  const double rows = 1 + ys.spread() * layout_.cells_per_length;
  layout_.strips =
      static_cast<std::uint32_t>(std::clamp(size / (columns * rows), 1.0, kMostStrips));

  // The table gets the proportions of the crowd, so that it folds over as seldom as it can.
  const double width = std::clamp(std::sqrt(size * layout_.strips * (columns / rows)),
                                  2.0 * layout_.strips + 2, size / 4);
  layout_.width =
      static_cast<std::uint32_t>(width) | 1U;  // An odd width spreads a column over it all.
  // It starts from the crowd's corner, strays aside, so that its end does not cut the crowd in two.
  layout_.origin = {std::max(centers_.low.x, xs.median() - xs.spread()),
                    std::min(centers_.high.y, ys.median() + ys.spread())};
}

inline Vec2 CellGrid::in_strips(Vec2 point) const {
  const Vec2 cells = layout_.in_cells(point);
  return within_cells({cells.x * layout_.strips, cells.y});
}

inline std::uint32_t CellGrid::place_of(Vec2 strips) const {
  return (static_cast<std::uint32_t>(cell_at(strips.y)) * layout_.width +
          static_cast<std::uint32_t>(cell_at(strips.x))) &
         (layout_.size - 1);
}

inline Circle CellGrid::circle_of(const Envelope& envelope) const {
  const auto [x, y] = within_cells(layout_.in_cells(envelope.center));
  const double radius =
      std::min(envelope.reach * layout_.cells_per_length, CellLayout::kLongestReach);
  return {
      static_cast<float>(x), static_cast<float>(y),
      static_cast<float>(radius + (radius + std::abs(x) + std::abs(y)) * CellLayout::kRounding)};
}

/// A counting sort.
void CellGrid::sort(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
                    Arena& arena) {
  const auto take_column = [&] {
    static_assert(Located::kPadding <= kSweepPadding);
    const std::span<float> column = arena.take<float>(members.size() + kSweepPadding);
    std::fill_n(&column[members.size()], kSweepPadding, 0.0F);
    return column;
  };
  const Located unsorted{take_column(), take_column(), take_column(),
                         arena.take<std::uint64_t>(members.size() + Located::kPadding)};
  locate(layout_, envelopes, members, unsorted);
  starts_ = arena.take<std::uint32_t>(layout_.size + 2);
  if (layout_.size == 1) {
    x_ = unsorted.x;
    y_ = unsorted.y;
    reach_ = unsorted.reach;
    starts_[0] = 0;
    starts_[1] = count_;
    return;
  }

  const std::span<std::uint32_t> unsorted_members = arena.take<std::uint32_t>(members.size());
  std::copy(members.begin(), members.end(), unsorted_members.begin());
  places_ = arena.take<std::uint32_t>(members.size());
  for (auto* column : {&x_, &y_, &reach_}) *column = take_column();

  // Counts go in two entries late. Filling then moves each place's start from one late to its own.
  std::fill(starts_.begin(), starts_.end(), 0);
  const auto place_at = [&](std::size_t at) {
    return static_cast<std::uint32_t>(unsorted.places[at]);
  };
  for (std::size_t at = 0; at < members.size(); ++at) ++starts_[place_at(at) + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t at = 0; at < members.size(); ++at) {
    const std::uint32_t place = place_at(at);
    const std::uint32_t index = starts_[place + 1]++;
    members[index] = unsorted_members[at];
    places_[index] = place;
    x_[index] = unsorted.x[at];
    y_[index] = unsorted.y[at];
    reach_[index] = unsorted.reach[at];
  }
}

void CellGrid::probe(const Envelope& envelope, std::uint32_t owner, Meetings& meetings) const {
  const Extent wanted = Extent::around(envelope.center, envelope.reach + largest_reach_);
  if (!wanted.meets(centers_)) return;
  const Vec2 low =
      in_strips({std::max(wanted.low.x, centers_.low.x), std::min(wanted.high.y, centers_.high.y)});
  const Vec2 high =
      in_strips({std::min(wanted.high.x, centers_.high.x), std::max(wanted.low.y, centers_.low.y)});
  const std::int64_t columns = cell_at(high.x) - cell_at(low.x) + 1;
  const std::int64_t rows = cell_at(high.y) - cell_at(low.y) + 1;

  const Circle circle = circle_of(envelope);
  const auto sweep = [&](std::int64_t first_place, std::int64_t places) {
    sweep_places(table(), circle, owner,
                 static_cast<std::uint32_t>(first_place) & (layout_.size - 1),
                 static_cast<std::uint32_t>(places), meetings);
  };
  // No place may be swept twice, so rows that run into each other are swept as one.
  if (rows > layout_.size || (rows - 1) * layout_.width + columns > layout_.size) {
    sweep(0, layout_.size);
  } else if (columns >= layout_.width) {
    sweep(place_of(low), (rows - 1) * layout_.width + columns);
  } else {
    for (std::int64_t row = 0; row < rows; ++row)
      sweep(place_of(low) + row * layout_.width, columns);
  }
}

}  // namespace carom
