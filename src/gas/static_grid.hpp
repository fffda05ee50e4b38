#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "broad/scenery.hpp"
#include "broad/uniform_grid.hpp"

namespace carom {

/// The scenery, and a coarse map of where it is. Most discs of a gas are far from all of it, which
/// the map tells in a tenth of the time that a search of the tree takes.
class StaticGrid {
 public:
  void refresh(const State& state);

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }
  /// False only if there is no surface in a box.
  [[nodiscard]] bool may_be_in(const Extent& box) const;

 private:
  void draw_map();
  /// Of the cells above and to the left of a corner, those that hold a surface.
  [[nodiscard]] int occupied_before(std::size_t column, std::size_t row) const {
    return occupied_before_[row * (side_ + 1) + column];
  }

  Scenery scenery_;
  std::optional<std::uint64_t> version_;
  std::size_t side_ = 0;  // In cells.
  Extent mapped_;
  UniformGrid cells_;
  std::vector<std::uint16_t> occupied_before_;
};

}  // namespace carom
