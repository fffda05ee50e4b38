#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/duo.hpp"
#include "collide/extent.hpp"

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
        last_{static_cast<double>(columns - 1), static_cast<double>(rows - 1)},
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

  [[nodiscard]] std::size_t patch_at(Duo point) const {
    const Place place = place_at(point);
    return place.row * columns_ + place.column;
  }
  [[nodiscard]] Block under(const DuoBox& box) const {
    const Place low = place_at(box.low);
    const Place high = place_at(box.high);
    return {low.column, low.row, high.column, high.row};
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
  [[nodiscard]] Extent core_of(std::size_t patch) const { return open_extent_of(patch, 1e-3); }
  /// One that surely holds all of it.
  [[nodiscard]] Extent hull_of(std::size_t patch) const { return open_extent_of(patch, -1e-3); }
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
  [[nodiscard]] Extent open_extent_of(std::size_t patch, double inset) const {
    const Place place = place_of(patch);
    Extent extent = extent_of(patch, inset);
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
