#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "broad/uniform_grid.hpp"
#include "world/figure.hpp"
#include "world/footprint.hpp"

namespace carom {

/// Tells whether a body has room in a region. It is a grid whose cells list every figure that
/// reaches into them, so a giant costs only its share of the cells.
class Occupancy {
 public:
  /// Has about `cells` cells, and sets memory aside for that many `figures`.
  Occupancy(const Extent& region, std::size_t cells, std::size_t figures);
  /// Starts with these. The `shapes` go with the figures, and those at the end may be left out.
  Occupancy(const Extent& region, std::size_t cells, std::vector<Figure> figures,
            std::vector<TurnedShape> shapes);

  /// A figure with a shape is the bounding circle of that shape.
  void add(const Figure& figure, const TurnedShape& shape);
  [[nodiscard]] bool has_room(const Footprint& body) const;
  [[nodiscard]] bool is_in_the_way(std::size_t index, const Footprint& body) const {
    return overlaps(body, figures_[index], index < shapes_.size() ? shapes_[index] : TurnedShape{});
  }
  /// Whether `holds(index, figure)` for any in the cells under the extent.
  [[nodiscard]] bool any_near(const Extent& extent, const auto& holds) const {
    const Block block = block_under(extent);
    for (std::size_t row = block.top; row <= block.bottom; ++row) {
      for (std::size_t column = block.left; column <= block.right; ++column) {
        for (std::uint32_t at = first_entry_[grid_.cell_in({column, row})]; at != kEnd;
             at = entries_[at].next) {
          if (holds(entries_[at].figure, figures_[entries_[at].figure])) return true;
        }
      }
    }
    return false;
  }

  /// Starts to bring into the cache what the questions about a few places will need.
  void expect(std::span<const Extent> places) const;

  /// They are numbered in the order that they came in.
  [[nodiscard]] const Figure& figure(std::size_t index) const { return figures_[index]; }
  [[nodiscard]] std::size_t cells() const { return first_entry_.size(); }

 private:
  using Block = UniformGrid::Block;

  /// A link in a cell's list.
  struct Entry {
    std::uint32_t figure;
    std::uint32_t next;
  };

  static constexpr std::uint32_t kEnd = ~0U;

  [[nodiscard]] Block block_under(const Extent& extent) const {
    return grid_.under(duo_box(extent));
  }
  void list(std::uint32_t figure, const Block& block);

  UniformGrid grid_;
  std::vector<std::uint32_t> first_entry_;
  std::vector<Entry> entries_;
  std::vector<Figure> figures_;
  std::vector<TurnedShape> shapes_;  // Up to the last figure that has one.
};

}  // namespace carom
