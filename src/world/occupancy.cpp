#include "world/occupancy.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

// A block of no more cells than this is listed whole, without asking which ones the figure misses.
constexpr std::size_t kSmallBlock = 9;

std::size_t clamped(double index, std::size_t low, std::size_t high) {
  return static_cast<std::size_t>(
      std::clamp(index, static_cast<double>(low), static_cast<double>(high)));
}

std::size_t columns_for(Vec2 size, std::size_t cells) {
  return clamped(std::sqrt(static_cast<double>(cells) * size.x / size.y), 1, cells);
}

}  // namespace

Occupancy::Occupancy(const Extent& region, std::size_t cells, std::size_t figures)
    : origin_(region.low),
      columns_(columns_for(region.high - region.low, cells)),
      rows_(cells / columns_),
      cell_size_{(region.high.x - region.low.x) / static_cast<double>(columns_),
                 (region.high.y - region.low.y) / static_cast<double>(rows_)},
      first_entry_(list_of(columns_ * rows_, kEnd)) {
  reserve_exactly(figures_, figures);
  reserve_exactly(entries_, 3 * figures);
}

Occupancy::Occupancy(const Extent& region, std::size_t cells, std::vector<Figure> figures)
    : Occupancy(region, cells, 0) {
  figures_ = std::move(figures);
  reserve_exactly(entries_, 3 * figures_.size());
  for (std::uint32_t index = 0; index < figures_.size(); ++index) {
    list(index, block_under(extent_of(figures_[index])));
  }
}

Occupancy::Block Occupancy::block_under(const Extent& extent) const {
  const auto column = [&](double x) {
    return clamped((x - origin_.x) / cell_size_.x, 0, columns_ - 1);
  };
  const auto row = [&](double y) { return clamped((y - origin_.y) / cell_size_.y, 0, rows_ - 1); };
  return {column(extent.low.x), row(extent.low.y), column(extent.high.x), row(extent.high.y)};
}

void Occupancy::add(const Figure& figure) {
  figures_.push_back(figure);
  list(static_cast<std::uint32_t>(figures_.size() - 1), block_under(extent_of(figure)));
}

// Halving the block lets a ring or a long slanted segment skip the cells that it only spans.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the cell count.
void Occupancy::list(std::uint32_t figure, const Block& block) {
  const auto& [left, top, right, bottom] = block;
  const std::size_t width = right - left + 1;
  const std::size_t height = bottom - top + 1;
  if (width * height <= kSmallBlock) {
    for (std::size_t row = top; row <= bottom; ++row) {
      for (std::size_t column = left; column <= right; ++column) {
        std::uint32_t& first = first_entry_[row * columns_ + column];
        entries_.push_back({figure, first});
        first = static_cast<std::uint32_t>(entries_.size() - 1);
      }
    }
    return;
  }

  const auto scaled = [&](std::size_t columns, std::size_t rows) {
    return Vec2{static_cast<double>(columns) * cell_size_.x,
                static_cast<double>(rows) * cell_size_.y};
  };
  const Vec2 half_size = scaled(width, height) / 2;
  if (distance(figures_[figure], origin_ + scaled(left, top) + half_size) > length(half_size)) {
    return;
  }
  if (width > height) {
    list(figure, {left, top, left + width / 2 - 1, bottom});
    list(figure, {left + width / 2, top, right, bottom});
  } else {
    list(figure, {left, top, right, top + height / 2 - 1});
    list(figure, {left, top + height / 2, right, bottom});
  }
}

// The lists are walked side by side and without a branch on what is read, so the waits overlap.
void Occupancy::expect(std::span<const Extent> places) const {
  constexpr std::size_t kMostEntries = 256;
  std::array<std::uint32_t, kMostEntries + 1> queue{};
  std::size_t size = 0;
  const auto push = [&](std::uint32_t entry) {
    queue[size] = entry;
    size = std::min(size + static_cast<std::size_t>(entry != kEnd), kMostEntries);
  };
  for (const Extent& place : places) {
    const Block block = block_under(place);
    for (const std::size_t row : {block.top, block.bottom}) {
      for (const std::size_t column : {block.left, block.right}) {
        prefetch(first_entry_[row * columns_ + column]);
      }
    }
  }
  for (const Extent& place : places) {
    const Block block = block_under(place);
    for (std::size_t row = block.top; row <= block.bottom; ++row) {
      for (std::size_t column = block.left; column <= block.right; ++column) {
        push(first_entry_[row * columns_ + column]);
      }
    }
  }
  for (std::size_t at = 0; at < size; ++at) {
    const Entry& entry = entries_[queue[at]];
    prefetch_both_ends(figures_[entry.figure]);
    push(entry.next);
  }
}

bool Occupancy::has_room(Vec2 center, double radius) const {
  return !any_near(extent_of(disc_figure(center, radius)), [&](std::size_t, const Figure& figure) {
    return distance(figure, center) < radius;
  });
}

}  // namespace carom
