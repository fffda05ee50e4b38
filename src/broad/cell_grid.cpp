#include "broad/cell_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sample.hpp"

namespace carom {

void Sweeper::begin(CircleColumns circles, std::uint32_t first_index, std::vector<Pair>& pairs) {
  circles_ = circles;
  first_index_ = first_index;
  pairs_ = &pairs;
}

void Sweeper::flush() {
  if (found_.size() < tried_ + kSweepPadding) {
    owners_.resize(2 * tried_ + kSweepPadding);
    found_.resize(owners_.size());
  }
  const std::size_t count =
      run_sweeps(circles_, {sweeps_.data(), sweep_count_}, owners_.data(), found_.data());
  const std::size_t before = pairs_->size();
  pairs_->resize(before + count);
  Pair* const added = pairs_->data() + before;
  for (std::size_t hit = 0; hit < count; ++hit) {
    added[hit].a = owners_[hit];
    added[hit].b = first_index_ + found_[hit];
  }
  sweep_count_ = tried_ = 0;
}

void CellGrid::build(std::span<const Envelope> envelopes, std::span<std::uint32_t> members,
                     std::uint32_t first_index) {
  first_index_ = first_index;
  lay_out(envelopes, members);
  places_.resize(members.size());
  if (members.size() > kFew) sort(envelopes, members);

  for (auto* column : {&x_, &y_, &reach_}) column->resize(members.size() + kSweepPadding);
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Sweep circle = in_cells(envelopes[members[index]]);
    x_[index] = circle.x;
    y_[index] = circle.y;
    reach_[index] = circle.reach;
  }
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
  if (members.size() <= kFew) return;

  const Sample xs(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.x; });
  const Sample ys(members.size(), [&](std::size_t at) { return envelopes[members[at]].center.y; });
  origin_ = {xs.median(), ys.median()};

  // The table gets the proportions of the crowd, so that it folds over as seldom as it can.
  table_size_ = 1;
  while (table_size_ < 2 * members.size()) table_size_ *= 2;
  const double aspect =
      (1 + xs.spread() * cells_per_length_) / (1 + ys.spread() * cells_per_length_);
  const double width = std::clamp(std::sqrt(table_size_ * aspect), 4.0, table_size_ / 4.0);
  width_ = static_cast<std::uint32_t>(width) | 1U;  // An odd width spreads a column over it all.
}

void CellGrid::sort(std::span<const Envelope> envelopes, std::span<std::uint32_t> members) {
  unsorted_members_.assign(members.begin(), members.end());
  unsorted_places_.resize(members.size());
  // Counts go in two entries late. Filling then moves each place's start from one late to its own.
  starts_.assign(table_size_ + 2, 0);
  for (std::size_t at = 0; at < members.size(); ++at) {
    const auto place =
        static_cast<std::uint32_t>(cell_of(envelopes[members[at]].center) & (table_size_ - 1));
    unsorted_places_[at] = place;
    ++starts_[place + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t at = 0; at < members.size(); ++at) {
    const std::uint32_t index = starts_[unsorted_places_[at] + 1]++;
    members[index] = unsorted_members_[at];
    places_[index] = unsorted_places_[at];
  }
}

std::uint64_t CellGrid::cell_of(Vec2 point) const {
  const Vec2 cells = (point - origin_) * cells_per_length_;
  return static_cast<std::uint64_t>(cell_at(cells.y)) * width_ +
         static_cast<std::uint64_t>(cell_at(cells.x));
}

Sweep CellGrid::in_cells(const Envelope& envelope) const {
  // Clamping only brings things closer, and keeps the squares within single precision.
  constexpr double kFarthest = 1e15;
  constexpr double kRounding = 0x1p-21;
  const Vec2 cells = (envelope.center - origin_) * cells_per_length_;
  const Vec2 center{std::clamp(cells.x, -kFarthest, kFarthest),
                    std::clamp(cells.y, -kFarthest, kFarthest)};
  const double reach = std::min(envelope.reach * cells_per_length_, 4 * kFarthest);
  const double padded = reach + (reach + largest_component(center)) * kRounding;
  return {static_cast<float>(center.x),
          static_cast<float>(center.y),
          static_cast<float>(padded),
          0,
          0,
          count()};
}

void CellGrid::sweep_cells(Sweep sweep, std::uint64_t first_cell, std::uint32_t cells,
                           Sweeper& sweeper) const {
  const auto first = static_cast<std::uint32_t>(first_cell & (table_size_ - 1));
  sweep.begin = std::max(sweep.begin, starts_[first]);
  sweep.end = starts_[std::min(first + cells, table_size_)];
  sweeper.add(sweep);
  if (first + cells > table_size_) {
    sweep.begin = 0;
    sweep.end = starts_[first + cells - table_size_];
    sweeper.add(sweep);
  }
}

void CellGrid::pair_up(std::uint32_t begin, std::uint32_t end, Sweeper& sweeper,
                       std::vector<Pair>& pairs) const {
  sweeper.begin(columns(), first_index_, pairs);
  for (std::uint32_t index = begin; index < end; ++index) {
    Sweep sweep{x_[index], y_[index], reach_[index], first_index_ + index, index + 1, count()};
    if (count() <= kFew) {
      sweeper.add(sweep);
      continue;
    }
    // The rest of its own cell and the next, then three cells below. The other four look at it.
    sweep_cells(sweep, places_[index], 2, sweeper);
    sweep.begin = 0;
    sweep_cells(sweep, places_[index] + width_ - 1, 3, sweeper);
  }
  sweeper.flush();
}

void CellGrid::probe(std::span<const Envelope> probes, std::uint32_t first_owner, Sweeper& sweeper,
                     std::vector<Pair>& pairs) const {
  sweeper.begin(columns(), first_index_, pairs);
  for (const Envelope& envelope : probes) probe_one(envelope, first_owner++, sweeper);
  sweeper.flush();
}

void CellGrid::probe_one(const Envelope& envelope, std::uint32_t owner, Sweeper& sweeper) const {
  const Extent wanted = Extent::around(envelope.center, envelope.reach + largest_reach_);
  if (!wanted.meets(centers_)) return;
  Sweep sweep = in_cells(envelope);
  sweep.owner = owner;

  const auto cell = [&](double coordinate, double origin) {
    return cell_at((coordinate - origin) * cells_per_length_);
  };
  const Vec2 low{std::max(wanted.low.x, centers_.low.x), std::max(wanted.low.y, centers_.low.y)};
  const std::int64_t columns =
      cell(std::min(wanted.high.x, centers_.high.x), origin_.x) - cell(low.x, origin_.x) + 1;
  const std::int64_t rows =
      cell(std::min(wanted.high.y, centers_.high.y), origin_.y) - cell(low.y, origin_.y) + 1;

  // No place may be swept twice, so rows that run into each other are swept as one.
  if (count() <= kFew || rows > table_size_ || (rows - 1) * width_ + columns > table_size_) {
    sweeper.add(sweep);
  } else if (columns >= width_) {
    sweep_cells(sweep, cell_of(low), static_cast<std::uint32_t>((rows - 1) * width_ + columns),
                sweeper);
  } else {
    const std::uint64_t corner = cell_of(low);
    for (std::uint64_t row = 0; row < static_cast<std::uint64_t>(rows); ++row) {
      sweep_cells(sweep, corner + row * width_, static_cast<std::uint32_t>(columns), sweeper);
    }
  }
}

}  // namespace carom
