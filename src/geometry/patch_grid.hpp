#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "geometry/extent.hpp"

namespace carom {

/// Cuts the plane into rectangles, numbered row by row. Those at the edges go on without end.
class PatchGrid {
 public:
  struct Place {
    std::size_t column, row;
  };

  /// Patches, with both ends included.
  struct Block {
    std::size_t left, top, right, bottom;

    [[nodiscard]] std::size_t count() const { return (right - left + 1) * (bottom - top + 1); }
    [[nodiscard]] bool includes(Place place) const {
      return left <= place.column && place.column <= right && top <= place.row &&
             place.row <= bottom;
    }
  };

  PatchGrid() = default;
  PatchGrid(const Extent& area, std::size_t columns, std::size_t rows)
      : origin_(area.low),
        side_{(area.high.x - area.low.x) / static_cast<double>(columns),
              (area.high.y - area.low.y) / static_cast<double>(rows)},
        per_side_{1 / side_.x, 1 / side_.y},
        columns_(columns),
        rows_(rows) {}

  /// With about so many patches, which are about square.
  static PatchGrid of_about(double patches, const Extent& area) {
    const Vec2 size = area.high - area.low;
    const double columns =
        std::round(std::clamp(std::sqrt(patches * size.x / size.y), 1.0, patches));
    return {area, static_cast<std::size_t>(columns),
            static_cast<std::size_t>(std::max(std::round(patches / columns), 1.0))};
  }

  [[nodiscard]] std::size_t count() const { return columns_ * rows_; }
  /// The least distance between two cuts.
  [[nodiscard]] double narrowest() const {
    return std::min(columns_ > 1 ? side_.x : Extent::kFar, rows_ > 1 ? side_.y : Extent::kFar);
  }

  [[nodiscard]] std::size_t patch_at(Vec2 point) const {
    return row_at(point.y) * columns_ + column_at(point.x);
  }
  [[nodiscard]] Block under(const Extent& extent) const {
    return {column_at(extent.low.x), row_at(extent.low.y), column_at(extent.high.x),
            row_at(extent.high.y)};
  }
  [[nodiscard]] Place place_of(std::size_t patch) const {
    return {patch % columns_, patch / columns_};
  }
  template <typename Visit>
  void for_each_in(const Block& block, const Visit& visit) const {
    for (std::size_t row = block.top; row <= block.bottom; ++row) {
      for (std::size_t column = block.left; column <= block.right; ++column) {
        visit(row * columns_ + column);
      }
    }
  }

  /// A box that is surely all in the patch, whatever the rounding.
  [[nodiscard]] Extent core_of(std::size_t patch) const { return extent_of(patch, 1e-3); }
  /// One that surely holds all of it.
  [[nodiscard]] Extent hull_of(std::size_t patch) const {
    const Place place = place_of(patch);
    Extent hull = extent_of(patch, -1e-3);
    if (place.column == 0) hull.low.x = -Extent::kFar;
    if (place.row == 0) hull.low.y = -Extent::kFar;
    if (place.column + 1 == columns_) hull.high.x = Extent::kFar;
    if (place.row + 1 == rows_) hull.high.y = Extent::kFar;
    return hull;
  }
  /// Within the area, less an `inset` that is a share of its sides.
  [[nodiscard]] Extent extent_of(std::size_t patch, double inset = 0) const {
    const Place place = place_of(patch);
    const auto corner = [&](double share) {
      return origin_ + Vec2{side_.x * (static_cast<double>(place.column) + share),
                            side_.y * (static_cast<double>(place.row) + share)};
    };
    return {corner(inset), corner(1 - inset)};
  }

 private:
  static std::size_t index_at(double sides, std::size_t count) {
    return static_cast<std::size_t>(
        static_cast<int>(std::min(std::max(sides, 0.0), static_cast<int>(count) - 0.5)));
  }
  [[nodiscard]] std::size_t column_at(double x) const {
    return index_at((x - origin_.x) * per_side_.x, columns_);
  }
  [[nodiscard]] std::size_t row_at(double y) const {
    return index_at((y - origin_.y) * per_side_.y, rows_);
  }

  Vec2 origin_;
  Vec2 side_;
  Vec2 per_side_;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
};

}  // namespace carom
