// Wrapping bounds make the world one tile of an endless pattern.
#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

#include "collide/extent.hpp"
#include "state/state.hpp"

namespace carom {

/// Which tile's copy of a thing is meant, counted from the world itself.
struct Image {
  std::int8_t x = 0;
  std::int8_t y = 0;

  friend constexpr auto operator<=>(Image, Image) = default;
  friend constexpr Image operator-(Image image) {
    return {static_cast<std::int8_t>(-image.x), static_cast<std::int8_t>(-image.y)};
  }
};

class Wrapping {
 public:
  Wrapping() = default;
  explicit Wrapping(const WorldDef& settings)
      : tile_(settings.bounds.type == BoundsType::kWrap ? settings.size : Vec2{}) {}

  [[nodiscard]] bool is_on() const { return tile_.x > 0; }
  [[nodiscard]] Vec2 tile() const { return tile_; }
  [[nodiscard]] Vec2 offset(Image image) const { return {image.x * tile_.x, image.y * tile_.y}; }

  /// The world's own tile, or the whole plane if nothing wraps.
  [[nodiscard]] Extent area() const {
    return is_on() ? Extent{{}, tile_} : Extent::around({}, Extent::kFar);
  }
  /// The offset between the nearest copies of two points that are little more than a tile apart.
  [[nodiscard]] Duo nearest(Duo offset) const {
    if (!is_on()) return offset;
    const Duo tile = duo(tile_);
    return offset + ((offset < tile / -2 ? tile : Duo{}) - (offset > tile / 2 ? tile : Duo{}));
  }

  /// The whole tiles that bring a point back into the world.
  [[nodiscard]] Vec2 way_home(Vec2 point) const {
    return {-std::floor(point.x / tile_.x) * tile_.x, -std::floor(point.y / tile_.y) * tile_.y};
  }

  /// Calls `visit(image)` for each image of `things` that meets `place`.
  template <typename Visit>
  void for_each_image(const Extent& things, const Extent& place, const Visit& visit) const {
    if (!is_on()) {
      if (things.meets(place)) visit(Image{});
      return;
    }
    const Vec2 least = place.low - things.high;
    const Vec2 most = place.high - things.low;
    for (int y = -tiles_in(-least.y, tile_.y); y <= tiles_in(most.y, tile_.y); ++y) {
      for (int x = -tiles_in(-least.x, tile_.x); x <= tiles_in(most.x, tile_.x); ++x) {
        visit(Image{static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)});
      }
    }
  }
  /// Calls `visit(shift)` for each copy of a box that reaches into the area.
  template <typename Visit>
  void for_each_copy(const DuoBox& box, const Visit& visit) const {
    for_each_image(extent_of(box), area(), [&](Image image) { visit(duo(offset(image))); });
  }

 private:
  // Bodies stay within a tile or two of the world. Scenery farther off than this has no copy in it.
  static constexpr double kMostTiles = 8;

  static int tiles_in(double length, double tile) {
    if (length >= 0 && length < tile) return 0;
    return static_cast<int>(std::floor(std::clamp(length / tile, -kMostTiles - 1, kMostTiles)));
  }

  Vec2 tile_;
};

/// Moves a body by whole tiles. Falling through an edge gains height, which is booked as added.
inline void move_by_tiles(State& state, std::uint32_t row, Vec2 shift) {
  state.bodies.motion[row].position += shift;
  state.bodies.previous[row].position += shift;
  if (state.bodies.matter[row].driven) return;
  state.tally.added_energy -= state.bodies.matter[row].mass * dot(state.gravity_on(row), shift) +
                              dot(state.electric_force_on(row), shift);
}

}  // namespace carom
