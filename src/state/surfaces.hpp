#pragma once

#include <carom/reports.hpp>

#include <array>
#include <cstdint>
#include <vector>

#include "collide/shape.hpp"
#include "state/belt.hpp"
#include "state/material.hpp"
#include "state/state.hpp"

namespace carom {

/// One piece of the scenery: of the bounds, a wall or a fixed body.
struct Surface {
  Shape shape;
  Material material;
  Filter filter;
  Target target;
  /// Stays the same when other scenery comes and goes, and never equals another body's id.
  std::uint64_t key = 0;
  std::array<Corner, 2> ends{};  // Of a face or an arc, in its frame.
  Belt belt{};
  Vec2 one_way{};  // The side that it blocks, along the world's axes. Zero if it blocks all.

  /// The same for all of the pieces of one wall or body.
  [[nodiscard]] std::uint64_t obstacle() const {
    if (target.body) return target.body.value;
    return target.wall ? ~target.wall.value : key;
  }
};

bool is_key_of_bounds(std::uint64_t key);

/// The planes of the bounds come first.
void list_surfaces(const State& state, std::vector<Surface>& surfaces);

}  // namespace carom
