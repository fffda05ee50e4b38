#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "world/figure.hpp"

namespace carom {

/// Tells whether a disc has room in a region. It is a grid whose cells list every figure that
/// reaches into them, so a giant costs only its share of the cells.
class Occupancy {
 public:
  /// Has about `cells` cells, and sets memory aside for that many `figures`.
  Occupancy(const Extent& region, std::size_t cells, std::size_t figures);

  void add(const Figure& figure);
  [[nodiscard]] bool has_room(Vec2 center, double radius) const;

 private:
  /// A block of cells, with both ends included.
  struct Block {
    std::size_t left, top, right, bottom;
  };

  /// A link in a cell's list.
  struct Entry {
    std::uint32_t figure;
    std::uint32_t next;
  };

  static constexpr std::uint32_t kEnd = ~0U;

  [[nodiscard]] Block block_under(const Extent& extent) const;
  void list_newest_figure(const Block& block);

  Vec2 origin_;
  std::size_t columns_;
  std::size_t rows_;
  Vec2 cell_size_;
  std::vector<std::uint32_t> first_entry_;
  std::vector<Entry> entries_;
  std::vector<Figure> figures_;
};

}  // namespace carom
