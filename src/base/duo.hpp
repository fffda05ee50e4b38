#pragma once

#include <algorithm>
#include <cmath>

#include "base/vec2.hpp"

namespace carom {

/// A Vec2 in one register, for loops that compilers would otherwise work out an axis at a time. It
/// rounds exactly as a Vec2 does.
using Duo [[gnu::vector_size(16)]] = double;

[[gnu::always_inline]] inline Duo duo(Vec2 vector) { return Duo{vector.x, vector.y}; }
[[gnu::always_inline]] inline Vec2 vec2(Duo both) { return {both[0], both[1]}; }

[[gnu::always_inline]] inline double dot(Duo a, Duo b) {
  const Duo products = a * b;
  return products[0] + products[1];
}

[[gnu::always_inline]] inline double cross(Duo a, Duo b) {
  const Duo products = a * Duo{b[1], b[0]};
  return products[0] - products[1];
}

// These work on each axis.

[[gnu::always_inline]] inline Duo least(Duo a, Duo b) { return a < b ? a : b; }
[[gnu::always_inline]] inline Duo most(Duo a, Duo b) { return b < a ? a : b; }
[[gnu::always_inline]] inline Duo magnitudes(Duo both) {
  return Duo{std::abs(both[0]), std::abs(both[1])};
}

[[gnu::always_inline]] inline double larger_of(Duo both) { return std::max(both[0], both[1]); }

/// An Extent in two registers.
struct DuoBox {
  Duo low;
  Duo high;

  [[nodiscard, gnu::always_inline]] DuoBox joined_with(const DuoBox& other) const {
    return {least(low, other.low), most(high, other.high)};
  }
  [[nodiscard, gnu::always_inline]] bool surrounds(const DuoBox& other) const {
    return larger_of(most(low - other.low, other.high - high)) < 0;
  }
};

}  // namespace carom
