#pragma once

#include "base/duo.hpp"
#include "gas/flyer.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// Wrapping, as a gas needs it. Its discs start in the tile and go only a small part of its width
/// in a step, so two of them can only meet by their nearest copies.
class Torus {
 public:
  Torus() = default;
  explicit Torus(const Wrapping& wrapping) : size_(duo(wrapping.tile())), is_on_(wrapping.is_on()) {
    if (is_on_) tile_ = {Duo{}, size_};
  }

  [[nodiscard]] bool is_on() const { return is_on_; }
  /// The whole plane, if nothing wraps.
  [[nodiscard]] const DuoBox& tile() const { return tile_; }
  /// Whether it is wide enough for discs that get this far from their starts.
  [[nodiscard]] bool is_wide_for(double reach) const {
    return larger_of(4 * reach - (tile_.high - tile_.low)) < 0;
  }

  /// The offset between the nearest copies of two points.
  [[nodiscard]] Duo nearest(Duo offset) const {
    return is_on_ ? offset + back_into({size_ / -2, size_ / 2}, {offset, offset}) : offset;
  }
  /// The copy of a point that is in the tile.
  [[nodiscard]] Duo home(Duo point) const { return point + back_into(tile_, {point, point}); }

  /// Calls `visit(shift)` for each copy of a box that reaches into the tile. The box itself, with
  /// no shift, comes last.
  template <typename Visit>
  void for_each_copy(const DuoBox& box, const Visit& visit) const {
    const Duo both = back_into(tile_, box);
    for (int axes = is_on_ ? 3 : 0; axes >= 0; --axes) {
      const bool in_x = (axes & 1) != 0;
      const bool in_y = (axes & 2) != 0;
      if ((in_x && both[0] == 0) || (in_y && both[1] == 0)) continue;
      visit(Duo{in_x ? both[0] : 0, in_y ? both[1] : 0});
    }
  }

 private:
  [[nodiscard]] Duo back_into(const DuoBox& area, const DuoBox& box) const {
    return (box.low < area.low ? size_ : Duo{}) - (box.high > area.high ? size_ : Duo{});
  }

  Duo size_{};
  DuoBox tile_ = duo_box(Extent::around({}, Extent::kFar));
  bool is_on_ = false;
};

}  // namespace carom
