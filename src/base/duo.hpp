#pragma once

#include <bit>
#include <cstdint>

#include "base/vec2.hpp"

namespace carom {

/// A Vec2 in one register, for loops that compilers would otherwise work out an axis at a time. It
/// rounds exactly as a Vec2 does.
using Duo [[gnu::vector_size(16)]] = double;

inline Duo duo(Vec2 vector) { return Duo{vector.x, vector.y}; }
inline Vec2 vec2(Duo both) { return {both[0], both[1]}; }

inline double dot(Duo a, Duo b) {
  const Duo products = a * b;
  return products[0] + products[1];
}

inline double cross(Duo a, Duo b) {
  const Duo products = a * Duo{b[1], b[0]};
  return products[0] - products[1];
}

// These work on each axis, and never branch.

#ifdef __wasm_simd128__
// Clang would turn some into selections of single numbers, which JavaScript engines branch on.
inline Duo least(Duo a, Duo b) { return __builtin_wasm_pmin_f64x2(b, a); }
inline Duo most(Duo a, Duo b) { return __builtin_wasm_pmax_f64x2(b, a); }
inline Duo magnitudes(Duo both) { return __builtin_wasm_abs_f64x2(both); }
inline double larger_of(Duo both) { return most(both, Duo{both[1], both[0]})[0]; }
#else
inline Duo least(Duo a, Duo b) { return a < b ? a : b; }
inline Duo most(Duo a, Duo b) { return b < a ? a : b; }
inline Duo magnitudes(Duo both) {
  using Bits [[gnu::vector_size(16)]] = std::uint64_t;
  return std::bit_cast<Duo>(std::bit_cast<Bits>(both) & (~std::uint64_t{0} >> 1U));
}
inline double larger_of(Duo both) { return both[1] < both[0] ? both[0] : both[1]; }
#endif

/// An Extent in two registers.
struct DuoBox {
  Duo low;
  Duo high;

  [[nodiscard]] DuoBox joined_with(const DuoBox& other) const {
    return {least(low, other.low), most(high, other.high)};
  }
  [[nodiscard]] DuoBox clipped_to(const DuoBox& other) const {
    return {most(low, other.low), least(high, other.high)};
  }
  [[nodiscard]] DuoBox moved_by(Duo shift) const { return {low + shift, high + shift}; }
  [[nodiscard]] DuoBox widened_by(double reach) const { return {low - reach, high + reach}; }
  [[nodiscard]] bool meets(const DuoBox& other) const {
    return larger_of(most(low - other.high, other.low - high)) <= 0;
  }
  [[nodiscard]] bool surrounds(const DuoBox& other) const {
    return larger_of(most(low - other.low, other.high - high)) < 0;
  }
};

}  // namespace carom
