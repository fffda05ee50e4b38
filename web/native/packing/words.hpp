#pragma once

#include <cstdint>

namespace carom::packing {

using Byte = std::uint8_t;
using Word = std::uint32_t;

constexpr Word hash(Word a, Word b) {
  const Word mixed = (a + 1) * 0x2F0B4C47U + b * 0x9E3779B1U;
  return mixed ^ (mixed >> 15U);
}

constexpr bool within(Word value, Word low, Word high) { return value - low <= high - low; }
constexpr Word at_most(Word value, Word most) { return value < most ? value : most; }

/// Makes small numbers of either sign small.
constexpr Word fold_sign(Word number) { return (number << 1U) ^ (0 - (number >> 31U)); }
constexpr Word unfold_sign(Word folded) { return (folded >> 1U) ^ (0 - (folded & 1U)); }

}  // namespace carom::packing
