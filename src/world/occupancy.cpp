#include "world/occupancy.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

// A block of no more cells than this is listed whole, without asking which ones the figure misses.
constexpr std::size_t kSmallBlock = 9;

}  // namespace

Occupancy::Occupancy(const Extent& region, std::size_t cells, std::size_t figures)
    : grid_(UniformGrid::of_about(static_cast<double>(cells), region)),
      first_entry_(list_of(grid_.count(), kEnd)) {
  reserve_exactly(figures_, figures);
  reserve_exactly(entries_, 3 * figures);
}

Occupancy::Occupancy(const Extent& region, std::size_t cells, std::vector<Figure> figures,
                     std::vector<TurnedShape> shapes)
    : Occupancy(region, cells, 0) {
  figures_ = std::move(figures);
  shapes_ = std::move(shapes);
  reserve_exactly(entries_, 3 * figures_.size());
  for (std::uint32_t index = 0; index < figures_.size(); ++index) {
    list(index, block_under(extent_of(figures_[index])));
  }
}

void Occupancy::add(const Figure& figure, const TurnedShape& shape) {
  if (shape.geometry != nullptr) {
    shapes_.resize(figures_.size());
    shapes_.push_back(shape);
  }
  figures_.push_back(figure);
  list(static_cast<std::uint32_t>(figures_.size() - 1), block_under(extent_of(figure)));
}

// Halving the block lets a ring, a plank or a slanted segment skip the cells that it only spans.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the cell count.
void Occupancy::list(std::uint32_t figure, const Block& block) {
  const auto& [left, top, right, bottom] = block;
  if (block.count() <= kSmallBlock) {
    grid_.for_each_in(block, [&](std::size_t cell) {
      entries_.push_back({figure, first_entry_[cell]});
      first_entry_[cell] = static_cast<std::uint32_t>(entries_.size() - 1);
    });
    return;
  }

  const auto [low, high] = grid_.extent_of(block);
  if (!is_in_the_way(figure, {(low + high) / 2, length(high - low) / 2})) return;
  const std::size_t width = right - left + 1;
  const std::size_t height = bottom - top + 1;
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
        prefetch(first_entry_[grid_.cell_in({column, row})]);
      }
    }
  }
  for (const Extent& place : places) {
    grid_.for_each_in(block_under(place), [&](std::size_t cell) { push(first_entry_[cell]); });
  }
  for (std::size_t at = 0; at < size; ++at) {
    const Entry& entry = entries_[queue[at]];
    prefetch_both_ends(figures_[entry.figure]);
    push(entry.next);
  }
}

bool Occupancy::has_room(const Footprint& body) const {
  return !any_near(Extent::around(body.center, body.radius),
                   [&](std::size_t index, const Figure&) { return is_in_the_way(index, body); });
}

}  // namespace carom
