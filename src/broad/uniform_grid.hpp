#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/duo.hpp"
#include "collide/extent.hpp"

namespace carom {

/// Cuts the plane into rectangles, numbered row by row. Those at the edges go on without end.
class UniformGrid {
 public:
  struct Place {
    std::size_t column, row;
  };

  /// Cells, with both ends included.
  struct Block {
    std::size_t left, top, right, bottom;

    [[nodiscard]] std::size_t count() const { return (right - left + 1) * (bottom - top + 1); }
    [[nodiscard]] bool includes(Place place) const {
      return left <= place.column && place.column <= right && top <= place.row &&
             place.row <= bottom;
    }
  };

  UniformGrid() = default;
  UniformGrid(const Extent& area, std::size_t columns, std::size_t rows)
      : origin_(area.low),
        side_{(area.high.x - area.low.x) / static_cast<double>(columns),
              (area.high.y - area.low.y) / static_cast<double>(rows)},
        per_side_{1 / side_.x, 1 / side_.y},
        last_{static_cast<double>(columns - 1), static_cast<double>(rows - 1)},
        columns_(columns),
        rows_(rows) {}

  /// With about so many cells, which are about square.
  static UniformGrid of_about(double cells, const Extent& area) {
    const Vec2 size = area.high - area.low;
    const double columns = std::round(std::clamp(std::sqrt(cells * size.x / size.y), 1.0, cells));
    return {area, static_cast<std::size_t>(columns),
            static_cast<std::size_t>(std::max(std::round(cells / columns), 1.0))};
  }

  [[nodiscard]] std::size_t count() const { return columns_ * rows_; }
  /// The least distance between two cuts.
  [[nodiscard]] double narrowest() const {
    return std::min(columns_ > 1 ? side_.x : Extent::kFar, rows_ > 1 ? side_.y : Extent::kFar);
  }

  [[nodiscard]] std::size_t cell_in(Place place) const {
    return place.row * columns_ + place.column;
  }
  [[nodiscard]] std::size_t cell_at(Duo point) const { return cell_in(place_at(point)); }
  [[nodiscard]] Block under(const DuoBox& box) const {
    const Place low = place_at(box.low);
    const Place high = place_at(box.high);
    return {low.column, low.row, high.column, high.row};
  }
  [[nodiscard]] Place place_of(std::size_t cell) const {
    return {cell % columns_, cell / columns_};
  }
  template <typename Visit>
  void for_each_in(const Block& block, const Visit& visit) const {
    for (std::size_t row = block.top; row <= block.bottom; ++row) {
      for (std::size_t column = block.left; column <= block.right; ++column) {
        visit(cell_in({column, row}));
      }
    }
  }

  /// A box that is surely all in the cell, whatever the rounding.
  [[nodiscard]] Extent core_of(std::size_t cell) const { return open_extent_of(cell, 1e-3); }
  /// One that surely holds all of it.
  [[nodiscard]] Extent hull_of(std::size_t cell) const { return open_extent_of(cell, -1e-3); }
  /// Within the area, less an `inset` that is a share of a cell's sides.
  [[nodiscard]] Extent extent_of(const Block& block, double inset = 0) const {
    const auto corner = [&](std::size_t column, std::size_t row, double share) {
      return origin_ + Vec2{side_.x * (static_cast<double>(column) + share),
                            side_.y * (static_cast<double>(row) + share)};
    };
    return {corner(block.left, block.top, inset), corner(block.right, block.bottom, 1 - inset)};
  }
  [[nodiscard]] Extent extent_of(std::size_t cell, double inset = 0) const {
    const auto [column, row] = place_of(cell);
    return extent_of(Block{column, row, column, row}, inset);
  }

 private:
  [[nodiscard]] Extent open_extent_of(std::size_t cell, double inset) const {
    const Place place = place_of(cell);
    Extent extent = extent_of(cell, inset);
    if (place.column == 0) extent.low.x = -Extent::kFar;
    if (place.row == 0) extent.low.y = -Extent::kFar;
    if (place.column + 1 == columns_) extent.high.x = Extent::kFar;
    if (place.row + 1 == rows_) extent.high.y = Extent::kFar;
    return extent;
  }
  [[nodiscard]] Place place_at(Duo point) const {
    const Duo sides = least(most((point - duo(origin_)) * per_side_, first_), last_);
    return {static_cast<std::size_t>(static_cast<int>(sides[0])),
            static_cast<std::size_t>(static_cast<int>(sides[1]))};
  }

  Vec2 origin_;
  Vec2 side_;
  Duo per_side_{};
  Duo first_{};  // A constant would be clamped to with branches.
  Duo last_{};
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
};

}  // namespace carom
